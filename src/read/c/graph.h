/* A function, with all that it calls, as a flow graph over mathematical integers. C's conversions,
 * overflows and short circuits have become assignments, checks and branches. */
#pragma once

#include "constraint/division.h"
#include "read/c/syntax.h"

/* X(kind, the start of its property's name, what it claims, what a failure means) */
#define SITE_KINDS(X)                                                                              \
  X(SITE_ASSERTION, "assert", "the assertion holds", "the assertion is false")                     \
  X(SITE_OVERFLOW, "overflow", "there is no signed overflow", "signed overflow")                   \
  X(SITE_PRECONDITION, "require", "the call meets its precondition",                               \
    "the call breaks its precondition")                                                            \
  X(SITE_POSTCONDITION, "ensure", "the postcondition holds", "the postcondition is false")         \
  X(SITE_INVARIANT_ENTRY, "invariant_entry", "the invariant holds on entry",                       \
    "the invariant is false on entry")                                                             \
  X(SITE_INVARIANT_KEPT, "invariant_kept", "the loop keeps the invariant",                         \
    "the invariant is false after an iteration")                                                   \
  X(SITE_INVARIANT_LABEL, "invariant", "the invariant holds at its label",                         \
    "the invariant is false at its label")                                                         \
  X(SITE_DEPTH, "depth", "the recursion is shallow", "the recursion is too deep to follow")

typedef enum {
#define SITE_KIND(kind, name, claim, failure) kind,
  SITE_KINDS(SITE_KIND)
#undef SITE_KIND
} SiteKind;

/* A place in the source at which a run can fail. The overflows of one line are one site. */
typedef struct {
  SiteKind kind;
  Span span;
  const char *name;
  uint32_t index;
} Site;

const char *site_kind_name(SiteKind kind);
const char *site_claim(const Site *site);
const char *site_failure(const Site *site);

/* A variable of the graph as the source can name it: `x`, `x@pre` or `__return`. */
typedef struct {
  const char *name;
  Variable variable;
  Interval range;
  Number initial; /* of a global, as an input */
} Named;

typedef struct {
  const Named *items;
  uint32_t size;
} NamedList;

/* One copy of a loop or a label. */
typedef struct {
  const CStatement *statement;
  bool is_inlined;
  NamedList visible;
} Loop;

typedef enum {
  NODE_SKIP,
  NODE_LINE,     /* a statement or a test starts */
  NODE_CONTRACT, /* `function` has a body, but its contract stands for it here */
  NODE_ASSIGN,
  NODE_CHOOSE, /* any value in `range` */
  NODE_DIVIDE,
  NODE_ASSUME,
  NODE_CHECK,  /* the run fails at `site` unless the formula holds */
  NODE_BRANCH, /* to `next` if the formula holds, else to `other`; with no formula, to either */
  NODE_CALL,   /* runs from `other` to the return of `function`, which it is already in */
  NODE_RETURN, /* `function` ends */
  NODE_END,
} NodeKind;

typedef struct Node {
  NodeKind kind;
  Span span;
  struct Node *next, *other;
  Variable target; /* of a call and a return, the result; may then be NO_VARIABLE */
  Term term;
  Division division;
  Interval range;
  const Formula *formula;
  const Site *site;
  const CFunction *function;
  const Term *arguments;      /* of a call */
  const Variable *parameters; /* which take them */
  const Loop *loop;           /* if it is the head of one */
  bool exits;                 /* an assumption that stands for abort() or exit() */
  bool is_cut;                /* paths end here; every cycle has such a node */
  uint32_t order;             /* only an edge into a cut leads to a smaller one */
  uint64_t *live;             /* a bit for each variable whose present value may yet matter */
} Node;

typedef struct {
  const CFunction *function;
  Scope scope;            /* a temporary has no name */
  const Interval *ranges; /* by variable: what it can come to hold */
  uint32_t n_shared;      /* the variables below this are the globals */
  NamedList inputs;       /* parameters, then globals */
  NamedList outputs;      /* what is kept at the end */
  Node *entry;
  Node *admitted; /* right after the precondition */
  Node *end;
  Node **nodes; /* those that the entry leads to, by order */
  uint32_t n_nodes;
} Routine;

/* Sets `nodes`, and each one's order, liveness and whether it is a cut. */
void routine_analyse(Routine *routine, Arena *arena);

/* The variables that make the state at a node: the inputs, the outputs, or the live ones. */
NamedList routine_state(const Routine *routine, const Node *node, Arena *arena);

static inline bool node_needs(const Node *node, Variable variable) {
  return (node->live[variable / 64] >> (variable % 64) & 1) != 0;
}

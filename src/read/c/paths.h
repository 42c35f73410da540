/* Symbolic execution of a flow graph, from one cut to the next ones. */
#pragma once

#include "read/c/graph.h"

/* Lists from the latest back. Paths share their tails. */
typedef struct Fact {
  const Formula *formula;
  Variable quotient; /* which the formula defines; else NO_VARIABLE */
  bool is_range;     /* it only says that a choice is a value of its type */
  const struct Fact *earlier;
  uint32_t count;
} Fact;

/* A NODE_LINE, a NODE_CONTRACT, or a NODE_CHOOSE with its value. */
typedef struct Event {
  const Node *node;
  Term value;
  const struct Event *earlier;
} Event;

/* Its terms and formulas are over the variables of its exploration. */
typedef struct {
  const Node *node;          /* a cut, or a check */
  const Formula *claim;      /* what the check demands; null at a cut */
  const Formula *open_claim; /* the same without what is evident from the facts */
  const Term *values;        /* at a cut, by variable of the graph */
  const Fact *facts;
  const Event *events;
} Path;

/* The variables are the state at the start, and then choices, quotients and merged values. */
typedef struct {
  NamedList state;
  Scope scope;
  const Division *divisions; /* by variable */
  const Path *paths;
  uint32_t n_paths;
} Exploration;

/* What to do where more than `most` paths meet. */
typedef struct {
  uint32_t most;
  bool merges; /* into one path with a disjunction; otherwise the node becomes a cut,
                  as one does on a long path */
} Crowding;

/* Every path from `start` to a check or a cut. A path that passes a check assumes it. */
Exploration explore(const Routine *routine, const Node *start, Crowding crowding, Arena *arena);

/* All that a path has assumed, oldest first. */
const Formula *facts_formula(Arena *arena, const Fact *facts);
/* The same without what defines quotients and the ranges of choices. */
const Formula *facts_essence(Arena *arena, const Fact *facts);

/* The inputs that are in their ranges and meet the precondition. They are its first variables, and
 * the formula includes the definitions of the quotients. */
Condition routine_admitted(const Routine *routine, Arena *arena);

/* Whether the path has given the variable a value. */
bool path_has_value(const Path *path, Variable variable);
/* Its events as an array, oldest first. */
Event *path_events(const Path *path, Arena *arena, uint32_t *n_events);

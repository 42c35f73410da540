/* From the tree to flow graphs: the state, and the parts. */
#pragma once

#include "base/diagnostics.h"
#include "read/c/graph.h"
#include "read/c/options.h"

/* One copy of a function. A binding is a variable of the graph, or the constant of a `const`. */
typedef struct Frame {
  const CFunction *function;
  Term *bindings;      /* by slot */
  Term *entry_values;  /* of the parameters */
  Term *entry_globals; /* likewise */
  Variable *parameters;
  Variable result;
  Node *start, *exit;
  Node **labels;
  Node *break_target, *continue_target;
  struct Frame *caller;
} Frame;

/* How an expression is read. */
typedef struct {
  bool is_mathematical;
  bool reads_entry_parameters;
  bool reads_entry_globals;
} Reading;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  const CUnit *unit;
  const ProgramOptions *options;
  GPtrArray *sites;
  GHashTable *sites_by_place;
  bool *is_summarised; /* by function: its contract stands for its body somewhere */
  bool has_failed;
  uint32_t n_nodes;
  uint32_t depth;
  /* Of the routine at hand. */
  Routine *routine;
  GArray *ranges;      /* of Interval, by variable */
  GArray *temporaries; /* of Variable: those that are taken, and then the free ones */
  uint32_t n_taken;
  Term *globals; /* their bindings */
  Frame *frame;
  Node *cursor; /* a NODE_SKIP that the next node replaces */
  Reading reading;
} Lowering;

Lowering lowering_new(const CUnit *unit, const ProgramOptions *options, Arena *arena,
                      Diagnostics *diagnostics);
void lowering_clear(Lowering *lowering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lowering, lowering_clear)

/* lowering.c: building the graph. */
void lowering_fail(Lowering *lowering, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Counts a level of nesting, which the caller takes off `depth` again. False after any error. */
bool lowering_descend(Lowering *lowering, Span span);
/* Without a name it is a temporary, which lasts to the end of its statement. */
Variable lowering_variable(Lowering *lowering, const char *name, Interval range);
Term lowering_term(const Lowering *lowering, Variable variable);
const Site *lowering_site(Lowering *lowering, SiteKind kind, Span span);
Node *label_node(Lowering *lowering);
void emit(Lowering *lowering, Node node);
void emit_line(Lowering *lowering, Span span);
void emit_assignment(Lowering *lowering, Variable target, Term term);
void emit_choice(Lowering *lowering, Variable target, Interval range, Span span);
void emit_check(Lowering *lowering, SiteKind kind, Span span, const Formula *formula);
void emit_jump(Lowering *lowering, Node *label);
void emit_branch(Lowering *lowering, const Formula *formula, Node *if_true, Node *if_false);
/* What follows starts at the label, and what came before leads there. */
void emit_label(Lowering *lowering, Node *label);

/* lower_arithmetic.c */
Term lower_conversion(Lowering *lowering, Term term, CType type);
/* An arithmetic operator on the values of its operands. */
Term lower_arithmetic(Lowering *lowering, const CExpression *expression, Term left, Term right);

/* lower_expressions.c */
Term lower_value(Lowering *lowering, const CExpression *expression);
/* Converted to the type. `unknown()` is then any value of that type. */
Term lower_as(Lowering *lowering, const CExpression *expression, CType type);
/* The same for what must be a constant. */
Number lower_constant(Lowering *lowering, const CExpression *expression, CType type);
void lower_branch(Lowering *lowering, const CExpression *expression, Node *if_true, Node *if_false);
/* An annotation. In a postcondition, a parameter is its value on entry. */
const Formula *lower_claim(Lowering *lowering, const CExpression *condition, bool is_postcondition);

/* lower_statements.c */
void lower_statement(Lowering *lowering, const CStatement *statement);

/* lower_functions.c */
Term lower_call(Lowering *lowering, const CExpression *call);
/* null after an error. */
Routine *lower_routine(Lowering *lowering, const CFunction *function);
/* The variables that an annotation in that scope can name, and with `@pre` if that is wanted. */
NamedList lowering_visible(Lowering *lowering, const CVariable *scope, bool with_entry_values);

static inline const Formula *lowering_compare(const Lowering *lowering, Term left,
                                              Relation relation, Term right) {
  return formula_compare(&lowering->routine->scope, left, relation, right);
}

static inline Term *lowering_binding(const Lowering *lowering, const CVariable *variable) {
  return &(variable->is_global ? lowering->globals : lowering->frame->bindings)[variable->slot];
}

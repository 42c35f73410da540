/* One forward analysis: the rules are applied to the cells of each predicate until none grows. */
#pragma once

#include "invariant/polyhedra_cell.h"

typedef struct Flow Flow;

/* With `by_rule`, atoms that different rules made are never joined. Widening keeps a bound on
 * each of a predicate's `rates`, which may be null and outlive the flow. */
Flow *flow_new(const Solver *solver, const Model *model, bool by_rule, const Terms *rates);
void flow_free(Flow *flow);

/* Goes on until the budget stops, and may be called again. True once the cells are inductive. */
bool flow_run(Flow *flow);

typedef struct {
  const Convex *items;
  uint32_t size;
} Cells;

/* The cells of a predicate; none if it is never produced. They live as long as the flow. */
Cells flow_cells(const Flow *flow, PredicateId predicate);
/* Their union, over the predicate's fields. */
const Formula *flow_formula(const Flow *flow, PredicateId predicate);

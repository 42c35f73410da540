/* Convex sets of rational valuations, as products of independent blocks of variables.
 *
 * A box in n dimensions has 2^n vertices, so only variables that a constraint connects share a
 * Parma polyhedron. Copies share their blocks until they change them. */
#pragma once

#include "constraint/conjunction.h"

typedef struct Polyhedron Polyhedron;

/* No constraint but that the `nat` variables are not negative. */
Polyhedron *polyhedron_new(const Solver *solver);
Polyhedron *polyhedron_copy(const Polyhedron *polyhedron);
void polyhedron_free(Polyhedron *polyhedron);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Polyhedron, polyhedron_free)

/* Each function takes the sorts of the variables, by index. */

/* The literal is numeric, and no disequality. */
void polyhedron_add(Polyhedron *polyhedron, const Sort *const *sorts, const Literal *literal);
/* Quantifies the variable existentially. Not even its sort bounds it afterwards. */
void polyhedron_forget(Polyhedron *polyhedron, Variable variable);

bool polyhedron_is_empty(const Polyhedron *polyhedron);
/* Of `sign` times a term with integer coefficients, without its constant. */
Limit polyhedron_supremum(const Polyhedron *polyhedron, const Sort *const *sorts, Term term,
                          int sign);
/* Appends its constraints, tightened where they are integral, to an array of Literal. False if one
 * of them has no integer solution. */
bool polyhedron_literals(const Polyhedron *polyhedron, const Sort *const *sorts, Arena *arena,
                         GArray *literals);

/* The disjunctive normal form of some formulas within a conjunction, one case at a time. A case
 * that is found empty is dropped as soon as it is, so the whole form is never built. */
#pragma once

#include "constraint/conjunction.h"

typedef struct Cases Cases;

/* Takes the conjunction. */
Cases *cases_new(Conjunction *start);
void cases_free(Cases *cases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cases, cases_free)

/* Call before the first case is taken. The formula and the renaming must outlive `cases`. */
void cases_require(Cases *cases, const Formula *formula, const Variable *renaming);

/* The next case, which the caller owns, or null. Cases may overlap. */
Conjunction *cases_next(Cases *cases);

/* Whether a further case has a valuation, exactly; if so, fills `values`. */
bool cases_next_point(Cases *cases, Number *values);

/* The same for one formula over a scope. `values` may be null. */
bool formula_satisfy(const Solver *solver, const Scope *scope, const Formula *formula,
                     Number *values);

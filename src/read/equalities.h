/* The equalities that a formula insists on, as a substitution: `p(x, y) : x = A` is `p(A, y)`. */
#pragma once

#include "constraint/formula.h"

/* Each variable as a term, in the scope's arena. */
Term *identity_terms(const Scope *scope);
bool terms_are_equal(Term a, Term b);

/* Replaces variables by the constants and variables that they equal, also in `terms`, which has one
 * per variable. Returns the rest of the formula. Fixed variables stay; null fixes none. */
const Formula *inline_equalities(const Scope *scope, const Formula *formula, const bool *is_fixed,
                                 Term *terms);

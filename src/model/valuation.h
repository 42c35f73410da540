/* Values for some of the variables of a scope. */
#pragma once

#include "constraint/conjunction.h"

typedef struct {
  const Scope *scope;
  Number *values;
  bool *is_bound;
} Valuation;

/* With no variable bound. */
Valuation valuation_new(Arena *arena, const Scope *scope);

/* False if the formula fails whatever the unbound variables are, as far as its literals show. */
bool valuation_allows(const Valuation *valuation, const Formula *formula);

/* A term to substitute for a variable: its value if it is bound, else a new variable of `target`.
 */
Term valuation_term(const Valuation *valuation, Variable variable, Scope *target);
/* Those of all the variables. */
Term *valuation_terms(const Valuation *valuation, Scope *target);

/* Whether the unbound variables have values that satisfy the formula. If so it stores them, but
 * leaves them unbound. */
bool valuation_complete(const Solver *solver, Valuation *valuation, const Formula *formula);

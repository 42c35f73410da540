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

/* Terms to substitute for the variables: its value for a bound one, else a new variable of
 * `target`. */
Term *valuation_terms(const Valuation *valuation, Scope *target);

/* Whether the unbound variables have values that satisfy the formula. If so it stores them, but
 * leaves them unbound. */
bool valuation_complete(const Solver *solver, Valuation *valuation, const Formula *formula);

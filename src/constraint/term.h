/* Linear terms, passed by value. Their monomials live in an arena and never change. */
#pragma once

#include "base/arena.h"
#include "base/number.h"

/* An index into a scope, a conjunction or an array of values. */
typedef uint32_t Variable;
#define NO_VARIABLE UINT32_MAX

typedef struct {
  Number coefficient;
  Variable variable;
} Monomial;

/* The monomials are sorted by variable, and no coefficient is zero. A term of an enum sort is a
 * lone variable or a constant. */
typedef struct {
  const Monomial *monomials;
  uint32_t size;
  Number constant;
} Term;

Term term_of_variable(Arena *arena, Variable variable);
/* The monomials may come in any order, and repeat. */
Term term_of_sum(Arena *arena, const Monomial *monomials, uint32_t size, Number constant);
/* a + factor * b */
Term term_add_multiple(Arena *arena, Term a, Number factor, Term b);
Term term_scale(Arena *arena, Term term, Number factor);
/* Puts `replacements[v]` in the place of each variable v. */
Term term_substitute(Arena *arena, Term term, const Term *replacements);
Number term_value(Term term, const Number *values);
Number term_coefficient(Term term, Variable variable);
/* The variable that the term is, or NO_VARIABLE. */
Variable term_as_variable(Term term);
bool term_equal(Term a, Term b);
/* Sets `mentioned[v]` for each of its variables. */
void term_mark_variables(Term term, bool *mentioned);

static inline Term term_of_constant(Number constant) {
  return (Term){.constant = constant};
}

/* A renaming is an array from variables to variables; null leaves each as it is. It may send two
 * variables to one, but never an integer variable to a real one or back. */
static inline Variable variable_rename(const Variable *renaming, Variable variable) {
  return renaming == nullptr || variable == NO_VARIABLE ? variable : renaming[variable];
}

#include "constraint/term.h"

#include <stdlib.h>

Term term_of_variable(Arena *arena, Variable variable) {
  const Monomial monomial = {NUMBER_ONE, variable};
  return (Term){.monomials = ARENA_COPY(arena, Monomial, &monomial, 1), .size = 1};
}

static int compare_variables(const void *a, const void *b) {
  const Variable x = ((const Monomial *)a)->variable;
  const Variable y = ((const Monomial *)b)->variable;
  return (x > y) - (x < y);
}

/* Sorts and adds up in place. */
static Term collect(Monomial *monomials, uint32_t size, Number constant) {
  qsort(monomials, size, sizeof(Monomial), compare_variables);
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < size;) {
    Monomial sum = monomials[i++];
    for (; i < size && monomials[i].variable == sum.variable; i++)
      sum.coefficient = number_add(sum.coefficient, monomials[i].coefficient);
    if (!number_is_zero(sum.coefficient))
      monomials[n_kept++] = sum;
  }
  return (Term){monomials, n_kept, constant};
}

Term term_of_sum(Arena *arena, const Monomial *monomials, uint32_t size, Number constant) {
  return collect(ARENA_COPY(arena, Monomial, monomials, size), size, constant);
}

/* Writes the monomials of factor * term, and returns the end. */
static Monomial *put_multiple(Monomial *out, Number factor, Term term) {
  for (uint32_t i = 0; i < term.size; i++)
    *out++ = (Monomial){number_multiply(factor, term.monomials[i].coefficient),
                        term.monomials[i].variable};
  return out;
}

Term term_add_multiple(Arena *arena, Term a, Number factor, Term b) {
  Monomial *monomials = ARENA_NEW(arena, Monomial, a.size + b.size);
  put_multiple(put_multiple(monomials, NUMBER_ONE, a), factor, b);
  return collect(monomials, a.size + b.size,
                 number_add(a.constant, number_multiply(factor, b.constant)));
}

Term term_scale(Arena *arena, Term term, Number factor) {
  if (number_is_zero(factor))
    return term_of_constant(NUMBER_ZERO);
  Monomial *monomials = ARENA_NEW(arena, Monomial, term.size);
  put_multiple(monomials, factor, term);
  return (Term){monomials, term.size, number_multiply(factor, term.constant)};
}

Term term_substitute(Arena *arena, Term term, const Term *replacements) {
  uint32_t size = 0;
  for (uint32_t i = 0; i < term.size; i++)
    size += replacements[term.monomials[i].variable].size;
  Monomial *monomials = ARENA_NEW(arena, Monomial, size);
  Monomial *end = monomials;
  Number constant = term.constant;
  for (uint32_t i = 0; i < term.size; i++) {
    const Number factor = term.monomials[i].coefficient;
    const Term replacement = replacements[term.monomials[i].variable];
    end = put_multiple(end, factor, replacement);
    constant = number_add(constant, number_multiply(factor, replacement.constant));
  }
  return collect(monomials, size, constant);
}

Number term_value(Term term, const Number *values) {
  Number sum = term.constant;
  for (uint32_t i = 0; i < term.size; i++)
    sum = number_add(
        sum, number_multiply(term.monomials[i].coefficient, values[term.monomials[i].variable]));
  return sum;
}

Number term_coefficient(Term term, Variable variable) {
  if (term.size == 0)
    return NUMBER_ZERO;
  const Monomial key = {.variable = variable};
  const Monomial *found = bsearch(&key, term.monomials, term.size, sizeof key, compare_variables);
  return found == nullptr ? NUMBER_ZERO : found->coefficient;
}

Variable term_as_variable(Term term) {
  const bool is_lone = term.size == 1 && number_is_zero(term.constant) &&
                       number_equal(term.monomials[0].coefficient, NUMBER_ONE);
  return is_lone ? term.monomials[0].variable : NO_VARIABLE;
}

bool term_equal(Term a, Term b) {
  bool is_equal = a.size == b.size && number_equal(a.constant, b.constant);
  for (uint32_t i = 0; is_equal && i < a.size; i++)
    is_equal = a.monomials[i].variable == b.monomials[i].variable &&
               number_equal(a.monomials[i].coefficient, b.monomials[i].coefficient);
  return is_equal;
}

void term_mark_variables(Term term, bool *mentioned) {
  for (uint32_t i = 0; i < term.size; i++)
    mentioned[term.monomials[i].variable] = true;
}

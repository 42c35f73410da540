#include "constraint/division.h"

/* 0 <= remainder < divisor */
static const Formula *is_remainder(const Scope *scope, Term remainder, Number divisor) {
  return formula_and(scope->arena, formula_compare(scope, (Term){}, RELATION_AT_MOST, remainder),
                     formula_compare(scope, remainder, RELATION_BELOW, term_of_constant(divisor)));
}

const Formula *division_definition(const Scope *scope, Division division, Variable quotient) {
  Arena *arena = scope->arena;
  const Term remainder = term_add_multiple(
      arena, division.dividend, number_negate(division.divisor), term_of_variable(arena, quotient));
  const Formula *down = is_remainder(scope, remainder, division.divisor);
  if (!division.truncates)
    return down;
  const Formula *up =
      is_remainder(scope, term_scale(arena, remainder, NUMBER_MINUS_ONE), division.divisor);
  const Formula *negative = formula_compare(scope, division.dividend, RELATION_BELOW, (Term){});
  return formula_or(arena, formula_and(arena, formula_not(arena, negative), down),
                    formula_and(arena, negative, up));
}

Number division_result(Division division, Number dividend) {
  if (number_is_small(dividend) && number_is_small(division.divisor)) { /* interns no fraction */
    const int64_t a = number_small_value(dividend);
    const int64_t b = number_small_value(division.divisor);
    return number_from_int(a / b - (!division.truncates && a % b < 0));
  }
  const Number exact = number_divide(dividend, division.divisor);
  return division.truncates && number_sign(exact) < 0 ? number_ceiling(exact) : number_floor(exact);
}

bool division_equal(Division a, Division b) {
  return a.truncates == b.truncates && number_equal(a.divisor, b.divisor) &&
         term_equal(a.dividend, b.dividend);
}

#include "read/c/ranges.h"

static Limit limit_scale(Limit limit, Number factor) {
  return limit.is_finite ? limit_at(number_multiply(limit.value, factor)) : limit;
}

Interval range_of_term(Term term, const Interval *ranges) {
  Interval sum = {limit_at(term.constant), limit_at(term.constant)};
  for (uint32_t i = 0; i < term.size; i++) {
    const Number factor = term.monomials[i].coefficient;
    const Interval range = ranges[term.monomials[i].variable];
    const bool flips = number_sign(factor) < 0;
    sum.low = limit_add(sum.low, limit_scale(flips ? range.high : range.low, factor));
    sum.high = limit_add(sum.high, limit_scale(flips ? range.low : range.high, factor));
  }
  return sum;
}

Interval range_of_quotient(Division division, const Interval *ranges) {
  Interval range = range_of_term(division.dividend, ranges);
  range.low.value = division_result(division, range.low.value);
  range.high.value = division_result(division, range.high.value);
  return range;
}

static void step_past(Limit *limit, Number value, Number step) {
  if (limit->is_finite && number_equal(limit->value, value))
    limit->value = number_add(value, step);
}

void ranges_narrow(Interval *ranges, const Formula *formula) {
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    ranges_narrow(ranges, formula->children[i]);
  const Literal *literal = &formula->literal;
  if (formula->kind != FORMULA_LITERAL || literal_size(literal) != 1)
    return;
  const bool is_upper = literal->x != NO_VARIABLE;
  const Limit limit = limit_at(is_upper ? literal->constant : number_negate(literal->constant));
  Interval *range = &ranges[literal_variable(literal, 0)];
  if (literal->relation == RELATION_UNEQUAL) {
    step_past(&range->low, limit.value, NUMBER_ONE);
    step_past(&range->high, limit.value, NUMBER_MINUS_ONE);
    return;
  }
  const bool is_equal = literal->relation == RELATION_EQUAL;
  *range = interval_intersect(*range, (Interval){is_equal || !is_upper ? limit : (Limit){},
                                                 is_equal || is_upper ? limit : (Limit){}});
}

static Truth truth_in_ranges(Arena *arena, const Literal *literal, const Interval *ranges) {
  const Interval range = range_of_term(literal_term(arena, literal), ranges);
  const int least = range.low.is_finite ? number_sign(range.low.value) : -1;
  const int most = range.high.is_finite ? number_sign(range.high.value) : 1;
  const bool holds = relation_holds(literal->relation, least);
  for (int sign = least; sign <= most; sign++)
    if (relation_holds(literal->relation, sign) != holds)
      return TRUTH_OPEN;
  return holds ? TRUTH_TRUE : TRUTH_FALSE;
}

const Formula *formula_in_ranges(Arena *arena, const Formula *formula, const Interval *ranges) {
  if (formula->kind == FORMULA_LITERAL) {
    const Truth truth = truth_in_ranges(arena, &formula->literal, ranges);
    return truth == TRUTH_OPEN ? formula : truth == TRUTH_TRUE ? &formula_true : &formula_false;
  }
  const Formula **parts = ARENA_NEW(arena, const Formula *, formula->n_children);
  for (uint32_t i = 0; i < formula->n_children; i++)
    parts[i] = formula_in_ranges(arena, formula->children[i], ranges);
  return (formula->kind == FORMULA_AND ? formula_all : formula_any)(arena, parts,
                                                                    formula->n_children);
}

/* Interval arithmetic, which settles most tests that C's conversions give rise to. Each array of
 * ranges is by variable, and all variables are integers. */
#pragma once

#include "constraint/division.h"

Interval range_of_term(Term term, const Interval *ranges);
Interval range_of_quotient(Division division, const Interval *ranges);
/* Narrows the ranges by those conjuncts of the formula that have one variable. */
void ranges_narrow(Interval *ranges, const Formula *formula);
/* The formula without the literals that the ranges decide. */
const Formula *formula_in_ranges(Arena *arena, const Formula *formula, const Interval *ranges);

static inline bool range_is_natural(Interval range) {
  return range.low.is_finite && number_sign(range.low.value) >= 0;
}

#include "constraint/interval.h"

Limit limit_add(Limit a, Limit b) {
  if (!a.is_finite || !b.is_finite)
    return (Limit){};
  return (Limit){true, a.is_strict || b.is_strict, number_add(a.value, b.value)};
}

Limit limit_negate(Limit limit) {
  limit.value = number_negate(limit.value);
  return limit;
}

/* `inward` is the sign of the direction in which a limit gets tighter. */
static Limit tighter(Limit a, Limit b, int inward) {
  if (!a.is_finite || !b.is_finite)
    return a.is_finite ? a : b;
  const int order = number_compare(a.value, b.value);
  return order == inward || (order == 0 && a.is_strict) ? a : b;
}

Interval interval_intersect(Interval a, Interval b) {
  return (Interval){tighter(a.low, b.low, 1), tighter(a.high, b.high, -1)};
}

static Limit outer_limit(Limit a, Limit b, int sign) {
  if (!a.is_finite || !b.is_finite)
    return (Limit){};
  const int order = sign * number_compare(a.value, b.value);
  return order > 0 || (order == 0 && !a.is_strict) ? a : b;
}

Interval interval_hull(Interval a, Interval b) {
  return (Interval){outer_limit(a.low, b.low, -1), outer_limit(a.high, b.high, 1)};
}

Interval interval_shift(Interval interval, Number offset) {
  return (Interval){limit_add(interval.low, limit_at(offset)),
                    limit_add(interval.high, limit_at(offset))};
}

static Limit round_down(Limit high) {
  if (!high.is_finite)
    return high;
  return limit_at(high.is_strict ? number_subtract(number_ceiling(high.value), NUMBER_ONE)
                                 : number_floor(high.value));
}

Interval interval_integers(Interval interval) {
  return (Interval){limit_negate(round_down(limit_negate(interval.low))),
                    round_down(interval.high)};
}

static bool admits(Limit limit, Number value, int inward) {
  if (!limit.is_finite)
    return true;
  const int order = number_compare(value, limit.value);
  return order == inward || (order == 0 && !limit.is_strict);
}

bool interval_contains(Interval interval, Number value) {
  return admits(interval.low, value, 1) && admits(interval.high, value, -1);
}

bool interval_is_point(Interval interval) {
  return interval.low.is_finite && interval.high.is_finite &&
         number_equal(interval.low.value, interval.high.value) && !interval.low.is_strict &&
         !interval.high.is_strict;
}

bool interval_choose(Interval interval, Number *value) {
  const Interval integers = interval_integers(interval);
  if (interval_contains(integers, NUMBER_ZERO))
    *value = NUMBER_ZERO;
  else
    *value = admits(integers.low, NUMBER_ZERO, 1) ? integers.high.value : integers.low.value;
  if (interval_contains(interval, *value))
    return true;
  if (!interval.low.is_strict)
    *value = interval.low.value;
  else if (!interval.high.is_strict)
    *value = interval.high.value;
  else
    *value = number_divide(number_add(interval.low.value, interval.high.value), number_from_int(2));
  return interval_contains(interval, *value);
}

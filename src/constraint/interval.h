/* Intervals of rationals. */
#pragma once

#include "base/number.h"

/* One end. All zeros is no limit. */
typedef struct {
  bool is_finite;
  bool is_strict;
  Number value;
} Limit;

typedef struct {
  Limit low, high;
} Interval;

Limit limit_add(Limit a, Limit b);
Limit limit_negate(Limit limit);

Interval interval_intersect(Interval a, Interval b);
Interval interval_hull(Interval a, Interval b);
Interval interval_shift(Interval interval, Number offset);
/* The smallest interval with the same integers; it may be empty. */
Interval interval_integers(Interval interval);
bool interval_contains(Interval interval, Number value);
bool interval_is_point(Interval interval);
/* A plain value in it: the integer nearest to zero, else a closed end, else the middle. False if it
 * is empty. */
bool interval_choose(Interval interval, Number *value);

static inline Limit limit_at(Number value) {
  return (Limit){.is_finite = true, .value = value};
}

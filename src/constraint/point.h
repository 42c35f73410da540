/* Exact emptiness, with a witness. */
#pragma once

#include "constraint/conjunction.h"

/* Whether it has a valuation, with integers for the integer variables. If so, fills `values`,
 * preferring small ones. */
bool conjunction_point(const Conjunction *conjunction, Number *values);

/* From the solver's weights, in floating point, to an inequality that is exactly inductive. */
#pragma once

#include "invariant/effects.h"

constexpr double MAX_WEIGHT = 1e15;

/* Sets integer weights in proportion to the separator, but for that of the start. False if they
 * would be too large, or all zero. */
bool farkas_round(const double *separator, uint32_t n_rows, Number *weights);
/* Whether no step raises the weighted sum. If so, sets its greatest initial value. */
bool farkas_is_kept(const Effects *effects, const Number *weights, Number *maximum);

#include "invariant/farkas.h"

#include <math.h>

constexpr double TOLERANCE = 1e-7;
constexpr double MAX_DENOMINATOR = 1e6;

/* The least q for which q times the value is nearly an integer, by continued fractions. */
static double denominator_of(double value) {
  double previous = 0;
  double current = 1;
  for (double rest = value - floor(value); current < MAX_DENOMINATOR; rest -= floor(rest)) {
    if (fabs(value * current - round(value * current)) < TOLERANCE * MAX(10, value * 1e-3))
      break;
    rest = 1 / rest;
    const double next = floor(rest) * current + previous;
    previous = current;
    current = next;
  }
  return current;
}

bool farkas_round(const double *separator, uint32_t n_rows, Number *weights) {
  double least = INFINITY;
  double most = 0;
  for (Row row = ROW_START + 1; row < n_rows; row++)
    most = MAX(most, fabs(separator[row]));
  const double noise = most * 1e-11;
  for (Row row = ROW_START + 1; row < n_rows; row++)
    if (fabs(separator[row]) > noise)
      least = MIN(least, fabs(separator[row]));
  double scale = 1 / least;
  for (Row row = ROW_START + 1; row < n_rows && scale * most < MAX_WEIGHT; row++)
    if (fabs(separator[row]) > noise)
      scale *= denominator_of(fabs(separator[row]) * scale);
  if (!(scale * most < MAX_WEIGHT))
    return false;
  weights[ROW_START] = NUMBER_ZERO;
  for (Row row = ROW_START + 1; row < n_rows; row++)
    weights[row] = fabs(separator[row]) > noise ? number_from_int(llround(separator[row] * scale))
                                                : NUMBER_ZERO;
  return true;
}

bool farkas_is_kept(const Effects *effects, const Number *weights, Number *maximum) {
  for (Row row = 0; row < effects->rows->len; row++)
    if (effects_row(effects, row)->role == ROLE_AT_MOST_ZERO && number_sign(weights[row]) > 0)
      return false;
  bool has_start = false;
  for (uint32_t c = 0; c < effects->columns->len; c++) {
    const Column *column = effects_column(effects, c);
    Number load = NUMBER_ZERO;
    for (uint32_t i = 0; i < column->size; i++)
      load = number_add(
          load, number_multiply(weights[column->changes[i].row], column->changes[i].amount));
    if (column->changes[0].row != ROW_START) {
      if (number_sign(load) > 0)
        return false;
    } else if (!has_start || number_compare(load, *maximum) > 0) {
      *maximum = load;
      has_start = true;
    }
  }
  return has_start;
}

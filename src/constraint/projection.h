/* Existential quantification. */
#pragma once

#include "constraint/conjunction.h"

/* What to do with an integer variable whose elimination would add valuations, as h in `x = 2h`. */
typedef enum {
  PROJECT_SHADOW, /* eliminate it all the same */
  PROJECT_EXACT,  /* keep it, hidden, after the wanted variables */
} Precision;

/* Appends conjunctions, which the caller owns, whose union is the image under
 * v -> (v[kept[0]], ..., v[kept[size - 1]]). A variable may be kept twice. `sorts[i]` is the sort
 * of the i-th result variable, which contains all its values. */
void conjunction_project(const Conjunction *conjunction, const Variable *kept,
                         const Sort *const *sorts, uint32_t size, Precision precision,
                         GPtrArray *results);

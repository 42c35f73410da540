/* The linear program of some effects, in floating point, through GLPK, which only simplex.c names.
 * It minimises the number of firings. Only the ranges of rows change, so each solution starts from
 * the last one's basis. Nothing that it returns may be trusted. */
#pragma once

#include "base/budget.h"
#include "invariant/effects.h"

typedef struct Simplex Simplex;

typedef enum { SIMPLEX_SOLVED, SIMPLEX_INFEASIBLE, SIMPLEX_UNKNOWN } SimplexStatus;

/* An end may be infinite. */
typedef struct {
  Row row;
  double lower;
  double upper;
} RowRange;

Simplex *simplex_new(const Effects *effects, Budget *budget);
void simplex_free(Simplex *simplex);

/* Adds a weighted sum of the effects' rows as a further row, whose own range is unbounded. */
Row simplex_add_row(Simplex *simplex, const Change *weights, uint32_t n_weights);

/* From now on the column is, or is not, held at zero. */
void simplex_forbid(Simplex *simplex, uint32_t column, bool is_forbidden);

/* Rows that are not listed have the range of their role or sort. */
SimplexStatus simplex_solve(Simplex *simplex, const RowRange *ranges, uint32_t n_ranges);

/* After SIMPLEX_SOLVED: looks for a solution in integers, by branch and bound, for about that much
 * work. If it finds one, the values of the columns are those. */
bool simplex_branch(Simplex *simplex, Work work);

/* After SIMPLEX_SOLVED. */
double simplex_row_value(const Simplex *simplex, Row row);
double simplex_column_value(const Simplex *simplex, uint32_t column);

/* After SIMPLEX_INFEASIBLE: weights by row under which no column is positive, and all values within
 * the ranges are. null if there are none to be had. Valid until the next call. */
const double *simplex_separator(Simplex *simplex);

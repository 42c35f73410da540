/* A trace as a grid: a row per step, and a column per lane. */
#pragma once

#include "write/lanes.h"

/* What one step does in one column. */
typedef struct {
  uint32_t column;
  GPtrArray *lines; /* of the box; none if the step only reads the lane */
  bool is_bystander;
} Cell;

typedef struct {
  uint32_t step;
  GArray *cells;
} Row;

/* Tokens, crowds and the lanes for which there is no room share a last column, which has no lane.
 */
typedef struct {
  const Lane *lane;
  glong width; /* in characters */
} Column;

typedef struct {
  Lanes *lanes;
  GArray *columns;
  GArray *rows; /* a very long trace lacks its middle */
} Grid;

Grid grid_of_trace(const Trace *trace, const Model *model);
void grid_clear(Grid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)

const char *column_title(const Column *column);

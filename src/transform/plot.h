/* On which values of two inputs a C function fails. */
#pragma once

#include "transform/reach.h"

constexpr int MAX_PLOT_CELLS = 64;

/* Cell i holds `width` values from `first + i * width` on. */
typedef struct {
  const char *name;
  Number first;
  Number width;
  uint32_t n_cells;
} Axis;

/* Of the inputs in a cell that meet the precondition. */
typedef enum { CELL_NO_INPUT, CELL_HOLDS, CELL_SOME_FAIL, CELL_ALL_FAIL } CellKind;

typedef struct {
  const char *function;
  Axis axes[2];
  CellKind cells[MAX_PLOT_CELLS][MAX_PLOT_CELLS]; /* by x and y */
  Accuracy accuracy;
} Plot;

/* `inputs` are indices into those of the routine. False if the budget stopped. */
bool plot_compute(const Model *model, const Routine *routine, const Variable inputs[2],
                  Budget *budget, Plot *plot);

/* Integer points of polyhedra, through isl, which only the folder isl names. */
#pragma once

#include "base/budget.h"
#include "constraint/literal.h"

/* Whether integral literals without disequalities, over `size` variables, have an integer solution.
 * If so, fills `values`. */
bool lattice_point(Budget *budget, Literals literals, uint32_t size, Number *values);

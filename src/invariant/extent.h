/* The values that a measure takes on the configurations of a cube. */
#pragma once

#include "upward/pre.h"

/* `limits` are by predicate, as in PreOptions. Only those of predicates with arguments are used. */
Interval measure_extent(Measure measure, const Cube *cube, const Copies *limits);

/* Whether the bound is false of all the cube's configurations, as far as the extents of its
 * measures show, and the cube's constraint where a sum is one of its arguments. */
bool bound_fails_throughout(const Bound *bound, const Cube *cube, const Copies *limits,
                            Arena *scratch);

/* The successors of a cube. */
#pragma once

#include "model/model.h"
#include "upward/cube.h"

/* Appends cubes that include all successors of a prepared cube under the rule. They include nothing
 * else, given no `unless`, no `each` and no absence. */
void post_compute(const Model *model, const Cube *cube, const Rule *rule, GPtrArray *cubes);

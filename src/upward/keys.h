/* Keys in cubes. No reachable configuration has two atoms with one key, so a cube knows that its
 * own keys differ, and need not say so of the configurations that it covers. */
#pragma once

#include "upward/cube.h"

/* Adds that the keys differ, where one literal says so. False if two are equal. */
bool cube_separate_keys(Cube *cube);

/* Whether the literal says no more than that two of the cube's keys differ. */
bool cube_keys_imply(const Cube *cube, const Literal *literal);

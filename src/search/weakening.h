/* The literals that a guess may keep of a cube: its own, and weaker ones with small constants. */
#pragma once

#include "search/quantity.h"
#include "upward/cube.h"

/* Consequences of a prepared cube over its arguments, the plainer and weaker ones first. */
Literals cube_weakenings(Arena *arena, const Cube *cube, const Quantities *quantities);

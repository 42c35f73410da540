/* The literals that a guess may keep of a cube: its own, and weaker ones with small constants. */
#pragma once

#include "search/sample/quantity.h"
#include "upward/cube.h"

/* A guess keeps the first `n_wiring`, which say how the atoms are linked for good: the sample has
 * only a few of the ways to link them, and says nothing of the others. */
typedef struct {
  Literals literals;
  uint32_t n_wiring;
} Consequences;

/* Those of a prepared cube over its arguments, the plainer and weaker ones first. */
Consequences cube_weakenings(Arena *arena, const Cube *cube, const Quantities *quantities);

/* The literals that a guess may keep of a cube: its own, and weaker ones with small constants. */
#pragma once

#include "model/model.h"
#include "upward/cube.h"

/* The constants of the model's differences, with their negations and zero, in order. */
typedef struct {
  const Number *values;
  uint32_t size;
} Thresholds;

Thresholds thresholds_of_model(Arena *arena, const Model *model);

/* Consequences of a prepared cube over its arguments, the plainer and weaker ones first. */
Literals cube_weakenings(Arena *arena, const Cube *cube, Thresholds thresholds);

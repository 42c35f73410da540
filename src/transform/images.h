/* Pre-images and images of upward-closed sets under a specification's rules. */
#pragma once

#include "model/model.h"
#include "transform/accuracy.h"
#include "upward/cube.h"

#define ALL_STEPS UINT32_MAX

typedef struct {
  bool is_forward;
  const Rule *const *rules;
  uint32_t n_rules;
  uint32_t n_steps; /* exactly so many; ALL_STEPS is any number, also none */
} Runs;

/* Prepared cubes, in an array that owns them, none of which covers another. If the budget stops,
 * this gives what it has found, and takes the limits off the budget to do so. */
GPtrArray *images_compute(const Solver *solver, const Model *model, Runs runs,
                          const Certificate *patterns, Accuracy *accuracy);

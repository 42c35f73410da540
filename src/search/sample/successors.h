/* Some of the initial configurations, and some of the successors of a configuration. */
#pragma once

#include "constraint/conjunction.h"
#include "model/image.h"
#include "model/model.h"

/* Embed it in a larger structure. The rule is null for an initial configuration. */
typedef struct Collector Collector;
struct Collector {
  void (*collect)(Collector *collector, const Rule *rule, const Number *values, Image *image);
};

typedef struct Stepper Stepper;

Stepper *stepper_new(const Solver *solver, const Model *model, Collector *collector);
void stepper_free(Stepper *stepper);

/* Tries to draw one, with about that many copies of the stars of one statement. */
void stepper_start(Stepper *stepper, uint32_t n_copies);
/* The same, with from `fewest` to `most` copies of each star. */
void stepper_start_between(Stepper *stepper, uint32_t fewest, uint32_t most);
/* Sets the state of its generator, which is zero at first. */
void stepper_seed(Stepper *stepper, uint64_t state);
/* Fires every match of every rule, with a few choices of the values that it leaves open. */
void stepper_step(Stepper *stepper, const Configuration *configuration);

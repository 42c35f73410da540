/* Runs of a model, a step at a time.
 *
 * A rule may have infinitely many instances, so the values that a match leaves open are drawn.
 * Where no draw fires, the solver decides, so a rule that yields no step is not enabled. */
#pragma once

#include "model/trace.h"

typedef struct Simulator Simulator;

/* The same seed and the same calls give the same results. */
Simulator *simulator_new(const Solver *solver, const Model *model, uint64_t seed);
void simulator_free(Simulator *simulator);

/* A run of no steps, with that many copies of each star where they fit. null if it finds none. */
Trace *simulator_start(Simulator *simulator, uint32_t n_copies);

/* Extends the run by one of the enabled rules, each as likely. False if there is none. */
bool simulator_step(Simulator *simulator, Trace *run);

/* Instances of a rule in which some variables have given values. */
typedef struct {
  const Rule *rule;
  const Binding *bindings;
  uint32_t n_bindings;
} Wish;

/* Appends to `steps` some that lead from the configuration to different ones: a few for each match.
 * They depend only on the arguments. False if it left out matches to stay within `most`. */
bool simulator_list(Simulator *simulator, const Configuration *configuration, Wish wish,
                    uint32_t most, Trace *steps);

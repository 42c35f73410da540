/* Configurations that were really reached, each with the step that reached it. */
#pragma once

#include "model/image.h"
#include "model/trace.h"
#include "search/sample/quantity.h"

/* An index into the sample. */
typedef uint32_t StateId;
#define NO_STATE UINT32_MAX

typedef struct Sample Sample;

Sample *sample_new(const Model *model, Budget *budget);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

uint32_t sample_size(const Sample *sample);
/* Those of its model, found on first use. */
const Quantities *sample_quantities(Sample *sample);

/* Equal atoms have their values at one address. Copies stand side by side and the predicates are in
 * order, as in any configuration. */
const Configuration *sample_configuration(const Sample *sample, StateId state);
/* NO_STATE for an initial configuration. */
StateId sample_parent(const Sample *sample, StateId state);

/* A guess is held against all the notable states, and against as many others as is affordable. */
typedef enum { TIER_NOTABLE, TIER_ALL, N_TIERS } Tier;

/* The states of a tier with an atom of the predicate, or all for NO_PREDICATE. It only grows. */
typedef struct {
  const StateId *items;
  uint32_t size;
} States;

States sample_states_with(const Sample *sample, Tier tier, PredicateId predicate);
void sample_make_notable(Sample *sample, StateId state);

/* Adds the image, which has the rule and the values of its variables lead from the parent, unless
 * it is there. Returns its state in either case. */
StateId sample_add(Sample *sample, StateId parent, const Rule *rule, const Number *values,
                   Image *image);
/* Its last state is notable. */
void sample_add_run(Sample *sample, const Trace *run);

/* The same for a run of no steps. Takes the initial configuration. */
void sample_add_start(Sample *sample, Configuration *start);

/* A run to the state, which the caller owns. */
Trace *sample_run(const Sample *sample, StateId state);

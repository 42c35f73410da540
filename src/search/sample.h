/* Configurations that were really reached, each with the step that reached it. */
#pragma once

#include "model/image.h"
#include "model/trace.h"
#include "search/quantity.h"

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
/* The states with an atom of the predicate, in order: an array of StateId, or NULL. */
const GArray *sample_states_with(const Sample *sample, PredicateId predicate);

/* Adds the image, which has the rule and the values of its variables lead from the parent, unless
 * it is there. Returns its state in either case. */
StateId sample_add(Sample *sample, StateId parent, const Rule *rule, const Number *values,
                   Image *image);
void sample_add_run(Sample *sample, const Trace *run);

/* A run to the state, which the caller owns. */
Trace *sample_run(const Sample *sample, StateId state);

/* Proofs by lemmas on the counts of atoms and the sums of their arguments: the model's own `bound`
 * statements, and others that are fitted to configurations. */
#pragma once

#include "search/strategy.h"

/* Does no work yet. */
Strategy *counting_new(Job *job);

/* Whether the model states a bound, so that the strategy is sure to be of use. */
bool counting_is_asked_for(const Model *model);

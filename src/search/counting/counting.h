/* Proofs by lemmas on the counts of atoms and the sums of their arguments: the model's own `bound`
 * statements, and others that are fitted to configurations. */
#pragma once

#include "search/schedule.h"

/* Adds the strategy, with a share that depends on how likely the model is to need it. */
void counting_schedule(Schedule *schedule, Job *job);

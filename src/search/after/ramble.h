/* Random runs, which show cheaply that most rules of a sound model do fire. */
#pragma once

#include "constraint/conjunction.h"
#include "model/model.h"

/* Runs until every rule has fired and every pattern (of const Property) has been met, until nothing
 * new comes for a while, or until the budget stops. Sets the flags, by rule and by pattern. */
void ramble(const Solver *solver, const Model *model, const GPtrArray *patterns, bool *has_fired,
            bool *is_met);

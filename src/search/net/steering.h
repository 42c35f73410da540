/* A forward search that the state equation steers to one goal, for traces that are too long, among
 * too many others, to be met by chance. It only ever finds traces. */
#pragma once

#include "search/net/path.h"
#include "search/statistics.h"

typedef struct Steering Steering;

Steering *steering_new(const Petri *petri, const PetriGoal *goal, Budget *budget,
                       Statistics *statistics);
void steering_free(Steering *steering);

/* Makes or follows one plan. Returns a path that meets the goal, or null. A stop of the budget
 * leaves the search intact. */
const Path *steering_step(Steering *steering);
/* Whether it has nothing left to try. */
bool steering_is_over(const Steering *steering);

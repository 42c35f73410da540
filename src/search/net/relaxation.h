/* Relaxed plans: how to get from a marking to a goal if no firing took a token away, as in the FF
 * planner. Unlike the state equation, they see what a transition needs and gives back. */
#pragma once

#include "search/net/planner.h"

typedef struct Relaxation Relaxation;

constexpr uint32_t NO_PLAN = UINT32_MAX;

Relaxation *relaxation_new(const Petri *petri, const PetriGoal *goal, Budget *budget);
void relaxation_free(Relaxation *relaxation);

/* The length of a relaxed plan for the goal's needs, or NO_PLAN if there is none. */
uint32_t relaxation_plan(Relaxation *relaxation, const Board *board);
/* Whether the transition gives a token that the last plan lacked. */
bool relaxation_favours(const Relaxation *relaxation, const PetriTransition *transition);
/* Moves the last plan to an array of Errand, with each supplier before those that wait for it. */
void relaxation_take_plan(Relaxation *relaxation, GArray *plan);

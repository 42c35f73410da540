/* Plans: how often to fire each transition to get from a marking to a goal, by the state equation,
 * with as few firings as it allows. A plan need not be possible in any order. */
#pragma once

#include "invariant/simplex.h"
#include "search/net/marking.h"

typedef struct Planner Planner;

constexpr double PLAN_TOLERANCE = 1e-6;

typedef struct {
  const PetriTransition *transition;
  double times;
} Errand;

Planner *planner_new(const Petri *petri, const PetriGoal *goal, Budget *budget);
void planner_free(Planner *planner);

/* For a goal that is a bound: picks at random the way in which plans are to break it. */
void planner_choose_case(Planner *planner, GRand *random);

/* From now on plans do, or do not, leave out the transition. */
void planner_forbid(Planner *planner, const PetriTransition *transition, bool is_forbidden);

/* Plans for the goal, or if a transition is given, for its needs. If that is solved, replaces the
 * contents of an array of Errand. After a stop of the budget, the same call goes on where this one
 * was. */
SimplexStatus planner_solve(Planner *planner, const Marking *marking, const PetriTransition *wanted,
                            GArray *plan);
/* Right after a plan was found: looks for about that much work for one without fractions, and puts
 * it in its place. */
bool planner_make_whole(Planner *planner, Work work, GArray *plan);

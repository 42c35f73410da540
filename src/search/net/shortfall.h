/* How far a marking is from a goal, in tokens, whatever the transitions are. */
#pragma once

#include "search/net/marking.h"

/* For a bound: by how much its nearest violation is missed. For a pattern: the tokens too many in
 * its absent places. */
double goal_shortfall(const PetriGoal *goal, const Board *board);
/* Whether firing would take a token that the goal needs where it is. */
bool goal_is_set_back(const PetriGoal *goal, const Board *board, const PetriTransition *transition);

/* The obligation that a successor is within a bound. */
#pragma once

#include "proof/census.h"

/* Continues `bystanders_begin`. For a rule, the bound is assumed of the predecessor. Unless
 * `is_in_full`, conjuncts that read the same before and after are not asked for again. */
void bound_goal_state(Census *census, const Property *goal, bool is_in_full);

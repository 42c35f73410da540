/* Quotas on narrower kinds than whole predicates, checked by cases on enum values and without a
 * solver: in no case may a step weigh more after than before. */
#pragma once

#include "proof/quota.h"

/* Whether the quota holds after a transition, if it held before a rule. It may fail to see so. */
bool weighing_shows_kept(const Quota *quota, const Transition *transition, Arena *scratch,
                         Budget *budget);

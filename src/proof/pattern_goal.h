/* The obligation that a successor is not within a pattern by way of one overlap. */
#pragma once

#include "proof/obligation.h"
#include "proof/overlap.h"

/* Continues `obligation_begin`. */
void pattern_goal_outline(Obligation *obligation, const Overlap *overlap);
/* Continues `bystanders_begin`. */
void pattern_goal_state(Obligation *obligation, const Overlap *overlap);

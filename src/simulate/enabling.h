/* Whether a match of a rule's left side can fire, exactly. */
#pragma once

#include "model/step.h"

/* Whether the unbound variables have values that satisfy the guard and that no `unless` blocks. If
 * so it stores them in the matches' valuation, but leaves them unbound. */
bool match_can_fire(const Solver *solver, const Rule *rule, const Matches *left);

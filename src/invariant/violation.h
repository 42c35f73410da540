/* Proofs of a net's bound by the state equation, one case of its violation at a time. */
#pragma once

#include "base/budget.h"
#include "invariant/effects.h"

typedef struct Violation Violation;

/* The effects are of DETAIL_COUNTS, on a model without arguments, and outlive the result. */
Violation *violation_new(const Effects *effects, const Bound *bound, Budget *budget);
void violation_free(Violation *violation);

/* Appends inductive lemmas, in the arena, which imply the bound where the dead predicates have no
 * atom. False if it finds none, or the budget stops; it may then be called again. */
bool violation_refute(Violation *violation, Arena *arena, GPtrArray *lemmas);

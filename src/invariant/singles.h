/* Predicates that never have more than one atom, found without the solver. */
#pragma once

#include "invariant/effects.h"

/* Appends lemmas, such as `count + init <= 1`, that show it of predicates with arguments. The
 * effects have DETAIL_COUNTS. Adds what it cost to `*work`. */
void singles_find(const Effects *effects, Arena *arena, GPtrArray *lemmas, uint64_t *work);

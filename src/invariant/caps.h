/* Caps on weighted sums of counts, found without the solver by following atoms back to where they
 * come from. The effects are of DETAIL_COUNTS, or of a model without arguments. */
#pragma once

#include "base/budget.h"
#include "invariant/effects.h"

/* Appends lemmas that show predicates with arguments to have at most one atom. */
void caps_find_singles(const Effects *effects, Arena *arena, GPtrArray *lemmas, uint64_t *work);

typedef struct Caps Caps;

/* The effects outlive the result. null if they are so small that the solver is as quick. */
Caps *caps_new(const Effects *effects);
void caps_free(Caps *caps);

/* A lemma, in the arena, with that maximum and at least these weights, which are positive. null if
 * it finds none in linear time, or has often found none before. */
const Property *caps_try(Caps *caps, const Change *least, uint32_t size, Number maximum,
                         Arena *arena, Budget *budget);

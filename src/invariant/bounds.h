/* Linear facts about the counts of atoms and the sums of their arguments, found as cubes need them.
 * Each is a `bound` lemma that is inductive given those found before it. A model without arguments
 * also gets `never` lemmas of one or two atoms, in groups that are inductive together. */
#pragma once

#include "model/model.h"
#include "upward/pre.h"

typedef struct Bounds Bounds;

/* Cheap: the work is done on demand, and charged to the budget. The lemmas go in the arena. */
Bounds *bounds_new(const Solver *solver, const Model *model, Arena *arena);
void bounds_free(Bounds *bounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bounds, bounds_free)

/* By predicate, the most atoms that the lemmas allow, or NO_LIMIT. The array lives as long as
 * `bounds`, and its entries may fall. */
const Copies *bounds_limits(Bounds *bounds);

/* Whether the lemmas found so far exclude the cube. Quick enough for every predecessor. */
bool bounds_exclude(Bounds *bounds, const Cube *cube);
/* Looks for a new lemma that excludes it. */
bool bounds_separate(Bounds *bounds, const Cube *cube);

/* From now on a long attempt to separate pauses once the budget has counted up to `until`. */
void bounds_pause_at(Bounds *bounds, Work until);
/* Whether the last attempt has paused. Another on the same cube goes on from there. */
bool bounds_are_paused(const Bounds *bounds);

/* Takes a bound that has been proved elsewhere, and outlives `bounds`, to exclude cubes with. */
void bounds_assume(Bounds *bounds, const Property *lemma);

/* Of const Property: the lemmas found here that a limit or an exclusion has relied on, with those
 * that keep them inductive. The array only grows. */
const GPtrArray *bounds_lemmas(const Bounds *bounds);

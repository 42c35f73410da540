/* Of all the pairs that cannot be reached, just those that some cubes' exclusion rests on, as
 * `never` lemmas. */
#pragma once

#include "invariant/liveness.h"
#include "upward/cube.h"

typedef struct PairLemmas PairLemmas;

/* null unless the model is one that has pairs. Lemmas are made in the arena. */
PairLemmas *pair_lemmas_new(const Solver *solver, const Model *model, const Liveness *liveness,
                            Arena *arena);
void pair_lemmas_free(PairLemmas *self);

/* If the cube, whose predicates are live, has a pair that cannot be reached, appends what further
 * lemmas prove that. The pairs are worked out over several calls, for a share of all work. */
bool pair_lemmas_separate(PairLemmas *self, const Cube *cube, GPtrArray *lemmas);
/* Whether the lemmas appended so far exclude it. */
bool pair_lemmas_exclude(const PairLemmas *self, const Cube *cube);

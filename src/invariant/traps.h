/* Traps: sets of predicates that, once they have an atom, always have one. */
#pragma once

#include "invariant/liveness.h"
#include "upward/cube.h"

/* If the predicates of which the cube allows no atom include a trap that starts with one, the bound
 * that says so, in the arena; otherwise null. It is inductive, given that dead rules do not fire.
 */
const Property *trap_avoided_by(const Cube *cube, const Model *model, const Liveness *liveness,
                                Arena *arena, Budget *budget);

/* Candidates for invariants of a loop: terms that no turn of it increases.
 *
 * If each turn adds at least c > 0 to a counter i, and at most m to a total s, then c * s - m * i
 * never grows. That bounds `s += i`, where the hull of the states has no stable upper facet. */
#pragma once

#include "invariant/polyhedra_flow.h"

/* By predicate, over its fields; null if there are none at all. A turn is a rule from one atom to
 * another of its predicate, taken from the cells of a flow that has ended. */
const Terms *rates_find(const Solver *solver, const Model *model, const Flow *flow, Arena *arena);

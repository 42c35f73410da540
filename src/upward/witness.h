/* Ground configurations in cubes: the initial ones, and the successors of a given one. */
#pragma once

#include "model/trace.h"
#include "upward/cube.h"
#include "upward/producer.h"

/* Appends up to `most` initial configurations in a prepared cube, to an array that owns them. There
 * is one whenever the cube meets the initial set. */
void cube_find_initial(Producers *producers, const Cube *cube, guint most,
                       GPtrArray *configurations);

/* Appends up to `most` steps by the rule from a configuration into a prepared cube, to a trace that
 * merely holds them. Sets `*was_blocked` if an `unless` stopped one that Pre allows. */
void cube_find_steps(Producers *producers, const Cube *cube, const Rule *rule,
                     const Configuration *before, guint most, Trace *steps, bool *was_blocked);

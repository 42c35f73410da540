/* The meaning of a model by brute force. It reads statements as they were written, so it shares
 * nothing with their normal form, the ground step or a constraint solver. */
#pragma once

#include "model/image.h"
#include "model/trace.h"

static inline uint32_t below(GRand *random, uint32_t limit) {
  return (uint32_t)g_rand_int_range(random, 0, (gint32)limit);
}

/* The numbers that are tried for a variable which no atom fixes. */
typedef struct {
  const Number *values;
  uint32_t size;
} Grid;

/* -1, 0, 1/2, 1 and 2 from the origin. */
Grid grid_around(Arena *arena, Number origin);
Number grid_choose(Grid grid, GRand *random, const Sort *sort);

/* An array that owns configurations. */
GPtrArray *configurations_new();

/* Adds an atom, which may be without arguments, or without a predicate for none. */
void ground_add(Image *image, GroundAtom atom);

/* Of up to `most_atoms` atoms, with unique keys. */
Configuration *ground_any(const Model *model, Grid grid, GRand *random, uint32_t most_atoms);
/* An initial configuration, or null if this attempt gave none. */
Configuration *ground_start(const Model *model, Grid grid, GRand *random);
/* The steps by the rule, as far as the grid and a limit on their number allow, in a trace that
 * merely holds them. */
Trace *ground_steps(const Rule *rule, const Configuration *before, Grid grid);
/* Whether a step that binds all of its rule's variables is one. */
bool ground_is_step(const Configuration *before, const Step *step);
/* Whether values on the grid show a violation. */
bool ground_violates(const Property *property, const Configuration *configuration, Grid grid);
/* Whether the grid plays no part in that: every number of the pattern is an argument. */
bool ground_decides(const Property *property);

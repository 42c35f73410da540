/* The predecessors of a cube. */
#pragma once

#include "upward/cube.h"
#include "upward/producer.h"

#define NO_LIMIT INT64_MAX

/* How exact Pre is to be, and what it may take for granted. */
typedef struct {
  Precision precision;
  /* By rule: whether `unless` also speaks of the atoms that the cube does not name, through
   * absences. null for no rule. */
  const bool *uses_absences;
  /* By predicate: predecessors with more atoms of it are left out. null for no limits. */
  const Copies *limits;
  /* Also gives the predecessors that the cube covers itself, so that the result is the pre-image.
   */
  bool keeps_idle_steps;
} PreOptions;

typedef struct Pre Pre;

Pre *pre_new(Producers *producers);
void pre_free(Pre *pre);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pre, pre_free)

/* In order, the rules that can lead into the cube from outside it. Valid until the next call. */
RuleIndices pre_find_rules(Pre *pre, const Cube *cube);

/* Appends cubes that, together with this prepared one, include all its predecessors under the rule.
 * They include nothing else, given PROJECT_EXACT, no `unless` and no absence. */
void pre_compute(Pre *pre, const PreOptions *options, const Cube *cube, const Rule *rule,
                 GPtrArray *cubes);

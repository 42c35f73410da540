/* What a safe model may be unable to do, each as a `never` lemma that would say so. */
#pragma once

#include "search/result.h"

/* The configurations where a rule may fire, or one atom of a property. */
typedef struct {
  const Rule *rule;         /* or null */
  const Property *property; /* or null */
  const Property *lemma;    /* null for a rule whose guard is unsatisfiable */
  bool is_dead;             /* proved */
} Suspect;

/* Appends the atoms of a property, unless one of them is all that the property says. */
void suspect_atoms(GArray *suspects, Arena *arena, const Model *model, const Property *property);

Suspect suspect_of_rule(Arena *arena, const Solver *solver, const Model *model, const Rule *rule);

/* The configurations right after the rule. */
const Property *lemma_after_rule(Arena *arena, const Rule *rule);

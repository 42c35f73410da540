/* The steps into a cube along one overlap, before any variable is projected away. */
#pragma once

#include "constraint/cases.h"
#include "upward/overlap.h"

/* Its variables are the rule's, and then those of the bystanders and their clauses. */
typedef struct {
  const Overlap *overlap;
  Arena *arena;
  /* The configuration before the step: the left side, and then the bystanders. */
  GArray *counts;   /* of Count */
  GArray *atoms;    /* of Atom */
  GArray *absences; /* of Kind */
  /* The atoms that the stars of an initial statement give. */
  GArray *copies;     /* of Atom */
  Variable *places;   /* of the cube's variables */
  GPtrArray *sorts;   /* of the variables after the rule's */
  GArray *conditions; /* formulas with their renamings */
} Preimage;

/* Space that serves one overlap after another. */
Preimage *preimage_new();
void preimage_free(Preimage *preimage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preimage, preimage_free)

/* Sets only the counts, which is cheap and shows whether the rest is needed. */
void preimage_start(Preimage *preimage, const Overlap *overlap);
/* Sets the atoms and the absences. */
void preimage_name_atoms(Preimage *preimage);
/* Adds a bystander of the kind, of which the cube says nothing. */
void preimage_add_bystander(Preimage *preimage, Kind kind);

/* The cases of its constraint, or null if it plainly has none. Each `unless` is applied to the
 * named bystanders alone, so other atoms may still block the step. */
Cases *preimage_cases(Preimage *preimage);

Outline preimage_outline(const Preimage *preimage);

/* A few polyhedra for each predicate that hold the arguments of all its reachable atoms.
 *
 * The rules run forward on single atoms, with widening. Atoms are kept apart by their enum values,
 * and in a later analysis also by the rule that made them. */
#pragma once

#include "model/model.h"
#include "upward/cube.h"

typedef struct Polyhedra Polyhedra;

/* Does no work yet. The lemmas go in the arena. */
Polyhedra *polyhedra_new(const Solver *solver, const Model *model, Arena *arena);
void polyhedra_free(Polyhedra *polyhedra);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Polyhedra, polyhedra_free)

/* Whether nothing is left to try, as in a model without numbers. */
bool polyhedra_are_final(const Polyhedra *polyhedra);
/* Goes on for about that much work. True if an analysis ended, so that more may be excluded. */
bool polyhedra_advance(Polyhedra *polyhedra, Work work);

/* Whether the analyses that have ended exclude the cube. */
bool polyhedra_exclude(Polyhedra *polyhedra, const Cube *cube);
/* What they allow of a predicate, over its fields. This too relies on them. */
const Formula *polyhedra_formula(Polyhedra *polyhedra, PredicateId predicate);

/* Of const Property: the `never` lemmas of each analysis that an exclusion has relied on. Together
 * they are inductive. The array only grows. */
const GPtrArray *polyhedra_lemmas(const Polyhedra *polyhedra);

/* `never p(...) : formula`, in the scope's arena. The scope is empty or starts with the fields. */
Property *lemma_on_fields(const Predicate *predicate, Scope scope, const Formula *formula);

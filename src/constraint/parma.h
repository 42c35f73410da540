/* One convex polyhedron of the Parma Polyhedra Library, which only parma.c names. Its dimensions
 * are the variables of the terms. Errors stop the budget. */
#pragma once

#include "base/budget.h"
#include "constraint/interval.h"
#include "constraint/literal.h"

typedef struct Parma Parma;

/* The space of no dimensions. The first call initialises the library. */
Parma *parma_new(Budget *budget);
Parma *parma_copy(const Parma *parma);
void parma_free(Parma *parma);

void parma_add_dimension(Parma *parma);
/* The Cartesian product, with the dimensions of `other` last. */
void parma_concatenate(Parma *parma, const Parma *other);
/* Adds `term RELATION 0`, which is no disequality. The coefficients are integers. */
void parma_constrain(Parma *parma, Term term, Relation relation);
/* Quantifies the dimension existentially, but keeps it. */
void parma_forget(Parma *parma, Variable dimension);

/* Becomes the convex hull of both, which have the same dimensions. */
void parma_join(Parma *parma, const Parma *other);
/* Drops the constraints by which it has grown from a polyhedron that it contains (Halbwachs 1979).
 */
void parma_widen(Parma *parma, const Parma *before);

bool parma_is_empty(const Parma *parma);
/* Of a term with integer coefficients and no constant. The polyhedron is not empty. */
Limit parma_supremum(const Parma *parma, Term term);

/* Says `term RELATION 0`. */
typedef struct {
  Term term;
  Relation relation;
} Facet;

/* Appends an irredundant system, whose terms are in the arena, to an array of Facet. */
void parma_facets(const Parma *parma, Arena *arena, GArray *facets);

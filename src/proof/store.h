/* The literals of one case of a proof.
 *
 * It is a conjunction, but for the general linear literals over the integers, which would turn that
 * into a polyhedron. The first of them starts a tableau, which then has every literal on integers.
 * Each part is sound alone, and a point takes its integers from the tableau. */
#pragma once

#include "constraint/conjunction.h"
#include "proof/tableau.h"

/* A list whose tail is shared among copies. */
typedef struct LiteralList LiteralList;

typedef struct {
  Arena *arena; /* it outlives the store */
  Conjunction *conjunction;
  Tableau *tableau;                 /* null if the conjunction says all */
  const LiteralList *general;       /* what the conjunction lacks */
  const LiteralList *disequalities; /* which a point has yet to be held against */
} Store;

/* With the literals of a conjunction on the first variables of the scope. */
Store store_new(Arena *arena, const Conjunction *start, const Scope *scope);
Store store_copy(const Store *store);
void store_clear(Store *store);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Store, store_clear)

/* Takes in the variables that the scope has gained. */
void store_extend(Store *store, const Scope *scope);

static inline bool literal_is_general(const Literal *literal) {
  return literal->kind == LITERAL_LINEAR && literal->is_integral;
}

/* These mean what they do for a conjunction. A test may start the tableau. */
bool store_add(Store *store, const Literal *literal, const Variable *renaming);
bool store_entails(Store *store, const Literal *literal, const Variable *renaming);
Truth store_test(Store *store, const Literal *literal);
bool store_point(const Store *store, Number *values);

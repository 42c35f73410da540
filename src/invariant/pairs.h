/* Which atoms, and which two atoms together, a model without arguments may reach, if a rule fires
 * whenever every two atoms of its left side may meet. The complement is the greatest inductive set
 * of `never` lemmas with at most two atoms. */
#pragma once

#include "base/budget.h"
#include "invariant/liveness.h"

typedef struct Pairs Pairs;

/* Two predicates, which may be the same; or with NO_PREDICATE second, one atom. */
typedef struct {
  PredicateId first;
  PredicateId second;
} Pair;

/* About what one round costs; zero if the model has arguments, or too many live predicates. */
Work pairs_round_work(const Model *model, const Liveness *liveness);

/* The cost of a round must not be zero. The liveness must outlive the result. */
Pairs *pairs_new(const Model *model, const Liveness *liveness, Budget *budget);
void pairs_free(Pairs *pairs);

/* Applies each rule once. Returns whether that added nothing, so that the pairs are complete. */
bool pairs_grow(Pairs *pairs);
/* Of live predicates. */
bool pairs_include(const Pairs *pairs, Pair pair);

/* What Pre derives once from each rule. An `initial` statement is taken as a rule too: one that
 * fires on nothing, and whose stars are broadcasts from nowhere. */
#pragma once

#include "constraint/conjunction.h"
#include "model/model.h"

#define NO_ATOM UINT32_MAX

/* The kinds of atom that can match an `unless` of a single atom. */
typedef struct {
  const Kind *kinds; /* none for any other `unless` */
  uint32_t n_kinds;
  bool is_exact; /* every atom of these kinds blocks; otherwise there is one kind */
} BlockingKinds;

typedef struct {
  const Rule *rule;
  bool is_initial;
  Conjunction *base;           /* the literals at the top of the guard; null if they clash */
  const Formula *disjunctions; /* the rest of it */
  /* For each atom on the right, the one on the left that it most resembles, or NO_ATOM. No two have
   * the same origin. */
  const uint32_t *origins;
  const BlockingKinds *blocking; /* for each blocker */
} Producer;

typedef struct Producers Producers;

Producers *producers_new(const Solver *solver, const Model *model);
void producers_free(Producers *producers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Producers, producers_free)

const Model *producers_model(const Producers *producers);
const Producer *producers_rule(Producers *producers, uint32_t index);
const Producer *producers_initial(Producers *producers, uint32_t index);

typedef struct {
  const uint32_t *items;
  uint32_t size;
} RuleIndices;

/* The rules that may add an atom of the predicate, or change one. */
RuleIndices producers_adding(const Producers *producers, PredicateId predicate);
/* The rules that may remove one, or change one. */
RuleIndices producers_removing(const Producers *producers, PredicateId predicate);
/* Whether an initial statement may give that many atoms of each predicate. */
bool producers_can_supply(const Producers *producers, uint32_t initial, const Count *profile,
                          uint32_t size);

/* The lemmas that are assumed of a predecessor, and their use in an obligation. */
#pragma once

#include "proof/census.h"
#include "proof/lemma_index.h"
#include "proof/quota.h"

typedef struct {
  Lemma *lemmas; /* a bound has only its property and its place */
  uint32_t n_lemmas;
  LemmaIndex *counting; /* those that only count */
  LemmaIndex *others;
  GPtrArray *bounds; /* of Lemma, the shortest first */
  QuotaIndex *quotas;

  const Lemma *hypothesis; /* the pattern that is being proved by induction, or null */
  bool states_all;         /* even what closes a case at a glance is added as a fact */
  GArray *used;            /* of uint32_t */
  bool *is_used;
  uint64_t *stated_in; /* by lemma: the serial of the last obligation that a bound was stated in */
} Assumptions;

Assumptions assumptions_new(Arena *arena, const Model *model, const Property *const *lemmas,
                            uint32_t n_lemmas, Budget *budget);
void assumptions_clear(Assumptions *assumptions);
void assumptions_note_use(Assumptions *assumptions, const Lemma *lemma);
void assumptions_forget_use(Assumptions *assumptions);

/* Whether one lemma rules out the outline of the census's obligation or, given a store, all
 * of its valuations. */
bool assumptions_rule_out(Assumptions *assumptions, Census *census, Store *store);

/* If a point of the store describes a predecessor that breaks a lemma, or may do so, states
 * that lemma. `n_own` is as for `Placement`. */
bool assumptions_state_broken(Assumptions *assumptions, Census *census, Store *store,
                              const Number *point, uint32_t n_own);

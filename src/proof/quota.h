/* Linear inequalities on counts, decided with intervals. They settle nearly every obligation of a
 * Petri net, at a cost that does not depend on the number of their terms. */
#pragma once

#include "proof/lemma.h"
#include "proof/obligation.h"

typedef struct {
  Kind kind;
  Number weight;
} Weight;

/* The weighted sum of some counts is at most `maximum`. */
typedef struct {
  const Weight *weights;
  uint32_t n_weights;
  uint32_t n_negative;
  Number maximum;
  bool has_only_whole_kinds;
} Quota;

typedef struct {
  const Quota *items;
  uint32_t size;
  bool say_all;     /* that the bound says */
  bool is_complete; /* they say all, and have only whole kinds */
} Quotas;

/* The quotas among the conjuncts of a bound. An equation gives two. */
Quotas quotas_of_bound(Arena *arena, const Bound *bound);

/* Whether a quota with only whole kinds holds after a transition, if it held before a rule, and
 * provided that there are no bystanders of the predicates that this appends to `feeders`.
 * `weights` has the quota's weights by predicate. */
bool quota_is_kept(const Quota *quota, const Number *weights, const Transition *transition,
                   GArray *feeders);

/* The quotas of many bounds, by predicate. */
typedef struct QuotaIndex QuotaIndex;

QuotaIndex *quota_index_new(const Model *model);
void quota_index_free(QuotaIndex *index);
/* The quota and its bound must outlive the index. */
void quota_index_add(QuotaIndex *index, const Quota *quota, const Lemma *bound);

/* An assumed bound that the outline of an obligation breaks, or null. With a conjunction, this
 * looks only at quotas with narrower kinds, and reads the kinds of the core's atoms from it. */
const Lemma *quota_index_refute(QuotaIndex *index, const Obligation *obligation,
                                const Conjunction *conjunction);

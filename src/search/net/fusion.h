/* Nets with one control token, which every rule takes and gives, as thread transition systems have.
 * Where one rule leads into a control place and one leads out, nothing can happen between the two.
 * The fused net has one rule for each such chain, and lacks the places within. */
#pragma once

#include "base/budget.h"
#include "model/model.h"

typedef struct {
  const Rule *const *rules; /* of the original */
  uint32_t size;
} Chain;

typedef struct {
  const Model *original;
  Model *model;               /* with one property; its arena has the arrays below */
  const Chain *chains;        /* by rule of `model` */
  const PredicateId *origins; /* by predicate of `model`, ascending */
  const bool *is_control;     /* by predicate of the original */
} Fusion;

/* The model must be a net. null unless it has a control token and many chains, one initial
 * statement, no `unless` or `each`, and the property asks to cover a control place. */
Fusion *fusion_new(const Model *model, const Property *property, Budget *budget);
void fusion_free(Fusion *fusion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fusion, fusion_free)

/* The control place on a side of a rule, in either net. */
static inline PredicateId control_of(const Multiset *side) {
  return side->counts[0].predicate;
}

/* Changes an array of Count from what is wanted after the rule to the least that will do before. */
void counts_carry_back(GArray *wanted, const Rule *rule);

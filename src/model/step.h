/* The ground step: what a rule means. */
#pragma once

#include "model/image.h"
#include "model/match.h"
#include "model/rule.h"

/* An instance of a rule whose left side lies in a configuration. */
typedef struct {
  const Rule *rule;
  const Configuration *before;
  bool *is_consumed;    /* by atom of `before`; each function leaves it as it was */
  const Number *values; /* of all the rule's variables; they satisfy its guard */
} Firing;

/* The matches of the rule's left side, with fresh marks for the consumed atoms. They are not
 * started, and say nothing of its counts. */
Matches rule_matches(Arena *arena, const Rule *rule, const Configuration *before,
                     Valuation *valuation, Budget *budget);

/* The copies of an atom without arguments that the rule's left side leaves. */
Copies rule_count_bystanders(const Rule *rule, const Configuration *before, PredicateId id);

/* Whether the bystanders have the atoms without arguments of an `unless` pattern. */
bool blocker_finds_counts(const Blocker *blocker, const Rule *rule, const Configuration *before);

/* The first `unless` clause that stops it, or null. */
const Blocker *firing_blocker(const Firing *firing, Arena *scratch, Budget *budget);

/* Replaces the contents of the image by the step's result. */
void firing_apply(const Firing *firing, Image *image, Budget *budget);

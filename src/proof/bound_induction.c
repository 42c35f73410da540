/* The obligations of a bound. Weighing the two sides of a step settles most of them. */
#include "proof/prover.h"
#include "proof/weighing.h"

/* Whether the lemmas allow no bystander of the predicate. A script needs the reason stated, so it
 * leaves this to the discharge. */
static bool has_no_bystander(Prover *prover, Transition *transition, PredicateId predicate) {
  if (prover->script != nullptr)
    return false;
  obligation_begin(prover->obligation, transition, nullptr);
  obligation_count_bystanders(prover->obligation, predicate, 1);
  obligation_end_outline(prover->obligation);
  return prover_rules_out_outline(prover);
}

static bool plainly_keeps(Prover *prover, Transition *transition, const Quota *quota) {
  GArray *feeders = prover->feeders;
  bool is_kept = quota_is_kept(quota, prover->weights, transition, feeders);
  for (uint32_t i = 0; is_kept && i < feeders->len; i++)
    is_kept = has_no_bystander(prover, transition, g_array_index(feeders, PredicateId, i));
  if (feeders->len > 0)
    g_array_set_size(feeders, 0);
  return is_kept;
}

/* Marks the transitions for which weighing their sides does not show that the quota is kept. */
static void screen_quota(Prover *prover, const Quota *quota, bool *initial_is_doubtful) {
  Transitions *transitions = prover->transitions;
  RuleSet *rules = &prover->touching;
  for (uint32_t i = 0; i < quota->n_weights; i++) {
    Weight weight = quota->weights[i];
    PredicateId id = weight.kind.predicate->id;
    prover->weights[id] = number_add(prover->weights[id], weight.weight);
    FieldSet gained = number_sign(weight.weight) > 0 ? FIELD_PRESENCE : 0;
    transitions_select(transitions, (Change){id, gained, FIELD_PRESENCE ^ gained}, rules);
  }
  budget_spend(prover->solver.budget, quota->n_weights + 3 * (Work)rules->size);
  for (uint32_t i = 0; i < transitions->n_initials; i++)
    initial_is_doubtful[i] |= !plainly_keeps(prover, &transitions->initials[i], quota);
  for (uint32_t i = 0; i < rules->size; i++)
    if (!plainly_keeps(prover, &transitions->rules[rules->items[i]], quota))
      rule_set_add(&prover->doubtful, rules->items[i]);
  rule_set_empty(rules);
  for (uint32_t i = 0; i < quota->n_weights; i++)
    prover->weights[quota->weights[i].kind.predicate->id] = NUMBER_ZERO;
}

static void settle_bound(Prover *prover, Transition *transition, bool is_doubtful) {
  if (is_doubtful)
    prover_settle(prover, transition, nullptr);
  else if (prover->script != nullptr)
    prover_write_plain_bound(prover, transition);
}

/* For quotas that `screen_quota` cannot take. A script needs the reasons stated. */
static bool weighing_suffices(Prover *prover, const Transition *transition, Quotas quotas) {
  bool is_kept = quotas.say_all && prover->script == nullptr;
  arena_reset(prover->overlap_arena);
  for (uint32_t i = 0; is_kept && i < quotas.size; i++)
    is_kept = weighing_shows_kept(&quotas.items[i], transition, prover->overlap_arena,
                                  prover->solver.budget);
  return is_kept;
}

void prover_check_bound(Prover *prover) {
  Transitions *transitions = prover->transitions;
  const Bound *bound = &prover->goal->bound;
  Quotas quotas = quotas_of_bound(prover->goal_arena, bound);
  bool *initial_is_doubtful = ARENA_NEW(prover->goal_arena, bool, transitions->n_initials);
  for (uint32_t i = 0; quotas.is_complete && prover_goes_on(prover) && i < quotas.size; i++)
    screen_quota(prover, &quotas.items[i], initial_is_doubtful);
  for (uint32_t i = 0; prover_goes_on(prover) && i < transitions->n_initials; i++) {
    Transition *initial = &transitions->initials[i];
    settle_bound(prover, initial,
                 quotas.is_complete ? initial_is_doubtful[i]
                                    : !weighing_suffices(prover, initial, quotas));
  }

  const RuleSet *rules = &prover->doubtful;
  if (!quotas.is_complete || prover->script != nullptr) {
    rules = &prover->touching;
    for (Variable v = 0; v < bound->scope.size; v++) {
      FieldSet fields = fields_of_measure(bound->measures[v]);
      transitions_select(transitions,
                         (Change){bound->measures[v].kind.predicate->id, fields, fields},
                         &prover->touching);
    }
  }
  for (uint32_t i = 0; prover_goes_on(prover) && i < rules->size; i++) {
    Transition *rule = &transitions->rules[rules->items[i]];
    settle_bound(prover, rule,
                 quotas.is_complete ? prover->doubtful.contains[rules->items[i]]
                                    : !weighing_suffices(prover, rule, quotas));
  }
}

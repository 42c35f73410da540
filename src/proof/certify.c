/* The list of obligations. Each is first outlined, which is enough where counts decide it; only
 * then is it stated, and discharged. */
#include "proof/certify.h"

#include "proof/bound_goal.h"
#include "proof/bystander.h"
#include "proof/counterexample.h"
#include "proof/discharge.h"
#include "proof/pattern_goal.h"
#include "proof/script.h"
#include "proof/smtlib.h"
#include "proof/table.h"
#include "proof/weighing.h"

/* A lemma that is a table. */
typedef struct {
  const Lemma *lemma;
  const Table *table;
} TableLemma;

struct Prover {
  Solver solver;
  const Model *model;
  Arena *arena;
  Arena *lemma_arena;
  Assumptions assumptions;
  Transitions *transitions; /* made for the first induction */
  Transition standing_still;
  GArray *tables; /* of TableLemma */
  Script *script; /* if there is one, all obligations are stated and written to it */

  /* Of the check at hand. */
  const Property *goal;
  ProofOutcome outcome;
  Arena *goal_arena;
  Arena *overlap_arena;
  Obligation *obligation;
  Census census;
  RuleSet touching;
  RuleSet doubtful;
  Number *weights; /* by predicate; zero between uses */
  GArray *feeders;
};

void proof_outcome_clear(ProofOutcome *outcome) {
  g_clear_pointer(&outcome->before, configuration_free);
  g_clear_pointer(&outcome->after, configuration_free);
}

static void take_lemmas(Prover *prover, const Property *const *lemmas, uint32_t n_lemmas) {
  Arena *arena = prover->lemma_arena;
  Budget *budget = prover->solver.budget;
  prover->assumptions = assumptions_new(arena, prover->model, lemmas, n_lemmas, budget);
  g_array_set_size(prover->tables, 0);
  for (uint32_t i = 0; i < prover->assumptions.bounds->len; i++) {
    const Lemma *lemma = g_ptr_array_index(prover->assumptions.bounds, i);
    const TableLemma item = {lemma,
                             table_of_bound(arena, prover->model, &lemma->property->bound, budget)};
    if (item.table != NULL)
      g_array_append_val(prover->tables, item);
  }
}

void prover_assume(Prover *prover, const Property *const *lemmas, uint32_t n_lemmas) {
  assumptions_clear(&prover->assumptions);
  arena_reset(prover->lemma_arena);
  take_lemmas(prover, lemmas, n_lemmas);
}

Budget *prover_budget(const Prover *prover) {
  return prover->solver.budget;
}

Prover *prover_new(const Solver *solver, const Model *model, const Property *const *lemmas,
                   uint32_t n_lemmas) {
  Prover *prover = g_new(Prover, 1);
  Arena *arena = arena_new();
  *prover = (Prover){.solver = *solver,
                     .model = model,
                     .arena = arena,
                     .lemma_arena = arena_new(),
                     .tables = g_array_new(FALSE, FALSE, sizeof(TableLemma)),
                     .standing_still = transition_standing_still(),
                     .goal_arena = arena_new(),
                     .overlap_arena = arena_new(),
                     .obligation = obligation_new(model, solver->budget),
                     .touching = rule_set_new(arena, model),
                     .doubtful = rule_set_new(arena, model),
                     .weights = ARENA_NEW(arena, Number, model->predicates->len),
                     .feeders = g_array_new(FALSE, FALSE, sizeof(PredicateId))};
  prover->census = census_new(prover->obligation);
  take_lemmas(prover, lemmas, n_lemmas);
  budget_spend(solver->budget, 200 + model->predicates->len);
  return prover;
}

void prover_free(Prover *prover) {
  if (prover == NULL)
    return;
  assumptions_clear(&prover->assumptions);
  if (prover->transitions != NULL)
    transitions_clear(prover->transitions);
  transition_clear(&prover->standing_still);
  census_clear(&prover->census);
  obligation_free(prover->obligation);
  g_array_unref(prover->feeders);
  g_array_unref(prover->tables);
  arena_free(prover->overlap_arena);
  arena_free(prover->goal_arena);
  arena_free(prover->lemma_arena);
  arena_free(prover->arena);
  g_free(prover);
}

void prover_set_assumed(Prover *prover, uint32_t index, bool assumed) {
  g_assert(index < prover->assumptions.n_lemmas);
  prover->assumptions.lemmas[index].is_assumed = assumed;
}

const GArray *prover_used_lemmas(const Prover *prover) {
  return prover->assumptions.used;
}

static bool goes_on(const Prover *prover) {
  return prover->outcome.status == PROOF_VALID && !budget_stopped(prover->solver.budget);
}

static void report_failure(Prover *prover, const Number *point) {
  const Transition *transition = prover->obligation->transition;
  Counterexample counterexample = counterexample_at(&prover->census, point);
  ProofOutcome *outcome = &prover->outcome;
  *outcome = (ProofOutcome){PROOF_NOT_INDUCTIVE, prover->goal, transition->rule,
                            counterexample.before, counterexample.after};
  if (transition->rule == NULL) {
    outcome->status = transition->initial != NULL ? PROOF_NOT_INITIAL : PROOF_NOT_EXCLUDED;
    g_clear_pointer(&outcome->before, configuration_free);
  }
}

/* Without an overlap, the goal is a bound. */
static void outline(Prover *prover, Transition *transition, const Overlap *overlap) {
  obligation_begin(prover->obligation, transition, overlap == NULL ? NULL : overlap->goal->pattern);
  if (overlap != NULL)
    pattern_goal_outline(prover->obligation, overlap);
  obligation_end_outline(prover->obligation);
}

static bool outline_is_ruled_out(Prover *prover) {
  return prover->obligation->is_absurd ||
         assumptions_rule_out(&prover->assumptions, &prover->census, NULL);
}

static void state(Prover *prover, const Overlap *overlap) {
  obligation_state_rule(prover->obligation);
  census_begin(&prover->census);
  bystanders_begin(prover->obligation);
  if (overlap != NULL)
    pattern_goal_state(prover->obligation, overlap);
  else
    bound_goal_state(&prover->census, prover->goal, prover->script != NULL);
}

static void settle(Prover *prover, Transition *transition, const Overlap *overlap) {
  outline(prover, transition, overlap);
  if (prover->script != NULL) {
    /* The discharge runs for the instances of lemmas that it states. */
    state(prover, overlap);
    if (goes_on(prover) && !outline_is_ruled_out(prover))
      discharge_obligation(&prover->solver, &prover->assumptions, &prover->census);
    script_add(prover->script, prover->obligation, prover->goal);
  } else if (!outline_is_ruled_out(prover)) {
    state(prover, overlap);
    if (prover->obligation->is_absurd || !goes_on(prover))
      return;
    const Number *point =
        discharge_obligation(&prover->solver, &prover->assumptions, &prover->census);
    if (point != NULL)
      report_failure(prover, point);
  }
}

static void settle_overlaps(Prover *prover, Transition *transition, const Lemma *goal) {
  arena_reset(prover->overlap_arena);
  Overlap overlap;
  if (overlap_prepare(&overlap, prover->overlap_arena, prover->solver.budget, transition, goal))
    while (goes_on(prover) && overlap_next(&overlap))
      settle(prover, transition, &overlap);
}

/* Only a rule that makes an atom that the pattern asks for, or removes one that it forbids, can
 * lead into it. */
static void check_pattern(Prover *prover) {
  Transitions *transitions = prover->transitions;
  Lemma goal = lemma_new(prover->goal_arena, prover->goal, NO_LEMMA);
  const Pattern *pattern = goal.pattern;
  for (uint32_t i = 0; goes_on(prover) && i < transitions->n_initials; i++)
    settle_overlaps(prover, &transitions->initials[i], &goal);

  RuleSet *rules = &prover->touching;
  for (uint32_t i = 0; i < pattern->multiset.n_counts; i++)
    transitions_select(transitions, (Change){pattern->multiset.counts[i].predicate, ALL_FIELDS, 0},
                       rules);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++)
    transitions_select(transitions, (Change){goal.kinds[i].predicate->id, goal.constrained[i], 0},
                       rules);
  for (uint32_t i = 0; i < pattern->n_absences; i++) {
    Kind kind = pattern->absences[i];
    transitions_select(transitions, (Change){kind.predicate->id, 0, fields_of_kind(kind)}, rules);
  }
  prover->assumptions.hypothesis = &goal;
  for (uint32_t i = 0; goes_on(prover) && i < rules->size; i++)
    settle_overlaps(prover, &transitions->rules[rules->items[i]], &goal);
  prover->assumptions.hypothesis = NULL;
}

/* Whether the lemmas allow no bystander of the predicate. A script needs the reason stated, so it
 * leaves this to the discharge. */
static bool has_no_bystander(Prover *prover, Transition *transition, PredicateId predicate) {
  if (prover->script != NULL)
    return false;
  obligation_begin(prover->obligation, transition, NULL);
  obligation_count_bystanders(prover->obligation, predicate, 1);
  obligation_end_outline(prover->obligation);
  return outline_is_ruled_out(prover);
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
  if (is_doubtful) {
    settle(prover, transition, NULL);
  } else if (prover->script != NULL) {
    outline(prover, transition, NULL);
    state(prover, NULL);
    script_add(prover->script, prover->obligation, prover->goal);
  }
}

/* For quotas that `screen_quota` cannot take. A script needs the reasons stated. */
static bool weighing_suffices(Prover *prover, const Transition *transition, Quotas quotas) {
  bool is_kept = quotas.say_all && prover->script == NULL;
  arena_reset(prover->overlap_arena);
  for (uint32_t i = 0; is_kept && i < quotas.size; i++)
    is_kept = weighing_shows_kept(&quotas.items[i], transition, prover->overlap_arena,
                                  prover->solver.budget);
  return is_kept;
}

static void check_bound(Prover *prover) {
  Transitions *transitions = prover->transitions;
  const Bound *bound = &prover->goal->bound;
  Quotas quotas = quotas_of_bound(prover->goal_arena, bound);
  bool *initial_is_doubtful = ARENA_NEW(prover->goal_arena, bool, transitions->n_initials);
  for (uint32_t i = 0; quotas.is_complete && goes_on(prover) && i < quotas.size; i++)
    screen_quota(prover, &quotas.items[i], initial_is_doubtful);
  for (uint32_t i = 0; goes_on(prover) && i < transitions->n_initials; i++) {
    Transition *initial = &transitions->initials[i];
    settle_bound(prover, initial,
                 quotas.is_complete ? initial_is_doubtful[i]
                                    : !weighing_suffices(prover, initial, quotas));
  }

  const RuleSet *rules = &prover->doubtful;
  if (!quotas.is_complete || prover->script != NULL) {
    rules = &prover->touching;
    for (Variable v = 0; v < bound->scope.size; v++) {
      FieldSet fields = fields_of_measure(bound->measures[v]);
      transitions_select(transitions,
                         (Change){bound->measures[v].kind.predicate->id, fields, fields},
                         &prover->touching);
    }
  }
  for (uint32_t i = 0; goes_on(prover) && i < rules->size; i++) {
    Transition *rule = &transitions->rules[rules->items[i]];
    settle_bound(prover, rule,
                 quotas.is_complete ? prover->doubtful.contains[rules->items[i]]
                                    : !weighing_suffices(prover, rule, quotas));
  }
}

/* A script needs the obligations stated, so it takes no short cut through tables. */
static bool goal_is_inductive_table(Prover *prover) {
  for (uint32_t i = 0; prover->script == NULL && i < prover->tables->len; i++) {
    const TableLemma item = g_array_index(prover->tables, TableLemma, i);
    if (item.lemma->property == prover->goal)
      return table_is_inductive(item.table, prover->model, prover->solver.budget);
  }
  return false;
}

static bool a_table_excludes_goal(Prover *prover) {
  for (uint32_t i = 0; prover->script == NULL && i < prover->tables->len; i++) {
    const TableLemma item = g_array_index(prover->tables, TableLemma, i);
    if (item.lemma->is_assumed &&
        (item.lemma->property == prover->goal ||
         table_excludes(item.table, prover->goal, prover->solver.budget))) {
      assumptions_note_use(&prover->assumptions, item.lemma);
      return true;
    }
  }
  return false;
}

static void begin_check(Prover *prover, const Property *goal) {
  prover->goal = goal;
  prover->outcome = (ProofOutcome){.status = PROOF_VALID};
  arena_reset(prover->goal_arena);
  rule_set_empty(&prover->touching);
  rule_set_empty(&prover->doubtful);
  assumptions_forget_use(&prover->assumptions);
  budget_spend(prover->solver.budget, 20);
}

static ProofOutcome end_check(Prover *prover) {
  if (budget_stopped(prover->solver.budget)) {
    proof_outcome_clear(&prover->outcome);
    return (ProofOutcome){.status = PROOF_STOPPED, .lemma = prover->goal};
  }
  return prover->outcome;
}

ProofOutcome prover_check_lemma(Prover *prover, const Property *lemma) {
  begin_check(prover, lemma);
  if (goal_is_inductive_table(prover))
    return end_check(prover);
  if (prover->transitions == NULL)
    prover->transitions = transitions_new(prover->arena, prover->model, prover->solver.budget);
  if (lemma->kind == PROPERTY_BOUND)
    check_bound(prover);
  else
    check_pattern(prover);
  return end_check(prover);
}

ProofOutcome prover_check_excludes(Prover *prover, const Property *property) {
  begin_check(prover, property);
  if (a_table_excludes_goal(prover))
    return end_check(prover);
  if (property->kind == PROPERTY_BOUND) {
    settle(prover, &prover->standing_still, NULL);
  } else {
    Lemma goal = lemma_new(prover->goal_arena, property, NO_LEMMA);
    settle_overlaps(prover, &prover->standing_still, &goal);
  }
  return end_check(prover);
}

static ProofOutcome check_all(const Solver *solver, const Model *model,
                              const Certificate *certificate, const Property *const *properties,
                              uint32_t n_properties, Script *script) {
  const Property *const *lemmas = (const Property *const *)certificate->lemmas->pdata;
  g_autoptr(Prover) prover = prover_new(solver, model, lemmas, certificate->lemmas->len);
  prover->script = script;
  prover->assumptions.states_all = script != NULL;
  ProofOutcome outcome = {.status = PROOF_VALID};
  for (uint32_t i = 0; outcome.status == PROOF_VALID && i < certificate->lemmas->len; i++)
    outcome = prover_check_lemma(prover, lemmas[i]);
  for (uint32_t i = 0; outcome.status == PROOF_VALID && i < n_properties; i++)
    outcome = prover_check_excludes(prover, properties[i]);
  return outcome;
}

ProofOutcome certify(const Solver *solver, const Model *model, const Certificate *certificate,
                     const Property *const *properties, uint32_t n_properties) {
  return check_all(solver, model, certificate, properties, n_properties, NULL);
}

bool smtlib_append_obligations(GString *script, const Solver *solver, const Model *model,
                               const Certificate *certificate, const Property *const *properties,
                               uint32_t n_properties) {
  g_autoptr(Script) writer = script_new(script, certificate);
  return check_all(solver, model, certificate, properties, n_properties, writer).status ==
         PROOF_VALID;
}

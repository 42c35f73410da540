/* The prover's checks, and the list of obligations of a pattern. */
#include "proof/certify.h"

#include "proof/prover.h"
#include "proof/smtlib.h"

void proof_outcome_clear(ProofOutcome *outcome) {
  g_clear_pointer(&outcome->before, configuration_free);
  g_clear_pointer(&outcome->after, configuration_free);
}

static void take_lemmas(Prover *prover, const Property *const *lemmas, uint32_t n_lemmas) {
  Arena *arena = prover->lemma_arena;
  Budget *budget = prover->solver.budget;
  const Assumptions assumptions = assumptions_new(arena, prover->model, lemmas, n_lemmas, budget);
  prover->assumptions = assumptions;
  g_array_set_size(prover->tables, 0);
  for (uint32_t i = 0; i < assumptions.bounds->len; i++) {
    const Lemma *lemma = g_ptr_array_index(assumptions.bounds, i);
    const TableLemma item = {lemma,
                             table_of_bound(arena, prover->model, &lemma->property->bound, budget)};
    if (item.table != nullptr)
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
  if (prover == nullptr)
    return;
  assumptions_clear(&prover->assumptions);
  if (prover->transitions != nullptr)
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

static void settle_overlaps(Prover *prover, Transition *transition, const Lemma *goal) {
  arena_reset(prover->overlap_arena);
  Overlap overlap;
  if (overlap_prepare(&overlap, prover->overlap_arena, prover->solver.budget, transition, goal))
    while (prover_goes_on(prover) && overlap_next(&overlap))
      prover_settle(prover, transition, &overlap);
}

/* Only a rule that makes an atom that the pattern asks for, or removes one that it forbids, can
 * lead into it. */
static void check_pattern(Prover *prover) {
  Transitions *transitions = prover->transitions;
  Lemma goal = lemma_new(prover->goal_arena, prover->goal, NO_LEMMA);
  const Pattern *pattern = goal.pattern;
  for (uint32_t i = 0; prover_goes_on(prover) && i < transitions->n_initials; i++)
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
  for (uint32_t i = 0; prover_goes_on(prover) && i < rules->size; i++)
    settle_overlaps(prover, &transitions->rules[rules->items[i]], &goal);
  prover->assumptions.hypothesis = nullptr;
}

/* A script needs the obligations stated, so it takes no short cut through tables. */
static bool goal_is_inductive_table(Prover *prover) {
  for (uint32_t i = 0; prover->script == nullptr && i < prover->tables->len; i++) {
    const TableLemma item = g_array_index(prover->tables, TableLemma, i);
    if (item.lemma->property == prover->goal)
      return table_is_inductive(item.table, prover->model, prover->solver.budget);
  }
  return false;
}

static bool a_table_excludes_goal(Prover *prover) {
  for (uint32_t i = 0; prover->script == nullptr && i < prover->tables->len; i++) {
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
  if (prover->transitions == nullptr)
    prover->transitions = transitions_new(prover->arena, prover->model, prover->solver.budget);
  if (lemma->kind == PROPERTY_BOUND)
    prover_check_bound(prover);
  else
    check_pattern(prover);
  return end_check(prover);
}

ProofOutcome prover_check_excludes(Prover *prover, const Property *property) {
  begin_check(prover, property);
  if (a_table_excludes_goal(prover))
    return end_check(prover);
  if (property->kind == PROPERTY_BOUND) {
    prover_settle(prover, &prover->standing_still, nullptr);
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
  prover->assumptions.states_all = script != nullptr;
  ProofOutcome outcome = {.status = PROOF_VALID};
  for (uint32_t i = 0; outcome.status == PROOF_VALID && i < certificate->lemmas->len; i++)
    outcome = prover_check_lemma(prover, lemmas[i]);
  for (uint32_t i = 0; outcome.status == PROOF_VALID && i < n_properties; i++)
    outcome = prover_check_excludes(prover, properties[i]);
  return outcome;
}

ProofOutcome certify(const Solver *solver, const Model *model, const Certificate *certificate,
                     const Property *const *properties, uint32_t n_properties) {
  return check_all(solver, model, certificate, properties, n_properties, nullptr);
}

bool smtlib_append_obligations(GString *script, const Solver *solver, const Model *model,
                               const Certificate *certificate, const Property *const *properties,
                               uint32_t n_properties) {
  g_autoptr(Script) writer = script_new(script, certificate);
  return check_all(solver, model, certificate, properties, n_properties, writer).status ==
         PROOF_VALID;
}

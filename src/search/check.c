#include "search/check.h"

#include "proof/polish.h"
#include "search/after/doubts.h"
#include "search/portfolio.h"

static void abandon_the_rest(Ledger *ledger) {
  const Budget *budget = ledger->solver->budget;
  for (uint32_t i = 0; i < ledger->n_claims; i++) {
    Claim *claim = &ledger->claims[i];
    if (!claim->is_open)
      continue;
    const char *obstacle = claim->obstacle != nullptr
                               ? claim->obstacle
                               : "the bound is not inductive, and no violation was found";
    ledger_abandon(ledger, claim,
                   budget_stopped(budget) ? stop_reason_text(budget->stop) : obstacle);
  }
}

/* So many cases at one place of a program list its states. That is dear to polish, and gains
 * little. */
static bool lists_states(const Model *model, const Certificate *certificate) {
  const uint32_t most_cases = 32;
  g_autofree uint32_t *counts = g_new0(uint32_t, model->predicates->len);
  for (guint i = 0; model->program != nullptr && i < certificate->lemmas->len; i++) {
    const Property *lemma = certificate->lemmas->pdata[i];
    if (lemma->kind != PROPERTY_BOUND && lemma->pattern.multiset.n_atoms == 1 &&
        ++counts[lemma->pattern.multiset.atoms[0].predicate->id] > most_cases)
      return true;
  }
  return false;
}

static void polish(const Solver *solver, const Model *model, Result *result) {
  g_autoptr(GPtrArray) proved = g_ptr_array_new();
  for (uint32_t i = 0; i < result->n_answers; i++)
    if (result->answers[i].verdict == VERDICT_SAFE)
      g_ptr_array_add(proved, (Property *)result->answers[i].property);
  certificate_polish(result->certificate, solver, model, proved);
}

Result *check_model(const Model *model, const CheckOptions *options, Budget *budget) {
  Result *result = result_new(options->properties, options->n_properties);
  const Solver solver = {options->form, budget};
  g_autoptr(Producers) producers = producers_new(&solver, model);
  g_autoptr(Ledger) ledger = ledger_new(&solver, producers, options, result);
  Job job = {model, &solver, budget, ledger, &result->statistics, .producers = producers};
  portfolio_run(&job);
  abandon_the_rest(ledger);
  /* The paths of a program that cannot be taken are no surprise. */
  if (options->engine == ENGINE_AUTO && !options->skips_doubts && model->program == nullptr)
    doubts_find(ledger, check_model);
  result->statistics.work = budget->work;
  if (options->polish_certificate && !lists_states(model, result->certificate))
    polish(&solver, model, result);
  return result;
}

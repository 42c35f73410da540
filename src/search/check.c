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
  if (options->polish_certificate)
    polish(&solver, model, result);
  return result;
}

/* Which strategies each engine runs. */
#include "search/check.h"

#include "search/envelope.h"
#include "search/net/net_strategy.h"
#include "search/saturation.h"
#include "search/schedule.h"

#define ENVELOPE_DELAY 20000
#define SHARED_START 5000000
/* A backward proof is shorter than a list of markings, and a backward trace is a shortest one. */
#define NET_DELAY 50000

/* The searches for single claims divide one share among them. */
static void add_breadth_first_searches(Schedule *schedule, Job *job, double weight) {
  const uint32_t n_asked = job->ledger->result->n_answers;
  for (uint32_t i = 0; i < n_asked; i++)
    schedule_add(schedule, saturation_new_breadth_first(job, &job->ledger->claims[i]),
                 (Share){weight / n_asked, 0});
}

static void leave_to_other_processes(Ledger *ledger) {
  const CheckOptions *options = ledger->options;
  for (uint32_t i = 0; i < ledger->result->n_answers; i++) {
    Claim *claim = &ledger->claims[i];
    if (claim->is_open && i % options->n_shares != options->share) {
      claim->answer = NULL;
      claim->is_open = property_is_lemma(claim->property);
      ledger->n_unanswered--;
    }
  }
}

static void run(Schedule *schedule, const Job *job) {
  if (job->ledger->options->n_shares > 1) {
    schedule_run(schedule, job->budget->work + SHARED_START);
    leave_to_other_processes(job->ledger);
  }
  schedule_run(schedule, UINT64_MAX);
}

static void run_plain_engine(Job *job) {
  g_autoptr(Schedule) schedule = schedule_new(job);
  add_breadth_first_searches(schedule, job, 1);
  run(schedule, job);
}

static void run_default_engine(Job *job) {
  g_autoptr(Bounds) bounds =
      bounds_new(job->solver, job->model, job->ledger->result->certificate->arena);
  job->bounds = bounds;
  g_autoptr(Polyhedra) polyhedra = job->polyhedra =
      polyhedra_new(job->solver, job->model, job->ledger->result->certificate->arena);
  g_autoptr(Schedule) schedule = schedule_new(job);
  add_breadth_first_searches(schedule, job, 1);
  schedule_add(schedule, net_strategy_new(job), (Share){1, NET_DELAY});
  schedule_add(schedule, envelope_new(job), (Share){1, ENVELOPE_DELAY});
  run(schedule, job);
}

static void abandon_the_rest(Ledger *ledger) {
  const Budget *budget = ledger->solver->budget;
  for (uint32_t i = 0; i < ledger->n_claims; i++) {
    Claim *claim = &ledger->claims[i];
    if (!claim->is_open)
      continue;
    const char *obstacle = claim->obstacle != NULL
                               ? claim->obstacle
                               : "the bound is not inductive, and no violation was found";
    ledger_abandon(ledger, claim,
                   budget_stopped(budget) ? stop_reason_text(budget->stop) : obstacle);
  }
}

Result *check_model(const Model *model, const CheckOptions *options, Budget *budget) {
  Result *result = result_new(options->properties, options->n_properties);
  const Solver solver = {options->form, budget};
  g_autoptr(Ledger) ledger = ledger_new(&solver, model, options, result);
  g_autoptr(Producers) producers = producers_new(&solver, model);
  Job job = {model, &solver, budget, ledger, &result->statistics, .producers = producers};
  if (options->engine == ENGINE_PLAIN)
    run_plain_engine(&job);
  else
    run_default_engine(&job);
  result->statistics.work = budget->work;
  abandon_the_rest(ledger);
  return result;
}

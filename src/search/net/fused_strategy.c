#include "search/net/fused_strategy.h"

#include "search/net/forward_strategy.h"
#include "search/net/lifting.h"
#include "search/saturation.h"
#include "search/schedule.h"

typedef struct {
  Strategy strategy;
  Job *outer;
  Fusion *fusion; /* null before the first slice, and so is the rest */
  CheckOptions options;
  Job job;
  Schedule *schedule;
} FusedStrategy;

/* A list of markings is not lifted, so the proof has to come from the backward search. */
static void begin(FusedStrategy *self) {
  const Model *model = self->fusion->model;
  const Solver *solver = self->outer->solver;
  self->options = (CheckOptions){.properties = (const Property *const *)model->properties->pdata,
                                 .n_properties = 1,
                                 .keeps_traces = true};
  Result *result = result_new(self->options.properties, 1);
  Producers *producers = producers_new(solver, model);
  Job *job = &self->job;
  *job = (Job){.model = model,
               .solver = solver,
               .budget = solver->budget,
               .ledger = ledger_new(solver, producers, &self->options, result),
               .statistics = self->outer->statistics,
               .producers = producers,
               .bounds = bounds_new(solver, model, result->certificate->arena),
               .polyhedra = polyhedra_new(solver, model, result->certificate->arena)};
  self->schedule = schedule_new(job);
  schedule_add(self->schedule, saturation_new_breadth_first(job, job->ledger->claims),
               (Share){1, 0});
  schedule_add(self->schedule, forward_strategy_new(job, FORWARD_ONLY_REFUTES), (Share){1, 0});
}

static void hand_over(const FusedStrategy *self) {
  const Result *result = self->job.ledger->result;
  Ledger *ledger = self->outer->ledger;
  if (result->answers->verdict == VERDICT_UNSAFE) {
    Trace *trace = lift_trace(self->fusion, result->answers->trace, self->job.budget);
    if (trace != nullptr)
      ledger_refute(ledger, ledger->claims, trace);
  } else if (result->answers->verdict == VERDICT_SAFE) {
    g_autoptr(GPtrArray) lemmas = lift_lemmas(self->fusion, result->certificate->lemmas,
                                              ledger->result->certificate->arena, self->job.budget);
    if (lemmas != nullptr)
      ledger_prove(ledger, ledger->claims, lemmas);
  }
}

static bool advance(Strategy *strategy, Work until) {
  FusedStrategy *self = (FusedStrategy *)strategy;
  const Job *outer = self->outer;
  if (outer->ledger->result->n_answers != 1)
    return false;
  if (self->fusion == nullptr) {
    self->fusion = fusion_new(outer->model, outer->ledger->claims->property, outer->budget);
    if (self->fusion == nullptr)
      return false;
    begin(self);
  }
  schedule_run(self->schedule, until);
  if (self->job.ledger->n_unanswered > 0)
    return !schedule_is_over(self->schedule);
  hand_over(self);
  return false;
}

static void fused_strategy_free(Strategy *strategy) {
  FusedStrategy *self = (FusedStrategy *)strategy;
  if (self->fusion != nullptr) {
    Result *result = self->job.ledger->result;
    schedule_free(self->schedule);
    polyhedra_free(self->job.polyhedra);
    bounds_free(self->job.bounds);
    ledger_free(self->job.ledger);
    producers_free(self->job.producers);
    result_free(result);
    fusion_free(self->fusion);
  }
  g_free(self);
}

Strategy *fused_strategy_new(Job *job) {
  FusedStrategy *self = g_new(FusedStrategy, 1);
  *self =
      (FusedStrategy){.strategy = {.advance = advance, .free = fused_strategy_free}, .outer = job};
  return &self->strategy;
}

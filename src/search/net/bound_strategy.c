/* The open bounds take turns. An attempt that is cut short comes again with twice the work. */
#include "search/net/bound_strategy.h"

#include "invariant/violation.h"

constexpr Work FIRST_ALLOWANCE = 500'000;

typedef struct {
  Claim *claim;
  Work allowance;
} Attempt;

typedef struct {
  Strategy strategy;
  Job *job;
  Arena *arena;
  Effects *effects; /* made on first use */
  GQueue attempts;
} BoundStrategy;

static const Effects *effects_of(BoundStrategy *self) {
  const Job *job = self->job;
  if (self->effects == nullptr) {
    Work work = 0;
    const Liveness liveness = liveness_find(self->arena, job->model, &work);
    self->effects = effects_new(job->model, &liveness, DETAIL_COUNTS, &work);
    budget_spend(job->budget, work);
  }
  return self->effects;
}

/* Whether it came to an end. */
static bool try_to_prove(BoundStrategy *self, const Attempt *attempt) {
  const Job *job = self->job;
  const Effects *effects = effects_of(self);
  if (effects->columns->len == 0)
    return true;
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  bounds_limits(job->bounds); /* for the lemma on dead predicates */
  g_ptr_array_extend(lemmas, (GPtrArray *)bounds_lemmas(job->bounds), nullptr, nullptr);
  Violation *violation = violation_new(effects, &attempt->claim->property->bound, job->budget);
  const Allowance allowance = allowance_begin(job->budget, attempt->allowance);
  if (violation_refute(violation, job->ledger->result->certificate->arena, lemmas))
    ledger_prove(job->ledger, attempt->claim, lemmas);
  violation_free(violation);
  return allowance_end(allowance);
}

static bool advance(Strategy *strategy, Work until) {
  BoundStrategy *self = (BoundStrategy *)strategy;
  while (self->attempts.length > 0 && job_has_time(self->job, until)) {
    Attempt *attempt = g_queue_pop_head(&self->attempts);
    if (attempt->claim->is_open && !try_to_prove(self, attempt)) {
      attempt->allowance *= 2;
      g_queue_push_tail(&self->attempts, attempt);
    }
  }
  return self->attempts.length > 0;
}

static void bound_strategy_free(Strategy *strategy) {
  BoundStrategy *self = (BoundStrategy *)strategy;
  g_queue_clear(&self->attempts);
  g_clear_pointer(&self->effects, effects_free);
  arena_free(self->arena);
  g_free(self);
}

Strategy *bound_strategy_new(Job *job) {
  BoundStrategy *self = g_new(BoundStrategy, 1);
  *self = (BoundStrategy){.strategy = {.advance = advance, .free = bound_strategy_free},
                          .job = job,
                          .arena = arena_new()};
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    const Attempt attempt = {&job->ledger->claims[i], FIRST_ALLOWANCE};
    if (attempt.claim->property->kind == PROPERTY_BOUND)
      g_queue_push_tail(&self->attempts, ARENA_COPY(self->arena, Attempt, &attempt, 1));
  }
  return &self->strategy;
}

#include "search/net/forward_strategy.h"

#include "search/net/forward.h"

typedef struct {
  Strategy strategy;
  Job *job;
  ForwardAim aim;
  Forward *forward;  /* made for the first slice, when fewer claims may be left */
  GPtrArray *claims; /* those that it has not dropped */
} ForwardStrategy;

static bool is_wanted(const Claim *claim) {
  return claim->is_open && claim->answer != nullptr;
}

static void begin(ForwardStrategy *self) {
  const Job *job = self->job;
  g_autoptr(GPtrArray) properties = g_ptr_array_new();
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    Claim *claim = &job->ledger->claims[i];
    if (!is_wanted(claim))
      continue;
    g_ptr_array_add(self->claims, claim);
    g_ptr_array_add(properties, (gpointer)claim->property);
  }
  self->forward =
      forward_new(job->model, (const Property *const *)properties->pdata, properties->len,
                  job->ledger->result->certificate->arena, job->budget, job->statistics);
}

static void drop_settled_claims(ForwardStrategy *self) {
  for (uint32_t i = self->claims->len; i-- > 0;) {
    const Claim *claim = g_ptr_array_index(self->claims, i);
    if (is_wanted(claim))
      continue;
    forward_drop(self->forward, claim->property);
    g_ptr_array_remove_index(self->claims, i);
  }
}

static void hand_over(ForwardStrategy *self, Finding finding) {
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  g_ptr_array_add(lemmas, (gpointer)finding.lemma);
  for (uint32_t i = 0; i < self->claims->len; i++) {
    Claim *claim = g_ptr_array_index(self->claims, i);
    if (claim->property == finding.violated)
      ledger_refute(self->job->ledger, claim, g_steal_pointer(&finding.trace));
    else if (finding.lemma != nullptr && self->aim == FORWARD_DECIDES && claim->is_open &&
             g_ptr_array_find((GPtrArray *)finding.excluded, claim->property, nullptr))
      ledger_prove(self->job->ledger, claim, lemmas);
  }
}

static bool advance(Strategy *strategy, Work until) {
  ForwardStrategy *self = (ForwardStrategy *)strategy;
  if (self->forward == nullptr)
    begin(self);
  drop_settled_claims(self);
  while (job_has_time(self->job, until) && !forward_is_over(self->forward)) {
    hand_over(self, forward_search(self->forward, until - self->job->budget->work));
    drop_settled_claims(self);
  }
  return !forward_is_over(self->forward);
}

static void forward_strategy_free(Strategy *strategy) {
  ForwardStrategy *self = (ForwardStrategy *)strategy;
  forward_free(self->forward);
  g_ptr_array_unref(self->claims);
  g_free(self);
}

Strategy *forward_strategy_new(Job *job, ForwardAim aim) {
  ForwardStrategy *self = g_new(ForwardStrategy, 1);
  *self = (ForwardStrategy){
      {.advance = advance, .free = forward_strategy_free}, job, aim, nullptr, g_ptr_array_new()};
  return &self->strategy;
}

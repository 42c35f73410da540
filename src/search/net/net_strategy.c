#include "search/net/net_strategy.h"

#include "search/net/forward.h"
#include "search/net/petri.h"

typedef struct {
  Strategy strategy;
  Job *job;
  Forward *forward;  /* made for the first slice, when fewer claims may be left */
  GPtrArray *claims; /* those that it has not dropped */
} NetStrategy;

static bool is_wanted(const Claim *claim) {
  return claim->is_open && claim->answer != nullptr;
}

static void begin(NetStrategy *self) {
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

static void drop_settled_claims(NetStrategy *self) {
  for (uint32_t i = self->claims->len; i-- > 0;) {
    const Claim *claim = g_ptr_array_index(self->claims, i);
    if (is_wanted(claim))
      continue;
    forward_drop(self->forward, claim->property);
    g_ptr_array_remove_index(self->claims, i);
  }
}

static void hand_over(NetStrategy *self, Finding finding) {
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  g_ptr_array_add(lemmas, (gpointer)finding.lemma);
  for (uint32_t i = 0; i < self->claims->len; i++) {
    Claim *claim = g_ptr_array_index(self->claims, i);
    if (claim->property == finding.violated)
      ledger_refute(self->job->ledger, claim, g_steal_pointer(&finding.trace));
    else if (finding.lemma != nullptr && claim->is_open &&
             g_ptr_array_find((GPtrArray *)finding.excluded, claim->property, nullptr))
      ledger_prove(self->job->ledger, claim, lemmas);
  }
}

static bool advance(Strategy *strategy, Work until) {
  NetStrategy *self = (NetStrategy *)strategy;
  if (self->forward == nullptr)
    begin(self);
  drop_settled_claims(self);
  while (job_has_time(self->job, until) && !forward_is_over(self->forward)) {
    hand_over(self, forward_search(self->forward, until - self->job->budget->work));
    drop_settled_claims(self);
  }
  return !forward_is_over(self->forward);
}

static void net_strategy_free(Strategy *strategy) {
  NetStrategy *self = (NetStrategy *)strategy;
  forward_free(self->forward);
  g_ptr_array_unref(self->claims);
  g_free(self);
}

Strategy *net_strategy_new(Job *job) {
  if (!model_is_net(job->model))
    return nullptr;
  NetStrategy *self = g_new(NetStrategy, 1);
  *self = (NetStrategy){{advance, net_strategy_free}, job, nullptr, g_ptr_array_new()};
  return &self->strategy;
}

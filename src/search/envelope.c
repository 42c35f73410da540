#include "search/envelope.h"

#include "invariant/integer_sets.h"
#include "search/complement.h"

typedef struct {
  Strategy strategy;
  Job *job;
  Work least; /* a rule's step cannot be resumed, so an attempt that is cut short gets more */
  IntegerSets *sets; /* null until the polyhedra are final */
} Envelope;

static bool excludes(const Job *job, const Property *property) {
  g_autoptr(GPtrArray) cubes = cubes_new();
  bool is_excluded = cubes_of_violations(job->solver, property, PROJECT_SHADOW, cubes);
  for (guint i = 0; is_excluded && i < cubes->len; i++)
    is_excluded = polyhedra_exclude(job->polyhedra, cubes->pdata[i]);
  return is_excluded && !budget_stopped(job->budget);
}

static bool advance_sets(const Job *job, IntegerSets *sets) {
  const bool has_closed = integer_sets_advance(sets);
  job->statistics->analyses += has_closed;
  for (uint32_t i = 0; has_closed && i < job->ledger->n_claims; i++) {
    Claim *claim = &job->ledger->claims[i];
    if (!claim->is_open || !integer_sets_exclude(sets, claim->property))
      continue;
    const GPtrArray *lemmas = integer_sets_lemmas(sets);
    if (lemmas == nullptr)
      break;
    ledger_prove(job->ledger, claim, lemmas);
  }
  return !integer_sets_are_final(sets);
}

static bool advance(Strategy *strategy, Work until) {
  Envelope *envelope = (Envelope *)strategy;
  const Job *job = envelope->job;
  if (envelope->sets != nullptr)
    return advance_sets(job, envelope->sets);
  if (!polyhedra_advance(job->polyhedra, MAX(until - job->budget->work, envelope->least))) {
    envelope->least *= 2;
    return true;
  }
  job->statistics->analyses++;
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    Claim *claim = &job->ledger->claims[i];
    if (claim->is_open && excludes(job, claim->property))
      ledger_prove(job->ledger, claim, polyhedra_lemmas(job->polyhedra));
  }
  if (!polyhedra_are_final(job->polyhedra))
    return true;
  envelope->sets = integer_sets_new(job->model, job->polyhedra, job->budget,
                                    job->ledger->result->certificate->arena);
  return envelope->sets != nullptr;
}

static void envelope_free(Strategy *strategy) {
  integer_sets_free(((Envelope *)strategy)->sets);
  g_free(strategy);
}

Strategy *envelope_new(Job *job) {
  if (polyhedra_are_final(job->polyhedra))
    return nullptr;
  const Work first_attempt = 40000;
  Envelope *envelope = g_new(Envelope, 1);
  *envelope = (Envelope){{advance, envelope_free}, job, first_attempt, nullptr};
  return &envelope->strategy;
}

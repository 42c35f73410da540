#include "search/envelope.h"

#include "search/complement.h"

typedef struct {
  Strategy strategy;
  Job *job;
  Work least; /* a rule's step cannot be resumed, so an attempt that is cut short gets more */
} Envelope;

static bool excludes(const Job *job, const Property *property) {
  g_autoptr(GPtrArray) cubes = cubes_new();
  bool is_excluded = cubes_of_violations(job->solver, property, PROJECT_SHADOW, cubes);
  for (guint i = 0; is_excluded && i < cubes->len; i++)
    is_excluded = polyhedra_exclude(job->polyhedra, cubes->pdata[i]);
  return is_excluded && !budget_stopped(job->budget);
}

static bool advance(Strategy *strategy, Work until) {
  Envelope *envelope = (Envelope *)strategy;
  const Job *job = envelope->job;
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
  return !polyhedra_are_final(job->polyhedra);
}

static void envelope_free(Strategy *strategy) {
  g_free(strategy);
}

Strategy *envelope_new(Job *job) {
  if (polyhedra_are_final(job->polyhedra))
    return nullptr;
  const Work first_attempt = 40000;
  Envelope *envelope = g_new(Envelope, 1);
  *envelope = (Envelope){{advance, envelope_free}, job, first_attempt};
  return &envelope->strategy;
}

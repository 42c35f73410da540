#include "search/envelope.h"

#include "invariant/integer_sets.h"
#include "search/complement.h"

constexpr Work FIRST_ATTEMPT = 40'000;
/* The polyhedra give a program its most readable invariants, and settle its many claims at once. */
constexpr Work FIRST_ATTEMPT_ON_A_PROGRAM = 3'000'000;
constexpr Work FIRST_ATTEMPT_PER_PATH = 300'000;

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

/* Of Claim: the open ones that the sets exclude or, without sets, the polyhedra. */
static GPtrArray *find_excluded(const Job *job, const IntegerSets *sets) {
  GPtrArray *claims = g_ptr_array_new();
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    Claim *claim = &job->ledger->claims[i];
    if (claim->is_open && (sets != nullptr ? integer_sets_exclude(sets, claim->property)
                                           : excludes(job, claim->property)))
      g_ptr_array_add(claims, claim);
  }
  return claims;
}

static void conclude(const Job *job, IntegerSets *sets) {
  job->statistics->analyses++;
  g_autoptr(GPtrArray) claims = find_excluded(job, sets);
  const GPtrArray *lemmas = claims->len == 0  ? nullptr
                            : sets != nullptr ? integer_sets_lemmas(sets)
                                              : polyhedra_lemmas(job->polyhedra);
  if (lemmas != nullptr)
    ledger_prove_all(job->ledger, (Claim *const *)claims->pdata, claims->len, lemmas);
}

static bool advance(Strategy *strategy, Work until) {
  Envelope *envelope = (Envelope *)strategy;
  const Job *job = envelope->job;
  if (envelope->sets != nullptr) {
    if (integer_sets_advance(envelope->sets))
      conclude(job, envelope->sets);
    return !integer_sets_are_final(envelope->sets);
  }
  if (!polyhedra_advance(job->polyhedra, MAX(until - job->budget->work, envelope->least))) {
    envelope->least *= 2;
    return true;
  }
  conclude(job, nullptr);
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
  const Work first_attempt =
      job->model->program == nullptr
          ? FIRST_ATTEMPT
          : FIRST_ATTEMPT_ON_A_PROGRAM + FIRST_ATTEMPT_PER_PATH * job->model->rules->len;
  Envelope *envelope = g_new(Envelope, 1);
  *envelope = (Envelope){{.advance = advance, .free = envelope_free}, job, first_attempt, nullptr};
  return &envelope->strategy;
}

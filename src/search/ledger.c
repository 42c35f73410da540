#include "search/ledger.h"

#include "constraint/cases.h"
#include "proof/reliance.h"
#include "search/after/identities.h"
#include "search/after/shortening.h"

Ledger *ledger_new(const Solver *solver, Producers *producers, const CheckOptions *options,
                   Result *result) {
  const Model *model = producers_model(producers);
  Ledger *ledger = g_new(Ledger, 1);
  *ledger = (Ledger){.model = model,
                     .solver = solver,
                     .options = options,
                     .producers = producers,
                     .result = result,
                     .claims = g_new(Claim, result->n_answers + model->properties->len),
                     .n_unanswered = result->n_answers,
                     .offered = g_ptr_array_new(),
                     .seen = g_hash_table_new(nullptr, nullptr)};
  g_autoptr(GHashTable) asked = g_hash_table_new(nullptr, nullptr);
  for (uint32_t i = 0; i < result->n_answers; i++) {
    Answer *answer = &result->answers[i];
    ledger->claims[ledger->n_claims++] = (Claim){answer->property, answer, true, nullptr};
    g_hash_table_add(asked, (Property *)answer->property);
  }
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    if (property_is_lemma(property) && !g_hash_table_contains(asked, property))
      ledger->claims[ledger->n_claims++] = (Claim){property, nullptr, true, nullptr};
  }
  return ledger;
}

void ledger_free(Ledger *ledger) {
  prover_free(ledger->prover);
  g_hash_table_unref(ledger->seen);
  g_ptr_array_unref(ledger->offered);
  g_free(ledger->claims);
  g_free(ledger);
}

static void settle(Ledger *ledger, Claim *claim, Answer answer) {
  g_assert(claim->is_open);
  claim->is_open = false;
  if (claim->answer == nullptr) {
    trace_free(answer.trace);
    g_free(answer.reason);
    return;
  }
  answer.property = claim->property;
  *claim->answer = answer;
  ledger->n_unanswered--;
  Listener *listener = ledger->options->listener;
  if (listener != nullptr)
    listener->answered(listener, ledger->result,
                       (uint32_t)(claim->answer - ledger->result->answers));
}

void ledger_abandon(Ledger *ledger, Claim *claim, const char *reason) {
  settle(ledger, claim, (Answer){.reason = g_strdup(reason)});
}

/* A fault in the evidence for a helper puts every open claim in doubt. */
static void report_fault(Ledger *ledger, const Claim *claim, const char *reason) {
  const bool is_general = claim->answer == nullptr;
  for (uint32_t i = 0; i < ledger->n_claims; i++)
    if (ledger->claims[i].is_open && (is_general || &ledger->claims[i] == claim))
      settle(ledger, &ledger->claims[i],
             (Answer){.reason = g_strdup(reason), .internal_error = true});
}

static bool replays(const Ledger *ledger, const Claim *claim, const Trace *trace) {
  return trace_replay(ledger->solver, ledger->model, claim->property, trace).status == REPLAY_VALID;
}

/* Takes a valid trace, and returns one that is nicer to read. */
static Trace *tidy(const Ledger *ledger, const Claim *claim, Trace *trace, bool is_shortest) {
  if (!is_shortest && ledger->options->engine != ENGINE_PLAIN)
    trace = trace_shorten(ledger->solver, ledger->producers, claim->property, trace);
  g_autoptr(Trace) plain = trace_with_plain_identities(trace);
  if (plain == nullptr || !replays(ledger, claim, plain))
    return trace;
  trace_free(trace);
  return g_steal_pointer(&plain);
}

static void refute(Ledger *ledger, Claim *claim, Trace *trace, bool is_shortest) {
  if (replays(ledger, claim, trace)) {
    if (claim->answer != nullptr && !ledger->options->keeps_traces)
      trace = tidy(ledger, claim, trace, is_shortest);
    settle(ledger, claim, (Answer){.verdict = VERDICT_UNSAFE, .trace = trace});
    return;
  }
  trace_free(trace);
  if (!budget_stopped(ledger->solver->budget))
    report_fault(ledger, claim, "the trace that was found does not replay");
}

void ledger_refute(Ledger *ledger, Claim *claim, Trace *trace) {
  refute(ledger, claim, trace, false);
}

void ledger_refute_by_shortest(Ledger *ledger, Claim *claim, Trace *trace) {
  refute(ledger, claim, trace, true);
}

/* A cube may turn out to have no integer point. Its lemma says nothing, and no reader takes it. */
static bool says_something(const Ledger *ledger, const Property *lemma) {
  const Pattern *pattern = &lemma->pattern;
  return lemma->kind == PROPERTY_BOUND || pattern->constraint == &formula_true ||
         formula_satisfy(ledger->solver, &pattern->scope, pattern->constraint, nullptr) ||
         budget_stopped(ledger->solver->budget);
}

/* Moves the offered lemmas that the claims' proofs need to the certificate, if they pass. */
static bool check_proof(Ledger *ledger, Claim *const *claims, uint32_t n_claims) {
  GPtrArray *checked = ledger->result->certificate->lemmas;
  GPtrArray *offered = ledger->offered;
  const guint n_checked = checked->len;
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  g_ptr_array_extend(lemmas, checked, nullptr, nullptr);
  g_ptr_array_extend(lemmas, offered, nullptr, nullptr);
  g_autoptr(GPtrArray) goals = g_ptr_array_new();
  for (uint32_t i = 0; i < n_claims; i++)
    g_ptr_array_add(goals, (Property *)claims[i]->property);
  if (ledger->prover == nullptr)
    ledger->prover = prover_new(ledger->solver, ledger->model, nullptr, 0);
  g_autoptr(Reliance) reliance = reliance_new(ledger->prover, lemmas, n_checked, goals);
  if (reliance_check(reliance) != PROOF_VALID)
    return false;
  g_ptr_array_set_size(offered, 0);
  for (guint i = n_checked; i < lemmas->len; i++) {
    if (!reliance_needs(reliance, i))
      g_ptr_array_add(offered, lemmas->pdata[i]);
    else if (says_something(ledger, lemmas->pdata[i]))
      g_ptr_array_add(checked, lemmas->pdata[i]);
  }
  return true;
}

bool ledger_prove_all(Ledger *ledger, Claim *const *claims, uint32_t n_claims,
                      const GPtrArray *lemmas) {
  Budget *budget = ledger->solver->budget;
  GPtrArray *offered = ledger->offered;
  const guint n_earlier = offered->len;
  for (guint i = 0; i < lemmas->len; i++)
    if (g_hash_table_add(ledger->seen, lemmas->pdata[i]))
      g_ptr_array_add(offered, lemmas->pdata[i]);
  const bool is_proved = check_proof(ledger, claims, n_claims);
  if (!is_proved) {
    while (offered->len > n_earlier)
      g_hash_table_remove(ledger->seen, g_ptr_array_steal_index(offered, offered->len - 1));
    for (uint32_t i = 0; i < n_claims && !budget_stopped(budget); i++)
      report_fault(ledger, claims[i], "the proof that was found fails its check");
    return false;
  }
  ledger->result->statistics.lemmas = ledger->result->certificate->lemmas->len;
  for (uint32_t i = 0; i < n_claims; i++)
    settle(ledger, claims[i], (Answer){.verdict = VERDICT_SAFE});
  return true;
}

bool ledger_prove(Ledger *ledger, Claim *claim, const GPtrArray *lemmas) {
  return ledger_prove_all(ledger, &claim, 1, lemmas);
}

#include "search/ledger.h"

#include "proof/certify.h"

Ledger *ledger_new(const Solver *solver, const Model *model, const CheckOptions *options,
                   Result *result) {
  Ledger *ledger = g_new(Ledger, 1);
  *ledger = (Ledger){.model = model,
                     .solver = solver,
                     .options = options,
                     .result = result,
                     .claims = g_new(Claim, result->n_answers + model->properties->len),
                     .n_unanswered = result->n_answers};
  g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 0; i < result->n_answers; i++) {
    Answer *answer = &result->answers[i];
    ledger->claims[ledger->n_claims++] = (Claim){answer->property, answer, true, NULL};
    g_hash_table_add(asked, (Property *)answer->property);
  }
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    if (property_is_lemma(property) && !g_hash_table_contains(asked, property))
      ledger->claims[ledger->n_claims++] = (Claim){property, NULL, true, NULL};
  }
  return ledger;
}

void ledger_free(Ledger *ledger) {
  g_free(ledger->claims);
  g_free(ledger);
}

static void settle(Ledger *ledger, Claim *claim, Answer answer) {
  g_assert(claim->is_open);
  claim->is_open = false;
  if (claim->answer == NULL) {
    trace_free(answer.trace);
    g_free(answer.reason);
    return;
  }
  answer.property = claim->property;
  *claim->answer = answer;
  ledger->n_unanswered--;
  Listener *listener = ledger->options->listener;
  if (listener != NULL)
    listener->answered(listener, ledger->result,
                       (uint32_t)(claim->answer - ledger->result->answers));
}

void ledger_abandon(Ledger *ledger, Claim *claim, const char *reason) {
  settle(ledger, claim, (Answer){.reason = g_strdup(reason)});
}

/* A fault in shared lemmas, or in the evidence for a helper, puts every open claim in doubt. */
static void report_fault(Ledger *ledger, const Claim *claim, const char *reason) {
  const bool is_general = claim == NULL || claim->answer == NULL;
  for (uint32_t i = 0; i < ledger->n_claims; i++)
    if (ledger->claims[i].is_open && (is_general || &ledger->claims[i] == claim))
      settle(ledger, &ledger->claims[i],
             (Answer){.reason = g_strdup(reason), .internal_error = true});
}

void ledger_refute(Ledger *ledger, Claim *claim, Trace *trace) {
  const Replay replay = trace_replay(ledger->solver, ledger->model, claim->property, trace);
  if (replay.status == REPLAY_VALID) {
    settle(ledger, claim, (Answer){.verdict = VERDICT_UNSAFE, .trace = trace});
    return;
  }
  trace_free(trace);
  if (replay.status != REPLAY_STOPPED)
    report_fault(ledger, claim, "the trace that was found does not replay");
}

/* The lemmas before `first` have been checked, and assuming more cannot spoil that. */
static ProofStatus check_from(const Ledger *ledger, guint first, const Claim *claim) {
  const GPtrArray *lemmas = ledger->result->certificate->lemmas;
  g_autoptr(Prover) prover =
      prover_new(ledger->solver, ledger->model, (const Property **)lemmas->pdata, lemmas->len);
  for (guint i = first; i < lemmas->len; i++) {
    g_auto(ProofOutcome) outcome = prover_check_lemma(prover, lemmas->pdata[i]);
    if (outcome.status != PROOF_VALID)
      return outcome.status;
  }
  if (claim == NULL)
    return PROOF_VALID;
  g_auto(ProofOutcome) outcome = prover_check_excludes(prover, claim->property);
  return outcome.status;
}

static void add_new_lemmas(GPtrArray *known, const GPtrArray *lemmas) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < known->len; i++)
    g_hash_table_add(seen, known->pdata[i]);
  for (guint i = 0; i < lemmas->len; i++)
    if (g_hash_table_add(seen, lemmas->pdata[i]))
      g_ptr_array_add(known, lemmas->pdata[i]);
}

bool ledger_prove(Ledger *ledger, Claim *claim, const GPtrArray *lemmas) {
  Budget *budget = ledger->solver->budget;
  GPtrArray *known = ledger->result->certificate->lemmas;
  const guint n_known = known->len;
  add_new_lemmas(known, lemmas);
  if (check_from(ledger, n_known, claim) != PROOF_VALID || budget_stopped(budget)) {
    g_ptr_array_set_size(known, (gint)n_known);
    if (!budget_stopped(budget))
      report_fault(ledger, claim, "the proof that was found fails its check");
    return false;
  }
  ledger->result->statistics.lemmas = known->len;
  if (claim != NULL)
    settle(ledger, claim, (Answer){.verdict = VERDICT_SAFE});
  return true;
}

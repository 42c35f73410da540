/* The claims of a check, and the only way to settle one: with evidence, which is checked here. */
#pragma once

#include "proof/certify.h"
#include "search/check.h"
#include "upward/producer.h"

/* A property that is asked for, or a lemma of the model that may help. */
typedef struct {
  const Property *property;
  Answer *answer; /* null if nobody asked */
  bool is_open;
  const char *obstacle; /* why a strategy gave up on it; static */
} Claim;

typedef struct {
  const Model *model;
  const Solver *solver;
  const CheckOptions *options;
  Producers *producers;
  Result *result;
  Claim *claims; /* first those that are asked for */
  uint32_t n_claims;
  uint32_t n_unanswered;
  GPtrArray *offered; /* lemmas that no proof has needed yet, so that they are not checked */
  GHashTable *seen;   /* those, and the certificate's */
  Prover *prover;     /* made on first use */
} Ledger;

Ledger *ledger_new(const Solver *solver, Producers *producers, const CheckOptions *options,
                   Result *result);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Takes a trace that violates the claim, and spends a little on shortening it. */
void ledger_refute(Ledger *ledger, Claim *claim, Trace *trace);
/* The same for a trace that is known to be a shortest one. */
void ledger_refute_by_shortest(Ledger *ledger, Claim *claim, Trace *trace);

/* Offers lemmas (of const Property, as long-lived as the certificate), which with the earlier ones
 * are to be inductive and to exclude the claim. Those that its proof comes to need are checked, and
 * join the certificate. False if that fails, which is an internal error, or if the budget stopped.
 */
bool ledger_prove(Ledger *ledger, Claim *claim, const GPtrArray *lemmas);
/* The same for several claims, for which the lemmas are then indexed only once. */
bool ledger_prove_all(Ledger *ledger, Claim *const *claims, uint32_t n_claims,
                      const GPtrArray *lemmas);

/* Closes it as unknown. */
void ledger_abandon(Ledger *ledger, Claim *claim, const char *reason);

/* The claims of a check, and the only way to settle one: with evidence, which is checked here. */
#pragma once

#include "search/check.h"

/* A property that is asked for, or a lemma of the model that may help. */
typedef struct {
  const Property *property;
  Answer *answer; /* NULL if nobody asked */
  bool is_open;
  const char *obstacle; /* why a strategy gave up on it; static */
} Claim;

typedef struct {
  const Model *model;
  const Solver *solver;
  const CheckOptions *options;
  Result *result;
  Claim *claims; /* first those that are asked for */
  uint32_t n_claims;
  uint32_t n_unanswered;
} Ledger;

Ledger *ledger_new(const Solver *solver, const Model *model, const CheckOptions *options,
                   Result *result);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Takes a trace that violates the claim. */
void ledger_refute(Ledger *ledger, Claim *claim, Trace *trace);

/* Adds lemmas (of const Property, as long-lived as the certificate) to the certificate, which with
 * them is to be inductive and to exclude the claim, if one is given. False if it is not, which is
 * an internal error, or if the budget stopped. */
bool ledger_prove(Ledger *ledger, Claim *claim, const GPtrArray *lemmas);

/* Closes it as unknown. */
void ledger_abandon(Ledger *ledger, Claim *claim, const char *reason);

/* The check of a certificate. It reads the rules' normal form and shares nothing with the search,
 * so that a fault there cannot vouch for itself. */
#pragma once

#include "constraint/conjunction.h"
#include "model/configuration.h"
#include "model/model.h"

typedef enum {
  PROOF_VALID,
  PROOF_NOT_INITIAL,   /* an initial configuration breaks `lemma` */
  PROOF_NOT_INDUCTIVE, /* `rule` leads from within the lemmas to a breach of `lemma` */
  PROOF_NOT_EXCLUDED,  /* the lemmas allow a violation of the property `lemma` */
  PROOF_STOPPED,       /* by the budget */
} ProofStatus;

typedef struct {
  ProofStatus status;
  const Property *lemma;
  const Rule *rule;
  Configuration *before; /* only for PROOF_NOT_INDUCTIVE */
  Configuration *after;  /* the configuration that breaks `lemma` */
} ProofOutcome;

void proof_outcome_clear(ProofOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProofOutcome, proof_outcome_clear)

/* Lemmas that are assumed, indexed for many obligations. */
typedef struct Prover Prover;

/* The lemmas are `never` and `bound` statements. The array is copied; they are not. */
Prover *prover_new(const Solver *solver, const Model *model, const Property *const *lemmas,
                   uint32_t n_lemmas);
void prover_free(Prover *prover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prover, prover_free)

/* Assumes these lemmas in the place of the earlier ones, and keeps what it knows of the model. */
void prover_assume(Prover *prover, const Property *const *lemmas, uint32_t n_lemmas);
Budget *prover_budget(const Prover *prover);

/* That `lemma`, which need not be among those assumed, holds initially, and after every step from
 * a configuration where it and the assumed ones hold. */
ProofOutcome prover_check_lemma(Prover *prover, const Property *lemma);
/* That the assumed lemmas exclude a property of any kind. */
ProofOutcome prover_check_excludes(Prover *prover, const Property *property);

/* From now on the i-th lemma is, or is not, assumed. */
void prover_set_assumed(Prover *prover, uint32_t index, bool assumed);
/* The indices (uint32_t, each once) of the assumed lemmas that the last valid check relied on. */
const GArray *prover_used_lemmas(const Prover *prover);

/* The whole check: every lemma, then every one of the properties. */
ProofOutcome certify(const Solver *solver, const Model *model, const Certificate *certificate,
                     const Property *const *properties, uint32_t n_properties);

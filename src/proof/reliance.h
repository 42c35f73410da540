/* The lemmas that the proofs of some goals rely on. A lemma is checked only once a proof has used
 * it, so one that nothing needs costs nearly nothing. */
#pragma once

#include "proof/certify.h"

typedef struct Reliance Reliance;

/* Makes the prover assume the lemmas, of which the first `n_trusted` are known to be invariants.
 * Both arrays hold const Property, and are copied. */
Reliance *reliance_new(Prover *prover, const GPtrArray *lemmas, uint32_t n_trusted,
                       const GPtrArray *goals);
void reliance_free(Reliance *reliance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reliance, reliance_free)

/* Checks that the goals are excluded, and that the lemmas that this comes to need are inductive.
 * The functions below are for after it has succeeded. */
ProofStatus reliance_check(Reliance *reliance);

bool reliance_needs(const Reliance *reliance, uint32_t lemma);

/* Does without needed lemmas, the last first, wherever the other needed ones suffice. It may be
 * stopped at any time. */
void reliance_minimise(Reliance *reliance);

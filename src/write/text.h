/* Why evidence fails, as people read it. Each function appends whole, indented lines. */
#pragma once

#include "model/trace.h"
#include "proof/certify.h"

/* What a `never` without a label rules out, as `use(x) | turn(y) : x < y`, with no line end. */
void append_lemma_pattern(GString *text, const Property *lemma, const Model *model);

/* Why a trace of the property did not replay. */
void text_append_replay_failure(GString *text, Replay replay, const Trace *trace,
                                const Property *property, const Model *model);

/* The statements and the configurations of an obligation that does not hold. */
void text_append_proof_failure(GString *text, const ProofOutcome *outcome, const Model *model);

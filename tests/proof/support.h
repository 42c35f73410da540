/* What the tests of the proof layer share. */
#pragma once

#include "proof/certify.h"

/* null if the text has an error, which a verbose run shows. */
Model *try_model(const char *text);
Certificate *try_certificate(Model *model, const char *text);

/* Checks a certificate against all properties of the model. */
ProofOutcome certify_model(const Solver *solver, const Model *model,
                           const Certificate *certificate);

/* Asserts, by the ground semantics, that the configurations of a failure show what it claims. */
void assert_failure_is_real(const Solver *solver, const Model *model, const ProofOutcome *outcome);

/* Collects scripts, so that one run of Z3 answers them all. */
typedef struct Referee Referee;

Referee *referee_new();
/* Z3 is to answer `unsat` throughout exactly if `is_valid`. */
void referee_add(Referee *referee, const char *title, const Solver *solver, const Model *model,
                 const Certificate *certificate, bool is_valid);
/* Asserts that, and frees the referee. Without Z3 it skips the test. */
void referee_finish(Referee *referee);

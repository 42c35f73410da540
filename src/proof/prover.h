/* The state of a prover, for the files that list and settle its obligations. */
#pragma once

#include "proof/assumptions.h"
#include "proof/certify.h"
#include "proof/overlap.h"
#include "proof/script.h"
#include "proof/table.h"

/* A lemma that is a table. */
typedef struct {
  const Lemma *lemma;
  const Table *table;
} TableLemma;

struct Prover {
  Solver solver;
  const Model *model;
  Arena *arena;
  Arena *lemma_arena;
  Assumptions assumptions;
  Transitions *transitions; /* made for the first induction */
  Transition standing_still;
  GArray *tables; /* of TableLemma */
  Script *script; /* if there is one, all obligations are stated and written to it */

  /* Of the check at hand. */
  const Property *goal;
  ProofOutcome outcome;
  Arena *goal_arena;
  Arena *overlap_arena;
  Obligation *obligation;
  Census census;
  RuleSet touching;
  RuleSet doubtful;
  Number *weights; /* by predicate; zero between uses */
  GArray *feeders;
};

static inline bool prover_goes_on(const Prover *prover) {
  return prover->outcome.status == PROOF_VALID && !budget_stopped(prover->solver.budget);
}

/* Decides one obligation of the goal, which without an overlap is a bound. A failure goes to the
 * outcome. */
void prover_settle(Prover *prover, Transition *transition, const Overlap *overlap);
/* Adds to the script an obligation of a bound that needs no lemma. */
void prover_write_plain_bound(Prover *prover, Transition *transition);
/* Whether the obligation's outline contradicts itself or a lemma. */
bool prover_rules_out_outline(Prover *prover);

/* Settles all obligations of the induction for the goal, which is a bound. */
void prover_check_bound(Prover *prover);

/* One obligation. It is first outlined, which is enough where counts decide it; only then is it
 * stated, and discharged. */
#include "proof/bound_goal.h"
#include "proof/bystander.h"
#include "proof/counterexample.h"
#include "proof/discharge.h"
#include "proof/pattern_goal.h"
#include "proof/prover.h"

static void report_failure(Prover *prover, const Number *point) {
  const Transition *transition = prover->obligation->transition;
  Counterexample counterexample = counterexample_at(&prover->census, point);
  ProofOutcome *outcome = &prover->outcome;
  *outcome = (ProofOutcome){PROOF_NOT_INDUCTIVE, prover->goal, transition->rule,
                            counterexample.before, counterexample.after};
  if (transition->rule == nullptr) {
    outcome->status = transition->initial != nullptr ? PROOF_NOT_INITIAL : PROOF_NOT_EXCLUDED;
    g_clear_pointer(&outcome->before, configuration_free);
  }
}

/* Without an overlap, the goal is a bound. */
static void outline(Prover *prover, Transition *transition, const Overlap *overlap) {
  obligation_begin(prover->obligation, transition,
                   overlap == nullptr ? nullptr : overlap->goal->pattern);
  if (overlap != nullptr)
    pattern_goal_outline(prover->obligation, overlap);
  obligation_end_outline(prover->obligation);
}

bool prover_rules_out_outline(Prover *prover) {
  return prover->obligation->is_absurd ||
         assumptions_rule_out(&prover->assumptions, &prover->census, nullptr);
}

static void state(Prover *prover, const Overlap *overlap) {
  obligation_state_rule(prover->obligation);
  census_begin(&prover->census);
  bystanders_begin(prover->obligation);
  if (overlap != nullptr)
    pattern_goal_state(prover->obligation, overlap);
  else
    bound_goal_state(&prover->census, prover->goal, prover->script != nullptr);
}

void prover_settle(Prover *prover, Transition *transition, const Overlap *overlap) {
  outline(prover, transition, overlap);
  if (prover->script != nullptr) {
    /* The discharge runs for the instances of lemmas that it states. */
    state(prover, overlap);
    if (prover_goes_on(prover) && !prover_rules_out_outline(prover))
      discharge_obligation(&prover->solver, &prover->assumptions, &prover->census);
    script_add(prover->script, prover->obligation, prover->goal);
  } else if (!prover_rules_out_outline(prover)) {
    state(prover, overlap);
    if (prover->obligation->is_absurd || !prover_goes_on(prover))
      return;
    const Number *point =
        discharge_obligation(&prover->solver, &prover->assumptions, &prover->census);
    if (point != nullptr)
      report_failure(prover, point);
  }
}

void prover_write_plain_bound(Prover *prover, Transition *transition) {
  outline(prover, transition, nullptr);
  state(prover, nullptr);
  script_add(prover->script, prover->obligation, prover->goal);
}

/* Values for the existential variables of a lemma that is assumed. Any choice is sound. */
#pragma once

#include "proof/lemma.h"
#include "proof/obligation.h"

/* The value of `variable` is one of the obligation's own; or it is `term`, over the lemma's
 * arguments and earlier witnesses, rounded down if the variable is an integer. */
typedef struct {
  Variable variable;
  Variable own; /* or NO_VARIABLE */
  Term term;
} Witness;

/* Looks for witnesses, one for each existential, with which the lemma's constraint holds at a point
 * of the obligation. `values` has those of the lemma's arguments, and room for the rest. Only the
 * first `n_own` variables of the obligation are tried, so the choices are finitely many. NULL if it
 * finds none; a single existential is never missed. */
const Witness *witnesses_find(const Obligation *obligation, uint32_t n_own, const Number *point,
                              const Lemma *lemma, Number *values);

/* Completes `terms`, which are by variable of the lemma, and states what defines them. Returns the
 * condition under which one of them is outside its sort. */
const Formula *witnesses_state(Obligation *obligation, const Lemma *lemma, const Witness *witnesses,
                               Term *terms);

/* Values for the existential variables of a lemma that is assumed. Any choice is sound. */
#pragma once

#include "proof/lemma.h"
#include "proof/obligation.h"
#include "proof/store.h"

/* The value of `variable` is one of the obligation's own; or it is `term`, over the lemma's
 * arguments and earlier witnesses, rounded down if the variable is an integer. */
typedef struct {
  Variable variable;
  Variable own; /* or NO_VARIABLE */
  Term term;
} Witness;

/* A lemma whose arguments are matched, at a point of a store. */
typedef struct {
  const Obligation *obligation;
  Store *store;
  const Number *point;
  uint32_t
      n_own; /* only so many of the obligation's variables are tried, which bounds the choices */
  const Lemma *lemma;
  /* By variable of the lemma. The entries of the existentials are overwritten. */
  Variable *renaming;
  Number *values;
} Placement;

/* Looks for witnesses, one for each existential, with which the lemma's constraint holds at the
 * point. null if it finds none; a single existential is never missed. */
const Witness *witnesses_find(const Placement *placement);

/* Completes `terms`, which are by variable of the lemma, and states what defines them. Returns the
 * condition under which one of them is outside its sort. */
const Formula *witnesses_state(Obligation *obligation, const Lemma *lemma, const Witness *witnesses,
                               Term *terms);

/* Instances of lemmas on the atoms of an obligation: finding one that is of use, and stating it. */
#pragma once

#include "proof/witness.h"

typedef struct {
  const Lemma *lemma;
  const uint32_t *atoms; /* the named atom for each of the lemma's */
  const Witness *witnesses;
} Instance;

/* A search for an instance that the predecessor has
 * - by the outline alone, with neither a store nor a point;
 * - in every valuation of a store;
 * - or at a point of the store, with few conjuncts that the store leaves open. */
typedef struct {
  Obligation *obligation;
  Store *store;
  const Number *point;
  uint32_t n_own; /* see `Placement` */
  const Count *tally;
  uint32_t n_tally;
  Signature signature;

  Instance found; /* no lemma if there is none */
  uint32_t n_open;

  const Lemma *lemma;
  bool *is_free;                  /* by named atom: it exists, and is not chosen */
  AtomSignature *atom_signatures; /* by named atom */
  uint32_t *chosen;
  Variable *renaming;
  Number *values;
  uint32_t capacity;
} InstanceSearch;

InstanceSearch instance_search_new(Obligation *obligation, Store *store, const Number *point,
                                   uint32_t n_own);

/* Tries a lemma whose tally is within the search's. True if no better instance need be sought. */
bool instance_search_try(InstanceSearch *search, const Lemma *lemma);

/* Adds the fact that the predecessor does not have the instance that was found. */
void instance_search_state(const InstanceSearch *search);

/* Lemmas that are all assumed while each is checked, and what each check has rested on. */
#pragma once

#include "proof/certify.h"
#include "search/strategy.h"

typedef struct {
  const Property *lemma;
  const Formula *formula; /* over the axes; null for a claim */
  Claim *claim;
  GPtrArray *supports; /* the conjectures that its check used; null until it has passed */
  uint32_t visit;
  bool is_dropped;
  bool is_certified;
} Conjecture;

typedef struct {
  Job *job;
  GPtrArray *all;     /* owned */
  GPtrArray *assumed; /* those that the prover has, in its order */
  Prover *prover;     /* null if it lacks a conjecture */
  uint32_t visit;
} Conjectures;

Conjectures conjectures_new(Job *job);
void conjectures_clear(Conjectures *conjectures);

/* The lemma has to live as long as the certificate. */
Conjecture *conjectures_add(Conjectures *conjectures, Conjecture conjecture);
/* Those that rested on it have to be checked again. */
void conjectures_drop(Conjectures *conjectures, Conjecture *conjecture);
ProofOutcome conjectures_check(Conjectures *conjectures, Conjecture *conjecture);

/* One that the root rests on and that has not passed its check. If there is none, the array has
 * been filled with all that it rests on, itself included, except what is certified. */
Conjecture *conjectures_find_open(Conjectures *conjectures, Conjecture *root, GPtrArray *closure);

/* Adds such a closure to the certificate, settles its claims, and lends its bounds to the backward
 * search. False if the ledger does not take it. */
bool conjectures_certify(Conjectures *conjectures, const GPtrArray *closure);

static inline Conjecture *conjecture_at(const GPtrArray *array, guint index) {
  return g_ptr_array_index(array, index);
}

/* Bystanders of an obligation. Whichever is named is told what holds of all of them: it passes
 * every `unless`, and, outside the core, it does not become an atom that the goal lacks. */
#pragma once

#include "proof/obligation.h"

/* States the blockers that need no atom with arguments. */
void bystanders_begin(Obligation *obligation);

/* Names an atom of the core, whose image is known. Comes before any other atom is named. */
void bystander_add_to_core(Obligation *obligation, Atom atom);
/* Names one more atom, and returns its index. The caller sees to it that it differs from all that
 * are named, if it exists. */
uint32_t bystander_add(Obligation *obligation, Named named);
/* Names an atom of the kind, should there be one beside those named so far. */
uint32_t bystander_add_next_of(Obligation *obligation, Kind kind);

#define NO_ATOM UINT32_MAX

/* An atom whose being missing from the valuation shows that the kind has only named atoms, or
 * NO_ATOM. The valuation knows of the first `n_atoms`. */
uint32_t bystander_missing_next_of(const Obligation *obligation, Kind kind, const Number *point,
                                   uint32_t n_atoms);
/* Given such an atom: a formula that holds if the kind has an atom that is not marked. */
const Formula *bystander_another_exists(Obligation *obligation, Kind kind, uint32_t next,
                                        const bool *is_marked);

/* The number of atoms outside the core, for a predicate without arguments. */
Term bystanders_unnamed(Obligation *obligation, PredicateId predicate);

/* States that, but for the excuse, an atom of the successor is of no kind that the goal lacks. */
void state_not_absent(Obligation *obligation, const Formula *excuse, Atom atom);

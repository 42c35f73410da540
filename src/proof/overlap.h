/* The ways in which the atoms of a pattern can come to be in a transition's successor. */
#pragma once

#include "proof/lemma.h"
#include "proof/transition.h"

#define NOT_ON_RIGHT UINT32_MAX

/* Where an atom with arguments comes from: the right side, an origin, or with neither, a bystander
 * that the transition keeps. */
typedef struct {
  uint32_t right;
  const Origin *origin;
} Supply;

/* Copies of an atom without arguments that the right side is short of. */
typedef struct {
  PredicateId predicate;
  const Origin *origin; /* null for bystanders that are kept */
  Copies copies;        /* may be zero */
} Draw;

typedef struct {
  const Transition *transition;
  const Lemma *goal;
  Supply *supplies; /* by atom of the goal */
  Draw *draws;      /* those of one predicate stand together */
  uint32_t n_draws;

  Budget *budget;
  uint32_t *next_choices; /* by atom */
  bool is_always_new;     /* no overlap shows the goal in the predecessor */
  bool has_begun;
} Overlap;

/* False if there is none. The arena must last until the last `overlap_next`. */
bool overlap_prepare(Overlap *overlap, Arena *arena, Budget *budget, const Transition *transition,
                     const Lemma *goal);

/* Moves to the next overlap. It leaves out those whose enum values plainly clash, and for a rule,
 * those in which the predecessor has the same instance of the goal. False after the last, or when
 * the budget stops. */
bool overlap_next(Overlap *overlap);

/* A model whose atoms have no arguments, cut down to what can happen and can matter to some
 * properties. A Count here counts the tokens of a place, not the atoms of a predicate. */
#pragma once

#include "base/budget.h"
#include "invariant/liveness.h"

typedef uint32_t Place;
#define NO_PLACE UINT32_MAX

typedef struct {
  const Count *items;
  uint32_t size;
} Tokens;

/* Moves the tokens that its transition does not take. */
typedef struct {
  Place from;
  Place to; /* NO_PLACE if they vanish */
} Transfer;

typedef struct {
  const Rule *rule; /* null if it adds a copy of a star to the initial marking */
  Tokens needs;
  Tokens effect;
  const Tokens *inhibitors; /* it does not fire in a marking that includes one of them */
  const Transfer *transfers;
  uint32_t n_inhibitors;
  uint32_t n_transfers;
  bool keeps_exact; /* it has no transfer, and no effect on an exact place */
} PetriTransition;

typedef struct {
  const Initial *initial;
  Tokens tokens;
  const PetriTransition *stars;
  uint32_t n_stars;
} PetriStart;

/* The markings that violate a property: those outside its bound, or else those that include
 * `needs`, and have no more than that in the `absent` places. */
typedef struct {
  const Property *property;
  Tokens needs;
  const Place *absent;
  uint32_t n_absent;
  bool is_dead; /* it needs a predicate that never has an atom */
} PetriGoal;

/* Lists of transitions by place, end to end. */
typedef struct {
  uint32_t *starts;
  uint32_t *items;
} PlaceLists;

/* More tokens in a place never hinder a transition or a goal, unless the place is exact. */
typedef struct {
  const Model *model;
  const Liveness *liveness;
  const PredicateId *predicates; /* by place, ascending */
  const Place *places;           /* by predicate; NO_PLACE if it is dead or does not matter */
  const bool *is_exact;          /* by place */
  bool *is_source;               /* by place: of some transfer */
  const PetriTransition *transitions;
  const PetriStart *starts;
  const PetriGoal *goals;
  uint32_t n_places;
  uint32_t n_exact;
  uint32_t n_transitions;
  uint32_t n_starts;
  uint32_t n_goals;
  PlaceLists readers; /* the transitions that need the place */
  /* Each transition once, at the place that it needs and fewest others do; or at `n_places`. */
  PlaceLists watchers;
  Arena *arena;
} Petri;

/* Whether no atom has arguments, and no statement has variables. */
bool model_is_net(const Model *model);

/* The model must be a net. The liveness must outlive the result. */
Petri *petri_new(const Model *model, const Liveness *liveness, const Property *const *properties,
                 uint32_t n_properties, Budget *budget);
void petri_free(Petri *petri);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Petri, petri_free)

static inline Copies tokens_find(Tokens tokens, Place place) {
  return counts_find(tokens.items, tokens.size, place);
}

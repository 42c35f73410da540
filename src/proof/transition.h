/* One view of the three ways in which a configuration comes about: by a rule, as an initial one, or
 * by standing still, which is how a property is compared with the lemmas. */
#pragma once

#include "constraint/conjunction.h"
#include "model/model.h"
#include "proof/glance.h"
#include "proof/list_table.h"

/* An outcome of a broadcast, or a star: a way into the successor beside the right side. */
typedef struct {
  const Scope *scope;
  Atom from; /* no predicate for a star */
  Atom to;
  const Formula *definition;
  const Formula *when;
  const ValueSet *values; /* of the scope's variables, whenever it applies */
  FieldSet changed;       /* where `to` may differ from `from` */
} Origin;

/* Without its values and changed fields. `to` has no predicate if the bystander vanishes. */
static inline Origin origin_of_outcome(const Broadcast *broadcast, uint32_t outcome) {
  return (Origin){.scope = &broadcast->scope,
                  .from = broadcast->from,
                  .to = broadcast->outcomes[outcome].to,
                  .definition = broadcast->definition,
                  .when = broadcast->outcomes[outcome].when};
}

/* Atoms of a predicate may get, or lose, their values in these fields. */
typedef struct {
  PredicateId predicate;
  FieldSet gained;
  FieldSet lost;
} Change;

typedef struct {
  const Rule *rule;
  const Initial *initial;
  const Scope *scope;
  Multiset left;
  Multiset right;
  const Formula *guard;
  const ValueSet *values; /* of the scope's variables, under the guard */
  /* For the k-th right atom of a predicate, where it may differ from the k-th left one. */
  const FieldSet *changed;
  const Origin *origins; /* sorted by the predicate of `to` */
  const Change *changes; /* of a rule; a predicate may repeat */
  uint32_t n_origins;
  uint32_t n_changes;
  Conjunction *guard_literals; /* see `transition_start` */
} Transition;

Transition transition_of_rule(Arena *arena, const Rule *rule);
Transition transition_of_initial(Arena *arena, const Initial *initial);
Transition transition_standing_still();
void transition_clear(Transition *transition);

/* The conjuncts of the guard that are literals, and not general ones, which the transition keeps.
 * null if they are found to contradict each other, or the budget stops. */
const Conjunction *transition_start(Transition *transition, const Solver *solver);

/* null if the bystanders of that predicate all stay, or there are none. */
static inline const Broadcast *transition_broadcast(const Transition *transition,
                                                    PredicateId predicate) {
  const Rule *rule = transition->rule;
  return rule == nullptr || rule->n_broadcasts == 0 ? nullptr : rule_broadcast(rule, predicate);
}

/* Whether there are bystanders of that predicate, and no broadcast applies to them. */
static inline bool transition_keeps(const Transition *transition, PredicateId predicate) {
  return transition->initial == nullptr && transition_broadcast(transition, predicate) == nullptr;
}

typedef struct {
  const Origin *items;
  uint32_t size;
} Origins;

/* Those whose `to` has the predicate. */
Origins transition_origins(const Transition *transition, PredicateId predicate);
/* Whether an atom of the kind may be consumed, or leave the kind. */
bool transition_may_remove(const Transition *transition, Kind kind);

/* A set of rules, by their indices. */
typedef struct {
  uint32_t *items;
  uint32_t size;
  bool *contains;
} RuleSet;

RuleSet rule_set_new(Arena *arena, const Model *model);
void rule_set_empty(RuleSet *set);

static inline void rule_set_add(RuleSet *set, uint32_t rule) {
  if (!set->contains[rule])
    set->items[set->size++] = rule;
  set->contains[rule] = true;
}

/* The transitions of a model, with the rules indexed by what they change. */
typedef struct {
  Transition *initials;
  Transition *rules;
  uint32_t n_initials;
  uint32_t n_rules;
  ListTable changers;
} Transitions;

Transitions *transitions_new(Arena *arena, const Model *model, Budget *budget);
void transitions_clear(Transitions *transitions);
/* Adds the rules that have a change in common with the given one. */
void transitions_select(const Transitions *transitions, Change change, RuleSet *set);

/* Rules. A reader fills in what was written; `rule_compile` derives the normal form, which is all
 * that the ground step, Pre, the bounds and the obligations read.
 *
 * The scope of a clause extends the rule's: variables below `rule->scope.size` are the rule's, and
 * the others are local. Sorts are not repeated in formulas: a variable ranges over its sort. */
#pragma once

#include "model/multiset.h"

/* A written `unless`. Each undefined local variable is an argument of the pattern, or the whole
 * definition of one. */
typedef struct {
  Scope scope;
  Multiset pattern;
  const Formula *formula;
} UnlessClause;

/* A written `each`. Either atom may be without arguments. An undefined local variable that does
 * not occur in `from` is `_` in `to`. */
typedef struct {
  Scope scope;
  Atom from;
  Atom to; /* no predicate for `empty` */
  const Formula *formula;
} EachClause;

/* The normal form of an `unless`. The arguments of the pattern are distinct local variables, of
 * their fields' sorts, that follow the rule's variables in order. Any further locals are fixed by
 * `definition`, which has exactly one solution whatever the other variables are. */
typedef struct {
  Scope scope;
  Multiset pattern;
  const Formula *definition;
  const Formula *blocks; /* given the definition, these bystanders stop the rule */
  const Formula *passes; /* its negation */
} Blocker;

typedef struct {
  const Formula *when;
  Atom to;    /* no predicate if the bystander vanishes */
  bool stays; /* no clause matches: `to` is the bystander itself */
} Outcome;

/* The normal form of all `each` clauses on one predicate. The arguments of `from` are as a
 * blocker's. Further locals are fixed by `definition` in the same way, or are free: those occur
 * only once, in an outcome's atom. Given the definition, exactly one outcome applies. */
typedef struct {
  Scope scope;
  Atom from;
  const Formula *definition;
  const Outcome *outcomes;
  uint32_t n_outcomes;
} Broadcast;

typedef struct Rule {
  /* As written. */
  const char *name;
  Span span;
  Scope scope;
  Multiset left;
  Multiset right;
  const Formula *formula;
  const UnlessClause *unless;
  const EachClause *each;
  uint32_t n_unless; /* `rule_compile` adds `n_implied` to it */
  uint32_t n_each;

  /* The normal form. */
  uint32_t index;              /* in the model */
  const Formula *guard;        /* the formula, the definitions, and that new keys differ */
  const Blocker *blockers;     /* n_unless of them */
  const Broadcast *broadcasts; /* ascending by predicate */
  const Count *effect;         /* right minus left, on atoms without arguments */
  uint32_t n_broadcasts;
  uint32_t n_effects;
  uint32_t n_implied; /* the last blockers, which keep keys unique and have no written clause */
} Rule;

/* Allocates in the arena of the rule's scope. */
void rule_compile(Rule *rule);

/* The normal form of having no `each` clause on the predicate. */
Broadcast rule_compile_staying(const Rule *rule, const Predicate *predicate);

/* The length of `unless`. */
static inline uint32_t rule_written_unless(const Rule *rule) {
  return rule->n_unless - rule->n_implied;
}

/* null if bystanders of that predicate all stay. */
const Broadcast *rule_broadcast(const Rule *rule, PredicateId predicate);

/* Given the values of the rule's variables and of a clause's arguments, sets the locals that the
 * clause's definition fixes. Free ones get their sort's first value, which is zero. */
void clause_complete(const Scope *scope, Variable first_further, Number *values);

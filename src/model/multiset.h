/* Predicates, and multisets of atoms over variables. */
#pragma once

#include "base/source.h"
#include "constraint/formula.h"

/* An index into the model's predicates. */
typedef uint32_t PredicateId;
#define NO_PREDICATE UINT32_MAX

/* In a reachable configuration, no two atoms of a predicate with keys agree on all of them. */
typedef struct {
  const char *name; /* may be null */
  const Sort *sort;
  bool is_key;
} Field;

typedef struct Predicate {
  PredicateId id;
  const char *name;
  const Field *fields;
  uint32_t arity;
  Span span;
  const char *variable; /* the shared variable that it stands for, or null; only for display */
} Predicate;

/* The most that a statement may write, which leaves room to add up along any trace that fits in
 * memory. */
typedef int64_t Copies;
#define MAX_COPIES INT64_C(100000000000)

/* Copies of an atom without arguments. Arrays of them are sorted by predicate, with no zero. */
typedef struct {
  PredicateId predicate;
  Copies copies;
} Count;

/* Each argument comes from `scope_argument`, so a variable may repeat. */
typedef struct {
  const Predicate *predicate;
  const Variable *arguments;
} Atom;

/* `atoms` all have arguments, and stay in the order in which they were written. */
typedef struct {
  const Count *counts;
  const Atom *atoms;
  uint32_t n_counts;
  uint32_t n_atoms;
} Multiset;

/* The atoms of a predicate whose enum arguments lie in given sets. */
typedef struct {
  const Predicate *predicate;
  const ValueSet *values; /* by field, unused for numeric ones; null for all atoms */
} Kind;

/* Copies both arrays. The counts may come in any order, repeat, or be zero. */
Multiset multiset_new(Arena *arena, const Count *counts, uint32_t n_counts, const Atom *atoms,
                      uint32_t n_atoms);

bool predicate_has_key(const Predicate *predicate);

/* With a new variable of the scope for each field. */
Atom atom_with_fresh_arguments(Scope *scope, const Predicate *predicate);
/* The values of its arguments, given those of the variables. */
Number *atom_values(Arena *arena, const Atom *atom, const Number *values);

/* Sorts and adds up in place, and returns the number of entries left. */
uint32_t counts_normalise(Count *counts, uint32_t n_counts);
Copies counts_find(const Count *counts, uint32_t n_counts, PredicateId predicate);
/* Writes a + factor * b, which has at most n_a + n_b entries, and returns their number. */
uint32_t counts_add(Count *sum, const Count *a, uint32_t n_a, Copies factor, const Count *b,
                    uint32_t n_b);
/* Whether `large` has at least as many copies of each atom as `small`. */
bool counts_include(const Count *large, uint32_t n_large, const Count *small, uint32_t n_small);

/* The values that a kind allows in a field of an enum sort. */
ValueSet kind_values(Kind kind, uint32_t field);
bool kind_includes(Kind large, Kind small);
bool kind_meets(Kind a, Kind b);
/* Whether a ground atom of the kind's predicate is of the kind. */
bool kind_holds(Kind kind, const Number *values);
/* The same as a formula over the atom's arguments. */
const Formula *kind_formula(Arena *arena, Kind kind, const Variable *arguments);

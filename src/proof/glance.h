/* What can be read off formulas and kinds without a solver. */
#pragma once

#include "model/property.h"

/* Bit i % 63 stands for field i of a predicate, and the last bit for the atom's being there. */
typedef uint64_t FieldSet;
constexpr FieldSet FIELD_PRESENCE = (FieldSet)1 << 63;
#define ALL_FIELDS UINT64_MAX

static inline FieldSet field_set_of(uint32_t field) {
  return (FieldSet)1 << (field % 63);
}

/* What it takes to tell whether an atom is of the kind, or what it adds to the measure. */
FieldSet fields_of_kind(Kind kind);
FieldSet fields_of_measure(Measure measure);

static inline bool kind_is_whole(Kind kind) {
  return kind.values == nullptr || fields_of_kind(kind) == FIELD_PRESENCE;
}

static inline uint32_t conjunct_count(const Formula *formula) {
  return formula->kind == FORMULA_AND ? formula->n_children : 1;
}

static inline const Formula *conjunct_at(const Formula *formula, uint32_t index) {
  return formula->kind == FORMULA_AND ? formula->children[index] : formula;
}

/* For each variable the values of its sort; all bits for a numeric one. */
ValueSet *value_sets_new(Arena *arena, const Scope *scope);
/* Removes the values that a conjunct of the formula forbids outright. */
void value_sets_narrow(ValueSet *sets, const Formula *formula);
/* False only if no valuation within the sets satisfies the formula. */
bool value_sets_allow(const ValueSet *sets, const Formula *formula);
/* Whether the atom is of the kind, which has its predicate. */
Truth value_sets_test_kind(const ValueSet *sets, Atom atom, Kind kind);

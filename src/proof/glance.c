#include "proof/glance.h"

FieldSet fields_of_kind(Kind kind) {
  FieldSet fields = FIELD_PRESENCE;
  for (uint32_t f = 0; kind.values != nullptr && f < kind.predicate->arity; f++) {
    const Sort *sort = kind.predicate->fields[f].sort;
    if (sort_is_finite(sort) && kind.values[f] != sort_all_values(sort))
      fields |= field_set_of(f);
  }
  return fields;
}

FieldSet fields_of_measure(Measure measure) {
  return fields_of_kind(measure.kind) | (measure.is_sum ? field_set_of(measure.field) : 0);
}

ValueSet *value_sets_new(Arena *arena, const Scope *scope) {
  ValueSet *sets = ARENA_NEW(arena, ValueSet, scope->size);
  for (Variable v = 0; v < scope->size; v++) {
    const Sort *sort = scope_sort(scope, v);
    sets[v] = sort_is_finite(sort) ? sort_all_values(sort) : UINT64_MAX;
  }
  return sets;
}

void value_sets_narrow(ValueSet *sets, const Formula *formula) {
  for (uint32_t i = 0; i < conjunct_count(formula); i++) {
    const Formula *conjunct = conjunct_at(formula, i);
    if (conjunct->kind == FORMULA_LITERAL && conjunct->literal.kind == LITERAL_MEMBER)
      sets[conjunct->literal.x] &= conjunct->literal.values;
  }
}

bool value_sets_allow(const ValueSet *sets, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL)
    return formula->literal.kind != LITERAL_MEMBER ||
           (sets[formula->literal.x] & formula->literal.values) != 0;
  bool decisive = formula->kind == FORMULA_OR;
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (value_sets_allow(sets, formula->children[i]) == decisive)
      return decisive;
  return !decisive;
}

Truth value_sets_test_kind(const ValueSet *sets, Atom atom, Kind kind) {
  Truth truth = TRUTH_TRUE;
  for (uint32_t f = 0; kind.values != nullptr && f < kind.predicate->arity; f++) {
    if (!sort_is_finite(kind.predicate->fields[f].sort))
      continue;
    ValueSet possible = sets[atom.arguments[f]];
    if ((possible & kind.values[f]) == 0)
      return TRUTH_FALSE;
    if ((possible & ~kind.values[f]) != 0)
      truth = TRUTH_OPEN;
  }
  return truth;
}

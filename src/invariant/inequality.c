#include "invariant/inequality.h"

const Property *inequality_lemma(Arena *arena, const GArray *summands, Number maximum) {
  Property *lemma = ARENA_NEW(arena, Property, 1);
  Measure *measures = ARENA_NEW(arena, Measure, summands->len);
  Monomial *monomials = ARENA_NEW(arena, Monomial, summands->len);
  Scope scope = {.arena = arena};
  for (uint32_t i = 0; i < summands->len; i++) {
    const Summand *summand = &g_array_index(summands, Summand, i);
    Kind *kind = &measures[i].kind;
    measures[i] = summand->measure;
    if (kind->values != nullptr)
      kind->values = ARENA_COPY(arena, ValueSet, kind->values, kind->predicate->arity);
    monomials[i] =
        (Monomial){summand->weight, scope_add(&scope, nullptr, measure_sort(measures[i]))};
  }
  const Term total = {monomials, summands->len, NUMBER_ZERO};
  const Formula *formula =
      formula_compare(&scope, total, RELATION_AT_MOST, term_of_constant(maximum));
  *lemma = (Property){.kind = PROPERTY_BOUND, .bound = {scope, measures, formula}};
  return lemma;
}

const Property *counts_lemma(Arena *arena, Multiset multiset) {
  const Property lemma = {
      .kind = PROPERTY_NEVER,
      .pattern = pattern_new((Scope){.arena = arena}, multiset, &formula_true, nullptr, 0)};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

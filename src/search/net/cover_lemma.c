#include "search/net/cover_lemma.h"

/* Rows share their comparisons with fewer tokens than this. */
constexpr int N_SHARED = 4;

typedef struct {
  const Petri *petri;
  Scope scope; /* the places, and then the dead predicates */
  const Formula **shared;
  const Formula **conjuncts;
} Tabulator;

uint64_t cover_lemma_size(const Petri *petri, const CoverTree *tree) {
  uint64_t size = 0;
  for (uint32_t i = 0; i < cover_tree_size(tree); i++)
    if (cover_tree_marking(tree, i) != nullptr)
      size += petri->n_places - cover_tree_marking(tree, i)->n_omegas;
  return size;
}

static const Formula *comparison(Tabulator *state, Place place, Copies tokens) {
  const Formula **slot =
      tokens < N_SHARED ? &state->shared[(size_t)place * N_SHARED + (size_t)tokens] : nullptr;
  if (slot != nullptr && *slot != nullptr)
    return *slot;
  const Relation relation =
      tokens == 0 || state->petri->is_exact[place] ? RELATION_EQUAL : RELATION_AT_MOST;
  const Formula *formula =
      formula_literal(state->scope.arena, literal_difference(place, NO_VARIABLE, relation,
                                                             number_from_int(tokens), true));
  if (slot != nullptr)
    *slot = formula;
  return formula;
}

static const Formula *row_of(Tabulator *state, const Marking *marking) {
  uint32_t size = 0;
  for (Place place = 0, next = 0; place < state->petri->n_places; place++) {
    const bool has_tokens =
        next < marking->finite.size && marking->finite.items[next].predicate == place;
    if (!marking_is_omega(marking, place))
      state->conjuncts[size++] =
          comparison(state, place, has_tokens ? marking->finite.items[next++].copies : 0);
  }
  return formula_all(state->scope.arena, state->conjuncts, size);
}

static Variable add_measure(Tabulator *state, Measure *measures, PredicateId id) {
  measures[state->scope.size] =
      (Measure){.kind = {model_predicate(state->petri->model, id), nullptr}};
  return scope_add(&state->scope, nullptr, &sort_nat);
}

static const Formula *add_dead_predicates(Tabulator *state, Measure *measures) {
  const Liveness *liveness = state->petri->liveness;
  Monomial *monomials = ARENA_NEW(state->scope.arena, Monomial, liveness->n_dead_predicates);
  Term sum = {.monomials = monomials};
  for (PredicateId id = 0; id < state->petri->model->predicates->len; id++)
    if (!liveness->predicates[id])
      monomials[sum.size++] = (Monomial){NUMBER_ONE, add_measure(state, measures, id)};
  return formula_compare(&state->scope, sum, RELATION_AT_MOST, term_of_constant(NUMBER_ZERO));
}

const Property *cover_lemma(const Petri *petri, const CoverTree *tree, Arena *arena,
                            Budget *budget) {
  g_autoptr(Arena) scratch = arena_new();
  Tabulator state = {petri,
                     {.arena = arena},
                     ARENA_NEW(scratch, const Formula *, (size_t)N_SHARED * petri->n_places),
                     ARENA_NEW(scratch, const Formula *, petri->n_places)};
  Measure *measures =
      ARENA_NEW(arena, Measure, petri->n_places + petri->liveness->n_dead_predicates);
  for (Place place = 0; place < petri->n_places; place++)
    add_measure(&state, measures, petri->predicates[place]);
  const Formula *dead = add_dead_predicates(&state, measures);
  const Formula **rows = ARENA_NEW(scratch, const Formula *, cover_tree_size(tree));
  uint32_t n_rows = 0;
  for (uint32_t i = 0; i < cover_tree_size(tree); i++)
    if (cover_tree_marking(tree, i) != nullptr)
      rows[n_rows++] = row_of(&state, cover_tree_marking(tree, i));
  budget_spend(budget, (Work)n_rows * petri->n_places);
  const Formula *formula = formula_and(arena, dead, formula_any(arena, rows, n_rows));
  const Property lemma = {.kind = PROPERTY_BOUND, .bound = {state.scope, measures, formula}};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

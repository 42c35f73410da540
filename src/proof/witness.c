/* With the other variables fixed, the truth of a constraint changes only where a literal's term is
 * zero. So the candidates are those borders, their neighbours, and for a real their midpoints.
 * Before them come own variables that are known to fit: those need no rounding, and serve for the
 * whole store. */
#include "proof/witness.h"

#include "model/valuation.h"

typedef struct {
  Placement at;
  bool *is_bound; /* by variable of the lemma */
  Witness *witnesses;
} Hunt;

/* Appends the terms at which a literal whose only open variable is this one has its border. */
static void collect_borders(const Hunt *hunt, const Formula *formula, Variable variable,
                            GArray *borders) {
  if (formula->kind != FORMULA_LITERAL) {
    for (uint32_t i = 0; i < formula->n_children; i++)
      collect_borders(hunt, formula->children[i], variable, borders);
    return;
  }
  const Literal *literal = &formula->literal;
  uint32_t n_open = 0;
  for (uint32_t i = 0; i < literal_size(literal); i++)
    n_open += !hunt->is_bound[literal_variable(literal, i)];
  if (literal->kind == LITERAL_MEMBER || n_open != 1)
    return;
  Arena *arena = hunt->at.obligation->arena;
  Term term = literal_term(arena, literal);
  Number coefficient = term_coefficient(term, variable);
  if (number_is_zero(coefficient))
    return;
  Term border = term_add_multiple(arena, term_of_variable(arena, variable),
                                  number_divide(NUMBER_MINUS_ONE, coefficient), term);
  g_array_append_val(borders, border);
}

/* An open variable, with a border if any has one. */
static Variable next_variable(const Hunt *hunt, GArray *borders) {
  Variable first = NO_VARIABLE;
  for (uint32_t i = 0; i < hunt->at.lemma->n_existentials; i++) {
    Variable variable = hunt->at.lemma->existentials[i];
    if (hunt->is_bound[variable])
      continue;
    collect_borders(hunt, hunt->at.lemma->pattern->constraint, variable, borders);
    if (borders->len > 0)
      return variable;
    first = MIN(first, variable);
  }
  return first;
}

static void add_candidate(GArray *candidates, Variable variable, Term term, int64_t offset) {
  term.constant = number_add(term.constant, number_from_int(offset));
  Witness witness = {variable, NO_VARIABLE, term};
  g_array_append_val(candidates, witness);
}

/* Whether the store entails the literals on the variable that are over own variables. */
static bool is_known_to_fit(const Hunt *hunt, Variable variable) {
  const Formula *constraint = hunt->at.lemma->pattern->constraint;
  for (uint32_t i = 0; i < conjunct_count(constraint); i++) {
    const Formula *conjunct = conjunct_at(constraint, i);
    if (conjunct->kind != FORMULA_LITERAL)
      continue;
    bool mentions_it = false;
    bool is_over_own = true;
    for (uint32_t k = 0; k < literal_size(&conjunct->literal); k++) {
      Variable v = literal_variable(&conjunct->literal, k);
      mentions_it |= v == variable;
      is_over_own &= hunt->at.renaming[v] != NO_VARIABLE;
    }
    if (mentions_it && is_over_own &&
        !store_entails(hunt->at.store, &conjunct->literal, hunt->at.renaming))
      return false;
  }
  return true;
}

static GArray *list_candidates(const Hunt *hunt, Variable variable, const GArray *borders) {
  Arena *arena = hunt->at.obligation->arena;
  const Sort *sort = scope_sort(&hunt->at.lemma->pattern->scope, variable);
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Witness));
  for (Variable own = 0; !sort_is_finite(sort) && own < hunt->at.n_own; own++) {
    const Sort *other = scope_sort(&hunt->at.obligation->scope, own);
    Witness witness = {.variable = variable, .own = own};
    hunt->at.renaming[variable] = own;
    if ((sort_is_integral(sort) ? sort_is_integral(other) : other == sort) &&
        is_known_to_fit(hunt, variable))
      g_array_append_val(candidates, witness);
  }
  for (uint32_t i = 0; i < borders->len; i++) {
    Term border = g_array_index(borders, Term, i);
    add_candidate(candidates, variable, border, 0);
    add_candidate(candidates, variable, border, 1);
    add_candidate(candidates, variable, border, -1);
    for (uint32_t j = 0; sort->kind == SORT_REAL && j < i; j++) {
      Term sum = term_add_multiple(arena, border, NUMBER_ONE, g_array_index(borders, Term, j));
      add_candidate(candidates, variable,
                    term_scale(arena, sum, number_divide(NUMBER_ONE, number_from_int(2))), 0);
    }
  }
  for (uint32_t value = 0; value < (sort_is_finite(sort) ? sort->n_values : 1); value++)
    add_candidate(candidates, variable, term_of_constant(NUMBER_ZERO), value);
  return candidates;
}

static bool hunt_from(Hunt *hunt, uint32_t n_found) {
  const Placement *at = &hunt->at;
  const Pattern *pattern = at->lemma->pattern;
  Valuation valuation = {&pattern->scope, at->values, hunt->is_bound};
  if (!budget_spend(at->obligation->budget, 20) ||
      !valuation_allows(&valuation, pattern->constraint))
    return false;
  if (n_found == at->lemma->n_existentials)
    return formula_holds(pattern->constraint, at->values);
  g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(Term));
  Variable variable = next_variable(hunt, borders);
  const Sort *sort = scope_sort(&pattern->scope, variable);
  g_autoptr(GArray) candidates = list_candidates(hunt, variable, borders);
  hunt->is_bound[variable] = true;
  for (uint32_t i = 0; i < candidates->len; i++) {
    Witness witness = g_array_index(candidates, Witness, i);
    Number value =
        witness.own != NO_VARIABLE ? at->point[witness.own] : term_value(witness.term, at->values);
    at->values[variable] = sort_is_integral(sort) ? number_floor(value) : value;
    at->renaming[variable] = witness.own;
    hunt->witnesses[n_found] = witness;
    if (sort_contains(sort, at->values[variable]) && hunt_from(hunt, n_found + 1))
      return true;
  }
  hunt->is_bound[variable] = false;
  at->renaming[variable] = NO_VARIABLE;
  return false;
}

const Witness *witnesses_find(const Placement *placement) {
  const Lemma *lemma = placement->lemma;
  Arena *arena = placement->obligation->arena;
  Hunt hunt = {*placement, ARENA_NEW(arena, bool, lemma->pattern->scope.size),
               ARENA_NEW(arena, Witness, lemma->n_existentials)};
  for (Variable v = 0; v < lemma->pattern->scope.size; v++)
    hunt.is_bound[v] = true;
  for (uint32_t i = 0; i < lemma->n_existentials; i++) {
    hunt.is_bound[lemma->existentials[i]] = false;
    placement->renaming[lemma->existentials[i]] = NO_VARIABLE;
  }
  return hunt_from(&hunt, 0) ? hunt.witnesses : nullptr;
}

static Term state_floor(Obligation *obligation, Term term) {
  Scope *scope = &obligation->scope;
  if (scope_term_is_integer(scope, term))
    return term;
  Term floor = term_of_variable(obligation->arena, scope_add(scope, "floor", &sort_int));
  Term fraction = term_add_multiple(obligation->arena, term, NUMBER_MINUS_ONE, floor);
  obligation_assert(obligation, "an integer part",
                    formula_and(obligation->arena, obligation_at_least(obligation, fraction, 0),
                                obligation_compare(obligation, fraction, RELATION_BELOW, 1)));
  return floor;
}

const Formula *witnesses_state(Obligation *obligation, const Lemma *lemma, const Witness *witnesses,
                               Term *terms) {
  Arena *arena = obligation->arena;
  const Formula *outside = &formula_false;
  for (uint32_t i = 0; i < lemma->n_existentials; i++) {
    Witness witness = witnesses[i];
    const Sort *sort = scope_sort(&lemma->pattern->scope, witness.variable);
    Term term = witness.own != NO_VARIABLE ? term_of_variable(arena, witness.own)
                                           : term_substitute(arena, witness.term, terms);
    if (sort_is_integral(sort))
      term = state_floor(obligation, term);
    if (sort->kind == SORT_NAT)
      outside = formula_or(arena, outside, obligation_compare(obligation, term, RELATION_BELOW, 0));
    terms[witness.variable] = term;
  }
  return outside;
}

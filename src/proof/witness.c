/* With the other variables fixed, the truth of a constraint changes only where a literal's term is
 * zero. So the candidates are those borders, their neighbours, and for a real their midpoints.
 * The obligation's own variables come first: they need no rounding, which solvers find hard. */
#include "proof/witness.h"

typedef struct {
  const Obligation *obligation;
  uint32_t n_own;
  const Number *point;
  const Lemma *lemma;
  Number *values;
  bool *is_open; /* by variable of the lemma */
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
    n_open += hunt->is_open[literal_variable(literal, i)];
  if (literal->kind == LITERAL_MEMBER || n_open != 1)
    return;
  Arena *arena = hunt->obligation->arena;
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
  for (uint32_t i = 0; i < hunt->lemma->n_existentials; i++) {
    Variable variable = hunt->lemma->existentials[i];
    if (!hunt->is_open[variable])
      continue;
    collect_borders(hunt, hunt->lemma->pattern->constraint, variable, borders);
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

static GArray *list_candidates(const Hunt *hunt, Variable variable, const GArray *borders) {
  Arena *arena = hunt->obligation->arena;
  const Sort *sort = scope_sort(&hunt->lemma->pattern->scope, variable);
  GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Witness));
  for (Variable own = 0; !sort_is_finite(sort) && own < hunt->n_own; own++) {
    const Sort *other = scope_sort(&hunt->obligation->scope, own);
    Witness witness = {.variable = variable, .own = own};
    if (sort_is_integral(other) || other == sort)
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
  const Pattern *pattern = hunt->lemma->pattern;
  if (!budget_spend(hunt->obligation->budget, 20))
    return false;
  if (n_found == hunt->lemma->n_existentials)
    return formula_holds(pattern->constraint, hunt->values);
  g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(Term));
  Variable variable = next_variable(hunt, borders);
  const Sort *sort = scope_sort(&pattern->scope, variable);
  g_autoptr(GArray) candidates = list_candidates(hunt, variable, borders);
  hunt->is_open[variable] = false;
  for (uint32_t i = 0; i < candidates->len; i++) {
    Witness witness = g_array_index(candidates, Witness, i);
    Number value = witness.own != NO_VARIABLE ? hunt->point[witness.own]
                                              : term_value(witness.term, hunt->values);
    hunt->values[variable] = sort_is_integral(sort) ? number_floor(value) : value;
    hunt->witnesses[n_found] = witness;
    if (sort_contains(sort, hunt->values[variable]) && hunt_from(hunt, n_found + 1))
      return true;
  }
  hunt->is_open[variable] = true;
  return false;
}

const Witness *witnesses_find(const Obligation *obligation, uint32_t n_own, const Number *point,
                              const Lemma *lemma, Number *values) {
  Hunt hunt = {.obligation = obligation,
               .n_own = n_own,
               .point = point,
               .lemma = lemma,
               .is_open = ARENA_NEW(obligation->arena, bool, lemma->pattern->scope.size),
               .witnesses = ARENA_NEW(obligation->arena, Witness, lemma->n_existentials)};
  hunt.values = values;
  for (uint32_t i = 0; i < lemma->n_existentials; i++)
    hunt.is_open[lemma->existentials[i]] = true;
  return hunt_from(&hunt, 0) ? hunt.witnesses : NULL;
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

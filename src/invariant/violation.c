/* Each literal is a further row of the state equation. Where the chosen ones leave it no solution,
 * their weights, spread over the counts that they add up, give a lemma that contradicts them. */
#include "invariant/violation.h"

#include "invariant/caps.h"
#include "invariant/farkas.h"
#include "invariant/inequality.h"
#include "invariant/simplex.h"

#include <math.h>

constexpr uint32_t MAX_DEPTH = 1000;

/* That a weighted sum of rows is at most the limit. */
typedef struct {
  const Change *terms;
  uint32_t n_terms;
  Number limit;
  Row row;
} Ceiling;

struct Violation {
  const Effects *effects;
  const Bound *bound;
  Budget *budget;
  Arena *arena;
  const Formula *formula; /* whose literals are all RELATION_AT_MOST */
  Simplex *simplex;
  Caps *caps;           /* may be null */
  GHashTable *ceilings; /* by literal */
  GPtrArray *chosen;    /* of const Ceiling */
  GPtrArray *open;      /* of const Formula: the disjunctions that the chosen case is within */
  Arena *lemma_arena;
  GPtrArray *lemmas;
};

static const Formula *with_inequalities(Arena *arena, const Formula *formula) {
  if (formula->kind != FORMULA_LITERAL) {
    const Formula **children = ARENA_NEW(arena, const Formula *, formula->n_children);
    for (uint32_t i = 0; i < formula->n_children; i++)
      children[i] = with_inequalities(arena, formula->children[i]);
    return (formula->kind == FORMULA_AND ? formula_all : formula_any)(arena, children,
                                                                      formula->n_children);
  }
  if (formula->literal.relation == RELATION_AT_MOST)
    return formula;
  const Formula *differs =
      formula_or(arena, formula_literal(arena, literal_side(arena, &formula->literal, true)),
                 formula_literal(arena, literal_side(arena, &formula->literal, false)));
  return formula->literal.relation == RELATION_UNEQUAL ? differs : formula_not(arena, differs);
}

Violation *violation_new(const Effects *effects, const Bound *bound, Budget *budget) {
  Violation *violation = g_new(Violation, 1);
  Arena *arena = arena_new();
  *violation = (Violation){.effects = effects,
                           .bound = bound,
                           .budget = budget,
                           .arena = arena,
                           .formula = with_inequalities(arena, formula_not(arena, bound->formula)),
                           .simplex = simplex_new(effects, budget),
                           .caps = caps_new(effects),
                           .ceilings = g_hash_table_new(nullptr, nullptr),
                           .chosen = g_ptr_array_new(),
                           .open = g_ptr_array_new()};
  return violation;
}

void violation_free(Violation *violation) {
  simplex_free(violation->simplex);
  caps_free(violation->caps);
  g_hash_table_unref(violation->ceilings);
  g_ptr_array_unref(violation->chosen);
  g_ptr_array_unref(violation->open);
  arena_free(violation->arena);
  g_free(violation);
}

static const Ceiling *ceiling_of(Violation *self, const Literal *literal) {
  Ceiling *ceiling = g_hash_table_lookup(self->ceilings, literal);
  if (ceiling != nullptr)
    return ceiling;
  const Term term = literal_term(self->arena, literal);
  ceiling = ARENA_NEW(self->arena, Ceiling, 1);
  Change *terms = ARENA_NEW(self->arena, Change, term.size);
  const uint32_t n_terms = effects_of_term(self->effects, self->bound, term, terms);
  *ceiling = (Ceiling){terms, n_terms, number_negate(term.constant),
                       simplex_add_row(self->simplex, terms, n_terms)};
  g_hash_table_insert(self->ceilings, (gpointer)literal, ceiling);
  return ceiling;
}

static void require(Violation *self, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL)
    g_ptr_array_add(self->chosen, (gpointer)ceiling_of(self, &formula->literal));
  else if (formula->kind == FORMULA_OR)
    g_ptr_array_add(self->open, (gpointer)formula);
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    require(self, formula->children[i]);
}

static SimplexStatus solve(Violation *self) {
  g_autofree RowRange *ranges = g_new(RowRange, self->chosen->len);
  for (uint32_t i = 0; i < self->chosen->len; i++) {
    const Ceiling *ceiling = g_ptr_array_index(self->chosen, i);
    ranges[i] = (RowRange){ceiling->row, -INFINITY, number_to_double(ceiling->limit)};
  }
  return simplex_solve(self->simplex, ranges, self->chosen->len);
}

/* Moves the weights of the ceilings to the counts. Sets the least value that the weighted sum has
 * in the chosen case; false if it has none. */
static bool spread_weights(const Violation *self, Number *weights, Number *least) {
  for (Row row = 0; row < self->effects->rows->len; row++)
    if (number_sign(weights[row]) < 0)
      return false;
  for (uint32_t i = 0; i < self->chosen->len; i++) {
    const Ceiling *ceiling = g_ptr_array_index(self->chosen, i);
    const Number weight = weights[ceiling->row];
    if (number_sign(weight) > 0)
      return false;
    weights[ceiling->row] = NUMBER_ZERO;
    *least = number_add(*least, number_multiply(weight, ceiling->limit));
    for (const Change *term = ceiling->terms; term < ceiling->terms + ceiling->n_terms; term++)
      weights[term->row] = number_add(weights[term->row], number_multiply(weight, term->amount));
  }
  return true;
}

/* After the solver has found no solution. */
static bool add_lemma(Violation *self) {
  const Effects *effects = self->effects;
  const uint32_t n_rows = effects->rows->len + g_hash_table_size(self->ceilings);
  g_autofree Number *weights = g_new(Number, n_rows);
  const double *separator = simplex_separator(self->simplex);
  Number least = NUMBER_ZERO;
  Number maximum = NUMBER_ZERO;
  budget_spend(self->budget, effects->n_changes / 2 + 2 * (Work)n_rows);
  if (separator == nullptr || !farkas_round(separator, n_rows, weights) ||
      !spread_weights(self, weights, &least) || !farkas_is_kept(effects, weights, &maximum) ||
      number_compare(least, maximum) <= 0)
    return false;
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (Row row = ROW_START + 1; row < effects->rows->len; row++) {
    const Summand summand = {effects_row(effects, row)->measure, weights[row]};
    if (!number_is_zero(summand.weight))
      g_array_append_val(summands, summand);
  }
  if (summands->len > 0)
    g_ptr_array_add(self->lemmas, (gpointer)inequality_lemma(self->lemma_arena, summands, maximum));
  return true;
}

/* Of a ceiling that asks for many tokens. */
static bool add_cap(Violation *self, const Ceiling *ceiling) {
  g_autofree Change *least = g_new(Change, ceiling->n_terms);
  for (uint32_t i = 0; i < ceiling->n_terms; i++) {
    least[i] = (Change){ceiling->terms[i].row, number_negate(ceiling->terms[i].amount)};
    if (number_sign(least[i].amount) < 0)
      return false;
  }
  const Property *cap =
      caps_try(self->caps, least, ceiling->n_terms,
               number_subtract(NUMBER_MINUS_ONE, ceiling->limit), self->lemma_arena, self->budget);
  if (cap != nullptr)
    g_ptr_array_add(self->lemmas, (gpointer)cap);
  return cap != nullptr;
}

/* Whether the formula is refuted within the chosen case. So many open disjunctions are decided. */
static bool refute(Violation *self, const Formula *formula, uint32_t n_decided) {
  const uint32_t n_chosen = self->chosen->len;
  const uint32_t n_open = self->open->len;
  require(self, formula);
  bool is_refuted = false;
  for (uint32_t i = n_chosen; !is_refuted && i < self->chosen->len; i++)
    is_refuted = add_cap(self, g_ptr_array_index(self->chosen, i));
  const SimplexStatus status = is_refuted ? SIMPLEX_UNKNOWN : solve(self);
  is_refuted |= status == SIMPLEX_INFEASIBLE && add_lemma(self);
  if (status == SIMPLEX_SOLVED && n_decided < MIN(self->open->len, MAX_DEPTH)) {
    const Formula *choice = g_ptr_array_index(self->open, n_decided);
    is_refuted = true;
    for (uint32_t i = 0; is_refuted && i < choice->n_children; i++)
      is_refuted = refute(self, choice->children[i], n_decided + 1);
  }
  g_ptr_array_set_size(self->chosen, (gint)n_chosen);
  g_ptr_array_set_size(self->open, (gint)n_open);
  return is_refuted;
}

bool violation_refute(Violation *violation, Arena *arena, GPtrArray *lemmas) {
  violation->lemma_arena = arena;
  violation->lemmas = lemmas;
  return refute(violation, violation->formula, 0) && !budget_stopped(violation->budget);
}

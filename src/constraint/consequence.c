/* What follows from a conjunction: ranges, tests of literals, and its own literals. */
#include "constraint/conjunction_private.h"

static Interval term_range(const Conjunction *conjunction, Term term) {
  const Polyhedron *polyhedron = conjunction_polyhedron(conjunction);
  return (Interval){limit_negate(polyhedron_supremum(polyhedron, conjunction->sorts, term, -1)),
                    polyhedron_supremum(polyhedron, conjunction->sorts, term, 1)};
}

Interval conjunction_literal_range(const Conjunction *conjunction, const Literal *literal) {
  if (literal->kind == LITERAL_DIFFERENCE && conjunction_has_zone(conjunction))
    return zone_range(conjunction->zone, conjunction_dimension(conjunction, literal->x),
                      conjunction_dimension(conjunction, literal->y));
  g_autoptr(Arena) arena = arena_new();
  const Interval range = term_range(conjunction, literal_term(arena, literal));
  return literal->is_integral ? interval_integers(range) : range;
}

static bool is_integral(const Conjunction *conjunction, Variable variable) {
  return variable == NO_VARIABLE || sort_is_integral(conjunction->sorts[variable]);
}

Interval conjunction_range(const Conjunction *conjunction, Variable x, Variable y) {
  if (x == y)
    return (Interval){limit_at(NUMBER_ZERO), limit_at(NUMBER_ZERO)};
  const Literal difference =
      literal_difference(x, y, RELATION_AT_MOST, NUMBER_ZERO,
                         is_integral(conjunction, x) && is_integral(conjunction, y));
  return conjunction_literal_range(conjunction, &difference);
}

/* Whether x - y != c is the disequality a - b != k, shifted by constants x - a and y - b. */
static bool is_shifted(const Conjunction *conjunction, const Literal *literal, Variable a,
                       Variable b, Number k) {
  const Interval first = conjunction_range(conjunction, literal->x, a);
  if (!interval_is_point(first))
    return false;
  const Interval second = conjunction_range(conjunction, literal->y, b);
  return interval_is_point(second) &&
         number_equal(literal->constant,
                      number_add(k, number_subtract(first.low.value, second.low.value)));
}

static bool entails_disequality(const Conjunction *conjunction, const Literal *literal) {
  if (!interval_contains(conjunction_literal_range(conjunction, literal), literal->constant))
    return true;
  for (uint32_t i = 0; i < conjunction->n_disequalities; i++)
    if (literal_equal(&conjunction->disequalities[i], literal))
      return true;
  for (uint32_t i = 0; i < conjunction->n_disequalities; i++) {
    const Literal *kept = &conjunction->disequalities[i];
    if (literal->kind == LITERAL_DIFFERENCE && kept->kind == LITERAL_DIFFERENCE &&
        (is_shifted(conjunction, literal, kept->x, kept->y, kept->constant) ||
         is_shifted(conjunction, literal, kept->y, kept->x, number_negate(kept->constant))))
      return true;
  }
  return false;
}

/* Whether `sign` times the left side stays below `sign` times the constant, or at most reaches it
 * if that is allowed. */
static bool stays_below(const Conjunction *conjunction, const Literal *literal, Arena *arena,
                        int sign) {
  Limit high;
  if (literal->kind == LITERAL_DIFFERENCE && conjunction_has_zone(conjunction)) {
    const Interval range = conjunction_literal_range(conjunction, literal);
    high = sign > 0 ? range.high : limit_negate(range.low);
  } else {
    high = polyhedron_supremum(conjunction_polyhedron(conjunction), conjunction->sorts,
                               literal_term(arena, literal), sign);
  }
  if (literal->is_integral)
    high = interval_integers((Interval){.high = high}).high;
  const int order =
      number_compare(high.value, sign > 0 ? literal->constant : number_negate(literal->constant));
  return high.is_finite &&
         (order < 0 || (order == 0 && (high.is_strict || literal->relation != RELATION_BELOW)));
}

[[gnu::noinline]] static bool entails_in_general(const Conjunction *conjunction,
                                                 const Literal *literal, const Variable *renaming) {
  const bool needs_terms = literal->kind == LITERAL_LINEAR || !conjunction_has_zone(conjunction);
  g_autoptr(Arena) arena = needs_terms ? arena_new() : nullptr;
  Literal renamed;
  const Truth truth = literal_merge(arena, literal, renaming, &renamed);
  if (truth != TRUTH_OPEN)
    return truth == TRUTH_TRUE;
  if (renamed.relation == RELATION_UNEQUAL)
    return entails_disequality(conjunction, &renamed);
  return stays_below(conjunction, &renamed, arena, 1) &&
         (renamed.relation != RELATION_EQUAL || stays_below(conjunction, &renamed, arena, -1));
}

/* Sets `*offset` to x - y if that is constant. */
static inline bool differ_by_constant(Zone zone, Dimension x, Dimension y, int64_t *offset) {
  const Edge edge = zone_edge(zone, x, y);
  *offset = edge >> 1;
  return edge != EDGE_NONE && zone_edge(zone, y, x) == 2 - edge;
}

/* `entails_disequality` on words, for x - y != constant. */
static bool zone_entails_disequality(const Conjunction *conjunction, Dimension x, Dimension y,
                                     Number constant) {
  const Zone zone = conjunction->zone;
  if (!zone_allows(zone, x, y, constant))
    return true;
  for (uint32_t i = 0; i < conjunction->n_disequalities; i++) {
    const Literal *kept = &conjunction->disequalities[i];
    if (kept->kind != LITERAL_DIFFERENCE || !edge_can_hold(kept->constant))
      continue;
    const Dimension ends[] = {conjunction_dimension(conjunction, kept->x),
                              conjunction_dimension(conjunction, kept->y)};
    for (int way = 0; way < 2; way++) {
      int64_t first = 0;
      int64_t second = 0;
      if (differ_by_constant(zone, x, ends[way], &first) &&
          differ_by_constant(zone, y, ends[1 - way], &second) &&
          number_small_value(constant) ==
              (1 - 2 * way) * number_small_value(kept->constant) + first - second)
        return true;
    }
  }
  return false;
}

bool conjunction_entails(const Conjunction *conjunction, const Literal *literal,
                         const Variable *renaming) {
  if (literal->kind == LITERAL_MEMBER)
    return (conjunction->slots[variable_rename(renaming, literal->x)] & ~literal->values) == 0;
  if (literal->kind == LITERAL_LINEAR || !conjunction_has_zone(conjunction) ||
      !edge_can_hold(literal->constant))
    return entails_in_general(conjunction, literal, renaming);
  const Dimension x = conjunction_dimension(conjunction, variable_rename(renaming, literal->x));
  const Dimension y = conjunction_dimension(conjunction, variable_rename(renaming, literal->y));
  if (literal->relation == RELATION_UNEQUAL)
    return zone_entails_disequality(conjunction, x, y, literal->constant);
  const Edge edge = edge_new(literal->constant, literal->relation == RELATION_BELOW);
  return zone_edge(conjunction->zone, x, y) <= edge &&
         (literal->relation != RELATION_EQUAL || zone_edge(conjunction->zone, y, x) <= 2 - edge);
}

Truth conjunction_test(const Conjunction *conjunction, const Literal *literal,
                       const Variable *renaming) {
  if (conjunction_entails(conjunction, literal, renaming))
    return TRUTH_TRUE;
  g_autoptr(Arena) arena = literal->kind == LITERAL_LINEAR ? arena_new() : nullptr;
  const Literal negation = literal_negate(arena, literal);
  return conjunction_entails(conjunction, &negation, renaming) ? TRUTH_FALSE : TRUTH_OPEN;
}

bool conjunction_refutes(const Conjunction *conjunction, const Literal *literal,
                         const Variable *renaming) {
  for (uint32_t i = 0; i < literal_size(literal); i++)
    if (variable_rename(renaming, literal_variable(literal, i)) >= conjunction->size)
      return false;
  return conjunction_test(conjunction, literal, renaming) == TRUTH_FALSE;
}

bool conjunction_is_large(const Conjunction *conjunction) {
  constexpr Dimension large = 32;
  return conjunction_has_zone(conjunction) && conjunction->zone.size >= large;
}

Truth conjunction_test_formula(const Conjunction *conjunction, const Formula *formula,
                               const Variable *renaming) {
  if (formula->kind == FORMULA_LITERAL)
    return conjunction_test(conjunction, &formula->literal, renaming);
  const Truth decisive = formula->kind == FORMULA_OR ? TRUTH_TRUE : TRUTH_FALSE;
  Truth result = formula->kind == FORMULA_OR ? TRUTH_FALSE : TRUTH_TRUE;
  for (uint32_t i = 0; i < formula->n_children && result != decisive; i++) {
    const Truth truth = conjunction_test_formula(conjunction, formula->children[i], renaming);
    if (truth == decisive || truth == TRUTH_OPEN)
      result = truth;
  }
  return result;
}

static void append_edge(const Conjunction *conjunction, Variable x, Variable y, bool is_equality,
                        GArray *literals) {
  const Limit limit = edge_limit(zone_edge(conjunction->zone, conjunction_dimension(conjunction, x),
                                           conjunction_dimension(conjunction, y)));
  const Relation order = limit.is_strict ? RELATION_BELOW : RELATION_AT_MOST;
  const Literal literal =
      literal_difference(x, y, is_equality ? RELATION_EQUAL : order, limit.value,
                         is_integral(conjunction, x) && is_integral(conjunction, y));
  g_array_append_val(literals, literal);
}

/* Each variable equals its leader plus a constant, and the leaders have the transitive reduction.
 */
static void append_zone(const Conjunction *conjunction, GArray *literals) {
  const Zone zone = conjunction->zone;
  Dimension *leaders = g_newa(Dimension, zone.size);
  Variable *variables = g_newa(Variable, zone.size);
  zone_find_leaders(zone, leaders);
  variables[0] = NO_VARIABLE;
  for (Variable v = 0; v < conjunction->size; v++) {
    if (sort_is_finite(conjunction->sorts[v]))
      continue;
    const Dimension i = conjunction_dimension(conjunction, v);
    variables[i] = v;
    if (leaders[i] != i) {
      append_edge(conjunction, v, variables[leaders[i]], true, literals);
      continue;
    }
    for (Dimension j = 0; j < i; j++) {
      if (zone_needs_edge(zone, leaders, i, j))
        append_edge(conjunction, v, variables[j], false, literals);
      if (zone_needs_edge(zone, leaders, j, i))
        append_edge(conjunction, variables[j], v, false, literals);
    }
  }
}

bool conjunction_convex_literals(const Conjunction *conjunction, Arena *arena, GArray *literals) {
  const Dimension n_dimensions = conjunction->zone.size;
  budget_spend(conjunction->solver->budget, 10 + (Work)n_dimensions * n_dimensions / 4);
  if (!conjunction_has_zone(conjunction))
    return polyhedron_literals(conjunction->polyhedron, conjunction->sorts, arena, literals);
  append_zone(conjunction, literals);
  return true;
}

static bool is_sort_bound(const Conjunction *conjunction, const Literal *literal) {
  return literal->kind == LITERAL_DIFFERENCE && literal->x == NO_VARIABLE &&
         literal->relation == RELATION_AT_MOST && number_sign(literal->constant) >= 0 &&
         conjunction->sorts[literal->y]->kind == SORT_NAT;
}

/* Two literals on a numeric variable that contradict each other. */
static void append_contradiction(const Conjunction *conjunction, GArray *literals) {
  Variable v = 0;
  while (sort_is_finite(conjunction->sorts[v]))
    v++;
  const bool integral = is_integral(conjunction, v);
  const Literal both[] = {literal_difference(v, NO_VARIABLE, RELATION_EQUAL, NUMBER_ZERO, integral),
                          literal_difference(v, NO_VARIABLE, RELATION_EQUAL, NUMBER_ONE, integral)};
  g_array_append_vals(literals, both, G_N_ELEMENTS(both));
}

Literals conjunction_literals(const Conjunction *conjunction, Arena *arena) {
  g_autoptr(GArray) literals = g_array_sized_new(false, false, sizeof(Literal), 24);
  for (Variable v = 0; v < conjunction->size; v++) {
    const Sort *sort = conjunction->sorts[v];
    if (sort_is_finite(sort) && conjunction->slots[v] != sort_all_values(sort)) {
      const Literal member = literal_member(v, sort, conjunction->slots[v]);
      g_array_append_val(literals, member);
    }
  }
  if (!conjunction_convex_literals(conjunction, arena, literals))
    append_contradiction(conjunction, literals);
  for (guint i = literals->len; i-- > 0;)
    if (is_sort_bound(conjunction, &g_array_index(literals, Literal, i)))
      g_array_remove_index(literals, i);
  for (uint32_t i = 0; i < conjunction->n_disequalities; i++) {
    const Literal disequality = literal_rename(arena, &conjunction->disequalities[i], nullptr);
    g_array_append_val(literals, disequality);
  }
  return literals_of_array(arena, literals);
}

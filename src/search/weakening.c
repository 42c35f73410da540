#include "search/weakening.h"

#include <stdlib.h>

static void add_constants(const Formula *formula, GArray *constants) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    add_constants(formula->children[i], constants);
  const Literal *literal = &formula->literal;
  if (formula->kind != FORMULA_LITERAL || literal->kind != LITERAL_DIFFERENCE)
    return;
  const Number both[] = {literal->constant, number_negate(literal->constant)};
  g_array_append_vals(constants, both, G_N_ELEMENTS(both));
}

static gint compare_numbers(gconstpointer a, gconstpointer b) {
  return number_compare(*(const Number *)a, *(const Number *)b);
}

Thresholds thresholds_of_model(Arena *arena, const Model *model) {
  g_autoptr(GArray) constants = g_array_new(false, true, sizeof(Number));
  g_array_set_size(constants, 1);
  for (uint32_t i = 0; i < model->rules->len; i++)
    add_constants(model_rule(model, i)->guard, constants);
  for (uint32_t i = 0; i < model->initials->len; i++)
    add_constants(model_initial(model, i)->constraint, constants);
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (model_property(model, i)->kind != PROPERTY_BOUND)
      add_constants(model_property(model, i)->pattern.constraint, constants);
  g_array_sort(constants, compare_numbers);
  Number *values = ARENA_NEW(arena, Number, constants->len);
  uint32_t size = 0;
  for (guint i = 0; i < constants->len; i++)
    if (size == 0 || !number_equal(values[size - 1], g_array_index(constants, Number, i)))
      values[size++] = g_array_index(constants, Number, i);
  return (Thresholds){values, size};
}

typedef enum {
  GRADE_MEMBER,
  GRADE_UNEQUAL,
  GRADE_AT_MOST,
  GRADE_BELOW,
  GRADE_EQUAL,
  GRADE_THRESHOLD,
  GRADE_OWN,
  N_GRADES,
} Grade;

typedef struct {
  const Cube *cube;
  Thresholds thresholds;
  GArray *grades[N_GRADES];
} Weakenings;

static void add(const Weakenings *weakenings, Grade grade, Literal literal) {
  for (Grade earlier = GRADE_UNEQUAL; grade > GRADE_EQUAL && earlier <= grade; earlier++)
    for (guint i = 0; i < weakenings->grades[earlier]->len; i++)
      if (literal_equal(&g_array_index(weakenings->grades[earlier], Literal, i), &literal))
        return;
  g_array_append_val(weakenings->grades[grade], literal);
}

static bool is_natural_bound(const Cube *cube, const Literal *literal) {
  return literal->x == NO_VARIABLE && literal->relation == RELATION_AT_MOST &&
         number_sign(literal->constant) >= 0 &&
         conjunction_sort(cube->constraint, literal->y)->kind == SORT_NAT;
}

/* Given that x - y stays within `high`. */
static void add_upper_bounds(const Weakenings *weakenings, Variable x, Variable y, Limit high,
                             bool is_integral) {
  if (!high.is_finite)
    return;
  const int sign = number_sign(high.value);
  const Literal at_most = literal_difference(x, y, RELATION_AT_MOST, NUMBER_ZERO, is_integral);
  if (sign <= 0 && !is_natural_bound(weakenings->cube, &at_most))
    add(weakenings, GRADE_AT_MOST, at_most);
  if (sign < 0 || (sign == 0 && high.is_strict))
    add(weakenings, GRADE_BELOW,
        literal_difference(x, y, RELATION_BELOW, NUMBER_ZERO, is_integral));
  for (uint32_t i = 0; i < weakenings->thresholds.size; i++) {
    const Number threshold = weakenings->thresholds.values[i];
    const int order = number_compare(high.value, threshold);
    if (order > 0 || (is_integral && !number_is_integer(threshold)))
      continue;
    const bool is_strict = order < 0 || high.is_strict;
    const Literal literal = literal_difference(x, y, is_strict ? RELATION_BELOW : RELATION_AT_MOST,
                                               threshold, is_integral);
    if (!is_natural_bound(weakenings->cube, &literal))
      add(weakenings, GRADE_THRESHOLD, literal);
    return;
  }
}

static bool is_threshold(Thresholds thresholds, Number value) {
  return bsearch(&value, thresholds.values, thresholds.size, sizeof value, compare_numbers) != NULL;
}

static void add_pair(const Weakenings *weakenings, Variable x, Variable y) {
  const Conjunction *constraint = weakenings->cube->constraint;
  const Sort *sort = conjunction_sort(constraint, x);
  const bool is_integral = sort_is_integral(sort);
  const Interval range = conjunction_range(constraint, x, y);
  const Literal unequal = literal_difference(x, y, RELATION_UNEQUAL, NUMBER_ZERO, is_integral);
  if (conjunction_entails(constraint, &unequal, NULL))
    add(weakenings, GRADE_UNEQUAL, unequal);
  if (interval_is_point(range) && is_threshold(weakenings->thresholds, range.low.value)) {
    add(weakenings, number_is_zero(range.low.value) ? GRADE_EQUAL : GRADE_THRESHOLD,
        literal_difference(x, y, RELATION_EQUAL, range.low.value, is_integral));
    if (sort == &sort_id) /* the sample's order of identities is an accident */
      return;
  }
  add_upper_bounds(weakenings, x, y, range.high, is_integral);
  add_upper_bounds(weakenings, y, x, limit_negate(range.low), is_integral);
}

static bool are_comparable(const Sort *a, const Sort *b) {
  return a == b || (sort_is_integral(a) && sort_is_integral(b));
}

static void add_differences(const Weakenings *weakenings, const bool *is_constrained) {
  const Cube *cube = weakenings->cube;
  for (Variable x = 0; x < cube->n_arguments; x++) {
    const Sort *sort = conjunction_sort(cube->constraint, x);
    if (!is_constrained[x] || sort_is_finite(sort))
      continue;
    budget_spend(conjunction_solver(cube->constraint)->budget, 10 + 4 * (Work)x);
    if (sort != &sort_id)
      add_pair(weakenings, x, NO_VARIABLE);
    for (Variable y = 0; y < x; y++)
      if (is_constrained[y] && are_comparable(sort, conjunction_sort(cube->constraint, y)))
        add_pair(weakenings, x, y);
  }
}

Literals cube_weakenings(Arena *arena, const Cube *cube, Thresholds thresholds) {
  if (cube->literals.size == 0)
    return cube->literals;
  Weakenings weakenings = {cube, thresholds, {0}};
  for (Grade grade = 0; grade < N_GRADES; grade++)
    weakenings.grades[grade] = g_array_new(false, false, sizeof(Literal));
  bool *is_constrained = ARENA_NEW(arena, bool, conjunction_size(cube->constraint));
  for (uint32_t i = 0; i < cube->literals.size; i++)
    for (uint32_t j = 0; j < literal_size(&cube->literals.items[i]); j++)
      is_constrained[literal_variable(&cube->literals.items[i], j)] = true;
  add_differences(&weakenings, is_constrained);
  for (uint32_t i = 0; i < cube->literals.size; i++) {
    const Literal *literal = &cube->literals.items[i];
    if (literal->kind == LITERAL_MEMBER)
      add(&weakenings, GRADE_MEMBER, *literal);
    else if (literal->kind == LITERAL_LINEAR || literal->relation == RELATION_UNEQUAL)
      add(&weakenings, GRADE_OWN, *literal);
  }
  g_autoptr(GArray) all = weakenings.grades[0];
  for (Grade grade = 1; grade < N_GRADES; grade++) {
    g_array_append_vals(all, weakenings.grades[grade]->data, weakenings.grades[grade]->len);
    g_array_unref(weakenings.grades[grade]);
  }
  return literals_of_array(arena, all);
}

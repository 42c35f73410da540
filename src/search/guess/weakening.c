#include "search/guess/weakening.h"

typedef enum {
  GRADE_WIRING,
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
  const Role *roles; /* by argument */
  GArray *grades[N_GRADES];
} Weakenings;

static void add(const Weakenings *weakenings, Grade grade, Literal literal) {
  for (Grade earlier = GRADE_WIRING; grade > GRADE_EQUAL && earlier <= grade; earlier++)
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
  const Quantity *quantity = weakenings->roles[x == NO_VARIABLE ? y : x].quantity;
  bool is_at = false;
  const uint32_t place = quantity_locate(quantity, high.value, &is_at);
  if (place == quantity->n_thresholds ||
      (is_integral && !number_is_integer(quantity->thresholds[place])))
    return;
  const Literal literal =
      literal_difference(x, y, is_at && !high.is_strict ? RELATION_AT_MOST : RELATION_BELOW,
                         quantity->thresholds[place], is_integral);
  if (!is_natural_bound(weakenings->cube, &literal))
    add(weakenings, GRADE_THRESHOLD, literal);
}

static bool is_threshold(const Quantity *quantity, Number value) {
  bool is_at = false;
  quantity_locate(quantity, value, &is_at);
  return is_at;
}

/* Where no rule and no literal of the cube asks for it, the sample's order is an accident. */
static bool order_matters(const Weakenings *weakenings, Variable x, Variable y) {
  const Literals literals = weakenings->cube->literals;
  for (const Literal *at = literals.items; at < literals.items + literals.size; at++)
    if (at->kind == LITERAL_DIFFERENCE && MAX(at->x, at->y) == x && MIN(at->x, at->y) == y &&
        (!number_is_zero(at->constant) ||
         (at->relation != RELATION_EQUAL && at->relation != RELATION_UNEQUAL)))
      return true;
  return conjunction_sort(weakenings->cube->constraint, x) != &sort_id &&
         (weakenings->roles[x].is_compared || weakenings->roles[y].is_compared);
}

static bool is_wiring(const Weakenings *weakenings, Variable x, Variable y) {
  const Role *roles = weakenings->roles;
  return y != NO_VARIABLE && roles[x].is_fixed && roles[y].is_fixed &&
         (roles[x].is_link || roles[y].is_link);
}

static void add_pair(const Weakenings *weakenings, Variable x, Variable y) {
  const Conjunction *constraint = weakenings->cube->constraint;
  const Sort *sort = conjunction_sort(constraint, x);
  const bool is_integral = sort_is_integral(sort);
  const Interval range = conjunction_range(constraint, x, y);
  const Literal unequal = literal_difference(x, y, RELATION_UNEQUAL, NUMBER_ZERO, is_integral);
  if (conjunction_entails(constraint, &unequal, nullptr))
    add(weakenings, is_wiring(weakenings, x, y) ? GRADE_WIRING : GRADE_UNEQUAL, unequal);
  if (interval_is_point(range) && is_threshold(weakenings->roles[x].quantity, range.low.value)) {
    const Grade grade = number_is_zero(range.low.value) ? GRADE_EQUAL : GRADE_THRESHOLD;
    add(weakenings, is_wiring(weakenings, x, y) ? GRADE_WIRING : grade,
        literal_difference(x, y, RELATION_EQUAL, range.low.value, is_integral));
  }
  if (y != NO_VARIABLE && !order_matters(weakenings, x, y))
    return;
  add_upper_bounds(weakenings, x, y, range.high, is_integral);
  add_upper_bounds(weakenings, y, x, limit_negate(range.low), is_integral);
}

static bool are_comparable(const Weakenings *weakenings, Variable x, Variable y) {
  const Conjunction *constraint = weakenings->cube->constraint;
  return weakenings->roles[y].quantity != nullptr &&
         quantities_are_related(weakenings->roles[x].quantity, weakenings->roles[y].quantity) &&
         sort_is_integral(conjunction_sort(constraint, x)) ==
             sort_is_integral(conjunction_sort(constraint, y));
}

static void add_differences(const Weakenings *weakenings, const bool *is_constrained) {
  const Cube *cube = weakenings->cube;
  for (Variable x = 0; x < cube->n_arguments; x++) {
    const Sort *sort = conjunction_sort(cube->constraint, x);
    if (!is_constrained[x] || sort_is_finite(sort))
      continue;
    budget_spend(conjunction_solver(cube->constraint)->budget, 10 + 4 * (Work)x);
    if (weakenings->roles[x].quantity->has_constants)
      add_pair(weakenings, x, NO_VARIABLE);
    for (Variable y = 0; y < x; y++)
      if (is_constrained[y] && are_comparable(weakenings, x, y))
        add_pair(weakenings, x, y);
  }
}

static const Role *cube_roles(Arena *arena, const Cube *cube, const Quantities *quantities) {
  Role *all = ARENA_NEW(arena, Role, cube->n_arguments);
  for (const CubeAtom *atom = cube->atoms; atom < cube->atoms + cube->n_atoms; atom++)
    for (uint32_t i = 0; i < atom->predicate->arity; i++)
      all[atom->first + i] = quantities_of_predicate(quantities, atom->predicate->id)[i];
  return all;
}

Consequences cube_weakenings(Arena *arena, const Cube *cube, const Quantities *quantities) {
  if (cube->literals.size == 0)
    return (Consequences){};
  Weakenings weakenings = {cube, cube_roles(arena, cube, quantities), {}};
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
  const uint32_t n_wiring = weakenings.grades[GRADE_WIRING]->len;
  g_autoptr(GArray) all = weakenings.grades[0];
  for (Grade grade = 1; grade < N_GRADES; grade++) {
    g_array_append_vals(all, weakenings.grades[grade]->data, weakenings.grades[grade]->len);
    g_array_unref(weakenings.grades[grade]);
  }
  return (Consequences){literals_of_array(arena, all), n_wiring};
}

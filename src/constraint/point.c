#include "constraint/point.h"

#include "constraint/conjunction_private.h"
#include "constraint/lattice.h"

/* Past so many disequalities, a point avoids them as it is built, since each split is a copy. */
constexpr uint32_t FEW_DISEQUALITIES = 16;

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return number_compare(*(const Number *)a, *(const Number *)b);
}

/* The values, in order, that disequalities with constants and earlier variables deny to v. */
static GArray *denied_values(const Conjunction *conjunction, Variable v, const Number *values) {
  GArray *denied = g_array_new(false, false, sizeof(Number));
  for (uint32_t i = 0; i < conjunction->n_disequalities; i++) {
    const Literal *literal = &conjunction->disequalities[i];
    if (literal->kind != LITERAL_DIFFERENCE || (literal->x != v && literal->y != v))
      continue;
    const Variable other = literal->x == v ? literal->y : literal->x;
    if (other != NO_VARIABLE && other > v)
      continue;
    const Number value =
        number_add(other == NO_VARIABLE ? NUMBER_ZERO : values[other],
                   literal->x == v ? literal->constant : number_negate(literal->constant));
    g_array_append_val(denied, value);
  }
  g_array_sort(denied, compare_numbers);
  return denied;
}

/* Raises the value of v in steps of one until it is not denied, if its range has the room. */
static void avoid_disequalities(const Conjunction *conjunction, Variable v, Interval range,
                                Number *values) {
  g_autoptr(GArray) denied = denied_values(conjunction, v, values);
  Number value = values[v];
  for (guint i = 0; i < denied->len; i++)
    if (number_equal(value, g_array_index(denied, Number, i)))
      value = number_add(value, NUMBER_ONE);
  if (interval_contains(range, value))
    values[v] = value;
}

/* In a closed zone, a partial solution always extends to the next variable. */
static void zone_point(const Conjunction *conjunction, Number *values) {
  for (Variable v = 0; v < conjunction->size; v++) {
    if (sort_is_finite(conjunction->sorts[v]))
      continue;
    Interval range = conjunction_range(conjunction, v, NO_VARIABLE);
    for (Variable earlier = 0; earlier < v; earlier++)
      if (!sort_is_finite(conjunction->sorts[earlier]))
        range = interval_intersect(
            range, interval_shift(conjunction_range(conjunction, v, earlier), values[earlier]));
    interval_choose(range, &values[v]);
    if (conjunction->n_disequalities > FEW_DISEQUALITIES)
      avoid_disequalities(conjunction, v, range, values);
  }
}

/* Fixes the integer variables, or the real ones, each to a plain value within its range. This
 * cannot fail for the reals. */
static bool choose_values(Conjunction *convex, bool integers, Number *values) {
  for (Variable v = 0; v < convex->size; v++)
    if (!sort_is_finite(convex->sorts[v]) && sort_is_integral(convex->sorts[v]) == integers &&
        !(interval_choose(conjunction_range(convex, v, NO_VARIABLE), &values[v]) &&
          conjunction_fix(convex, v, values[v])))
      return false;
  return true;
}

/* Fixes the integer variables to a point of their shadow, which is exact as only reals go. */
static bool solve_integers(Conjunction *convex, Number *values) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  g_autoptr(Polyhedron) shadow = polyhedron_copy(convex->polyhedron);
  for (Variable v = 0; v < convex->size; v++) {
    if (convex->sorts[v]->kind == SORT_REAL) {
      polyhedron_forget(shadow, v);
    } else if (convex->sorts[v]->kind == SORT_NAT) {
      const Literal natural =
          literal_difference(NO_VARIABLE, v, RELATION_AT_MOST, NUMBER_ZERO, true);
      g_array_append_val(literals, natural);
    }
  }
  if (!polyhedron_literals(shadow, convex->sorts, arena, literals) ||
      !lattice_point(convex->solver->budget, literals_of_array(arena, literals), convex->size,
                     values))
    return false;
  for (Variable v = 0; v < convex->size; v++)
    if (sort_is_integral(convex->sorts[v]) && !conjunction_fix(convex, v, values[v]))
      return false;
  return true;
}

static bool polyhedron_point(const Conjunction *conjunction, Number *values) {
  g_autoptr(Conjunction) convex = conjunction_copy(conjunction);
  while (convex->n_disequalities > 0)
    conjunction_remove_disequality(convex, 0);
  g_autoptr(Conjunction) greedy = conjunction_copy(convex);
  if (choose_values(greedy, true, values))
    return choose_values(greedy, false, values);
  return solve_integers(convex, values) && choose_values(convex, false, values);
}

/* Looks on both sides of a disequality, first on that of the non-negative values. */
static bool point_beside(const Conjunction *conjunction, const Literal *disequality,
                         Number *values) {
  g_autoptr(Arena) arena = arena_new();
  const bool below_first = literal_size(disequality) > 1;
  for (int turn = 0; turn <= 1; turn++) {
    g_autoptr(Conjunction) part = conjunction_copy(conjunction);
    const Literal side = literal_side(arena, disequality, below_first == (turn == 0));
    if (conjunction_add(part, &side, nullptr) && conjunction_point(part, values))
      return true;
  }
  return false;
}

bool conjunction_point(const Conjunction *conjunction, Number *values) {
  const Work n_dimensions = conjunction->zone.size;
  if (!budget_spend(conjunction->solver->budget, 4 + n_dimensions * n_dimensions))
    return false;
  if (conjunction_has_zone(conjunction))
    zone_point(conjunction, values);
  else if (!polyhedron_point(conjunction, values))
    return false;
  for (Variable v = 0; v < conjunction->size; v++)
    if (sort_is_finite(conjunction->sorts[v]))
      values[v] = value_set_first(conjunction->slots[v]);
  for (uint32_t i = 0; i < conjunction->n_disequalities; i++)
    if (!literal_holds(&conjunction->disequalities[i], values))
      return point_beside(conjunction, &conjunction->disequalities[i], values);
  return true;
}

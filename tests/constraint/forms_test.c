/* Zones, polyhedra and plain evaluation on a grid, on the same random constraints. Both the search
 * and the check of its proofs rest on these operations. */
#include "../common/trial.h"
#include "constraint/cases.h"
#include "constraint/hull.h"
#include "constraint/point.h"
#include "constraint/projection.h"

constexpr int N_VARIABLES = 3;
constexpr int MOST_COMPARISONS = 5;
constexpr int N_FORMS = 2;

/* `term RELATION 0` as it was drawn, and in normal form. */
typedef struct {
  Term term;
  Relation relation;
  const Formula *formula;
} Comparison;

typedef struct {
  Comparison items[MOST_COMPARISONS];
  uint32_t size;
} Comparisons;

typedef struct {
  Number values[N_VARIABLES];
} Point;

typedef struct {
  GRand *random;
  Scope scope;
  Point centre; /* all constraints and the grid lie near it */
  bool is_zone; /* one sort and only convex differences, so that every test is exact */
  GArray *grid; /* of Point */
  Solver solvers[N_FORMS];
} Space;

static struct {
  uint64_t empty, inhabited, decided, shadows, hulls, formulas;
} tally;

static Number small_number(const Space *space, int most) {
  return number_from_int(g_rand_int_range(space->random, -most, most + 1));
}

static Comparison any_comparison(const Space *space) {
  const Variable x = below(space->random, N_VARIABLES);
  Monomial monomials[N_VARIABLES] = {{below(space->random, 2) ? NUMBER_ONE : NUMBER_MINUS_ONE, x}};
  monomials[1] = (Monomial){number_negate(monomials[0].coefficient), (x + 1) % N_VARIABLES};
  uint32_t size = 1 + below(space->random, 2);
  if (!space->is_zone && below(space->random, 3) == 0)
    for (size = 0; size < N_VARIABLES; size++)
      monomials[size] = (Monomial){small_number(space, 3), size};
  Term term = term_of_sum(space->scope.arena, monomials, size, NUMBER_ZERO);
  const Number denominator = number_from_int(below(space->random, 6) == 0 ? 2 : 1);
  term.constant = number_subtract(number_divide(small_number(space, 2), denominator),
                                  term_value(term, space->centre.values));
  static const Relation relations[] = {RELATION_AT_MOST, RELATION_AT_MOST, RELATION_BELOW,
                                       RELATION_BELOW,   RELATION_EQUAL,   RELATION_UNEQUAL,
                                       RELATION_UNEQUAL};
  const Relation relation = relations[below(space->random, space->is_zone ? 5 : 7)];
  return (Comparison){term, relation, formula_compare(&space->scope, term, relation, (Term){})};
}

static Comparisons any_comparisons(const Space *space) {
  Comparisons all = {.size = 1 + below(space->random, MOST_COMPARISONS)};
  for (uint32_t i = 0; i < all.size; i++)
    all.items[i] = any_comparison(space);
  return all;
}

static bool holds(const Comparison *comparison, const Number *values) {
  const int sign = number_sign(term_value(comparison->term, values));
  return (bool[]){[RELATION_AT_MOST] = sign <= 0,
                  [RELATION_BELOW] = sign < 0,
                  [RELATION_EQUAL] = sign == 0,
                  [RELATION_UNEQUAL] = sign != 0}[comparison->relation];
}

static bool is_in_sorts(const Space *space, const Number *values) {
  for (Variable v = 0; v < N_VARIABLES; v++)
    if (!sort_contains(scope_sort(&space->scope, v), values[v]))
      return false;
  return true;
}

static bool all_hold(const Space *space, const Comparisons *all, const Number *values) {
  for (uint32_t i = 0; i < all->size; i++)
    if (!holds(&all->items[i], values))
      return false;
  return is_in_sorts(space, values);
}

static const Number *grid_point(const Space *space, guint index) {
  return g_array_index(space->grid, Point, index).values;
}

static void fill_grid(const Space *space, Point point, Variable v) {
  if (v == N_VARIABLES && is_in_sorts(space, point.values))
    g_array_append_val(space->grid, point);
  for (int halves = -4; v < N_VARIABLES && halves <= 4; halves++) {
    point.values[v] = number_add(space->centre.values[v],
                                 number_divide(number_from_int(halves), number_from_int(2)));
    fill_grid(space, point, v + 1);
  }
}

/* null if it is found empty. */
static Conjunction *conjunction_of(const Space *space, const Comparisons *all, int form) {
  g_autoptr(Conjunction) conjunction = conjunction_of_scope(&space->solvers[form], &space->scope);
  for (const Comparison *each = all->items; each < all->items + all->size; each++)
    if (each->formula != &formula_true &&
        (each->formula == &formula_false ||
         !conjunction_add(conjunction, &each->formula->literal, nullptr)))
      return nullptr;
  return g_steal_pointer(&conjunction);
}

/* Whether it has a valuation in which the variables have these values. */
static bool allows(const Conjunction *conjunction, const Variable *variables, const Number *values,
                   uint32_t size) {
  g_autoptr(Conjunction) rest = conjunction_copy(conjunction);
  for (uint32_t i = 0; i < size; i++)
    if (!conjunction_fix(rest, variable_rename(variables, i), values[i]))
      return false;
  g_autofree Number *solution = g_new(Number, conjunction_size(rest) + 1);
  return conjunction_point(rest, solution);
}

static void check_literals(const Space *space, const Comparisons *all, const Conjunction *set) {
  Arena *arena = space->scope.arena;
  const Formula *formula = formula_of_literals(arena, conjunction_literals(set, arena));
  for (guint i = 0; i < space->grid->len; i++)
    g_assert_cmpint(formula_holds(formula, grid_point(space, i)), ==,
                    all_hold(space, all, grid_point(space, i)));
}

static void check_test(const Space *space, const Comparisons *all, Conjunction *const *sets) {
  const Comparison query = any_comparison(space);
  if (query.formula->kind != FORMULA_LITERAL)
    return;
  Truth truths[N_FORMS];
  for (int form = 0; form < N_FORMS; form++) {
    const Truth truth = truths[form] =
        conjunction_test(sets[form], &query.formula->literal, nullptr);
    g_assert_cmpint(conjunction_entails(sets[form], &query.formula->literal, nullptr), ==,
                    truth == TRUTH_TRUE);
    tally.decided += truth != TRUTH_OPEN;
    for (guint i = 0; truth != TRUTH_OPEN && i < space->grid->len; i++)
      if (all_hold(space, all, grid_point(space, i)))
        g_assert_cmpint(holds(&query, grid_point(space, i)), ==, truth == TRUTH_TRUE);
  }
  if (space->is_zone)
    g_assert_cmpint(truths[0], ==, truths[1]);
}

static void assert_same_limit(Limit a, Limit b) {
  g_assert_cmpint(a.is_finite, ==, b.is_finite);
  g_assert_true(!a.is_finite || (a.is_strict == b.is_strict && number_equal(a.value, b.value)));
}

static void check_range(const Space *space, const Comparisons *all, Conjunction *const *sets) {
  const Variable x = below(space->random, N_VARIABLES);
  const Variable y = below(space->random, 2) == 0 ? NO_VARIABLE : (x + 1) % N_VARIABLES;
  const Interval ranges[N_FORMS] = {conjunction_range(sets[0], x, y),
                                    conjunction_range(sets[1], x, y)};
  for (guint i = 0; i < space->grid->len; i++) {
    const Number *values = grid_point(space, i);
    const Number value = number_subtract(values[x], y == NO_VARIABLE ? NUMBER_ZERO : values[y]);
    if (all_hold(space, all, values))
      g_assert_true(interval_contains(ranges[0], value) && interval_contains(ranges[1], value));
  }
  if (space->is_zone) {
    assert_same_limit(ranges[0].low, ranges[1].low);
    assert_same_limit(ranges[0].high, ranges[1].high);
  }
}

/* The other form says which points have a preimage. */
static void check_projection(const Space *space, const Conjunction *set, const Conjunction *other,
                             Precision precision) {
  const Variable kept[] = {below(space->random, N_VARIABLES), below(space->random, N_VARIABLES)};
  const Sort *sorts[] = {scope_sort(&space->scope, kept[0]), scope_sort(&space->scope, kept[1])};
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)conjunction_free);
  conjunction_project(set, kept, sorts, 2, precision, parts);
  for (int n = 0; n < 6; n++) {
    const Number *point = grid_point(space, below(space->random, space->grid->len));
    const Number values[] = {point[kept[0]], point[kept[1]]};
    bool is_in_image = false;
    for (guint i = 0; i < parts->len; i++)
      is_in_image |= allows(parts->pdata[i], nullptr, values, 2);
    const bool has_preimage = allows(other, kept, values, 2);
    tally.shadows += has_preimage;
    if (has_preimage || precision == PROJECT_EXACT || space->is_zone)
      g_assert_cmpint(is_in_image, ==, has_preimage);
  }
}

static void try_conjunction(const Space *space) {
  const Comparisons all = any_comparisons(space);
  g_autoptr(Conjunction) zone = conjunction_of(space, &all, 0);
  g_autoptr(Conjunction) polyhedron = conjunction_of(space, &all, 1);
  Conjunction *const sets[N_FORMS] = {zone, polyhedron};
  bool has_point[N_FORMS];
  for (int form = 0; form < N_FORMS; form++) {
    Point point;
    has_point[form] = sets[form] != nullptr && conjunction_point(sets[form], point.values);
    g_assert_true(!has_point[form] || all_hold(space, &all, point.values));
  }
  g_assert_cmpint(has_point[0], ==, has_point[1]);
  if (!has_point[0]) {
    tally.empty++;
    for (guint i = 0; i < space->grid->len; i++)
      g_assert_false(all_hold(space, &all, grid_point(space, i)));
    return;
  }
  tally.inhabited++;
  for (int form = 0; form < N_FORMS; form++) {
    check_literals(space, &all, sets[form]);
    check_test(space, &all, sets);
    check_range(space, &all, sets);
    check_projection(space, sets[form], sets[1 - form],
                     below(space->random, 2) == 0 ? PROJECT_EXACT : PROJECT_SHADOW);
  }
}

static void try_hull(const Space *space) {
  Arena *arena = space->scope.arena;
  const int form = (int)below(space->random, N_FORMS);
  Comparisons all[2];
  Literals sets[2];
  for (int i = 0; i < 2; i++) {
    all[i] = any_comparisons(space);
    for (uint32_t j = 0; j < all[i].size; j++)
      while (all[i].items[j].relation == RELATION_UNEQUAL)
        all[i].items[j] = any_comparison(space);
    g_autoptr(Conjunction) set = conjunction_of(space, &all[i], form);
    if (set == nullptr || !conjunction_point(set, (Point){}.values))
      return;
    sets[i] = conjunction_literals(set, arena);
  }
  tally.hulls++;
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  hull_literals(&space->solvers[form], scope_sorts(arena, &space->scope), N_VARIABLES,
                below(space->random, 2) == 0 ? HULL_JOIN : HULL_WIDEN, sets, arena, literals);
  const Formula *hull = formula_of_literals(arena, literals_of_array(arena, literals));
  for (guint i = 0; i < space->grid->len; i++)
    if (all_hold(space, &all[0], grid_point(space, i)) ||
        all_hold(space, &all[1], grid_point(space, i)))
      g_assert_true(formula_holds(hull, grid_point(space, i)));
}

/* Also sets, by point of the grid, whether the formula holds as it was drawn. */
static const Formula *any_formula(const Space *space, int depth, bool *truths) {
  Arena *arena = space->scope.arena;
  if (depth == 0) {
    const Comparison comparison = any_comparison(space);
    for (guint i = 0; i < space->grid->len; i++)
      truths[i] = holds(&comparison, grid_point(space, i));
    return comparison.formula;
  }
  bool *others = ARENA_NEW(arena, bool, space->grid->len);
  const Formula *left = any_formula(space, depth - 1, truths);
  const Formula *right = any_formula(space, depth - 1, others);
  const bool is_negated = below(space->random, 4) == 0;
  for (guint i = 0; i < space->grid->len; i++)
    truths[i] = (truths[i] && others[i]) != is_negated;
  const Formula *both = formula_and(arena, left, right);
  return is_negated ? formula_not(arena, both) : both;
}

static void try_formula(const Space *space) {
  bool *truths = ARENA_NEW(space->scope.arena, bool, space->grid->len);
  const Formula *formula = any_formula(space, 3, truths);
  bool is_satisfiable[N_FORMS];
  for (int form = 0; form < N_FORMS; form++) {
    Point point;
    is_satisfiable[form] =
        formula_satisfy(&space->solvers[form], &space->scope, formula, point.values);
    g_assert_true(!is_satisfiable[form] ||
                  (is_in_sorts(space, point.values) && formula_holds(formula, point.values)));
  }
  g_assert_cmpint(is_satisfiable[0], ==, is_satisfiable[1]);
  tally.formulas += !is_satisfiable[0];
  for (guint i = 0; i < space->grid->len; i++) {
    g_assert_cmpint(formula_holds(formula, grid_point(space, i)), ==, truths[i]);
    g_assert_true(is_satisfiable[0] || !truths[i]);
  }
}

static void run_in_space(uint32_t seed, void (*test)(const Space *space)) {
  if (g_test_verbose())
    g_test_message("seed %u", seed);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) grid = g_array_new(false, false, sizeof(Point));
  Budget budget = {};
  Space space = {random, .scope.arena = arena, .is_zone = below(random, 3) == 0, .grid = grid,
                 .solvers = {{FORM_AUTO, &budget}, {FORM_POLYHEDRA, &budget}}};
  const Sort *const sorts[] = {&sort_int, &sort_nat, &sort_real};
  const bool is_far = below(random, 2) == 0;
  const bool is_real = below(random, 2) == 0;
  for (Variable v = 0; v < N_VARIABLES; v++) {
    const Sort *sort = sorts[!space.is_zone ? below(random, 3) : is_real ? 2 : below(random, 2)];
    scope_add(&space.scope, nullptr, sort);
    const Number origin = is_far && below(random, 3) != 0 ? origin_choose(random) : NUMBER_ZERO;
    space.centre.values[v] = sort == &sort_nat ? number_abs(origin) : origin;
  }
  fill_grid(&space, space.centre, 0);
  test(&space);
  g_assert_false(budget_stopped(&budget));
}

static void run_in_spaces(uint32_t n_quick, void (*test)(const Space *space)) {
  const Seeds seeds = seeds_to_try(n_quick);
  for (uint32_t seed = seeds.first; seed < seeds.end; seed++)
    run_in_space(seed, test);
}

static void test_conjunctions() {
  run_in_spaces(600, try_conjunction);
  assert_often("empty", tally.empty, 80);
  assert_often("inhabited", tally.inhabited, 300);
  assert_often("tests that were decided", tally.decided, 200);
  assert_often("points of projections", tally.shadows, 600);
}

static void test_hulls() {
  run_in_spaces(300, try_hull);
  assert_often("hulls", tally.hulls, 80);
}

static void test_formulas() {
  run_in_spaces(300, try_formula);
  assert_often("unsatisfiable formulas", tally.formulas, 30);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/forms/conjunctions", test_conjunctions);
  g_test_add_func("/forms/hulls", test_hulls);
  g_test_add_func("/forms/formulas", test_formulas);
  return g_test_run();
}

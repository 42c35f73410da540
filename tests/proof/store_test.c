/* Random literals go into a store and into a polyhedron, which have to agree. */
#include "proof/store.h"

#include "constraint/point.h"

constexpr int N_VARIABLES = 6;

/* Mostly over the integers, which come first. */
static const Formula *random_comparison(GRand *random, const Scope *scope) {
  static const Relation relations[] = {RELATION_AT_MOST, RELATION_AT_MOST, RELATION_BELOW,
                                       RELATION_EQUAL, RELATION_UNEQUAL};
  const int n_drawn = (int)scope->size - (g_rand_int_range(random, 0, 12) > 0);
  const int most = g_rand_boolean(random) ? 1 : 3;
  Monomial monomials[4];
  const int size = g_rand_int_range(random, 1, 5);
  for (int i = 0; i < size; i++)
    monomials[i] = (Monomial){number_from_int(g_rand_int_range(random, -most, most + 1)),
                              (Variable)g_rand_int_range(random, 0, n_drawn)};
  return formula_compare(scope, term_of_sum(scope->arena, monomials, (uint32_t)size, NUMBER_ZERO),
                         relations[g_rand_int_range(random, 0, G_N_ELEMENTS(relations))],
                         term_of_constant(number_from_int(g_rand_int_range(random, -4, 5))));
}

static bool has_point_with(const Conjunction *conjunction, Literal literal) {
  g_autoptr(Conjunction) part = conjunction_copy(conjunction);
  Number point[N_VARIABLES];
  return conjunction_add(part, &literal, nullptr) && conjunction_point(part, point);
}

typedef struct {
  uint32_t n_empty;
  uint32_t n_entailed;
  uint32_t n_tableau_points;
} Coverage;

static void compare_once(GRand *random, Coverage *coverage) {
  g_autoptr(Arena) arena = arena_new();
  Budget budget = {};
  const Solver solver = {FORM_AUTO, &budget};
  const Solver polyhedra = {FORM_POLYHEDRA, &budget};
  Scope scope = {.arena = arena};
  for (int v = 1; v < N_VARIABLES; v++)
    scope_add(&scope, nullptr, g_rand_boolean(random) ? &sort_nat : &sort_int);
  scope_add(&scope, nullptr, &sort_real);
  g_autoptr(Conjunction) oracle = conjunction_of_scope(&polyhedra, &scope);
  g_autoptr(Conjunction) start = conjunction_of_scope(&solver, &scope);
  g_auto(Store) store = store_new(arena, start, &scope);
  const Formula *all = &formula_true;
  for (int step = 0; step < 10; step++) {
    const Formula *formula = random_comparison(random, &scope);
    if (formula->kind != FORMULA_LITERAL)
      continue;
    const Literal *literal = &formula->literal;
    if (store_entails(&store, literal, nullptr)) {
      g_assert_false(has_point_with(oracle, literal_negate(arena, literal)));
      coverage->n_entailed++;
    }
    Number point[N_VARIABLES];
    const bool has_point = store_add(&store, literal, nullptr) && store_point(&store, point);
    g_assert_cmpint(has_point, ==, has_point_with(oracle, *literal));
    if (!has_point) {
      coverage->n_empty++;
      return;
    }
    conjunction_add(oracle, literal, nullptr);
    all = formula_and(arena, all, formula);
    g_assert_true(formula_holds(all, point));
    for (Variable v = 0; v < scope.size; v++)
      g_assert_true(sort_contains(scope_sort(&scope, v), point[v]));
    coverage->n_tableau_points += store.tableau != nullptr;
  }
}

static void test_random() {
  Coverage coverage = {};
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 30000 : 500); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    compare_once(random, &coverage);
  }
  g_assert_cmpuint(coverage.n_empty, >, 100);
  g_assert_cmpuint(coverage.n_entailed, >, 100);
  g_assert_cmpuint(coverage.n_tableau_points, >, 500);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/store/random", test_random);
  return g_test_run();
}

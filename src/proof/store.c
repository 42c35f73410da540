#include "proof/store.h"

#include "constraint/lattice.h"
#include "constraint/point.h"

/* Splitting at fractions need not end, so after so many isl decides. */
constexpr int MOST_FRACTIONS = 4;

struct LiteralList {
  Literal literal;
  const LiteralList *rest;
};

static void push(Arena *arena, const LiteralList **list, const Literal *literal) {
  const LiteralList longer = {*literal, *list};
  *list = ARENA_COPY(arena, LiteralList, &longer, 1);
}

static Conjunction *extended(Arena *arena, const Conjunction *conjunction, const Scope *scope) {
  const uint32_t size = conjunction_size(conjunction);
  const Sort **sorts = ARENA_NEW(arena, const Sort *, scope->size - size);
  for (Variable v = size; v < scope->size; v++)
    sorts[v - size] = scope_sort(scope, v);
  return conjunction_extend(conjunction, sorts, scope->size - size);
}

Store store_new(Arena *arena, const Conjunction *start, const Scope *scope) {
  return (Store){.arena = arena, .conjunction = extended(arena, start, scope)};
}

Store store_copy(const Store *store) {
  Store copy = *store;
  copy.conjunction = conjunction_copy(store->conjunction);
  copy.tableau = store->tableau == nullptr ? nullptr : tableau_copy(store->tableau);
  return copy;
}

void store_clear(Store *store) {
  g_clear_pointer(&store->conjunction, conjunction_free);
  g_clear_pointer(&store->tableau, tableau_free);
}

static void declare_from(Store *store, Variable first) {
  for (Variable v = first; v < conjunction_size(store->conjunction); v++) {
    const Sort *sort = conjunction_sort(store->conjunction, v);
    if (sort_is_integral(sort))
      tableau_declare(store->tableau, v, sort->kind == SORT_NAT);
  }
}

void store_extend(Store *store, const Scope *scope) {
  const uint32_t size = conjunction_size(store->conjunction);
  if (size == scope->size)
    return;
  g_autoptr(Conjunction) smaller = store->conjunction;
  store->conjunction = extended(store->arena, smaller, scope);
  if (store->tableau != nullptr)
    declare_from(store, size);
}

static bool is_on_integers(const Literal *literal) {
  return literal->kind != LITERAL_MEMBER && literal->is_integral;
}

static bool add_to_tableau(Store *store, const Literal *literal) {
  if (literal->kind != LITERAL_MEMBER && literal->relation == RELATION_UNEQUAL) {
    push(store->arena, &store->disequalities, literal);
    return true;
  }
  return !is_on_integers(literal) ||
         tableau_add(store->tableau, literal_term(store->arena, literal),
                     literal->relation == RELATION_EQUAL);
}

static bool start_tableau(Store *store) {
  store->tableau = tableau_new(conjunction_solver(store->conjunction)->budget);
  declare_from(store, 0);
  const Literals literals = conjunction_literals(store->conjunction, store->arena);
  for (uint32_t i = 0; i < literals.size; i++)
    if (!add_to_tableau(store, &literals.items[i]))
      return false;
  return true;
}

static bool give_up_tableau(Store *store) {
  g_clear_pointer(&store->tableau, tableau_free);
  store->disequalities = nullptr;
  for (; store->general != nullptr; store->general = store->general->rest)
    if (!conjunction_add(store->conjunction, &store->general->literal, nullptr))
      return false;
  return true;
}

/* While the conjunction is a zone, only a disequality can tie an integer to a real. */
bool store_add(Store *store, const Literal *literal, const Variable *renaming) {
  Conjunction *conjunction = store->conjunction;
  const bool starts =
      store->tableau == nullptr && literal_is_general(literal) && conjunction_is_zone(conjunction);
  if (starts && !start_tableau(store))
    return false;
  if (store->tableau == nullptr)
    return conjunction_add(conjunction, literal, renaming);
  Literal renamed;
  const Truth truth = literal_merge(store->arena, literal, renaming, &renamed);
  if (truth != TRUTH_OPEN)
    return truth == TRUTH_TRUE;
  if (literal_is_general(&renamed)) {
    push(store->arena, &store->general, &renamed);
    return add_to_tableau(store, &renamed);
  }
  if (!conjunction_add(conjunction, &renamed, nullptr))
    return false;
  if (!conjunction_is_zone(conjunction))
    return give_up_tableau(store);
  return add_to_tableau(store, &renamed);
}

static bool tableau_entails(const Store *store, const Literal *literal) {
  Arena *arena = store->arena;
  if (literal->relation == RELATION_UNEQUAL) {
    for (const LiteralList *at = store->disequalities; at != nullptr; at = at->rest)
      if (literal_equal(&at->literal, literal))
        return true;
    return !tableau_allows(store->tableau, literal_term(arena, literal), true);
  }
  for (int below = 0; below <= (literal->relation == RELATION_EQUAL); below++) {
    const Literal side = literal_side(arena, literal, below);
    if (tableau_allows(store->tableau, literal_term(arena, &side), false))
      return false;
  }
  return true;
}

bool store_entails(Store *store, const Literal *literal, const Variable *renaming) {
  const bool is_general = literal_is_general(literal) && conjunction_is_zone(store->conjunction);
  if (!is_general && conjunction_entails(store->conjunction, literal, renaming))
    return true;
  if (!is_general && (store->tableau == nullptr || !is_on_integers(literal)))
    return false;
  if (store->tableau == nullptr && !start_tableau(store))
    return true;
  Literal renamed;
  const Truth truth = literal_merge(store->arena, literal, renaming, &renamed);
  return truth == TRUTH_OPEN ? tableau_entails(store, &renamed) : truth == TRUTH_TRUE;
}

Truth store_test(Store *store, const Literal *literal) {
  if (store_entails(store, literal, nullptr))
    return TRUTH_TRUE;
  const Literal negation = literal_negate(store->arena, literal);
  return store_entails(store, &negation, nullptr) ? TRUTH_FALSE : TRUTH_OPEN;
}

static bool find_point(const Store *store, Number *values, int n_fractions);

static bool point_with(const Store *store, Literal literal, Number *values, int n_fractions) {
  g_auto(Store) part = store_copy(store);
  return store_add(&part, &literal, nullptr) && find_point(&part, values, n_fractions);
}

static bool point_beside_fraction(const Store *store, Variable v, Number *values, int n_fractions) {
  const Literal below =
      literal_difference(v, NO_VARIABLE, RELATION_AT_MOST, number_floor(values[v]), true);
  return point_with(store, below, values, n_fractions + 1) ||
         point_with(store, literal_negate(store->arena, &below), values, n_fractions + 1);
}

static void append_if_convex(GArray *literals, const Literal *literal) {
  if (is_on_integers(literal) && literal->relation != RELATION_UNEQUAL)
    g_array_append_vals(literals, literal, 1);
}

/* Sets the integers to a solution of what the tableau has. */
static bool solve_on_lattice(const Store *store, Number *values) {
  const Conjunction *conjunction = store->conjunction;
  const uint32_t size = conjunction_size(conjunction);
  g_autoptr(GArray) convex = g_array_new(false, false, sizeof(Literal));
  const Literals differences = conjunction_literals(conjunction, store->arena);
  for (uint32_t i = 0; i < differences.size; i++)
    append_if_convex(convex, &differences.items[i]);
  for (const LiteralList *at = store->general; at != nullptr; at = at->rest)
    append_if_convex(convex, &at->literal);
  for (Variable v = 0; v < size; v++) {
    const Literal natural = literal_difference(NO_VARIABLE, v, RELATION_AT_MOST, NUMBER_ZERO, true);
    if (conjunction_sort(conjunction, v)->kind == SORT_NAT)
      g_array_append_val(convex, natural);
  }
  Number *integers = ARENA_NEW(store->arena, Number, size);
  if (!lattice_point(conjunction_solver(conjunction)->budget,
                     literals_of_array(store->arena, convex), size, integers))
    return false;
  for (Variable v = 0; v < size; v++)
    if (sort_is_integral(conjunction_sort(conjunction, v)))
      values[v] = integers[v];
  return true;
}

static Variable first_fraction(const Conjunction *conjunction, const Number *values) {
  for (Variable v = 0; v < conjunction_size(conjunction); v++)
    if (sort_is_integral(conjunction_sort(conjunction, v)) && !number_is_integer(values[v]))
      return v;
  return NO_VARIABLE;
}

static bool has_only_integers(const Conjunction *conjunction) {
  for (Variable v = 0; v < conjunction_size(conjunction); v++)
    if (!sort_is_integral(conjunction_sort(conjunction, v)))
      return false;
  return true;
}

static bool find_point(const Store *store, Number *values, int n_fractions) {
  const Conjunction *conjunction = store->conjunction;
  if (store->tableau == nullptr)
    return conjunction_point(conjunction, values);
  if (!budget_spend(conjunction_solver(conjunction)->budget, 5) ||
      (!has_only_integers(conjunction) && !conjunction_point(conjunction, values)))
    return false;
  tableau_solution(store->tableau, values);
  const Variable fraction = first_fraction(conjunction, values);
  if (fraction != NO_VARIABLE && n_fractions < MOST_FRACTIONS)
    return point_beside_fraction(store, fraction, values, n_fractions);
  if (fraction != NO_VARIABLE && !solve_on_lattice(store, values))
    return false;
  for (const LiteralList *at = store->disequalities; at != nullptr; at = at->rest)
    if (!literal_holds(&at->literal, values))
      return point_with(store, literal_side(store->arena, &at->literal, false), values,
                        n_fractions) ||
             point_with(store, literal_side(store->arena, &at->literal, true), values, n_fractions);
  return true;
}

bool store_point(const Store *store, Number *values) {
  return find_point(store, values, 0);
}

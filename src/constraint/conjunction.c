/* Making conjunctions, and adding to them. */
#include "constraint/conjunction_private.h"

#include <string.h>

/* A new disequality is compared with so many of the latest. One that is kept twice does no harm. */
constexpr uint32_t MOST_COMPARED = 256;

static void point_into_block(Conjunction *conjunction, bool has_zone) {
  conjunction->slots = (uint64_t *)(conjunction + 1);
  conjunction->sorts = (const Sort **)(conjunction->slots + conjunction->size);
  conjunction->zone.edges = has_zone ? (Edge *)(conjunction->sorts + conjunction->size) : nullptr;
}

static void charge_for_block(const Solver *solver, uint32_t size, Dimension n_dimensions) {
  budget_spend(solver->budget, 4 + size / 8 + (Work)n_dimensions * n_dimensions / 32);
}

Conjunction *conjunction_allocate(const Solver *solver, const Sort *const *sorts, uint32_t size,
                                  bool has_zone) {
  Dimension n_dimensions = 1;
  for (Variable v = 0; v < size; v++)
    n_dimensions += !sort_is_finite(sorts[v]);
  charge_for_block(solver, size, n_dimensions);
  const size_t n_edges = has_zone ? (size_t)n_dimensions * n_dimensions : 0;
  const size_t n_bytes =
      sizeof(Conjunction) + size * (sizeof(uint64_t) + sizeof(Sort *)) + n_edges * sizeof(Edge);
  Conjunction *conjunction = g_malloc(n_bytes);
  *conjunction =
      (Conjunction){.solver = solver, .size = size, .n_bytes = n_bytes, .zone.size = n_dimensions};
  point_into_block(conjunction, has_zone);
  Dimension next = 1;
  for (Variable v = 0; v < size; v++) {
    conjunction->sorts[v] = sorts[v];
    conjunction->slots[v] = sort_is_finite(sorts[v]) ? 0 : next++;
  }
  return conjunction;
}

/* Gives the variables from `first` on all the values of their sorts. */
static void open_variables(Conjunction *conjunction, Variable first) {
  const Zone zone = conjunction->zone;
  for (Variable v = first; v < conjunction->size; v++) {
    const Sort *sort = conjunction->sorts[v];
    if (sort_is_finite(sort))
      conjunction->slots[v] = sort_all_values(sort);
    else if (sort->kind == SORT_NAT && conjunction_has_zone(conjunction))
      zone_bound_fresh_below(zone, conjunction_dimension(conjunction, v));
  }
}

Conjunction *conjunction_new(const Solver *solver, const Sort *const *sorts, uint32_t size) {
  Conjunction *conjunction = conjunction_allocate(solver, sorts, size, solver->form == FORM_AUTO);
  if (conjunction_has_zone(conjunction))
    zone_embed(conjunction->zone, (Zone){});
  else
    conjunction->polyhedron = polyhedron_new(solver);
  open_variables(conjunction, 0);
  return conjunction;
}

Conjunction *conjunction_of_scope(const Solver *solver, const Scope *scope) {
  g_autoptr(Arena) arena = arena_new();
  return conjunction_new(solver, scope_sorts(arena, scope), scope->size);
}

static Literal with_own_monomials(Literal literal) {
  if (literal.kind == LITERAL_LINEAR)
    literal.monomials = g_memdup2(literal.monomials, literal.size * sizeof(Monomial));
  return literal;
}

/* Copies what lies outside the block. */
static void copy_attachments(Conjunction *copy, const Conjunction *source) {
  copy->polyhedron = conjunction_has_zone(source) ? nullptr : polyhedron_copy(source->polyhedron);
  copy->n_disequalities = source->n_disequalities;
  copy->disequalities = g_new(Literal, source->n_disequalities);
  for (uint32_t i = 0; i < source->n_disequalities; i++)
    copy->disequalities[i] = with_own_monomials(source->disequalities[i]);
}

Conjunction *conjunction_copy(const Conjunction *conjunction) {
  charge_for_block(conjunction->solver, conjunction->size, conjunction->zone.size);
  Conjunction *copy = g_memdup2(conjunction, conjunction->n_bytes);
  point_into_block(copy, conjunction_has_zone(conjunction));
  copy_attachments(copy, conjunction);
  return copy;
}

Conjunction *conjunction_extend(const Conjunction *conjunction, const Sort *const *sorts,
                                uint32_t count) {
  const uint32_t size = conjunction->size;
  if (count == 0)
    return conjunction_copy(conjunction);
  g_autofree const Sort **all_sorts = g_new(const Sort *, size + count);
  memcpy(all_sorts, conjunction->sorts, size * sizeof(Sort *));
  memcpy(all_sorts + size, sorts, count * sizeof(Sort *));
  Conjunction *extended = conjunction_allocate(conjunction->solver, all_sorts, size + count,
                                               conjunction_has_zone(conjunction));
  memcpy(extended->slots, conjunction->slots, size * sizeof(uint64_t));
  if (conjunction_has_zone(conjunction))
    zone_embed(extended->zone, conjunction->zone);
  copy_attachments(extended, conjunction);
  open_variables(extended, size);
  return extended;
}

void conjunction_remove_disequality(Conjunction *conjunction, uint32_t index) {
  Literal *removed = &conjunction->disequalities[index];
  g_free((Monomial *)removed->monomials);
  *removed = conjunction->disequalities[--conjunction->n_disequalities];
}

void conjunction_free(Conjunction *conjunction) {
  if (conjunction == nullptr)
    return;
  while (conjunction->n_disequalities > 0)
    conjunction_remove_disequality(conjunction, 0);
  g_free(conjunction->disequalities);
  g_clear_pointer(&conjunction->polyhedron, polyhedron_free);
  g_free(conjunction);
}

const Solver *conjunction_solver(const Conjunction *conjunction) {
  return conjunction->solver;
}

bool conjunction_is_zone(const Conjunction *conjunction) {
  return conjunction_has_zone(conjunction);
}

uint32_t conjunction_size(const Conjunction *conjunction) {
  return conjunction->size;
}

const Sort *conjunction_sort(const Conjunction *conjunction, Variable variable) {
  return conjunction->sorts[variable];
}

ValueSet conjunction_values(const Conjunction *conjunction, Variable variable) {
  return conjunction->slots[variable];
}

const Polyhedron *conjunction_polyhedron(const Conjunction *conjunction) {
  if (conjunction->polyhedron != nullptr)
    return conjunction->polyhedron;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  conjunction_convex_literals(conjunction, arena, literals);
  Polyhedron *polyhedron = polyhedron_new(conjunction->solver);
  for (guint i = 0; i < literals->len; i++)
    polyhedron_add(polyhedron, conjunction->sorts, &g_array_index(literals, Literal, i));
  ((Conjunction *)conjunction)->polyhedron = polyhedron; /* a cache: the set is the same */
  return polyhedron;
}

/* A difference between an integer and a real would spoil the zone's exactness. */
static bool fits_zone(const Conjunction *conjunction, const Literal *literal) {
  if (literal->kind != LITERAL_DIFFERENCE || !edge_can_hold(literal->constant))
    return false;
  for (uint32_t i = 0; !literal->is_integral && i < literal_size(literal); i++)
    if (sort_is_integral(conjunction->sorts[literal_variable(literal, i)]))
      return false;
  return true;
}

static ZoneStatus add_to_zone(Conjunction *conjunction, const Literal *literal) {
  const Dimension x = conjunction_dimension(conjunction, literal->x);
  const Dimension y = conjunction_dimension(conjunction, literal->y);
  g_clear_pointer(&conjunction->polyhedron, polyhedron_free);
  const ZoneStatus status = zone_constrain(
      conjunction->zone, x, y, edge_new(literal->constant, literal->relation == RELATION_BELOW));
  if (status != ZONE_KEPT || literal->relation != RELATION_EQUAL)
    return status;
  return zone_constrain(conjunction->zone, y, x, edge_new(number_negate(literal->constant), false));
}

/* The literal is numeric. The result is true for a polyhedron that `settle` will find empty. */
static bool insert_numeric(Conjunction *conjunction, const Literal *literal) {
  budget_spend(conjunction->solver->budget, 2 + conjunction->zone.size / 4);
  if (literal->relation == RELATION_UNEQUAL) {
    const uint32_t n_compared = MIN(conjunction->n_disequalities, MOST_COMPARED);
    budget_spend(conjunction->solver->budget, n_compared / 8);
    for (uint32_t i = 1; i <= n_compared; i++)
      if (literal_equal(&conjunction->disequalities[conjunction->n_disequalities - i], literal))
        return true;
    const uint32_t index = conjunction->n_disequalities++;
    conjunction->disequalities = g_renew(Literal, conjunction->disequalities, index + 1);
    conjunction->disequalities[index] = with_own_monomials(*literal);
    return true;
  }
  if (conjunction_has_zone(conjunction)) {
    const ZoneStatus status =
        fits_zone(conjunction, literal) ? add_to_zone(conjunction, literal) : ZONE_OVERFLOW;
    if (status != ZONE_OVERFLOW)
      return status == ZONE_KEPT;
    conjunction_polyhedron(conjunction);
    conjunction->zone.edges = nullptr;
  }
  polyhedron_add(conjunction->polyhedron, conjunction->sorts, literal);
  return true;
}

static bool insert(Conjunction *conjunction, const Literal *literal, const Variable *renaming) {
  if (literal->kind == LITERAL_MEMBER)
    return (conjunction->slots[variable_rename(renaming, literal->x)] &= literal->values) != 0;
  g_autoptr(Arena) arena = literal->kind == LITERAL_LINEAR ? arena_new() : nullptr;
  Literal renamed;
  const Truth truth = literal_merge(arena, literal, renaming, &renamed);
  return truth == TRUTH_OPEN ? insert_numeric(conjunction, &renamed) : truth == TRUTH_TRUE;
}

static bool is_at(Limit limit, Number value) {
  return limit.is_finite && number_equal(limit.value, value);
}

/* A quick test that serves for most disequalities between identities. */
static bool is_unbounded(const Conjunction *conjunction, const Literal *literal) {
  if (literal->kind != LITERAL_DIFFERENCE || !conjunction_has_zone(conjunction))
    return false;
  const Dimension x = conjunction_dimension(conjunction, literal->x);
  const Dimension y = conjunction_dimension(conjunction, literal->y);
  return zone_edge(conjunction->zone, x, y) == EDGE_NONE &&
         zone_edge(conjunction->zone, y, x) == EDGE_NONE;
}

/* Drops the disequalities that hold anyway, and turns one whose value is at an end of its range
 * into an inequality. TRUTH_OPEN if it did the latter. Those before `first` need no look. */
static Truth absorb_disequalities(Conjunction *conjunction, uint32_t first) {
  for (uint32_t i = conjunction->n_disequalities; i-- > first;) {
    const Literal *disequality = &conjunction->disequalities[i];
    if (is_unbounded(conjunction, disequality))
      continue;
    const Interval range = conjunction_literal_range(conjunction, disequality);
    const bool at_high = is_at(range.high, disequality->constant);
    if (!interval_contains(range, disequality->constant)) {
      conjunction_remove_disequality(conjunction, i);
    } else if (at_high || is_at(range.low, disequality->constant)) {
      g_autoptr(Arena) arena = arena_new();
      const Literal side = literal_side(arena, disequality, at_high);
      const bool is_kept = insert_numeric(conjunction, &side);
      conjunction_remove_disequality(conjunction, i);
      return is_kept ? TRUTH_OPEN : TRUTH_FALSE;
    }
  }
  return TRUTH_TRUE;
}

/* The convex part is as it was when the first `n_settled` disequalities were last settled. */
static bool settle(Conjunction *conjunction, uint32_t n_settled) {
  Truth truth = TRUTH_OPEN;
  for (; truth == TRUTH_OPEN; n_settled = 0) {
    if (!conjunction_has_zone(conjunction) && polyhedron_is_empty(conjunction->polyhedron))
      return false;
    truth = absorb_disequalities(conjunction, n_settled);
  }
  return truth == TRUTH_TRUE;
}

bool conjunction_add(Conjunction *conjunction, const Literal *literal, const Variable *renaming) {
  const uint32_t n_settled =
      literal->relation == RELATION_UNEQUAL ? conjunction->n_disequalities : 0;
  return insert(conjunction, literal, renaming) &&
         (literal->kind == LITERAL_MEMBER || settle(conjunction, n_settled));
}

bool conjunction_add_all(Conjunction *conjunction, Literals literals, const Variable *renaming) {
  for (uint32_t i = 0; i < literals.size; i++)
    if (!insert(conjunction, &literals.items[i], renaming))
      return false;
  return settle(conjunction, 0);
}

bool conjunction_fix(Conjunction *conjunction, Variable variable, Number value) {
  const Sort *sort = conjunction->sorts[variable];
  if (!sort_contains(sort, value))
    return false;
  const Literal literal = sort_is_finite(sort)
                              ? literal_member(variable, sort, value_set_of(value))
                              : literal_difference(variable, NO_VARIABLE, RELATION_EQUAL, value,
                                                   sort_is_integral(sort));
  return conjunction_add(conjunction, &literal, nullptr);
}

bool conjunction_equate(Conjunction *conjunction, Variable x, Variable y) {
  const Literal literal = literal_difference(x, y, RELATION_EQUAL, NUMBER_ZERO,
                                             sort_is_integral(conjunction->sorts[x]));
  return conjunction_add(conjunction, &literal, nullptr);
}

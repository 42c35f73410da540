#include "constraint/projection.h"

#include "constraint/conjunction_private.h"

typedef struct {
  const Variable *kept;
  const Sort *const *sorts;
  uint32_t size;
  Precision precision;
  Variable *places; /* of each source variable: where it is first kept, or NO_VARIABLE */
  GPtrArray *results;
} Projection;

static void project(const Projection *projection, const Conjunction *source);

static void project_case(const Projection *projection, const Conjunction *source,
                         const Literal *literal) {
  g_autoptr(Conjunction) part = conjunction_copy(source);
  if (conjunction_add(part, literal, nullptr))
    project(projection, part);
}

/* Value sets cannot say that two variables are equal, so one that is kept twice is split. */
static bool split_repeated_enum(const Projection *projection, const Conjunction *source) {
  for (uint32_t i = 0; i < projection->size; i++) {
    const Variable v = projection->kept[i];
    if (projection->places[v] == i || !sort_is_finite(source->sorts[v]) ||
        value_set_is_single(source->slots[v]))
      continue;
    for (ValueSet rest = source->slots[v]; rest != 0; rest &= rest - 1) {
      const Literal value = literal_member(v, source->sorts[v], rest & -rest);
      project_case(projection, source, &value);
    }
    return true;
  }
  return false;
}

/* How the convex literals bound one variable. */
typedef struct {
  bool has_side[2];     /* from below, from above */
  bool has_multiple[2]; /* with a coefficient other than 1 or -1 */
  bool has_closed_side;
  bool has_real_neighbour;
  bool has_equality;
  bool is_integer_term; /* an equality gives it as an integer term in the others */
} Occurrences;

static Occurrences find_occurrences(Arena *arena, const GArray *literals, Variable variable,
                                    const Sort *sort) {
  Occurrences found = {.has_side[0] = sort->kind == SORT_NAT};
  for (guint i = 0; i < literals->len; i++) {
    const Literal *literal = &g_array_index(literals, Literal, i);
    const Number coefficient = term_coefficient(literal_term(arena, literal), variable);
    if (number_is_zero(coefficient))
      continue;
    const bool is_unit = number_equal(number_abs(coefficient), NUMBER_ONE);
    const bool is_upper = number_sign(coefficient) > 0;
    found.has_side[is_upper] = true;
    found.has_multiple[is_upper] |= !is_unit;
    found.has_closed_side |= literal->relation != RELATION_BELOW;
    found.has_real_neighbour |= !literal->is_integral;
    found.has_equality |= literal->relation == RELATION_EQUAL;
    found.is_integer_term |= literal->relation == RELATION_EQUAL && is_unit && literal->is_integral;
  }
  return found;
}

static bool is_one_sided(Occurrences found) {
  return !found.has_equality && !(found.has_side[0] && found.has_side[1]);
}

/* Variables that are not kept and differ from this one by constants move with it. */
static Occurrences find_in_zone(const Projection *projection, const Conjunction *source,
                                Variable variable) {
  const Dimension own = conjunction_dimension(source, variable);
  Occurrences found = {};
  for (Variable v = 0; v <= source->size; v++) {
    const Variable other = v < source->size ? v : NO_VARIABLE;
    if (other != NO_VARIABLE && sort_is_finite(source->sorts[other]))
      continue;
    const Interval range = zone_range(source->zone, own, conjunction_dimension(source, other));
    if (interval_is_point(range) && other != NO_VARIABLE &&
        projection->places[other] == NO_VARIABLE)
      continue;
    found.has_side[0] |= range.low.is_finite;
    found.has_side[1] |= range.high.is_finite;
    found.has_closed_side |= (range.low.is_finite && !range.low.is_strict) ||
                             (range.high.is_finite && !range.high.is_strict);
  }
  return found;
}

static Occurrences find_in_polyhedron(const Conjunction *source, Variable variable) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  conjunction_convex_literals(source, arena, literals);
  return find_occurrences(arena, literals, variable, source->sorts[variable]);
}

/* Whether each valuation of the other variables leaves it no value or infinitely many. */
static bool has_room(const Projection *projection, const Conjunction *source, Variable variable) {
  const Occurrences found = conjunction_has_zone(source)
                                ? find_in_zone(projection, source, variable)
                                : find_in_polyhedron(source, variable);
  return is_one_sided(found) ||
         (source->sorts[variable]->kind == SORT_REAL && !found.has_closed_side);
}

/* Rewrites a difference over a kept variable, or zero, that is `variable` plus a constant. */
static bool move_to_kept(const Projection *projection, const Conjunction *source,
                         const Literal *literal, Variable variable, Literal *moved) {
  for (uint32_t i = 0; i <= projection->size && literal->kind == LITERAL_DIFFERENCE; i++) {
    const Variable other = i < projection->size ? projection->kept[i] : NO_VARIABLE;
    if (other != NO_VARIABLE &&
        (sort_is_finite(source->sorts[other]) ||
         sort_is_integral(source->sorts[other]) != sort_is_integral(source->sorts[variable])))
      continue;
    const Interval offset = conjunction_range(source, variable, other);
    if (!interval_is_point(offset) || other == literal->x || other == literal->y)
      continue;
    const bool is_x = variable == literal->x;
    *moved =
        literal_difference(is_x ? other : literal->x, is_x ? literal->y : other, RELATION_UNEQUAL,
                           is_x ? number_subtract(literal->constant, offset.low.value)
                                : number_add(literal->constant, offset.low.value),
                           literal->is_integral);
    return other != NO_VARIABLE || literal->is_integral ||
           !sort_is_integral(source->sorts[literal_variable(moved, 0)]);
  }
  return false;
}

static bool mentions(const Literal *literal, Variable variable) {
  for (uint32_t i = 0; i < literal_size(literal); i++)
    if (literal_variable(literal, i) == variable)
      return true;
  return false;
}

/* Removes a variable that is not kept from one disequality, and goes on. */
static void resolve_disequality(const Projection *projection, const Conjunction *source,
                                uint32_t index, Variable variable) {
  const Literal *disequality = &source->disequalities[index];
  g_autoptr(Conjunction) rest = conjunction_copy(source);
  conjunction_remove_disequality(rest, index);
  Literal moved;
  if (move_to_kept(projection, source, disequality, variable, &moved)) {
    project_case(projection, rest, &moved);
  } else if (has_room(projection, source, variable)) {
    for (uint32_t i = rest->n_disequalities; i-- > 0;)
      if (mentions(&rest->disequalities[i], variable))
        conjunction_remove_disequality(rest, i);
    project(projection, rest);
  } else {
    g_autoptr(Arena) arena = arena_new();
    for (int below = 0; below <= 1; below++) {
      const Literal side = literal_side(arena, disequality, below);
      project_case(projection, rest, &side);
    }
  }
}

static bool resolve_some_disequality(const Projection *projection, const Conjunction *source) {
  for (uint32_t i = 0; i < source->n_disequalities; i++) {
    for (uint32_t j = 0; j < literal_size(&source->disequalities[i]); j++) {
      const Variable variable = literal_variable(&source->disequalities[i], j);
      if (projection->places[variable] == NO_VARIABLE) {
        resolve_disequality(projection, source, i, variable);
        return true;
      }
    }
  }
  return false;
}

static Conjunction *project_zone(const Projection *projection, const Conjunction *source) {
  Conjunction *result =
      conjunction_allocate(source->solver, projection->sorts, projection->size, true);
  Dimension *dimensions = g_newa(Dimension, result->zone.size);
  dimensions[0] = 0;
  for (uint32_t i = 0; i < projection->size; i++)
    if (!sort_is_finite(projection->sorts[i]))
      dimensions[conjunction_dimension(result, i)] =
          conjunction_dimension(source, projection->kept[i]);
  zone_gather(result->zone, source->zone, dimensions);
  return result;
}

/* The rational shadow has no further integer points: Pugh's exact elimination. */
static bool is_exact_to_eliminate(Occurrences found) {
  return found.is_integer_term || is_one_sided(found) ||
         (!found.has_equality && !found.has_real_neighbour &&
          !(found.has_multiple[0] && found.has_multiple[1]));
}

static bool is_mentioned(const GArray *literals, Variable variable) {
  for (guint i = 0; i < literals->len; i++)
    if (mentions(&g_array_index(literals, Literal, i), variable))
      return true;
  return false;
}

/* Eliminates from the literals each unwanted variable that can go exactly. */
static bool eliminate_exactly(const Projection *projection, const Conjunction *source, Arena *arena,
                              GArray *literals) {
  for (bool changed = true; changed && !budget_stopped(source->solver->budget);) {
    changed = false;
    for (Variable v = 0; v < source->size; v++) {
      if (projection->places[v] != NO_VARIABLE || !is_mentioned(literals, v) ||
          !is_exact_to_eliminate(find_occurrences(arena, literals, v, source->sorts[v])))
        continue;
      g_autoptr(Polyhedron) polyhedron = polyhedron_new(source->solver);
      for (guint i = 0; i < literals->len; i++)
        polyhedron_add(polyhedron, source->sorts, &g_array_index(literals, Literal, i));
      polyhedron_forget(polyhedron, v);
      g_array_set_size(literals, 0);
      if (!polyhedron_literals(polyhedron, source->sorts, arena, literals))
        return false;
      changed = true;
    }
  }
  return true;
}

/* Literals over the kept variables, and over integer ones that have to stay. */
static bool eliminate(const Projection *projection, const Conjunction *source, Arena *arena,
                      GArray *literals) {
  g_autoptr(Polyhedron) shadow = polyhedron_copy(source->polyhedron);
  for (Variable v = 0; v < source->size; v++)
    if (projection->places[v] == NO_VARIABLE &&
        (projection->precision == PROJECT_SHADOW || source->sorts[v]->kind == SORT_REAL))
      polyhedron_forget(shadow, v);
  return polyhedron_literals(shadow, source->sorts, arena, literals) &&
         (projection->precision == PROJECT_SHADOW ||
          eliminate_exactly(projection, source, arena, literals));
}

/* Adds what the literals leave unsaid of a kept numeric variable. */
static bool restore_variable(const Projection *projection, const Conjunction *source,
                             Conjunction *result, Variable place) {
  const Variable variable = projection->kept[place];
  if (projection->places[variable] != place)
    return conjunction_equate(result, place, projection->places[variable]);
  const Literal natural =
      literal_difference(NO_VARIABLE, place, RELATION_AT_MOST, NUMBER_ZERO, true);
  return source->sorts[variable]->kind != SORT_NAT || result->sorts[place]->kind == SORT_NAT ||
         conjunction_add(result, &natural, nullptr);
}

/* Building the result from its literals tightens it, parts its blocks, and makes it a zone again if
 * it fits. null if it is empty. */
static Conjunction *project_polyhedron(const Projection *projection, const Conjunction *source) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  if (!eliminate(projection, source, arena, literals))
    return nullptr;
  Variable *places = ARENA_COPY(arena, Variable, projection->places, source->size);
  const Sort **sorts = ARENA_NEW(arena, const Sort *, projection->size + source->size);
  uint32_t size = 0;
  for (; size < projection->size; size++)
    sorts[size] = projection->sorts[size];
  for (Variable v = 0; v < source->size; v++) {
    if (places[v] == NO_VARIABLE && is_mentioned(literals, v)) {
      sorts[size] = source->sorts[v];
      places[v] = size++;
    }
  }
  g_autoptr(Conjunction) result = conjunction_new(source->solver, sorts, size);
  if (!conjunction_add_all(result, literals_of_array(arena, literals), places))
    return nullptr;
  for (Variable place = 0; place < projection->size; place++)
    if (!sort_is_finite(sorts[place]) && !restore_variable(projection, source, result, place))
      return nullptr;
  return g_steal_pointer(&result);
}

static void project(const Projection *projection, const Conjunction *source) {
  if (budget_stopped(source->solver->budget) || split_repeated_enum(projection, source) ||
      resolve_some_disequality(projection, source))
    return;
  g_autoptr(Conjunction) result = conjunction_has_zone(source)
                                      ? project_zone(projection, source)
                                      : project_polyhedron(projection, source);
  if (result == nullptr)
    return;
  for (uint32_t i = 0; i < projection->size; i++)
    if (sort_is_finite(projection->sorts[i]))
      result->slots[i] = source->slots[projection->kept[i]];
  const Literals disequalities = {source->disequalities, source->n_disequalities};
  if (disequalities.size == 0 || conjunction_add_all(result, disequalities, projection->places))
    g_ptr_array_add(projection->results, g_steal_pointer(&result));
}

void conjunction_project(const Conjunction *conjunction, const Variable *kept,
                         const Sort *const *sorts, uint32_t size, Precision precision,
                         GPtrArray *results) {
  g_autofree Variable *places = g_new(Variable, conjunction->size);
  for (Variable v = 0; v < conjunction->size; v++)
    places[v] = NO_VARIABLE;
  for (uint32_t i = size; i-- > 0;)
    places[kept[i]] = i;
  project(&(Projection){kept, sorts, size, precision, places, results}, conjunction);
}

#include "search/counting/affine.h"

/* `b_weight * a - a_weight * b`, with coprime coefficients. */
static Term cancel(Arena *arena, Term a, Number a_weight, Term b, Number b_weight) {
  const Term sum =
      term_add_multiple(arena, term_scale(arena, a, b_weight), number_negate(a_weight), b);
  Number divisor = NUMBER_ZERO;
  for (uint32_t i = 0; i < sum.size && !number_equal(divisor, NUMBER_ONE); i++)
    divisor = number_gcd(divisor, sum.monomials[i].coefficient);
  if (sum.size == 0 || number_equal(divisor, NUMBER_ONE))
    return sum;
  return term_scale(arena, sum, number_divide(NUMBER_ONE, divisor));
}

/* The shortest equation that fails at the point goes, once it has repaired the others. */
static bool take_in(AffineHull *hull, const Number *point, Arena *arena, Budget *budget) {
  Number values[MOST_AXES];
  Term *equations = hull->equations;
  uint32_t pivot = hull->size;
  for (uint32_t i = 0; i < hull->size; i++) {
    values[i] = term_value(equations[i], point);
    if (!number_is_zero(values[i]) &&
        (pivot == hull->size || equations[i].size < equations[pivot].size))
      pivot = i;
  }
  budget_spend(budget, 1 + hull->size);
  if (pivot == hull->size)
    return false;
  for (uint32_t i = 0; i < hull->size; i++) {
    if (i != pivot && !number_is_zero(values[i])) {
      equations[i] = cancel(arena, equations[i], values[i], equations[pivot], values[pivot]);
      budget_spend(budget, 10 + equations[i].size);
    }
  }
  equations[pivot] = equations[--hull->size];
  return true;
}

void affine_hull_update(AffineHull *hull, const Cloud *cloud, const PointSet *members,
                        uint32_t n_axes, Arena *arena, Budget *budget) {
  uint32_t index = cloud_next(cloud, members, hull->n_seen);
  hull->n_seen = cloud_size(cloud);
  if (index == hull->n_seen)
    return;
  g_autoptr(Arena) scratch = arena_new();
  Term equations[MOST_AXES];
  bool has_changed = hull->equations == nullptr;
  AffineHull grown = {equations, has_changed ? n_axes : hull->size, hull->n_seen};
  for (Variable v = 0; v < grown.size; v++) {
    equations[v] = has_changed ? term_of_variable(scratch, v) : hull->equations[v];
    if (has_changed)
      equations[v].constant = number_negate(cloud_point(cloud, index)[v]);
  }
  for (; index < hull->n_seen; index = cloud_next(cloud, members, index + 1))
    has_changed |= take_in(&grown, cloud_point(cloud, index), scratch, budget);
  if (!has_changed)
    return;
  for (uint32_t i = 0; i < grown.size; i++)
    equations[i].monomials = ARENA_COPY(arena, Monomial, equations[i].monomials, equations[i].size);
  hull->equations = ARENA_COPY(arena, Term, equations, grown.size);
  hull->size = grown.size;
}

/* Whether a multiple of another equation makes it shorter, and leaves it false at the point. */
static bool shorten(Term *equation, Term other, const Number *point, Arena *arena) {
  for (uint32_t i = 0; i < other.size; i++) {
    const Number weight = term_coefficient(*equation, other.monomials[i].variable);
    if (number_is_zero(weight))
      continue;
    const Term sum = cancel(arena, *equation, weight, other, other.monomials[i].coefficient);
    if (sum.size < equation->size && !number_is_zero(term_value(sum, point))) {
      *equation = sum;
      return true;
    }
  }
  return false;
}

bool affine_hull_excludes(const AffineHull *hull, const Number *point, Arena *arena,
                          Term *equation) {
  bool is_outside = false;
  for (uint32_t i = 0; i < hull->size; i++) {
    Term candidate = hull->equations[i];
    if (number_is_zero(term_value(candidate, point)))
      continue;
    for (uint32_t other = 0; other < hull->size;)
      other = shorten(&candidate, hull->equations[other], point, arena) ? 0 : other + 1;
    if (!is_outside || candidate.size < equation->size)
      *equation = candidate;
    is_outside = true;
  }
  return is_outside;
}

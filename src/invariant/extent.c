#include "invariant/extent.h"

/* The atoms of one predicate in a cube. */
typedef struct {
  const CubeAtom *items;
  uint32_t size;
} CubeAtoms;

static CubeAtoms atoms_of(const Cube *cube, const Predicate *predicate) {
  uint32_t first = 0;
  while (first < cube->n_atoms && cube->atoms[first].predicate != predicate)
    first++;
  uint32_t end = first;
  while (end < cube->n_atoms && cube->atoms[end].predicate == predicate)
    end++;
  return (CubeAtoms){cube->atoms + first, end - first};
}

static Truth is_of_kind(const Cube *cube, CubeAtom atom, Kind kind) {
  Truth truth = TRUTH_TRUE;
  for (uint32_t f = 0; kind.values != nullptr && f < atom.predicate->arity; f++) {
    if (!sort_is_finite(atom.predicate->fields[f].sort))
      continue;
    const ValueSet values = conjunction_values(cube->constraint, atom.first + f);
    if ((values & kind.values[f]) == 0)
      return TRUTH_FALSE;
    if ((values & ~kind.values[f]) != 0)
      truth = TRUTH_OPEN;
  }
  return truth;
}

/* The most atoms of the kind that a configuration has besides the cube's own, or NO_LIMIT. */
static Copies room_for(Kind kind, const Cube *cube, CubeAtoms atoms, const Copies *limits) {
  if (cube_lacks(cube, kind))
    return 0;
  const Copies limit = limits[kind.predicate->id];
  return kind.predicate->arity == 0 || limit == NO_LIMIT ? NO_LIMIT : MAX(0, limit - atoms.size);
}

/* a + factor * b, for the same end of two intervals. */
static Limit add_multiple(Limit a, Number factor, Limit b) {
  if (!a.is_finite || !b.is_finite)
    return (Limit){};
  return (Limit){true, a.is_strict || b.is_strict,
                 number_add(a.value, number_multiply(factor, b.value))};
}

static Interval interval_add(Interval a, Number factor, Interval b) {
  const bool is_reversed = number_sign(factor) < 0;
  return (Interval){.low = add_multiple(a.low, factor, is_reversed ? b.high : b.low),
                    .high = add_multiple(a.high, factor, is_reversed ? b.low : b.high)};
}

static Interval interval_at(Number value) {
  return (Interval){.low = limit_at(value), .high = limit_at(value)};
}

Interval measure_extent(Measure measure, const Cube *cube, const Copies *limits) {
  const CubeAtoms atoms = atoms_of(cube, measure.kind.predicate);
  const Copies room = room_for(measure.kind, cube, atoms, limits);
  if (measure.is_sum) {
    Interval total = interval_at(NUMBER_ZERO);
    total.high.is_finite = room == 0;
    total.low.is_finite = room == 0 || measure_sort(measure) == &sort_nat;
    for (uint32_t i = 0; i < atoms.size; i++)
      total = interval_add(
          total, NUMBER_ONE,
          conjunction_range(cube->constraint, atoms.items[i].first + measure.field, NO_VARIABLE));
    return total;
  }
  Copies least = counts_find(cube->counts, cube->n_counts, measure.kind.predicate->id);
  Copies most = least;
  for (uint32_t i = 0; i < atoms.size; i++) {
    const Truth truth = is_of_kind(cube, atoms.items[i], measure.kind);
    least += truth == TRUTH_TRUE;
    most += truth != TRUTH_FALSE;
  }
  return (Interval){.low = limit_at(number_from_int(least)),
                    .high = room == NO_LIMIT ? (Limit){} : limit_at(number_from_int(most + room))};
}

typedef struct {
  const Bound *bound;
  const Cube *cube;
  const Copies *limits;
  Arena *scratch;
} Evaluation;

/* The variable of the cube that a measure equals, or NO_VARIABLE. */
static Variable argument_of(const Evaluation *evaluation, Variable index) {
  if (index == NO_VARIABLE || !evaluation->bound->measures[index].is_sum)
    return NO_VARIABLE;
  const Measure measure = evaluation->bound->measures[index];
  const CubeAtoms atoms = atoms_of(evaluation->cube, measure.kind.predicate);
  if (atoms.size != 1 || room_for(measure.kind, evaluation->cube, atoms, evaluation->limits) > 0)
    return NO_VARIABLE;
  return atoms.items[0].first + measure.field;
}

static bool difference_fails(const Evaluation *evaluation, Literal literal) {
  const Variable x = argument_of(evaluation, literal.x);
  const Variable y = argument_of(evaluation, literal.y);
  if ((x == NO_VARIABLE) != (literal.x == NO_VARIABLE) ||
      (y == NO_VARIABLE) != (literal.y == NO_VARIABLE) || x == y)
    return false;
  literal.x = x;
  literal.y = y;
  return conjunction_test(evaluation->cube->constraint, &literal, nullptr) == TRUTH_FALSE;
}

/* Whether all values within the limit, times the sign, are positive; or, unless strictly, zero. */
static bool is_beyond_zero(Limit limit, int sign, bool strictly) {
  const int side = sign * number_sign(limit.value);
  return limit.is_finite && (side > 0 || (side == 0 && (limit.is_strict || !strictly)));
}

static bool literal_fails(const Evaluation *evaluation, const Literal *literal) {
  if (literal->kind == LITERAL_DIFFERENCE && difference_fails(evaluation, *literal))
    return true;
  const Term term = literal_term(evaluation->scratch, literal);
  const bool is_one_sided =
      literal->relation == RELATION_AT_MOST || literal->relation == RELATION_BELOW;
  Interval total = interval_at(term.constant);
  for (uint32_t i = 0; i < term.size; i++) {
    const Measure measure = evaluation->bound->measures[term.monomials[i].variable];
    total = interval_add(total, term.monomials[i].coefficient,
                         measure_extent(measure, evaluation->cube, evaluation->limits));
    if (!total.low.is_finite && (is_one_sided || !total.high.is_finite))
      return false;
  }
  if (is_one_sided)
    return is_beyond_zero(total.low, 1, literal->relation == RELATION_AT_MOST);
  if (literal->relation == RELATION_EQUAL)
    return is_beyond_zero(total.low, 1, true) || is_beyond_zero(total.high, -1, true);
  return is_beyond_zero(total.low, 1, false) && is_beyond_zero(total.high, -1, false);
}

static bool formula_fails(const Evaluation *evaluation, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL)
    return literal_fails(evaluation, &formula->literal);
  const bool is_conjunction = formula->kind == FORMULA_AND;
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (formula_fails(evaluation, formula->children[i]) == is_conjunction)
      return is_conjunction;
  return !is_conjunction;
}

bool bound_fails_throughout(const Bound *bound, const Cube *cube, const Copies *limits,
                            Arena *scratch) {
  const Evaluation evaluation = {bound, cube, limits, scratch};
  return formula_fails(&evaluation, bound->formula);
}

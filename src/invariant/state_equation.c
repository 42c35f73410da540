#include "invariant/state_equation.h"

#include "invariant/caps.h"
#include "invariant/extent.h"
#include "invariant/farkas.h"
#include "invariant/inequality.h"
#include "invariant/simplex.h"

#include <math.h>

/* The latest solutions are kept, since one often lies in later cubes too. */
constexpr int N_SOLUTIONS = 16;
constexpr double TOLERANCE = 1e-7;
/* The checker of certificates tells apart so many kinds of one predicate at once. */
constexpr int MAX_CELLS = 12;

struct StateEquation {
  const Effects *effects;
  Budget *budget;
  Simplex *simplex;  /* made on first use */
  Caps *caps;        /* may be null */
  GArray *ranges;    /* of RowRange: the cube at hand */
  double *solutions; /* N_SOLUTIONS for each row */
  uint64_t n_solved;
  Number *weights; /* by row */
};

static bool has_only_counts(const Effects *effects) {
  for (Row row = ROW_START + 1; row < effects->rows->len; row++) {
    const RowInfo *info = effects_row(effects, row);
    if (info->role != ROLE_MEASURE || info->measure.kind.predicate->arity > 0)
      return false;
  }
  return true;
}

StateEquation *state_equation_new(const Effects *effects, Budget *budget) {
  StateEquation *equation = g_new(StateEquation, 1);
  *equation = (StateEquation){.effects = effects,
                              .budget = budget,
                              .caps = has_only_counts(effects) ? caps_new(effects) : nullptr,
                              .ranges = g_array_new(FALSE, FALSE, sizeof(RowRange)),
                              .solutions = g_new(double, (size_t)N_SOLUTIONS * effects->rows->len),
                              .weights = g_new(Number, effects->rows->len)};
  return equation;
}

void state_equation_free(StateEquation *equation) {
  if (equation == nullptr)
    return;
  simplex_free(equation->simplex);
  caps_free(equation->caps);
  g_array_unref(equation->ranges);
  g_free(equation->solutions);
  g_free(equation->weights);
  g_free(equation);
}

/* An end too large for the solver is left open. */
static double end_of(Limit limit, double open) {
  const double value = limit.is_finite ? number_to_double(limit.value) : open;
  return fabs(value) < MAX_WEIGHT ? value : open;
}

static void add_range(StateEquation *equation, Row row, const Cube *cube, const Copies *limits) {
  const Measure measure = effects_row(equation->effects, row)->measure;
  const Interval extent = measure_extent(measure, cube, limits);
  const RowRange range = {row, end_of(extent.low, -INFINITY), end_of(extent.high, INFINITY)};
  g_array_append_val(equation->ranges, range);
  budget_spend(equation->budget, 4 + (Work)measure.kind.predicate->arity * cube->n_atoms / 4);
}

static void add_ranges(StateEquation *equation, PredicateId id, const Cube *cube,
                       const Copies *limits) {
  const Effects *effects = equation->effects;
  const Row count = effects->count_rows[id];
  if (count == NO_ROW)
    return;
  add_range(equation, count, cube, limits);
  const Predicate *predicate = effects_row(effects, count)->measure.kind.predicate;
  const Row *rows = effects->field_rows[id];
  for (uint32_t f = 0; rows != nullptr && f < predicate->arity; f++) {
    const Sort *sort = predicate->fields[f].sort;
    for (uint32_t i = 0; rows[f] != NO_ROW && i < (sort_is_finite(sort) ? sort->n_values : 1); i++)
      add_range(equation, rows[f] + i, cube, limits);
  }
}

static void describe(StateEquation *equation, const Cube *cube, const Copies *limits) {
  g_array_set_size(equation->ranges, 0);
  for (uint32_t i = 0; i < cube->n_counts; i++)
    add_ranges(equation, cube->counts[i].predicate, cube, limits);
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    if (i == 0 || cube->atoms[i].predicate != cube->atoms[i - 1].predicate)
      add_ranges(equation, cube->atoms[i].predicate->id, cube, limits);
  for (uint32_t i = 0; i < cube->n_absences; i++)
    add_ranges(equation, cube->absences[i].predicate->id, cube, limits);
}

static bool has_known_solution(const StateEquation *equation) {
  uint32_t fitting = (1U << MIN(equation->n_solved, N_SOLUTIONS)) - 1;
  for (uint32_t i = 0; fitting != 0 && i < equation->ranges->len; i++) {
    const RowRange range = g_array_index(equation->ranges, RowRange, i);
    for (uint32_t left = fitting; left != 0; left &= left - 1) {
      const uint32_t slot = (uint32_t)__builtin_ctz(left);
      const double value = equation->solutions[(size_t)range.row * N_SOLUTIONS + slot];
      if (value < range.lower - TOLERANCE || value > range.upper + TOLERANCE)
        fitting &= ~(1U << slot);
    }
  }
  return fitting != 0;
}

static void keep_solution(StateEquation *equation) {
  const uint64_t slot = equation->n_solved++ % N_SOLUTIONS;
  for (Row row = 0; row < equation->effects->rows->len; row++)
    equation->solutions[(size_t)row * N_SOLUTIONS + slot] =
        simplex_row_value(equation->simplex, row);
}

/* The number of parts into which the weighted kinds cut a predicate, up to MAX_CELLS and a bit. */
static uint32_t count_cells(const StateEquation *equation, const Predicate *predicate) {
  const Row *rows = equation->effects->field_rows[predicate->id];
  uint32_t n_cells = 1;
  for (uint32_t f = 0; n_cells <= MAX_CELLS && f < predicate->arity; f++) {
    const Sort *sort = predicate->fields[f].sort;
    uint32_t n_weighted = 0;
    for (uint32_t value = 0; sort_is_finite(sort) && value < sort->n_values; value++)
      n_weighted += !number_is_zero(equation->weights[rows[f] + value]);
    n_cells *= sort_is_finite(sort) ? MIN(n_weighted + 1, sort->n_values) : 1;
  }
  return n_cells;
}

static const Property *lemma_of_weights(const StateEquation *equation, Number maximum,
                                        Arena *arena) {
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (Row row = 0; row < equation->effects->rows->len; row++) {
    const RowInfo *info = effects_row(equation->effects, row);
    const Summand summand = {info->measure, equation->weights[row]};
    if (info->role != ROLE_MEASURE || number_is_zero(summand.weight))
      continue;
    if (info->measure.kind.values != nullptr &&
        count_cells(equation, info->measure.kind.predicate) > MAX_CELLS)
      return nullptr;
    g_array_append_val(summands, summand);
  }
  return inequality_lemma(arena, summands, maximum);
}

/* That there are fewer tokens in the cube's places than it has. */
static const Property *cap_below(StateEquation *equation, const Cube *cube, Arena *arena) {
  g_autofree Change *weights = g_new(Change, cube->n_counts);
  Number maximum = NUMBER_MINUS_ONE;
  for (uint32_t i = 0; i < cube->n_counts; i++) {
    weights[i] = (Change){equation->effects->count_rows[cube->counts[i].predicate], NUMBER_ONE};
    if (weights[i].row == NO_ROW)
      return nullptr;
    maximum = number_add(maximum, number_from_int(cube->counts[i].copies));
  }
  return caps_try(equation->caps, weights, cube->n_counts, maximum, arena, equation->budget);
}

const Property *state_equation_separate(StateEquation *equation, const Cube *cube,
                                        const Copies *limits, Arena *arena) {
  const Effects *effects = equation->effects;
  describe(equation, cube, limits);
  if (effects->columns->len == 0 || budget_stopped(equation->budget) ||
      has_known_solution(equation))
    return nullptr;
  const Property *cap = cap_below(equation, cube, arena);
  if (cap != nullptr)
    return cap;
  if (equation->simplex == nullptr)
    equation->simplex = simplex_new(effects, equation->budget);
  const SimplexStatus status = simplex_solve(
      equation->simplex, (const RowRange *)equation->ranges->data, equation->ranges->len);
  if (status == SIMPLEX_SOLVED)
    keep_solution(equation);
  if (status != SIMPLEX_INFEASIBLE)
    return nullptr;
  const double *separator = simplex_separator(equation->simplex);
  budget_spend(equation->budget, effects->n_changes / 2 + 2 * (Work)effects->rows->len);
  Number maximum = NUMBER_ZERO;
  if (separator == nullptr || !farkas_round(separator, effects->rows->len, equation->weights) ||
      !farkas_is_kept(effects, equation->weights, &maximum))
    return nullptr;
  return lemma_of_weights(equation, maximum, arena);
}

/* Each row defines one unknown as a constant plus a combination of the columns' unknowns. Those are
 * zero in the solution, so it is a solution if no row of a natural unknown has a negative constant.
 */
#include "proof/tableau.h"

#include <string.h>

/* A variable, or the slack of a constraint. */
typedef struct {
  uint32_t id;
  bool is_natural; /* it must not be negative */
} Unknown;

constexpr uint32_t FIRST_SLACK = UINT32_MAX / 2;
constexpr uint32_t NO_PLACE = UINT32_MAX;
constexpr int SPARE_ROOM = 4;

struct Tableau {
  Budget *budget;
  Number *cells; /* row after row: the constant, and then room for `column_room` coefficients */
  Unknown *rows;
  Unknown *columns;
  uint32_t n_rows;
  uint32_t n_columns;
  uint32_t row_room;
  uint32_t column_room;
  uint32_t next_slack;
};

static Number *coefficients(const Tableau *tableau, uint32_t row) {
  return tableau->cells + (size_t)row * (tableau->column_room + 1) + 1;
}

static Number *constant(const Tableau *tableau, uint32_t row) {
  return coefficients(tableau, row) - 1;
}

/* A copy with a block of its own, which has room for more rows and columns. */
static Tableau with_room(const Tableau *source, uint32_t more_rows, uint32_t more_columns) {
  Tableau copy = *source;
  copy.row_room = source->n_rows + more_rows;
  copy.column_room = source->n_columns + more_columns;
  const size_t n_cells = (size_t)copy.row_room * (copy.column_room + 1);
  copy.cells = g_malloc(n_cells * sizeof(Number) +
                        ((size_t)copy.row_room + copy.column_room) * sizeof(Unknown));
  copy.rows = (Unknown *)(copy.cells + n_cells);
  copy.columns = copy.rows + copy.row_room;
  for (uint32_t r = 0; r < source->n_rows; r++) {
    copy.rows[r] = source->rows[r];
    memcpy(constant(&copy, r), constant(source, r), (source->n_columns + 1) * sizeof(Number));
  }
  for (uint32_t c = 0; c < source->n_columns; c++)
    copy.columns[c] = source->columns[c];
  budget_spend(source->budget, 3 + n_cells / 64);
  return copy;
}

static void enlarge(Tableau *tableau, uint32_t more_rows, uint32_t more_columns) {
  g_autofree Number *old = tableau->cells;
  *tableau = with_room(tableau, more_rows + SPARE_ROOM, more_columns);
}

Tableau *tableau_new(Budget *budget) {
  return tableau_copy(&(Tableau){.budget = budget, .next_slack = FIRST_SLACK});
}

Tableau *tableau_copy(const Tableau *tableau) {
  Tableau *copy = g_new(Tableau, 1);
  *copy = with_room(tableau, SPARE_ROOM, 0);
  return copy;
}

void tableau_free(Tableau *tableau) {
  g_free(tableau->cells);
  g_free(tableau);
}

void tableau_declare(Tableau *tableau, Variable variable, bool is_natural) {
  if (tableau->n_columns == tableau->column_room)
    enlarge(tableau, 0, tableau->n_columns + 2 * SPARE_ROOM);
  for (uint32_t r = 0; r < tableau->n_rows; r++)
    coefficients(tableau, r)[tableau->n_columns] = NUMBER_ZERO;
  tableau->columns[tableau->n_columns++] = (Unknown){variable, is_natural};
}

static void add_multiple_of_row(Tableau *tableau, uint32_t target, Number factor, uint32_t source) {
  Number *to = constant(tableau, target);
  const Number *from = constant(tableau, source);
  for (uint32_t i = 0; i <= tableau->n_columns; i++)
    if (!number_is_zero(from[i]))
      to[i] = number_add(to[i], number_multiply(factor, from[i]));
  budget_spend(tableau->budget, 1 + tableau->n_columns / 12);
}

static Number weight_of(Term term, Unknown unknown) {
  for (uint32_t i = 0; i < term.size && term.monomials[i].variable <= unknown.id; i++)
    if (term.monomials[i].variable == unknown.id)
      return term.monomials[i].coefficient;
  return NUMBER_ZERO;
}

/* Its slack is minus the term. */
static uint32_t append_row(Tableau *tableau, Term term) {
  if (tableau->n_rows == tableau->row_room)
    enlarge(tableau, tableau->n_rows, 0);
  const uint32_t row = tableau->n_rows++;
  tableau->rows[row] = (Unknown){tableau->next_slack++, true};
  *constant(tableau, row) = number_negate(term.constant);
  for (uint32_t c = 0; c < tableau->n_columns; c++)
    coefficients(tableau, row)[c] = number_negate(weight_of(term, tableau->columns[c]));
  for (uint32_t r = 0; r < row; r++) {
    const Number weight = weight_of(term, tableau->rows[r]);
    if (!number_is_zero(weight))
      add_multiple_of_row(tableau, row, number_negate(weight), r);
  }
  budget_spend(tableau->budget, 2 + (Work)(row + tableau->n_columns) * (2 + term.size) / 16);
  return row;
}

/* The unknowns of the row and of the column change places. */
static void pivot(Tableau *tableau, uint32_t row, uint32_t column) {
  Number *solved = constant(tableau, row);
  const Number divisor = number_negate(solved[1 + column]);
  solved[1 + column] = NUMBER_MINUS_ONE;
  for (uint32_t i = 0; !number_equal(divisor, NUMBER_ONE) && i <= tableau->n_columns; i++)
    if (!number_is_zero(solved[i]))
      solved[i] = number_divide(solved[i], divisor);
  for (uint32_t r = 0; r < tableau->n_rows; r++) {
    const Number factor = coefficients(tableau, r)[column];
    if (r == row || number_is_zero(factor))
      continue;
    coefficients(tableau, r)[column] = NUMBER_ZERO;
    add_multiple_of_row(tableau, r, factor, row);
  }
  const Unknown entering = tableau->columns[column];
  tableau->columns[column] = tableau->rows[row];
  tableau->rows[row] = entering;
}

/* Bland's order, under which no basis comes twice. An unknown without a sign comes first, and once
 * it has a row it keeps it. */
static bool precedes(Unknown a, Unknown b) {
  return a.is_natural != b.is_natural ? b.is_natural : a.id < b.id;
}

static uint32_t first_negative_row(const Tableau *tableau) {
  uint32_t first = NO_PLACE;
  for (uint32_t r = 0; r < tableau->n_rows; r++)
    if (tableau->rows[r].is_natural && number_sign(*constant(tableau, r)) < 0 &&
        (first == NO_PLACE || precedes(tableau->rows[r], tableau->rows[first])))
      first = r;
  return first;
}

static uint32_t first_raising_column(const Tableau *tableau, uint32_t row) {
  uint32_t first = NO_PLACE;
  for (uint32_t c = 0; c < tableau->n_columns; c++) {
    const int sign = number_sign(coefficients(tableau, row)[c]);
    if ((tableau->columns[c].is_natural ? sign > 0 : sign != 0) &&
        (first == NO_PLACE || precedes(tableau->columns[c], tableau->columns[first])))
      first = c;
  }
  return first;
}

/* A negative row that no column can raise shows that there is no solution. */
static bool restore(Tableau *tableau) {
  for (uint32_t row; (row = first_negative_row(tableau)) != NO_PLACE;) {
    const uint32_t column = first_raising_column(tableau, row);
    if (column == NO_PLACE || !budget_spend(tableau->budget, 4 + tableau->n_rows / 4))
      return false;
    pivot(tableau, row, column);
  }
  return true;
}

/* A unit coefficient keeps the rows integral. */
static uint32_t column_to_eliminate(const Tableau *tableau, uint32_t row) {
  uint32_t best = NO_PLACE;
  int best_merit = -1;
  for (uint32_t c = 0; c < tableau->n_columns; c++) {
    const Number size = number_abs(coefficients(tableau, row)[c]);
    const int merit = 2 * number_equal(size, NUMBER_ONE) + !tableau->columns[c].is_natural;
    if (!number_is_zero(size) && merit > best_merit) {
      best = c;
      best_merit = merit;
    }
  }
  return best;
}

/* The slack of the last row is zero: it becomes a column, and that goes. */
static bool eliminate(Tableau *tableau, uint32_t row) {
  const uint32_t column = column_to_eliminate(tableau, row);
  if (column == NO_PLACE)
    return number_is_zero(*constant(tableau, --tableau->n_rows));
  pivot(tableau, row, column);
  const uint32_t last = --tableau->n_columns;
  tableau->columns[column] = tableau->columns[last];
  for (uint32_t r = 0; r < tableau->n_rows; r++)
    coefficients(tableau, r)[column] = coefficients(tableau, r)[last];
  return true;
}

bool tableau_add(Tableau *tableau, Term term, bool is_equation) {
  const uint32_t row = append_row(tableau, term);
  return (!is_equation || eliminate(tableau, row)) && restore(tableau);
}

bool tableau_allows(const Tableau *tableau, Term term, bool is_equation) {
  Number value = term.constant;
  for (uint32_t r = 0; r < tableau->n_rows; r++)
    value = number_add(value,
                       number_multiply(weight_of(term, tableau->rows[r]), *constant(tableau, r)));
  budget_spend(tableau->budget, 2 + (Work)tableau->n_rows * (2 + term.size) / 16);
  if (is_equation ? number_is_zero(value) : number_sign(value) <= 0)
    return true;
  g_autoptr(Tableau) trial = tableau_copy(tableau);
  return tableau_add(trial, term, is_equation);
}

void tableau_solution(const Tableau *tableau, Number *values) {
  for (uint32_t c = 0; c < tableau->n_columns; c++)
    if (tableau->columns[c].id < FIRST_SLACK)
      values[tableau->columns[c].id] = NUMBER_ZERO;
  for (uint32_t r = 0; r < tableau->n_rows; r++)
    if (tableau->rows[r].id < FIRST_SLACK)
      values[tableau->rows[r].id] = *constant(tableau, r);
}

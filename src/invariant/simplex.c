#include "invariant/simplex.h"

#include <glpk.h>
#include <math.h>

/* The budget is charged, and may stop the solver, after as many iterations as it has room for,
 * within these limits. */
constexpr int FEWEST_ITERATIONS = 32;
constexpr int MOST_ITERATIONS = 256;
/* Past so many iterations for each row and column, the solver is taken to be cycling. */
constexpr int ITERATIONS_PER_DIMENSION = 20;
constexpr int ITERATIONS_PER_PROBE = 10;
constexpr double MAX_COEFFICIENT = 1e30;

/* GLPK counts from one. */
struct Simplex {
  const Effects *effects;
  Budget *budget;
  glp_prob *problem;
  GArray *narrowed; /* of Row */
  double *weights;
  bool has_branched; /* with success, since it was last solved */
};

static void set_range(Simplex *simplex, RowRange range) {
  int type = isinf(range.lower) ? GLP_UP : GLP_DB;
  if (isinf(range.upper))
    type = isinf(range.lower) ? GLP_FR : GLP_LO;
  else if (range.lower >= range.upper)
    type = GLP_FX;
  glp_set_row_bnds(simplex->problem, (int)range.row + 1, type, range.lower, range.upper);
}

static RowRange natural_range(const Effects *effects, Row row) {
  if (row >= effects->rows->len)
    return (RowRange){row, -INFINITY, INFINITY};
  const RowInfo *info = effects_row(effects, row);
  switch (info->role) {
  case ROLE_START:
    return (RowRange){row, 1, 1};
  case ROLE_ZERO:
    return (RowRange){row, 0, 0};
  case ROLE_AT_MOST_ZERO:
    return (RowRange){row, -INFINITY, 0};
  case ROLE_MEASURE:
    break;
  }
  return (RowRange){row, measure_sort(info->measure) == &sort_nat ? 0 : -INFINITY, INFINITY};
}

static double coefficient_of(Number number) {
  const double value = number_to_double(number);
  return CLAMP(value, -MAX_COEFFICIENT, MAX_COEFFICIENT);
}

static void load_columns(Simplex *simplex) {
  const Effects *effects = simplex->effects;
  g_autofree int *rows = g_new(int, effects->rows->len + 1);
  glp_add_cols(simplex->problem, (int)effects->columns->len);
  for (uint32_t c = 0; c < effects->columns->len; c++) {
    const Column *column = effects_column(effects, c);
    g_assert(column->size <= effects->rows->len);
    for (uint32_t i = 0; i < column->size; i++) {
      rows[i + 1] = (int)column->changes[i].row + 1;
      simplex->weights[i + 1] = coefficient_of(column->changes[i].amount);
    }
    glp_set_mat_col(simplex->problem, (int)c + 1, (int)column->size, rows, simplex->weights);
    glp_set_col_bnds(simplex->problem, (int)c + 1, GLP_LO, 0, 0);
    glp_set_obj_coef(simplex->problem, (int)c + 1, column->rule != nullptr);
  }
}

static Work size_of(const Simplex *simplex) {
  const Effects *effects = simplex->effects;
  return effects->n_changes + 2 * (Work)effects->rows->len + effects->columns->len;
}

Simplex *simplex_new(const Effects *effects, Budget *budget) {
  Simplex *simplex = g_new(Simplex, 1);
  *simplex = (Simplex){effects,
                       budget,
                       glp_create_prob(),
                       g_array_new(FALSE, FALSE, sizeof(Row)),
                       g_new(double, effects->rows->len + 1),
                       false};
  glp_add_rows(simplex->problem, (int)effects->rows->len);
  for (Row row = 0; row < effects->rows->len; row++)
    set_range(simplex, natural_range(effects, row));
  load_columns(simplex);
  budget_spend(budget, 3000 + 4 * size_of(simplex));
  return simplex;
}

void simplex_free(Simplex *simplex) {
  if (simplex == nullptr)
    return;
  glp_delete_prob(simplex->problem);
  g_array_unref(simplex->narrowed);
  g_free(simplex->weights);
  g_free(simplex);
}

Row simplex_add_row(Simplex *simplex, const Change *weights, uint32_t n_weights) {
  const int n_columns = glp_get_num_cols(simplex->problem);
  g_autofree double *sums = g_new0(double, (size_t)n_columns + 1);
  g_autofree double *values = g_new(double, (size_t)n_columns + 1);
  g_autofree int *columns = g_new(int, (size_t)n_columns + 1);
  for (uint32_t i = 0; i < n_weights; i++)
    for (int k = glp_get_mat_row(simplex->problem, (int)weights[i].row + 1, columns, values); k > 0;
         k--)
      sums[columns[k]] += coefficient_of(weights[i].amount) * values[k];
  for (int c = 1; c <= n_columns; c++)
    columns[c] = c;
  const int row = glp_add_rows(simplex->problem, 1);
  glp_set_mat_row(simplex->problem, row, n_columns, columns, sums);
  simplex->weights = g_renew(double, simplex->weights, (size_t)row + 1);
  budget_spend(simplex->budget, 20 + (Work)n_columns);
  return (Row)row - 1;
}

void simplex_forbid(Simplex *simplex, uint32_t column, bool is_forbidden) {
  glp_set_col_bnds(simplex->problem, (int)column + 1, is_forbidden ? GLP_FX : GLP_LO, 0, 0);
}

static void narrow(Simplex *simplex, const RowRange *ranges, uint32_t n_ranges) {
  for (uint32_t i = 0; i < simplex->narrowed->len; i++)
    set_range(simplex, natural_range(simplex->effects, g_array_index(simplex->narrowed, Row, i)));
  g_array_set_size(simplex->narrowed, n_ranges);
  for (uint32_t i = 0; i < n_ranges; i++) {
    set_range(simplex, ranges[i]);
    g_array_index(simplex->narrowed, Row, i) = ranges[i].row;
  }
}

static Work iteration_work(const Simplex *simplex) {
  return 50 + size_of(simplex) / 4;
}

static Work call_work(const Simplex *simplex, int n_iterations) {
  return 500 + 3 * size_of(simplex) + (Work)n_iterations * iteration_work(simplex);
}

/* Returns GLPK's code. */
static int iterate(Simplex *simplex) {
  Budget *budget = simplex->budget;
  const Work left = MAX(budget->work_limit, budget->work) - budget->work;
  const Work room = budget->work_limit == 0 ? MOST_ITERATIONS : left / iteration_work(simplex);
  glp_smcp options;
  glp_init_smcp(&options);
  options.msg_lev = GLP_MSG_OFF;
  options.meth = GLP_DUAL;
  options.it_lim = (int)CLAMP(room, FEWEST_ITERATIONS, MOST_ITERATIONS);
  glp_set_it_cnt(simplex->problem, 0);
  const int code = glp_simplex(simplex->problem, &options);
  budget_spend(budget, call_work(simplex, glp_get_it_cnt(simplex->problem)));
  return code;
}

SimplexStatus simplex_solve(Simplex *simplex, const RowRange *ranges, uint32_t n_ranges) {
  narrow(simplex, ranges, n_ranges);
  simplex->has_branched = false;
  const Effects *effects = simplex->effects;
  const uint64_t most =
      ITERATIONS_PER_DIMENSION * ((uint64_t)effects->rows->len + effects->columns->len);
  int code = GLP_EITLIM;
  for (uint64_t done = 0; code == GLP_EITLIM && done < most;) {
    if (budget_stopped(simplex->budget))
      return SIMPLEX_UNKNOWN;
    code = iterate(simplex);
    done += 1 + (uint64_t)glp_get_it_cnt(simplex->problem);
  }
  if (code != 0) {
    glp_std_basis(simplex->problem);
    return SIMPLEX_UNKNOWN;
  }
  const int status = glp_get_status(simplex->problem);
  if (status == GLP_OPT)
    return SIMPLEX_SOLVED;
  return status == GLP_NOFEAS ? SIMPLEX_INFEASIBLE : SIMPLEX_UNKNOWN;
}

typedef struct {
  Simplex *simplex;
  Work end;
  bool *is_probed; /* by column */
} Branching;

/* GLPK first learns the cost of rounding a column by solving a copy of the problem each way. */
static Work probing_work(const Branching *branching, glp_tree *tree) {
  Work n_probes = 0;
  for (int c = glp_get_num_cols(branching->simplex->problem); c > 0; c--) {
    if (!branching->is_probed[c - 1] && glp_ios_can_branch(tree, c)) {
      branching->is_probed[c - 1] = true;
      n_probes += 2;
    }
  }
  return n_probes * call_work(branching->simplex, ITERATIONS_PER_PROBE);
}

static void watch_branching(glp_tree *tree, void *data) {
  const Branching *branching = data;
  const Simplex *simplex = branching->simplex;
  const int reason = glp_ios_reason(tree);
  const Work probing = reason == GLP_IBRANCH ? probing_work(branching, tree) : 0;
  if (reason == GLP_ISELECT || reason == GLP_IBRANCH) {
    budget_spend(simplex->budget, call_work(simplex, glp_get_it_cnt(simplex->problem)));
    glp_set_it_cnt(simplex->problem, 0);
  }
  if (reason == GLP_IBINGO || simplex->budget->work + probing >= branching->end ||
      !budget_spend(simplex->budget, probing))
    glp_ios_terminate(tree);
}

bool simplex_branch(Simplex *simplex, Work work) {
  const int n_columns = glp_get_num_cols(simplex->problem);
  for (int c = 1; c <= n_columns; c++)
    glp_set_col_kind(simplex->problem, c, GLP_IV);
  g_autofree bool *is_probed = g_new0(bool, (size_t)n_columns);
  glp_iocp options;
  glp_init_iocp(&options);
  options.msg_lev = GLP_MSG_OFF;
  options.br_tech = GLP_BR_PCH;
  options.bt_tech = GLP_BT_DFS;
  options.cb_func = watch_branching;
  options.cb_info = &(Branching){simplex, simplex->budget->work + work, is_probed};
  glp_set_it_cnt(simplex->problem, 0);
  glp_intopt(simplex->problem, &options);
  const int status = glp_mip_status(simplex->problem);
  simplex->has_branched = status == GLP_FEAS || status == GLP_OPT;
  return simplex->has_branched;
}

double simplex_row_value(const Simplex *simplex, Row row) {
  return glp_get_row_prim(simplex->problem, (int)row + 1);
}

double simplex_column_value(const Simplex *simplex, uint32_t column) {
  return (simplex->has_branched ? glp_mip_col_val : glp_get_col_prim)(simplex->problem,
                                                                      (int)column + 1);
}

/* The dual simplex stops at a basic variable that no pivot brings within its range. Its row of the
 * inverse of the basis is the certificate of Farkas's lemma. */
const double *simplex_separator(Simplex *simplex) {
  glp_prob *problem = simplex->problem;
  const int n_rows = glp_get_num_rows(problem);
  const int stuck = glp_get_unbnd_ray(problem);
  if (stuck == 0 || !glp_bf_exists(problem))
    return nullptr;
  const bool is_row = stuck <= n_rows;
  const int place =
      is_row ? glp_get_row_bind(problem, stuck) : glp_get_col_bind(problem, stuck - n_rows);
  if (place == 0)
    return nullptr;
  const bool is_above = is_row && glp_get_row_prim(problem, stuck) > glp_get_row_ub(problem, stuck);
  for (int i = 1; i <= n_rows; i++)
    simplex->weights[i] = 0;
  simplex->weights[place] = is_above ? -1 : 1;
  glp_btran(problem, simplex->weights);
  return simplex->weights + 1;
}

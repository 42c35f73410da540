#include "search/counting/separator.h"

#include "search/counting/affine.h"
#include "search/counting/halfspace.h"

constexpr int MOST_PREMISES = 6;
constexpr int MOST_WORK_PER_FORM = 1'000'000;

typedef enum { CONCLUDE_FALSE, CONCLUDE_EQUATION, CONCLUDE_INEQUALITY } Conclusion;

typedef struct {
  uint32_t n_premises;
  Conclusion conclusion;
  uint32_t n_monomials; /* of an inequality */
} Form;

/* Simplest first. */
static const Form forms[] = {
    {0, CONCLUDE_EQUATION, 0},   {1, CONCLUDE_FALSE, 0}, {1, CONCLUDE_EQUATION, 0},
    {0, CONCLUDE_INEQUALITY, 2}, {2, CONCLUDE_FALSE, 0}, {0, CONCLUDE_INEQUALITY, 3},
    {0, CONCLUDE_INEQUALITY, 4}, {3, CONCLUDE_FALSE, 0}, {1, CONCLUDE_INEQUALITY, 2},
    {0, CONCLUDE_INEQUALITY, 5}, {4, CONCLUDE_FALSE, 0}, {2, CONCLUDE_EQUATION, 0},
    {1, CONCLUDE_INEQUALITY, 3}, {5, CONCLUDE_FALSE, 0}, {0, CONCLUDE_INEQUALITY, 7},
    {1, CONCLUDE_INEQUALITY, 5}, {6, CONCLUDE_FALSE, 0},
};

/* A condition that holds at the point, and at how many of the cloud's. */
typedef struct {
  uint32_t condition;
  uint32_t support;
} Premise;

struct Separator {
  const Axes *axes;
  const Cloud *cloud;
  Budget *budget;
  GHashTable *hulls; /* from the conditions that select their points */

  /* Of the query at hand. */
  const Number *point;
  GArray *premises; /* the weakest first */
  Form form;
  uint32_t chosen[MOST_PREMISES];
  const Formula *best;
  uint32_t best_support; /* at how many points its premises hold */
};

Separator *separator_new(const Axes *axes, const Cloud *cloud, Budget *budget) {
  Separator *separator = g_new(Separator, 1);
  *separator = (Separator){.axes = axes,
                           .cloud = cloud,

                           .budget = budget,
                           .hulls = g_hash_table_new(nullptr, nullptr),
                           .premises = g_array_new(false, false, sizeof(Premise))};
  return separator;
}

void separator_free(Separator *separator) {
  g_hash_table_unref(separator->hulls);
  g_array_unref(separator->premises);
  g_free(separator);
}

static const Formula *implication(const Axes *axes, const uint32_t *conditions, uint32_t size,
                                  const Formula *conclusion) {
  Arena *arena = axes->scope.arena;
  const Formula *ways[MOST_PREMISES + 1];
  for (uint32_t i = 0; i < size; i++)
    ways[i] = formula_literal(arena, *axes_condition(axes, conditions[i] ^ 1));
  ways[size] = conclusion;
  return formula_any(arena, ways, size + 1);
}

/* Some premise has to fail at the first point that is left, so only those are tried. */
static bool find_conflict(Separator *separator, uint32_t n_chosen, const PointSet *left) {
  const Cloud *cloud = separator->cloud;
  const uint32_t rival = cloud_next(cloud, left, 0);
  if (rival == cloud_size(cloud)) {
    separator->best = implication(separator->axes, separator->chosen, n_chosen, &formula_false);
    return true;
  }
  if (n_chosen == separator->form.n_premises || !budget_spend(separator->budget, 10))
    return false;
  for (guint i = 0; i < separator->premises->len; i++) {
    const uint32_t condition = g_array_index(separator->premises, Premise, i).condition;
    if (point_set_has(cloud_where(cloud, condition), rival))
      continue;
    PointSet fewer;
    cloud_intersect(cloud, left, cloud_where(cloud, condition), &fewer);
    separator->chosen[n_chosen] = condition;
    if (find_conflict(separator, n_chosen + 1, &fewer))
      return true;
  }
  return false;
}

static bool find_equation(Separator *separator, const PointSet *members, Term *term) {
  const Scope *scope = &separator->axes->scope;
  guint key = 0;
  for (uint32_t i = 0; i < separator->form.n_premises; i++)
    key = key << 16 | (separator->chosen[i] + 1);
  AffineHull *hull = g_hash_table_lookup(separator->hulls, GUINT_TO_POINTER(key));
  if (hull == nullptr) {
    hull = ARENA_NEW(scope->arena, AffineHull, 1);
    g_hash_table_insert(separator->hulls, GUINT_TO_POINTER(key), hull);
  }
  affine_hull_update(hull, separator->cloud, members, scope->size, scope->arena, separator->budget);
  budget_spend(separator->budget, 5 + hull->size);
  return affine_hull_excludes(hull, separator->point, scope->arena, term);
}

static void try_conclusion(Separator *separator, const PointSet *members, uint32_t support) {
  const Axes *axes = separator->axes;
  const Form form = separator->form;
  const bool is_equation = form.conclusion == CONCLUDE_EQUATION;
  const HalfspaceQuery query = {axes, separator->cloud, members, separator->point,
                                separator->budget};
  Term term;
  if (is_equation ? !find_equation(separator, members, &term)
                  : !halfspace_find(&query, form.n_monomials, axes->scope.arena, &term))
    return;
  const Formula *conclusion =
      formula_compare(&axes->scope, term, is_equation ? RELATION_EQUAL : RELATION_AT_MOST,
                      term_of_constant(NUMBER_ZERO));
  separator->best = implication(axes, separator->chosen, form.n_premises, conclusion);
  separator->best_support = support;
}

/* Of all conclusions, the one that the most points bear out is the least likely an accident. */
static void choose_premises(Separator *separator, uint32_t n_chosen, guint first,
                            const PointSet *members, uint32_t support) {
  if (n_chosen == separator->form.n_premises) {
    try_conclusion(separator, members, support);
    return;
  }
  const Cloud *cloud = separator->cloud;
  for (guint i = first; i < separator->premises->len && !budget_stopped(separator->budget); i++) {
    const Premise premise = g_array_index(separator->premises, Premise, i);
    PointSet fewer;
    const uint32_t size =
        cloud_intersect(cloud, members, cloud_where(cloud, premise.condition), &fewer);
    const bool all_matter = size < support && (n_chosen == 0 || size < premise.support);
    separator->chosen[n_chosen] = premise.condition;
    if (all_matter && size > separator->best_support)
      choose_premises(separator, n_chosen + 1, i + 1, &fewer, size);
  }
}

static gint compare_premises(gconstpointer a, gconstpointer b) {
  return (gint)((const Premise *)b)->support - (gint)((const Premise *)a)->support;
}

static uint32_t support_of(const Separator *separator, uint32_t a, uint32_t b) {
  const Cloud *cloud = separator->cloud;
  PointSet both;
  return cloud_intersect(cloud, cloud_where(cloud, a), cloud_where(cloud, b), &both);
}

static void list_premises(Separator *separator) {
  g_array_set_size(separator->premises, 0);
  for (uint32_t i = 0; i < separator->axes->conditions->len; i++) {
    if (!literal_holds(axes_condition(separator->axes, i), separator->point))
      continue;
    const Premise premise = {i, support_of(separator, i, i)};
    if (premise.support < cloud_size(separator->cloud))
      g_array_append_val(separator->premises, premise);
  }
  g_array_sort(separator->premises, compare_premises);
}

const Formula *separator_exclude(Separator *separator, const Number *point) {
  const PointSet *all = cloud_all(separator->cloud);
  separator->point = point;
  separator->best = nullptr;
  separator->best_support = 0;
  list_premises(separator);
  for (size_t i = 0; separator->best == nullptr && i < G_N_ELEMENTS(forms); i++) {
    separator->form = forms[i];
    const Allowance allowance = allowance_begin(separator->budget, MOST_WORK_PER_FORM);
    if (separator->form.conclusion == CONCLUDE_FALSE)
      find_conflict(separator, 0, all);
    else
      choose_premises(separator, 0, 0, all, cloud_size(separator->cloud));
    allowance_end(allowance); /* what it has found so far is as good */
  }
  return separator->best;
}

/* The kind of which the condition says that there is an atom; else one without a predicate. */
static Kind kind_present(const Axes *axes, uint32_t condition) {
  const Literal *literal = axes_condition(axes, condition);
  const bool is_presence = literal->kind == LITERAL_DIFFERENCE && literal->x == NO_VARIABLE &&
                           !axes->measures[literal->y].is_sum &&
                           number_equal(literal->constant, NUMBER_MINUS_ONE);
  return is_presence ? axes->measures[literal->y].kind : (Kind){};
}

static bool conflict_implies(const Axes *axes, const uint32_t *wide, const uint32_t *narrow) {
  return kind_includes(kind_present(axes, wide[0]), kind_present(axes, narrow[0])) &&
         kind_includes(kind_present(axes, wide[1]), kind_present(axes, narrow[1]));
}

/* A predicate's axis comes before those of its kinds, so wide conflicts come before narrow ones. */
void separator_find_conflicts(Separator *separator, GPtrArray *formulas) {
  const Axes *axes = separator->axes;
  g_autoptr(GArray) found = g_array_new(false, false, 2 * sizeof(uint32_t));
  for (uint32_t a = 0; a < axes->conditions->len; a++) {
    for (uint32_t b = a + 1; kind_present(axes, a).predicate && b < axes->conditions->len; b++) {
      const uint32_t pair[] = {a, b};
      bool is_new = kind_present(axes, b).predicate != nullptr && support_of(separator, a, b) == 0;
      for (guint i = 0; is_new && i < found->len; i++)
        is_new = !conflict_implies(axes, (const uint32_t *)found->data + (size_t)2 * i, pair);
      if (is_new) {
        g_array_append_vals(found, pair, 1);
        g_ptr_array_add(formulas, (Formula *)implication(axes, pair, 2, &formula_false));
      }
    }
  }
}

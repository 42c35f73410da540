#include "search/counting/axes.h"

#include "search/counting/conditions.h"
#include "search/sample/quantity.h"

/* Up to so many, each combination of a predicate's enum values is counted. */
constexpr int MOST_COMBINATIONS = 12;

static void add_axis(Axes *axes, Measure measure) {
  for (Variable v = 0; v < axes->scope.size; v++)
    if (measure_equal(axes->measures[v], measure))
      return;
  if (axes->scope.size == MOST_AXES)
    axes->is_complete = false;
  else
    axes->measures[scope_add(&axes->scope, nullptr, measure_sort(measure))] = measure;
}

static Kind kind_with_value(Arena *arena, Kind kind, uint32_t field, uint32_t value) {
  ValueSet *values = ARENA_NEW(arena, ValueSet, kind.predicate->arity);
  for (uint32_t f = 0; f < kind.predicate->arity; f++)
    if (sort_is_finite(kind.predicate->fields[f].sort))
      values[f] = f == field ? (ValueSet)1 << value : kind_values(kind, f);
  return (Kind){kind.predicate, values};
}

static void add_combinations(Axes *axes, Kind kind, uint32_t field) {
  if (field == kind.predicate->arity) {
    add_axis(axes, (Measure){.kind = kind});
    return;
  }
  const Sort *sort = kind.predicate->fields[field].sort;
  if (!sort_is_finite(sort))
    add_combinations(axes, kind, field + 1);
  for (uint32_t value = 0; value < sort->n_values; value++)
    add_combinations(axes, kind_with_value(axes->scope.arena, kind, field, value), field + 1);
}

/* Otherwise its values are mere names, whose sum means nothing. */
static bool is_computed_with(Role role) {
  return role.is_compared || role.quantity->has_arithmetic || role.quantity->has_constants;
}

static void add_axes_of_predicate(Axes *axes, const Predicate *predicate, const Role *roles) {
  const Kind all = {predicate, nullptr};
  add_axis(axes, (Measure){.kind = all});
  uint32_t n_combinations = 1;
  for (uint32_t f = 0; axes->is_complete && f < predicate->arity; f++) {
    const Sort *sort = predicate->fields[f].sort;
    axes->has_counter |= roles[f].is_counter;
    if (sort_is_numeric(sort) && is_computed_with(roles[f]))
      add_axis(axes, (Measure){all, true, f});
    for (uint32_t value = 0; value < sort->n_values; value++)
      add_axis(axes, (Measure){.kind = kind_with_value(axes->scope.arena, all, f, value)});
    n_combinations = MIN(n_combinations * MAX(sort->n_values, 1), MOST_COMBINATIONS + 1);
  }
  if (axes->is_complete && n_combinations <= MOST_COMBINATIONS)
    add_combinations(axes, all, 0);
}

Axes *axes_new(const Model *model) {
  Axes *axes = g_new(Axes, 1);
  *axes = (Axes){.scope.arena = arena_new(),
                 .is_complete = true,
                 .conditions = g_array_new(false, false, sizeof(Literal)),
                 .constants = g_array_new(false, false, sizeof(Number))};
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    for (Variable v = 0; property->kind == PROPERTY_BOUND && v < property->bound.scope.size; v++)
      add_axis(axes, property->bound.measures[v]);
  }
  const uint32_t n_written = axes->scope.size;
  if (model->predicates->len > MOST_AXES)
    axes->is_complete = false;
  const Quantities *quantities =
      axes->is_complete ? quantities_of_model(axes->scope.arena, model) : nullptr;
  for (PredicateId id = 0; axes->is_complete && id < model->predicates->len; id++)
    add_axes_of_predicate(axes, model_predicate(model, id),
                          quantities_of_predicate(quantities, id));
  if (!axes->is_complete)
    axes->scope.size = n_written;
  conditions_gather(axes, model);
  return axes;
}

void axes_free(Axes *axes) {
  arena_free(axes->scope.arena);
  g_array_unref(axes->conditions);
  g_array_unref(axes->constants);
  g_free(axes);
}

void axes_locate(const Axes *axes, const Configuration *configuration, Number *point) {
  for (Variable v = 0; v < axes->scope.size; v++)
    point[v] = configuration_measure(configuration, axes->measures[v]);
}

const Property *axes_lemma(const Axes *axes, const Formula *formula, Arena *arena) {
  bool is_mentioned[MOST_AXES] = {false};
  formula_mark_variables(formula, is_mentioned);
  Measure measures[MOST_AXES];
  Term terms[MOST_AXES] = {};
  Scope scope = {.arena = arena};
  for (Variable v = 0; v < axes->scope.size; v++) {
    if (!is_mentioned[v])
      continue;
    Kind *kind = &measures[scope.size].kind;
    measures[scope.size] = axes->measures[v];
    if (kind->values != nullptr)
      kind->values = ARENA_COPY(arena, ValueSet, kind->values, kind->predicate->arity);
    terms[v] = term_of_variable(arena, scope_add(&scope, nullptr, scope_sort(&axes->scope, v)));
  }
  const Bound bound = {scope, ARENA_COPY(arena, Measure, measures, scope.size),
                       formula_substitute(&scope, formula, terms)};
  const Property lemma = {.kind = PROPERTY_BOUND, .bound = bound};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

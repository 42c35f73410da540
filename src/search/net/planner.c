/* A row is the change of a place, so it is at least what the goal needs minus what is there. */
#include "search/net/planner.h"

#include <math.h>

#define NO_COLUMN UINT32_MAX

/* A literal of a bound's negation. */
typedef struct {
  Term term; /* over the bound's measures */
  Row row;   /* the change of the term */
  /* The term's range, once the literal is chosen. */
  double lower;
  double upper;
} Condition;

struct Planner {
  const Petri *petri;
  const PetriGoal *goal;
  Arena *arena;
  const Formula *violation; /* of the bound; `true` for a pattern */
  GHashTable *conditions;   /* by literal */
  GPtrArray *chosen;        /* of Condition */
  Budget *budget;
  Effects *effects;
  Simplex *simplex;
  uint32_t *columns; /* by transition; NO_COLUMN if it has no effect */
  GArray *ranges;    /* of RowRange: by row, and then for each chosen condition */
};

/* The effects of just the net's places and transitions. */
static Effects *effects_of_petri(const Petri *petri, Budget *budget) {
  const Model *model = petri->model;
  g_autofree bool *predicates = g_new0(bool, model->predicates->len);
  g_autofree bool *rules = g_new0(bool, model->rules->len);
  for (Place place = 0; place < petri->n_places; place++)
    predicates[petri->predicates[place]] = true;
  for (uint32_t i = 0; i < petri->n_transitions; i++)
    rules[petri->transitions[i].rule->index] = true;
  Work work = 0;
  Effects *effects = effects_new(model, &(Liveness){predicates, rules, 0}, DETAIL_COUNTS, &work);
  budget_spend(budget, work);
  return effects;
}

static void find_columns(Planner *planner) {
  const Petri *petri = planner->petri;
  const Effects *effects = planner->effects;
  uint32_t column = 0;
  for (uint32_t i = 0; i < petri->n_transitions; i++) {
    const Rule *rule = petri->transitions[i].rule;
    while (column < effects->columns->len &&
           (effects_column(effects, column)->rule == nullptr ||
            effects_column(effects, column)->rule->index < rule->index))
      column++;
    const bool is_there =
        column < effects->columns->len && effects_column(effects, column)->rule == rule;
    planner->columns[i] = is_there ? column : NO_COLUMN;
  }
}

Planner *planner_new(const Petri *petri, const PetriGoal *goal, Budget *budget) {
  Planner *planner = g_new(Planner, 1);
  Arena *arena = arena_new();
  Effects *effects = effects_of_petri(petri, budget);
  *planner = (Planner){.petri = petri,
                       .goal = goal,
                       .arena = arena,
                       .violation = &formula_true,
                       .conditions = g_hash_table_new(nullptr, nullptr),
                       .chosen = g_ptr_array_new(),
                       .budget = budget,
                       .effects = effects,
                       .simplex = simplex_new(effects, budget),
                       .columns = ARENA_NEW(arena, uint32_t, petri->n_transitions),
                       .ranges = g_array_new(FALSE, FALSE, sizeof(RowRange))};
  find_columns(planner);
  if (goal->property->kind == PROPERTY_BOUND)
    planner->violation = formula_not(arena, goal->property->bound.formula);
  return planner;
}

void planner_free(Planner *planner) {
  if (planner == nullptr)
    return;
  simplex_free(planner->simplex);
  effects_free(planner->effects);
  g_hash_table_unref(planner->conditions);
  g_ptr_array_unref(planner->chosen);
  g_array_unref(planner->ranges);
  arena_free(planner->arena);
  g_free(planner);
}

static PredicateId predicate_of(const Planner *planner, Monomial monomial) {
  return planner->goal->property->bound.measures[monomial.variable].kind.predicate->id;
}

static Condition *condition_of(Planner *planner, const Literal *literal) {
  Condition *condition = g_hash_table_lookup(planner->conditions, literal);
  if (condition != nullptr)
    return condition;
  const Term term = literal_term(planner->arena, literal);
  Change *weights = ARENA_NEW(planner->arena, Change, term.size);
  const uint32_t size =
      effects_of_term(planner->effects, &planner->goal->property->bound, term, weights);
  condition = ARENA_NEW(planner->arena, Condition, 1);
  *condition = (Condition){.term = term, .row = simplex_add_row(planner->simplex, weights, size)};
  g_hash_table_insert(planner->conditions, (gpointer)literal, condition);
  return condition;
}

static void choose_literal(Planner *planner, const Literal *literal, GRand *random) {
  Condition *condition = condition_of(planner, literal);
  condition->lower = literal->relation == RELATION_EQUAL ? 0 : -INFINITY;
  condition->upper = literal->relation == RELATION_UNEQUAL ? -1 : 0;
  if (literal->relation == RELATION_UNEQUAL && g_rand_boolean(random))
    *condition = (Condition){condition->term, condition->row, 1, INFINITY};
  g_ptr_array_add(planner->chosen, condition);
}

static void choose(Planner *planner, const Formula *formula, GRand *random) {
  if (formula->kind == FORMULA_LITERAL)
    choose_literal(planner, &formula->literal, random);
  else if (formula->kind == FORMULA_OR && formula->n_children > 0)
    choose(planner, formula->children[g_rand_int_range(random, 0, (gint32)formula->n_children)],
           random);
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    choose(planner, formula->children[i], random);
}

void planner_choose_case(Planner *planner, GRand *random) {
  g_ptr_array_set_size(planner->chosen, 0);
  choose(planner, planner->violation, random);
}

void planner_forbid(Planner *planner, const PetriTransition *transition, bool is_forbidden) {
  const uint32_t column = planner->columns[transition - planner->petri->transitions];
  if (column != NO_COLUMN)
    simplex_forbid(planner->simplex, column, is_forbidden);
}

static RowRange *range_of(const Planner *planner, Place place) {
  return &g_array_index(planner->ranges, RowRange,
                        planner->effects->count_rows[planner->petri->predicates[place]]);
}

static void set_ranges(Planner *planner, const Marking *marking, Tokens needs) {
  g_array_set_size(planner->ranges, planner->effects->rows->len);
  for (Row row = 0; row < planner->ranges->len; row++)
    g_array_index(planner->ranges, RowRange, row) =
        (RowRange){row, 0, row == ROW_START ? 0 : INFINITY};
  for (Place place = 0; place < planner->petri->n_places; place++)
    if (marking_is_omega(marking, place))
      range_of(planner, place)->lower = -INFINITY;
  for (uint32_t i = 0; i < marking->finite.size; i++)
    range_of(planner, marking->finite.items[i].predicate)->lower -=
        (double)marking->finite.items[i].copies;
  for (uint32_t i = 0; i < needs.size; i++)
    range_of(planner, needs.items[i].predicate)->lower += (double)needs.items[i].copies;
}

static void add_condition_range(Planner *planner, const Marking *marking,
                                const Condition *condition) {
  double value = number_to_double(condition->term.constant);
  for (uint32_t i = 0; i < condition->term.size; i++) {
    const Monomial monomial = condition->term.monomials[i];
    const Place place = planner->petri->places[predicate_of(planner, monomial)];
    if (place != NO_PLACE)
      value += number_to_double(monomial.coefficient) * (double)tokens_find(marking->finite, place);
  }
  const RowRange range = {condition->row, condition->lower - value, condition->upper - value};
  if (isfinite(value))
    g_array_append_val(planner->ranges, range);
}

static void read_plan(const Planner *planner, GArray *plan) {
  g_array_set_size(plan, 0);
  for (uint32_t i = 0; i < planner->petri->n_transitions; i++) {
    if (planner->columns[i] == NO_COLUMN)
      continue;
    const Errand errand = {&planner->petri->transitions[i],
                           simplex_column_value(planner->simplex, planner->columns[i])};
    if (errand.times > PLAN_TOLERANCE)
      g_array_append_val(plan, errand);
  }
}

SimplexStatus planner_solve(Planner *planner, const Marking *marking, const PetriTransition *wanted,
                            GArray *plan) {
  const PetriGoal *goal = planner->goal;
  set_ranges(planner, marking, wanted != nullptr ? wanted->needs : goal->needs);
  for (uint32_t i = 0; wanted == nullptr && i < goal->n_absent; i++)
    range_of(planner, goal->absent[i])->upper = range_of(planner, goal->absent[i])->lower;
  for (uint32_t i = 0; wanted == nullptr && i < planner->chosen->len; i++)
    add_condition_range(planner, marking, g_ptr_array_index(planner->chosen, i));
  const SimplexStatus status = simplex_solve(
      planner->simplex, (const RowRange *)planner->ranges->data, planner->ranges->len);
  if (status == SIMPLEX_SOLVED)
    read_plan(planner, plan);
  return status;
}

bool planner_make_whole(Planner *planner, Work work, GArray *plan) {
  const bool is_found = simplex_branch(planner->simplex, work);
  if (is_found)
    read_plan(planner, plan);
  return is_found;
}

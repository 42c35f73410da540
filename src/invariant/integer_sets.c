#include "invariant/integer_sets.h"

#include "invariant/flood.h"

/* Each is about a second. */
constexpr int OPERATIONS_PER_ROUND = 4'000'000;
constexpr int OPERATIONS_PER_LEMMA = 8'000'000;
/* A larger set would make too long a lemma. */
constexpr int MAX_SET_SIZE = 1500;

static const FloodKind kinds[] = {FLOOD_LATTICE, FLOOD_FORWARD};

struct IntegerSets {
  const Model *model;
  Polyhedra *polyhedra;
  Budget *budget;
  Arena *arena;
  Regions *regions;
  uint32_t n_started;
  Flood *flood;
  FloodState state;
  GPtrArray *lemmas; /* of that flood; null until they are asked for */
};

IntegerSets *integer_sets_new(const Model *model, Polyhedra *polyhedra, Budget *budget,
                              Arena *arena) {
  if (!flood_applies(model))
    return nullptr;
  IntegerSets *sets = g_new(IntegerSets, 1);
  *sets = (IntegerSets){model, polyhedra, budget, arena, regions_new(), .state = FLOOD_RAN_OUT};
  return sets;
}

static void drop_flood(IntegerSets *sets) {
  g_clear_pointer(&sets->flood, flood_free);
  g_clear_pointer(&sets->lemmas, g_ptr_array_unref);
}

void integer_sets_free(IntegerSets *sets) {
  if (sets == nullptr)
    return;
  drop_flood(sets);
  regions_free(sets->regions);
  g_free(sets);
}

bool integer_sets_are_final(const IntegerSets *sets) {
  return sets->state != FLOOD_GROWS && sets->n_started == G_N_ELEMENTS(kinds);
}

static bool is_confined(const IntegerSets *sets) {
  return kinds[sets->n_started - 1] == FLOOD_LATTICE;
}

static void start_flood(IntegerSets *sets) {
  drop_flood(sets);
  regions_allow(sets->regions, 0);
  sets->flood = flood_new(sets->regions, sets->model, kinds[sets->n_started++]);
  regions_allow(sets->regions, OPERATIONS_PER_ROUND);
  for (PredicateId id = 0; id < sets->model->predicates->len && is_confined(sets); id++) {
    g_autoptr(Arena) arena = arena_new();
    Scope scope = {.arena = arena};
    while (scope.size < model_predicate(sets->model, id)->arity)
      scope_add(&scope, nullptr, &sort_int);
    flood_confine(sets->flood, id,
                  region_new(sets->regions, &scope, polyhedra_formula(sets->polyhedra, id), nullptr,
                             scope.size));
  }
  flood_pour_initials(sets->flood);
}

bool integer_sets_advance(IntegerSets *sets) {
  const Work before = sets->state == FLOOD_GROWS ? flood_work(sets->flood) : 0;
  if (sets->state != FLOOD_GROWS)
    start_flood(sets);
  regions_allow(sets->regions, OPERATIONS_PER_ROUND);
  sets->state = flood_advance(sets->flood);
  budget_spend(sets->budget, flood_work(sets->flood) - before);
  for (PredicateId id = 0; id < sets->model->predicates->len; id++)
    if (region_size(flood_set(sets->flood, id)) > MAX_SET_SIZE)
      sets->state = FLOOD_RAN_OUT;
  return sets->state == FLOOD_IS_CLOSED;
}

bool integer_sets_exclude(const IntegerSets *sets, const Property *property) {
  const Pattern *pattern = &property->pattern;
  if (property->kind == PROPERTY_BOUND)
    return false;
  regions_allow(sets->regions, OPERATIONS_PER_ROUND);
  for (uint32_t i = 0; i < pattern->multiset.n_counts; i++)
    if (region_is_empty(flood_set(sets->flood, pattern->multiset.counts[i].predicate)))
      return true;
  if (pattern->multiset.n_atoms != 1 || !region_takes_scope(&pattern->scope))
    return false;
  const Atom atom = pattern->multiset.atoms[0];
  g_autoptr(Region) violations =
      region_intersect(region_new(sets->regions, &pattern->scope, pattern->constraint,
                                  atom.arguments, atom.predicate->arity),
                       region_copy(flood_set(sets->flood, atom.predicate->id)));
  return region_is_empty(violations);
}

/* That no atom is outside the predicate's set. Where a quotient counts, it may as well round down.
 */
static bool add_lemma(const IntegerSets *sets, const Predicate *predicate) {
  Arena *arena = sets->arena;
  Condition inside;
  regions_allow(sets->regions, OPERATIONS_PER_LEMMA);
  if (!region_condition(flood_set(sets->flood, predicate->id),
                        flood_bounds(sets->flood, predicate->id), arena, &inside))
    return false;
  const Formula *outside = formula_not(arena, inside.formula);
  if (outside == &formula_false)
    return true;
  for (Variable v = inside.scope.size; v-- > predicate->arity;) {
    Division division = inside.divisions[v];
    division.truncates = false;
    outside = formula_and(arena, division_definition(&inside.scope, division, v), outside);
  }
  g_ptr_array_add(sets->lemmas, lemma_on_fields(predicate, inside.scope, outside));
  return true;
}

const GPtrArray *integer_sets_lemmas(IntegerSets *sets) {
  if (sets->lemmas != nullptr)
    return sets->lemmas;
  sets->lemmas = g_ptr_array_new();
  if (is_confined(sets))
    g_ptr_array_extend(sets->lemmas, (GPtrArray *)polyhedra_lemmas(sets->polyhedra), nullptr,
                       nullptr);
  for (PredicateId id = 0; id < sets->model->predicates->len && sets->lemmas != nullptr; id++)
    if (!add_lemma(sets, model_predicate(sets->model, id)))
      g_clear_pointer(&sets->lemmas, g_ptr_array_unref);
  return sets->lemmas;
}

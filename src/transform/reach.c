#include "transform/reach.h"

#include "constraint/factor.h"
#include "invariant/flood.h"

/* Without a time limit, a fixpoint gives up after some seconds' worth of isl's operations. With
 * one, each round still has that quota. */
constexpr int OPERATIONS_PER_FIXPOINT = 12'000'000;
constexpr int DEFAULT_ROUNDS = 600;
/* isl's count of operations misses what quotients cost. A word halves to nothing in these rounds.
 */
constexpr int ROUNDS_WITH_ANY_QUOTIENTS = 70;
constexpr int MAX_QUOTIENTS = 64;
/* Of a set that is incomplete anyway, a few cases say enough. */
constexpr int MAX_INCOMPLETE_SIZE = 6;
/* The complement of a longer union is rarely shorter, and dear to find. */
constexpr int MAX_COMPLEMENTED_SIZE = 6;
constexpr int OPERATIONS_PER_CONDITION = 30'000'000;
constexpr int OPERATIONS_PER_ALTERNATIVE = 300'000;

void reach_clear(Reach *reach) {
  region_free(reach->region);
  region_free(reach->context);
}

Region *state_box(Regions *regions, NamedList state) {
  g_autofree Interval *ranges = g_new(Interval, state.size + 1);
  for (uint32_t i = 0; i < state.size; i++)
    ranges[i] = state.items[i].range;
  return region_box(regions, ranges, state.size);
}

bool state_condition(const Region *region, const Region *context, NamedList state, Arena *arena,
                     Condition *condition) {
  if (!region_condition(region, context, arena, condition))
    return false;
  for (uint32_t i = 0; i < state.size; i++)
    condition->scope.variables[i].name = state.items[i].name;
  return true;
}

static bool has_many_quotients(const Flood *flood, const Model *model) {
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (region_count_quotients(flood_set(flood, id)) > MAX_QUOTIENTS)
      return true;
  return false;
}

/* null at the fixpoint; else why it was not reached. A quarter of the time is left for the result,
 * and as isl reads no clock, a round gets an operation for each microsecond that remains. */
static const char *run(Regions *regions, const Model *model, Flood *flood, Budget *budget) {
  regions_allow(regions, OPERATIONS_PER_FIXPOINT);
  const int64_t end = budget->deadline - (budget->deadline - g_get_monotonic_time()) / 4;
  for (uint32_t round = 0; budget->deadline != 0 || round < DEFAULT_ROUNDS; round++) {
    if (!budget_poll(budget))
      return stop_reason_text(budget->stop);
    if (budget->deadline != 0) {
      const int64_t left = end - g_get_monotonic_time();
      if (left <= 0)
        return "no fixpoint was reached within the limit on time";
      regions_allow(regions, (uint32_t)MIN(left, OPERATIONS_PER_FIXPOINT));
    }
    if (round > ROUNDS_WITH_ANY_QUOTIENTS && has_many_quotients(flood, model))
      return "no fixpoint was reached within the limit on quotients";
    const FloodState state = flood_advance(flood);
    if (state != FLOOD_GROWS)
      return state == FLOOD_IS_CLOSED ? nullptr
                                      : "no fixpoint was reached within the limit on work";
  }
  return "no fixpoint was reached within the limit on rounds";
}

/* One more kind, for this file alone: the inputs from which a recursion goes too deep. */
#define REACH_DEPTH (REACH_FORWARD + 1)

static bool is_start(const Place *place, const Routine *routine, int kind) {
  if (place->site != nullptr)
    return kind == (place->site->kind == SITE_DEPTH ? REACH_DEPTH : REACH_FAILURE);
  return (kind == REACH_END && place->node == routine->end) ||
         (kind == REACH_FORWARD && place->node == routine->entry);
}

static Reach flood_from(Regions *regions, const Model *model, const Routine *routine, int kind,
                        Budget *budget) {
  const bool is_forward = kind == REACH_FORWARD;
  const Place *places = model->program->places;
  regions_allow(regions, 0);
  g_autoptr(Flood) flood = flood_new(regions, model, is_forward ? FLOOD_FORWARD : FLOOD_BACKWARD);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    flood_confine(flood, id,
                  is_forward && places[id].site != nullptr ? region_empty(regions, 0)
                                                           : state_box(regions, places[id].state));
    if (is_start(&places[id], routine, kind))
      flood_pour(flood, id, state_box(regions, places[id].state));
  }
  Reach reach = {.state = is_forward ? routine->outputs : routine->inputs};
  reach.accuracy.may_lack = run(regions, model, flood, budget);
  regions_allow(regions, 0);
  reach.context = state_box(regions, reach.state);
  reach.region = region_empty(regions, reach.state.size);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (places[id].node == (is_forward ? routine->end : routine->entry))
      reach.region = region_union(reach.region, region_copy(flood_set(flood, id)));
  if (reach.accuracy.may_lack != nullptr)
    reach.region = region_simplest(reach.region, MAX_INCOMPLETE_SIZE);
  return reach;
}

Reach reach_compute(Regions *regions, const Model *model, const Routine *routine, ReachKind kind,
                    Budget *budget) {
  Reach reach = flood_from(regions, model, routine, (int)kind, budget);
  const Program *program = model->program;
  bool recurses = false;
  for (uint32_t i = 0; i < program->n_sites; i++)
    recurses |= program->sites[i]->kind == SITE_DEPTH;
  if (recurses && reach.accuracy.may_lack == nullptr) {
    g_auto(Reach) deep = flood_from(regions, model, routine, REACH_DEPTH, budget);
    if (deep.accuracy.may_lack != nullptr || !region_is_empty(deep.region))
      reach.accuracy.may_lack = "a recursion is followed only a few calls deep";
  }
  for (uint32_t i = 0; i < routine->n_nodes; i++)
    if (routine->nodes[i]->kind == NODE_CONTRACT)
      reach.accuracy.may_exceed = "a contract stands for a function's body";
  return reach;
}

void reach_complement(Reach *reach) {
  reach->region = region_subtract(region_copy(reach->context), reach->region);
  reach->accuracy = accuracy_of_complement(reach->accuracy);
}

bool reach_condition(Regions *regions, const Reach *reach, Arena *arena, Condition *condition) {
  regions_allow(regions, OPERATIONS_PER_CONDITION);
  if (!state_condition(reach->region, reach->context, reach->state, arena, condition))
    return false;
  g_autoptr(Region) merged = region_coalesce(region_copy(reach->region));
  if (region_size(merged) < 2 || region_size(merged) > MAX_COMPLEMENTED_SIZE)
    return true;
  regions_allow(regions, OPERATIONS_PER_ALTERNATIVE);
  g_autoptr(Region) rest = region_subtract(region_copy(reach->context), region_copy(merged));
  Condition outside;
  if (state_condition(rest, reach->context, reach->state, arena, &outside) &&
      outside.scope.size == reach->state.size &&
      formula_count_literals(outside.formula) < formula_count_literals(condition->formula)) {
    *condition = outside;
    condition->formula = formula_tidy(arena, formula_not(arena, outside.formula));
  }
  return true;
}

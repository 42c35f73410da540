#include "transform/reach.h"

/* Without a time limit, a fixpoint gives up after some seconds' worth of isl's operations. With
 * one, each step still has that quota. */
constexpr int OPERATIONS_PER_FIXPOINT = 12'000'000;
constexpr int OPERATIONS_PER_CONDITION = 60'000'000;
constexpr int DEFAULT_ROUNDS = 600;

typedef struct {
  Region *box;
  Region *reached;
  Region *fresh; /* the part of it whose steps are still to be taken; null if there is none */
  GArray *rules; /* of uint32_t: those that lead on from here */
} Station;

typedef struct {
  Regions *regions;
  const Model *model;
  bool is_forward;
  Station *stations;  /* by predicate */
  Region **relations; /* by rule; made on demand */
  GArray *order;      /* of PredicateId: the routine's places, as the flow passes them */
} Flood;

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

bool state_condition(Regions *regions, const Region *region, const Region *context, NamedList state,
                     Arena *arena, Condition *condition) {
  regions_allow(regions, OPERATIONS_PER_CONDITION);
  if (!region_condition(region, context, arena, condition))
    return false;
  for (uint32_t i = 0; i < state.size; i++)
    condition->scope.variables[i].name = state.items[i].name;
  return true;
}

static const Region *relation_of(const Flood *flood, const Rule *rule) {
  Region **relation = &flood->relations[rule->index];
  g_autoptr(GArray) arguments = g_array_sized_new(false, false, sizeof(Variable), 1);
  const Multiset *sides[] = {&rule->left, &rule->right};
  for (int i = 0; i < 2; i++)
    if (sides[i]->n_atoms > 0)
      g_array_append_vals(arguments, sides[i]->atoms[0].arguments,
                          sides[i]->atoms[0].predicate->arity);
  if (*relation == nullptr)
    *relation = region_new(flood->regions, &rule->scope, rule->guard,
                           (const Variable *)arguments->data, arguments->len);
  return *relation;
}

/* Takes the region. False if the quota ran out; the station is then as it was. */
static bool arrive(Station *station, Region *region) {
  region = region_intersect(region, region_copy(station->box));
  g_autoptr(Region) news = region_coalesce(region_news(region, station->reached));
  if (region_is_empty(news))
    return true;
  g_autoptr(Region) reached =
      region_coalesce(region_union(region_copy(station->reached), region_copy(news)));
  Region *fresh = station->fresh == nullptr
                      ? region_copy(news)
                      : region_union(region_copy(station->fresh), region_copy(news));
  if (reached == nullptr || fresh == nullptr) {
    region_free(fresh);
    return false;
  }
  region_free(station->reached);
  region_free(station->fresh);
  station->reached = g_steal_pointer(&reached);
  station->fresh = fresh;
  return true;
}

static bool depart(const Flood *flood, Station *station) {
  g_autoptr(Region) fresh = g_steal_pointer(&station->fresh);
  for (guint i = 0; i < station->rules->len; i++) {
    const uint32_t index = g_array_index(station->rules, uint32_t, i);
    const Course *course = &flood->model->program->courses[index];
    const Region *relation = relation_of(flood, model_rule(flood->model, index));
    if (!arrive(&flood->stations[flood->is_forward ? course->to : course->from],
                (flood->is_forward ? region_image : region_preimage)(region_copy(fresh), relation)))
      return false;
  }
  return true;
}

/* null at the fixpoint; else why it was not reached. */
static const char *run(const Flood *flood, Budget *budget) {
  regions_allow(flood->regions, OPERATIONS_PER_FIXPOINT);
  for (uint32_t round = 0; budget->deadline != 0 || round < DEFAULT_ROUNDS; round++) {
    bool has_moved = false;
    for (guint i = 0; i < flood->order->len; i++) {
      Station *station = &flood->stations[g_array_index(flood->order, PredicateId, i)];
      if (station->fresh == nullptr)
        continue;
      has_moved = true;
      if (budget->deadline != 0)
        regions_allow(flood->regions, OPERATIONS_PER_FIXPOINT);
      if (!budget_poll(budget))
        return stop_reason_text(budget->stop);
      if (!depart(flood, station))
        return "no fixpoint was reached within the limit on work";
    }
    if (!has_moved)
      return nullptr;
  }
  return "no fixpoint was reached within the limit on rounds";
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer data) {
  const Flood *flood = data;
  const Place *places = flood->model->program->places;
  const Node *nodes[] = {places[*(const PredicateId *)a].node,
                         places[*(const PredicateId *)b].node};
  const int64_t gap = (int64_t)(nodes[0] != nullptr ? nodes[0]->order : UINT32_MAX) -
                      (nodes[1] != nullptr ? nodes[1]->order : UINT32_MAX);
  return (flood->is_forward ? 1 : -1) * ((gap > 0) - (gap < 0));
}

static void flood_open(Flood *flood, const Routine *routine) {
  const Model *model = flood->model;
  const Program *program = model->program;
  regions_allow(flood->regions, 0);
  flood->stations = g_new0(Station, model->predicates->len);
  flood->relations = g_new0(Region *, model->rules->len + 1);
  flood->order = g_array_new(false, false, sizeof(PredicateId));
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Place *place = &program->places[id];
    flood->stations[id] = (Station){state_box(flood->regions, place->state),
                                    region_empty(flood->regions, place->state.size),
                                    .rules = g_array_new(false, false, sizeof(uint32_t))};
    if (place->routine == routine || place->site != nullptr)
      g_array_append_val(flood->order, id);
  }
  g_array_sort_with_data(flood->order, compare_places, flood);
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Course *course = &program->courses[i];
    if (program->places[course->from].routine == routine &&
        !(flood->is_forward && program->places[course->to].site != nullptr))
      g_array_append_val(flood->stations[flood->is_forward ? course->from : course->to].rules, i);
  }
}

static void flood_close(Flood *flood) {
  for (PredicateId id = 0; id < flood->model->predicates->len; id++) {
    region_free(flood->stations[id].box);
    region_free(flood->stations[id].reached);
    region_free(flood->stations[id].fresh);
    g_array_unref(flood->stations[id].rules);
  }
  for (guint i = 0; i < flood->model->rules->len; i++)
    region_free(flood->relations[i]);
  g_free(flood->stations);
  g_free(flood->relations);
  g_array_unref(flood->order);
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
  Flood flood = {regions, model, .is_forward = kind == REACH_FORWARD};
  flood_open(&flood, routine);
  const Place *places = model->program->places;
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (is_start(&places[id], routine, kind))
      arrive(&flood.stations[id], region_copy(flood.stations[id].box));
  Reach reach = {.state = flood.is_forward ? routine->outputs : routine->inputs};
  reach.accuracy.may_lack = run(&flood, budget);
  regions_allow(regions, 0);
  reach.context = state_box(regions, reach.state);
  reach.region = region_empty(regions, reach.state.size);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (places[id].node == (flood.is_forward ? routine->end : routine->entry))
      reach.region = region_union(reach.region, region_copy(flood.stations[id].reached));
  flood_close(&flood);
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

void reach_complement(Regions *regions, Reach *reach) {
  regions_allow(regions, OPERATIONS_PER_CONDITION);
  reach->region = region_subtract(region_copy(reach->context), reach->region);
  reach->accuracy = accuracy_of_complement(reach->accuracy);
}

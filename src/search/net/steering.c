/* Markings wait in the order of their distance from the goal. From the nearest, a dive follows a
 * plan as far as it can be fired. The equation does not see what a transition needs but gives
 * back, so a plan may stick: then the needs of one of its transitions become the goal for a while,
 * to be met without that transition. */
#include "search/net/steering.h"

#include "search/net/planner.h"

/* A dive ends after so many plans for the goal itself that come no nearer. */
constexpr int PATIENCE = 6;
constexpr double TOLERANCE = 1e-6;
constexpr int MAX_DETOURS = 32;
constexpr int MAX_PLANS_PER_DETOUR = 16;
constexpr double MAX_DISTANCE = 1e6;
#define MAX_BYTES (UINT64_C(128) << 20)

typedef struct {
  Path path;
  double distance; /* an estimate */
  uint32_t serial;
  bool was_dived_from;
  bool is_initial; /* no rule has fired */
} Waypoint;

/* The wish to fire a transition. */
typedef struct {
  const PetriTransition *transition;
  uint32_t n_plans;
} Detour;

struct Steering {
  const Petri *petri;
  const PetriGoal *goal;
  Budget *budget;
  Statistics *statistics;
  Arena *arena;
  Planner *planner;
  Board board;
  GHashTable *known;
  GSequence *waiting; /* of Waypoint */
  GArray *plan;
  GArray *indices;
  GRand *random;
  uint64_t n_bytes;
  const Path *found;
  Waypoint *best; /* where the dive that came nearest ended */
  double best_distance;
  /* Of the dive. */
  Waypoint *here; /* null between dives */
  GArray *detours;
  GPtrArray *forbidden;
  double distance;
  double least_distance;
  uint32_t n_futile;
};

static int compare_waypoints(gconstpointer first, gconstpointer second,
                             [[maybe_unused]] gpointer data) {
  const Waypoint *a = first;
  const Waypoint *b = second;
  if (a->distance != b->distance)
    return a->distance < b->distance ? -1 : 1;
  return (a->serial > b->serial) - (a->serial < b->serial);
}

/* The waypoint of the marking on the board, which is made if it is new. */
static Waypoint *arrive(Steering *steering, Waypoint waypoint) {
  waypoint.path.marking = steering->board.marking;
  waypoint.path.hash = marking_hash(&waypoint.path.marking);
  budget_spend(steering->budget, 10 + waypoint.path.marking.finite.size);
  Waypoint *kept = g_hash_table_lookup(steering->known, &waypoint.path);
  if (kept != nullptr)
    return kept;
  waypoint.path.marking = board_keep(&steering->board, steering->arena);
  waypoint.serial = g_hash_table_size(steering->known);
  kept = ARENA_COPY(steering->arena, Waypoint, &waypoint, 1);
  g_hash_table_add(steering->known, kept);
  g_sequence_insert_sorted(steering->waiting, kept, compare_waypoints, nullptr);
  steering->n_bytes += 2 * sizeof(Waypoint) + kept->path.marking.finite.size * sizeof(Count);
  budget_spend(steering->budget, 40);
  if (steering->found == nullptr &&
      marking_meets(steering->petri, &kept->path.marking, steering->goal))
    steering->found = &kept->path;
  return kept;
}

/* Leaves the successor on the board, which must hold the marking of `from`. */
static Waypoint *fire(Steering *steering, const Waypoint *from, const PetriTransition *transition,
                      double distance) {
  board_fire(&steering->board, transition);
  const Path path = {.parent = &from->path, .transition = transition, .start = from->path.start};
  Waypoint *to = arrive(
      steering,
      (Waypoint){.path = path, .distance = distance, .is_initial = transition->rule == nullptr});
  board_load(&steering->board, &to->path.marking);
  return to;
}

Steering *steering_new(const Petri *petri, const PetriGoal *goal, Budget *budget,
                       Statistics *statistics) {
  Steering *steering = g_new(Steering, 1);
  Arena *arena = arena_new();
  *steering = (Steering){.petri = petri,
                         .goal = goal,
                         .budget = budget,
                         .statistics = statistics,
                         .arena = arena,
                         .planner = planner_new(petri, goal, budget),
                         .board = board_new(petri, arena),
                         .known = path_set_new(),
                         .waiting = g_sequence_new(nullptr),
                         .plan = g_array_new(FALSE, FALSE, sizeof(Errand)),
                         .indices = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .best_distance = MAX_DISTANCE,
                         .random = g_rand_new_with_seed(0),
                         .detours = g_array_new(FALSE, FALSE, sizeof(Detour)),
                         .forbidden = g_ptr_array_new()};
  for (uint32_t i = 0; i < petri->n_starts; i++) {
    board_start(&steering->board, &petri->starts[i]);
    arrive(steering, (Waypoint){.path = {.start = &petri->starts[i]}, .is_initial = true});
  }
  planner_choose_case(steering->planner, steering->random);
  return steering;
}

void steering_free(Steering *steering) {
  if (steering == nullptr)
    return;
  planner_free(steering->planner);
  g_hash_table_unref(steering->known);
  g_sequence_free(steering->waiting);
  g_array_unref(steering->plan);
  g_array_unref(steering->indices);
  g_rand_free(steering->random);
  g_array_unref(steering->detours);
  g_ptr_array_unref(steering->forbidden);
  arena_free(steering->arena);
  g_free(steering);
}

static void expand(Steering *steering, const Waypoint *from) {
  const Petri *petri = steering->petri;
  board_load(&steering->board, &from->path.marking);
  g_array_set_size(steering->indices, 0);
  budget_spend(steering->budget, board_find_moves(&steering->board, steering->indices));
  for (uint32_t i = 0; i < steering->indices->len; i++) {
    board_load(&steering->board, &from->path.marking);
    fire(steering, from, &petri->transitions[g_array_index(steering->indices, uint32_t, i)],
         from->distance + 1);
  }
  for (uint32_t i = 0; from->is_initial && i < from->path.start->n_stars; i++) {
    board_load(&steering->board, &from->path.marking);
    fire(steering, from, &from->path.start->stars[i], from->distance + 1);
  }
}

static Detour *last_detour(const Steering *steering) {
  const GArray *detours = steering->detours;
  return detours->len == 0 ? nullptr : &g_array_index(detours, Detour, detours->len - 1);
}

/* One that fails stays forbidden for the rest of the dive. */
static void end_detour(Steering *steering, bool has_failed) {
  const PetriTransition *transition = last_detour(steering)->transition;
  g_array_set_size(steering->detours, steering->detours->len - 1);
  if (has_failed)
    g_ptr_array_add(steering->forbidden, (gpointer)transition);
  else
    planner_forbid(steering->planner, transition, false);
}

static void end_dive(Steering *steering) {
  while (last_detour(steering) != nullptr)
    end_detour(steering, false);
  for (uint32_t i = 0; i < steering->forbidden->len; i++)
    planner_forbid(steering->planner, g_ptr_array_index(steering->forbidden, i), false);
  g_ptr_array_set_size(steering->forbidden, 0);
  if (steering->least_distance <= steering->best_distance) {
    steering->best = steering->here;
    steering->best_distance = steering->least_distance;
  }
  steering->here = nullptr;
  planner_choose_case(steering->planner, steering->random);
}

static void advance(Steering *steering, const PetriTransition *transition) {
  steering->distance += last_detour(steering) == nullptr ? -1 : 1;
  steering->here = fire(steering, steering->here, transition, steering->distance);
  steering->here->was_dived_from = true;
}

static void shuffle_plan(Steering *steering) {
  Errand *errands = (Errand *)steering->plan->data;
  for (uint32_t i = 1; i < steering->plan->len; i++) {
    const gint32 other = g_rand_int_range(steering->random, 0, (gint32)i + 1);
    const Errand errand = errands[i];
    errands[i] = errands[other];
    errands[other] = errand;
  }
}

/* Fires the enabled transition with the greatest fraction left, which outdates the plan. */
static bool round_up(Steering *steering) {
  Errand best = {nullptr, TOLERANCE};
  for (uint32_t i = 0; i < steering->plan->len; i++) {
    const Errand errand = g_array_index(steering->plan, Errand, i);
    if (errand.times > best.times && board_enables(&steering->board, errand.transition))
      best = errand;
  }
  if (best.transition != nullptr)
    advance(steering, best.transition);
  return best.transition != nullptr;
}

/* Makes the plan's whole firings in turn while it can. Returns whether it fired any. */
static bool follow_plan(Steering *steering) {
  bool has_fired = false;
  shuffle_plan(steering);
  for (bool goes_on = true;
       goes_on && steering->found == nullptr && steering->n_bytes < MAX_BYTES;) {
    goes_on = false;
    for (uint32_t i = 0; i < steering->plan->len; i++) {
      Errand *errand = &g_array_index(steering->plan, Errand, i);
      if (errand->times < 1 - TOLERANCE || !board_enables(&steering->board, errand->transition))
        continue;
      errand->times--;
      advance(steering, errand->transition);
      has_fired = goes_on = true;
    }
    goes_on &= budget_spend(steering->budget, steering->plan->len / 2);
  }
  return round_up(steering) || has_fired;
}

/* The lower, the likelier it is that the transition holds up the others: it lacks few tokens, and
 * those are ones that it only reads. */
static uint32_t hindrance(const Board *board, const PetriTransition *transition) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < transition->needs.size; i++) {
    const Count *need = &transition->needs.items[i];
    if (!board_includes(board, (Tokens){need, 1}))
      total += tokens_find(transition->effect, need->predicate) < 0 ? 4 : 1;
  }
  return total;
}

static bool begin_detour(Steering *steering) {
  const GArray *plan = steering->plan;
  Detour detour = {};
  uint32_t least = UINT32_MAX;
  for (uint32_t i = 0; i < plan->len; i++) {
    const Errand errand = g_array_index(plan, Errand, i);
    const uint32_t amount = hindrance(&steering->board, errand.transition);
    if (amount > 0 && amount < least) {
      least = amount;
      detour.transition = errand.transition;
    }
  }
  if (detour.transition == nullptr || steering->detours->len == MAX_DETOURS)
    return false;
  g_array_append_val(steering->detours, detour);
  planner_forbid(steering->planner, detour.transition, true);
  return true;
}

static void give_up_goal(Steering *steering) {
  if (last_detour(steering) != nullptr)
    end_detour(steering, true);
  else
    end_dive(steering);
}

/* False if plans for the goal at hand have stopped bringing it nearer. */
static bool note_plan(Steering *steering) {
  double distance = 0;
  for (uint32_t i = 0; i < steering->plan->len; i++)
    distance += g_array_index(steering->plan, Errand, i).times;
  if (distance > MAX_DISTANCE)
    return false;
  if (last_detour(steering) != nullptr)
    return last_detour(steering)->n_plans++ < MAX_PLANS_PER_DETOUR;
  steering->distance = distance;
  steering->n_futile = distance < steering->least_distance ? 0 : steering->n_futile + 1;
  steering->least_distance = MIN(steering->least_distance, distance - 0.5);
  return steering->n_futile <= PATIENCE;
}

static void dive(Steering *steering) {
  board_load(&steering->board, &steering->here->path.marking);
  const Detour *detour = last_detour(steering);
  if (detour != nullptr && board_enables(&steering->board, detour->transition)) {
    const PetriTransition *transition = detour->transition;
    end_detour(steering, false);
    advance(steering, transition);
    return;
  }
  const SimplexStatus status =
      planner_solve(steering->planner, &steering->here->path.marking,
                    detour == nullptr ? nullptr : detour->transition, steering->plan);
  if (budget_stopped(steering->budget))
    return;
  steering->statistics->plans++;
  if (status != SIMPLEX_SOLVED || !note_plan(steering) ||
      (!follow_plan(steering) && !begin_detour(steering)))
    give_up_goal(steering);
}

/* A waypoint that the state equation cuts off from the goal is dropped, unless the goal is a
 * bound, which may be broken in another way. */
static void take_nearest(Steering *steering) {
  GSequenceIter *first = g_sequence_get_begin_iter(steering->waiting);
  Waypoint *waypoint = g_sequence_get(first);
  const SimplexStatus status =
      planner_solve(steering->planner, &waypoint->path.marking, nullptr, steering->plan);
  if (budget_stopped(steering->budget))
    return;
  g_sequence_remove(first);
  steering->least_distance = MAX_DISTANCE;
  steering->statistics->plans++;
  if (status != SIMPLEX_SOLVED || !note_plan(steering)) {
    planner_choose_case(steering->planner, steering->random);
    if (steering->goal->property->kind == PROPERTY_BOUND)
      expand(steering, waypoint);
    return;
  }
  waypoint->distance = steering->distance;
  if (!waypoint->was_dived_from) {
    steering->here = waypoint;
    board_load(&steering->board, &waypoint->path.marking);
    follow_plan(steering);
  }
  expand(steering, waypoint);
}

/* A dive that ends near the goal has often gone wrong long before. */
static void go_back(Steering *steering) {
  gint32 length = 0;
  for (const Path *path = &steering->best->path; path != nullptr; path = path->parent)
    length++;
  steering->here = steering->best;
  for (gint32 i = g_rand_int_range(steering->random, 0, length); i > 0; i--)
    steering->here = (Waypoint *)steering->here->path.parent;
  steering->least_distance = MAX_DISTANCE;
  budget_spend(steering->budget, (Work)length);
}

const Path *steering_step(Steering *steering) {
  if (steering->found != nullptr || steering_is_over(steering))
    return g_steal_pointer(&steering->found);
  if (steering->here != nullptr)
    dive(steering);
  else if (steering->best != nullptr && g_rand_boolean(steering->random))
    go_back(steering);
  else
    take_nearest(steering);
  return g_steal_pointer(&steering->found);
}

bool steering_is_over(const Steering *steering) {
  return steering->found == nullptr &&
         (steering->n_bytes >= MAX_BYTES ||
          (steering->here == nullptr && g_sequence_is_empty(steering->waiting)));
}

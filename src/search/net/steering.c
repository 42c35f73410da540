/* Markings wait in the order of their distance from the goal. From the nearest, a dive follows a
 * plan as far as it can be fired. The equation does not see what a transition needs but gives
 * back, so a plan may stick: then the needs of one of its transitions become the goal for a while,
 * to be met without that transition. */
#include "search/net/steering.h"

#include "base/heap.h"
#include "search/net/agenda.h"

/* A dive ends after so many plans for the goal itself that come no nearer. */
constexpr int PATIENCE = 6;
constexpr int MAX_DETOURS = 32;
constexpr int MAX_PLANS_PER_DETOUR = 16;
constexpr int TRIES_PER_WHOLE_PLAN = 2 * N_PACES;
constexpr Work FIRST_BRANCHING = 500'000;
constexpr double MAX_DISTANCE = 1e6;
/* Waypoints wait by their distances, rounded to so many parts of a firing. */
constexpr int DISTANCE_PARTS = 16;

/* The wish to fire a transition. */
typedef struct {
  const PetriTransition *transition;
  uint32_t n_plans;
} Detour;

typedef struct {
  Pursuer pursuer;
  Atlas *atlas;
  Board *board;
  Budget *budget;
  Statistics *statistics;
  Planner *planner;
  Heap waiting;
  GArray *was_dived_from; /* of bool, by serial */
  GArray *plan;
  Agenda *agenda;
  GPtrArray *moves;
  GRand *random;
  const Waypoint *best; /* where the dive that came nearest ended */
  double best_distance;
  uint32_t n_dives;
  Work work; /* on all but whole plans */
  /* The last plan without fractions, which is tried several times. */
  GArray *whole_plan;
  const Waypoint *whole_start;
  uint32_t n_tries_left;
  Work branching; /* the work for the next one, which waits until the rest has had as much */
  /* Of the dive. */
  const Waypoint *here; /* null between dives */
  GArray *detours;
  GPtrArray *forbidden;
  double distance;
  double least_distance;
  uint32_t n_futile;
} Steering;

static bool *was_dived_from(const Steering *steering, const Waypoint *waypoint) {
  return &g_array_index(steering->was_dived_from, bool, waypoint->serial);
}

static void enqueue_new_waypoints(Steering *steering, double distance) {
  const uint32_t n_waypoints = steering->atlas->waypoints->len;
  for (uint32_t serial = steering->was_dived_from->len; serial < n_waypoints; serial++)
    heap_push(&steering->waiting, (uint64_t)(MAX(distance, 0) * DISTANCE_PARTS + 0.5), serial);
  g_array_set_size(steering->was_dived_from, n_waypoints);
}

static void expand(Steering *steering, const Waypoint *from, double distance) {
  atlas_list_moves(steering->atlas, from, steering->moves);
  for (uint32_t i = 0; i < steering->moves->len; i++) {
    board_load(steering->board, &from->path.marking);
    atlas_fire(steering->atlas, from, g_ptr_array_index(steering->moves, i));
  }
  enqueue_new_waypoints(steering, distance + 1);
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
  steering->n_dives++;
  planner_choose_case(steering->planner, steering->random);
}

static void advance(Steering *steering, const PetriTransition *transition) {
  steering->distance += last_detour(steering) == nullptr ? -1 : 1;
  steering->here = atlas_fire(steering->atlas, steering->here, transition);
  enqueue_new_waypoints(steering, steering->distance);
  *was_dived_from(steering, steering->here) = true;
}

/* Makes its whole firings while it can, and then one that outdates it. Says whether any fired. */
static bool follow_plan(Steering *steering, const GArray *plan) {
  Agenda *agenda = steering->agenda;
  agenda_load(agenda, plan, steering->n_dives % N_PACES, steering->random);
  for (bool has_fired = false;; has_fired = true) {
    if (atlas_is_closed(steering->atlas) || budget_stopped(steering->budget))
      return true;
    const PetriTransition *whole = agenda_next(agenda, steering->board);
    const PetriTransition *next =
        whole != nullptr ? whole : agenda_round_up(agenda, steering->board);
    if (next != nullptr)
      advance(steering, next);
    if (whole == nullptr)
      return has_fired || next != nullptr;
  }
}

static bool begin_detour(Steering *steering) {
  const Detour detour = {agenda_obstacle(steering->agenda, steering->board), 0};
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

static double length_of(const GArray *plan) {
  double length = 0;
  for (uint32_t i = 0; i < plan->len; i++)
    length += g_array_index(plan, Errand, i).times;
  return length;
}

/* False if plans for the goal at hand have stopped bringing it nearer. */
static bool note_plan(Steering *steering) {
  const double distance = length_of(steering->plan);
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
  board_load(steering->board, &steering->here->path.marking);
  const Detour *detour = last_detour(steering);
  if (detour != nullptr && board_enables(steering->board, detour->transition)) {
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
      (!follow_plan(steering, steering->plan) && !begin_detour(steering)))
    give_up_goal(steering);
}

/* A waypoint that the state equation cuts off from the goal is dropped, unless the goal is a
 * bound, which may be broken in another way. */
static void take_nearest(Steering *steering) {
  const HeapEntry first = steering->waiting.entries[0];
  const Waypoint *waypoint = atlas_waypoint(steering->atlas, first.index);
  const SimplexStatus status =
      planner_solve(steering->planner, &waypoint->path.marking, nullptr, steering->plan);
  if (budget_stopped(steering->budget))
    return;
  heap_pop(&steering->waiting);
  steering->least_distance = MAX_DISTANCE;
  steering->statistics->plans++;
  if (status != SIMPLEX_SOLVED || !note_plan(steering)) {
    planner_choose_case(steering->planner, steering->random);
    if (steering->atlas->goal->property->kind == PROPERTY_BOUND)
      expand(steering, waypoint, (double)first.key / DISTANCE_PARTS);
    return;
  }
  const double distance = steering->distance;
  if (!*was_dived_from(steering, waypoint)) {
    steering->here = waypoint;
    board_load(steering->board, &waypoint->path.marking);
    follow_plan(steering, steering->plan);
  }
  expand(steering, waypoint, distance);
}

/* A dive that ends near the goal has often gone wrong long before. */
static void go_back(Steering *steering) {
  steering->here = atlas_pick_ancestor(steering->atlas, steering->best, steering->random);
  steering->least_distance = MAX_DISTANCE;
}

/* Rounding one fraction at a time fails where the goal leaves no token to spare. */
static void seek_whole_plan(Steering *steering) {
  const Waypoint *from = steering->best;
  while (from->depth > 0)
    from = waypoint_parent(from);
  const Work work = steering->branching;
  const Allowance allowance = allowance_begin(steering->budget, work);
  if (planner_solve(steering->planner, &from->path.marking, nullptr, steering->plan) ==
          SIMPLEX_SOLVED &&
      planner_make_whole(steering->planner, work, steering->whole_plan)) {
    steering->whole_start = from;
    steering->n_tries_left = TRIES_PER_WHOLE_PLAN;
  }
  allowance_end(allowance);
  steering->branching *= 2;
}

static void try_whole_plan(Steering *steering) {
  steering->n_tries_left--;
  steering->here = steering->whole_start;
  steering->least_distance = MAX_DISTANCE;
  steering->distance = length_of(steering->whole_plan);
  board_load(steering->board, &steering->here->path.marking);
  follow_plan(steering, steering->whole_plan);
}

static void go_on(Steering *steering) {
  if (steering->here != nullptr)
    dive(steering);
  else if (steering->n_tries_left > 0)
    try_whole_plan(steering);
  else if (steering->best != nullptr && g_rand_boolean(steering->random))
    go_back(steering);
  else
    take_nearest(steering);
}

static bool step(Pursuer *pursuer, Work work) {
  Steering *steering = (Steering *)pursuer;
  if (steering->here == nullptr && steering->best != nullptr && steering->n_tries_left == 0 &&
      steering->branching <= steering->work) {
    seek_whole_plan(steering);
    return true;
  }
  const Work start = steering->budget->work;
  const Allowance allowance = allowance_begin(steering->budget, work);
  go_on(steering);
  allowance_end(allowance);
  steering->work += steering->budget->work - start;
  return steering->here != nullptr || steering->waiting.size > 0;
}

static void steering_free(Pursuer *pursuer) {
  Steering *steering = (Steering *)pursuer;
  planner_free(steering->planner);
  heap_clear(&steering->waiting);
  g_array_unref(steering->was_dived_from);
  g_array_unref(steering->plan);
  g_array_unref(steering->whole_plan);
  agenda_free(steering->agenda);
  g_ptr_array_unref(steering->moves);
  g_rand_free(steering->random);
  g_array_unref(steering->detours);
  g_ptr_array_unref(steering->forbidden);
  g_free(steering);
}

Pursuer *steering_new(Atlas *atlas, Statistics *statistics) {
  Steering *steering = g_new(Steering, 1);
  *steering = (Steering){.pursuer = {step, steering_free},
                         .atlas = atlas,
                         .board = &atlas->board,
                         .budget = atlas->budget,
                         .statistics = statistics,
                         .planner = planner_new(atlas->petri, atlas->goal, atlas->budget),
                         .was_dived_from = g_array_new(FALSE, TRUE, sizeof(bool)),
                         .plan = g_array_new(FALSE, FALSE, sizeof(Errand)),
                         .whole_plan = g_array_new(FALSE, FALSE, sizeof(Errand)),
                         .agenda = agenda_new(atlas->budget),
                         .branching = FIRST_BRANCHING,
                         .moves = g_ptr_array_new(),
                         .best_distance = MAX_DISTANCE,
                         .random = g_rand_new_with_seed(0),
                         .detours = g_array_new(FALSE, FALSE, sizeof(Detour)),
                         .forbidden = g_ptr_array_new()};
  enqueue_new_waypoints(steering, 0);
  planner_choose_case(steering->planner, steering->random);
  return &steering->pursuer;
}

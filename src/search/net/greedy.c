/* Best-first search, in which a successor waits under its parent's distance until it is made. Two
 * queues take turns. One follows only the moves that the relaxed plan favours. The other gets off
 * plateaus, by preferring a marking with a count that no other at its distance has had.
 *
 * A plateau may be a dead end that was entered long before, often by a leap. So there every other
 * move goes to a sortie: the same search, without leaps, from some point on the way. */
#include "search/net/greedy.h"

#include "base/hash.h"
#include "base/heap.h"
#include "search/net/relaxation.h"
#include "search/net/shortfall.h"

typedef enum { QUEUE_FAVOURED, QUEUE_NOVEL, N_QUEUES } Queue;

/* In moves that come no nearer: a sortie ends after so many, and none begins before. */
constexpr uint32_t PATIENCE = 100;
constexpr int RANDOM_FIRINGS = 4;
constexpr uint32_t SEEN_BITS = 1 << 22;
constexpr double MAX_DISTANCE = 1 << 30;

/* The moves from a waypoint that have not been made. The favoured ones are at the end. */
typedef struct {
  const PetriTransition **moves;
  uint32_t n_moves;
  uint32_t n_favoured;
  bool is_surveyed;
} Fork;

typedef struct {
  Heap queues[N_QUEUES];
  const Waypoint *nearest;
  uint64_t least_distance;
  uint32_t n_futile; /* moves since that fell */
  uint32_t n_turns;
} Frontier;

typedef struct {
  Pursuer pursuer;
  Atlas *atlas;
  Statistics *statistics;
  Relaxation *relaxation;
  GRand *random;
  GArray *forks; /* by serial */
  GPtrArray *moves;
  Frontier whole;
  Frontier sortie;
  bool is_on_sortie;
  uint64_t *seen; /* a bit for each hash of a distance and a count */
  GArray *plan;
  GPtrArray *arrivals; /* the waypoints to survey next */
} Greedy;

static bool note_counts(Greedy *self, Tokens tokens, uint64_t distance) {
  const uint64_t seed = hash_mix_wide(0, distance);
  bool is_novel = false;
  for (const Count *count = tokens.items; count < tokens.items + tokens.size; count++) {
    const uint64_t hash = hash_mix_wide(seed, (uint64_t)count->copies << 32 ^ count->predicate);
    const uint64_t bit = (hash >> 32) % SEEN_BITS;
    is_novel |= (self->seen[bit / 64] >> (bit % 64) & 1) == 0;
    self->seen[bit / 64] |= UINT64_C(1) << (bit % 64);
  }
  budget_spend(self->atlas->budget, tokens.size / 2);
  return is_novel;
}

static const PetriTransition *take_random_move(Greedy *self) {
  const gint32 choice = g_rand_int_range(self->random, 0, (gint32)self->moves->len);
  return g_ptr_array_steal_index_fast(self->moves, (guint)choice);
}

static Fork fork_at(Greedy *self, const Waypoint *waypoint) {
  Atlas *atlas = self->atlas;
  atlas_list_moves(atlas, waypoint, self->moves);
  const uint32_t n_moves = self->moves->len;
  Fork fork = {ARENA_NEW(atlas->arena, const PetriTransition *, n_moves), n_moves, 0, true};
  for (uint32_t n_others = 0; self->moves->len > 0;) {
    const PetriTransition *move = take_random_move(self);
    const bool is_favoured = relaxation_favours(self->relaxation, move);
    fork.moves[is_favoured ? n_moves - ++fork.n_favoured : n_others++] = move;
  }
  atlas->n_bytes += sizeof(Fork) + N_QUEUES * sizeof(HeapEntry) + n_moves * sizeof(gpointer);
  budget_spend(atlas->budget, 10 + 2 * (Work)n_moves);
  return fork;
}

static void arrive(Greedy *self, const Waypoint *waypoint) {
  g_array_set_size(self->forks, self->atlas->waypoints->len);
  if (!g_array_index(self->forks, Fork, waypoint->serial).is_surveyed)
    g_ptr_array_add(self->arrivals, (gpointer)waypoint);
}

static bool may_fire(const Atlas *atlas, const PetriTransition *transition) {
  return !atlas_is_closed(atlas) && !budget_stopped(atlas->budget) &&
         board_enables(&atlas->board, transition) &&
         !goal_is_set_back(atlas->goal, &atlas->board, transition);
}

/* Fires what it can of the relaxed plan, without a survey on the way. */
static void leap(Greedy *self, const Waypoint *here) {
  Atlas *atlas = self->atlas;
  relaxation_take_plan(self->relaxation, self->plan);
  for (uint32_t i = 0; i < self->plan->len; i++) {
    Errand errand = g_array_index(self->plan, Errand, i);
    for (; errand.times > 0 && may_fire(atlas, errand.transition); errand.times--)
      here = atlas_fire(atlas, here, errand.transition);
  }
  budget_spend(atlas->budget, self->plan->len);
  arrive(self, here);
}

/* Among equals, the newest goes first. Returns whether it is the nearest so far. */
static bool enqueue(Frontier *frontier, const Waypoint *waypoint, uint64_t distance,
                    bool is_novel) {
  const uint64_t key = distance << 32 | ~waypoint->serial;
  heap_push(&frontier->queues[QUEUE_FAVOURED], key, waypoint->serial);
  heap_push(&frontier->queues[QUEUE_NOVEL], (uint64_t)!is_novel << 63 | key, waypoint->serial);
  if (frontier->nearest != nullptr && distance >= frontier->least_distance)
    return false;
  frontier->nearest = waypoint;
  frontier->least_distance = distance;
  frontier->n_futile = 0;
  return true;
}

static void survey(Greedy *self, const Waypoint *waypoint) {
  Atlas *atlas = self->atlas;
  board_load(&atlas->board, &waypoint->path.marking);
  const uint32_t length = relaxation_plan(self->relaxation, &atlas->board);
  const Fork fork = length == NO_PLAN ? (Fork){.is_surveyed = true} : fork_at(self, waypoint);
  g_array_index(self->forks, Fork, waypoint->serial) = fork;
  self->statistics->estimates++;
  if (fork.n_moves == 0)
    return;
  const double shortfall = goal_shortfall(atlas->goal, &atlas->board);
  const uint64_t distance = length + (uint64_t)MIN(shortfall, MAX_DISTANCE);
  const bool is_novel = note_counts(self, waypoint->path.marking.finite, distance);
  const bool is_nearest = enqueue(&self->whole, waypoint, distance, is_novel);
  if (self->is_on_sortie)
    enqueue(&self->sortie, waypoint, distance, is_novel);
  else if (is_nearest)
    leap(self, waypoint);
}

/* False if the queue has no move left. */
static bool move_from(Greedy *self, Frontier *frontier, Queue which) {
  for (Heap *queue = &frontier->queues[which]; queue->size > 0; heap_pop(queue)) {
    Fork *fork = &g_array_index(self->forks, Fork, queue->entries[0].index);
    if ((which == QUEUE_FAVOURED ? fork->n_favoured : fork->n_moves) == 0)
      continue;
    const Waypoint *from = atlas_waypoint(self->atlas, queue->entries[0].index);
    fork->n_favoured -= fork->n_favoured > 0;
    board_load(&self->atlas->board, &from->path.marking);
    arrive(self, atlas_fire(self->atlas, from, fork->moves[--fork->n_moves]));
    return true;
  }
  return false;
}

static bool make_move(Greedy *self, Frontier *frontier) {
  frontier->n_futile++;
  return move_from(self, frontier, frontier->n_turns++ % N_QUEUES) ||
         move_from(self, frontier, QUEUE_NOVEL);
}

static void frontier_clear(Frontier *frontier) {
  for (int i = 0; i < N_QUEUES; i++)
    heap_clear(&frontier->queues[i]);
  *frontier = (Frontier){};
}

/* A few random firings make it differ from the way that was taken before. */
static void begin_sortie(Greedy *self) {
  Atlas *atlas = self->atlas;
  frontier_clear(&self->sortie);
  const Waypoint *here = atlas_pick_ancestor(atlas, self->whole.nearest, self->random);
  for (int i = 0; i < RANDOM_FIRINGS; i++) {
    atlas_list_moves(atlas, here, self->moves);
    if (self->moves->len > 0)
      here = atlas_fire(atlas, here, take_random_move(self));
  }
  arrive(self, here);
}

static bool step(Pursuer *pursuer, [[maybe_unused]] Work work) {
  Greedy *self = (Greedy *)pursuer;
  if (self->arrivals->len > 0) {
    survey(self, g_ptr_array_steal_index(self->arrivals, self->arrivals->len - 1));
    return true;
  }
  self->is_on_sortie = !self->is_on_sortie && self->whole.n_futile > PATIENCE;
  if (!self->is_on_sortie)
    return make_move(self, &self->whole);
  if (self->sortie.n_futile > PATIENCE || !make_move(self, &self->sortie))
    begin_sortie(self);
  return true;
}

static void greedy_free(Pursuer *pursuer) {
  Greedy *self = (Greedy *)pursuer;
  relaxation_free(self->relaxation);
  g_rand_free(self->random);
  g_array_unref(self->forks);
  g_array_unref(self->plan);
  g_ptr_array_unref(self->arrivals);
  g_ptr_array_unref(self->moves);
  frontier_clear(&self->whole);
  frontier_clear(&self->sortie);
  g_free(self->seen);
  g_free(self);
}

Pursuer *greedy_new(Atlas *atlas, Statistics *statistics) {
  Greedy *self = g_new(Greedy, 1);
  *self = (Greedy){.pursuer = {step, greedy_free},
                   .atlas = atlas,
                   .statistics = statistics,
                   .relaxation = relaxation_new(atlas->petri, atlas->goal, atlas->budget),
                   .random = g_rand_new_with_seed(0),
                   .forks = g_array_new(FALSE, TRUE, sizeof(Fork)),
                   .plan = g_array_new(FALSE, FALSE, sizeof(Errand)),
                   .arrivals = g_ptr_array_new(),

                   .moves = g_ptr_array_new(),
                   .seen = g_new0(uint64_t, SEEN_BITS / 64)};
  for (uint32_t i = 0; i < atlas->waypoints->len; i++)
    arrive(self, atlas_waypoint(atlas, i));
  return &self->pursuer;
}

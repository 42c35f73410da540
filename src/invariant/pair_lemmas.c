/* Every predecessor of a pair that cannot be reached has such a pair itself. Following them gives
 * an inductive set. */
#include "invariant/pair_lemmas.h"

#include "base/hash.h"
#include "invariant/inequality.h"
#include "invariant/pairs.h"
#include "upward/pre.h"

/* The pairs wait until so much work has been done, and then get one part in so many. */
constexpr int DELAY = 100'000;
constexpr int WORK_PER_SHARE = 4;
/* In a cube with more predicates than this, only the first are paired. */
constexpr int MAX_PAIRED = 32;
/* A long chain has quadratically many pairs where one inequality would do. So past this number,
 * the pairs no longer hold up the search, and are followed only within their share. */
constexpr uint32_t MANY_PAIRS = 30'000;

struct PairLemmas {
  const Solver *solver;
  const Model *model;
  const Liveness *liveness;
  Arena *arena;
  Work round_work;
  Work spent;
  Pairs *pairs;
  /* Made once the pairs are complete. */
  Producers *producers;
  Pre *pre;
  Copies *limits; /* zero for dead predicates */
  /* The pairs that were chosen: first those that are lemmas, then the rest of those whose
   * predecessors are covered, then the others. */
  GPtrArray *chosen;
  GHashTable *is_chosen;
  uint32_t n_stated;
  uint32_t n_followed;
};

static guint hash_pair(gconstpointer data) {
  const Pair *pair = data;
  return hash_mix(pair->first, pair->second);
}

static gboolean are_equal_pairs(gconstpointer first, gconstpointer second) {
  const Pair *a = first;
  const Pair *b = second;
  return a->first == b->first && a->second == b->second;
}

PairLemmas *pair_lemmas_new(const Solver *solver, const Model *model, const Liveness *liveness,
                            Arena *arena) {
  const Work round_work = pairs_round_work(model, liveness);
  if (round_work == 0)
    return nullptr;
  PairLemmas *self = g_new(PairLemmas, 1);
  *self = (PairLemmas){.solver = solver,
                       .model = model,
                       .liveness = liveness,
                       .arena = arena,
                       .round_work = round_work,
                       .chosen = g_ptr_array_new_with_free_func(g_free),
                       .is_chosen = g_hash_table_new(hash_pair, are_equal_pairs)};
  return self;
}

void pair_lemmas_free(PairLemmas *self) {
  if (self == nullptr)
    return;
  g_clear_pointer(&self->pre, pre_free);
  g_clear_pointer(&self->producers, producers_free);
  pairs_free(self->pairs);
  g_free(self->limits);
  g_hash_table_unref(self->is_chosen);
  g_ptr_array_unref(self->chosen);
  g_free(self);
}

static void prepare_pre(PairLemmas *self) {
  self->producers = producers_new(self->solver, self->model);
  self->pre = pre_new(self->producers);
  self->limits = g_new(Copies, self->model->predicates->len);
  for (PredicateId id = 0; id < self->model->predicates->len; id++)
    self->limits[id] = self->liveness->predicates[id] ? NO_LIMIT : 0;
}

static bool has_share_for(const PairLemmas *self, Work work) {
  return DELAY + WORK_PER_SHARE * (self->spent + work) <= self->solver->budget->work;
}

static bool complete_pairs(PairLemmas *self) {
  Budget *budget = self->solver->budget;
  while (self->pre == nullptr && !budget_stopped(budget) && has_share_for(self, self->round_work)) {
    const Work start = budget->work;
    if (self->pairs == nullptr)
      self->pairs = pairs_new(self->model, self->liveness, budget);
    if (pairs_grow(self->pairs))
      prepare_pre(self);
    budget_spend(budget, self->round_work);
    self->spent += budget->work - start;
  }
  return self->pre != nullptr;
}

/* Ranks a pair that cannot be reached: chosen before, a single atom, or neither. */
typedef enum { RANK_CHOSEN, RANK_SINGLE, RANK_PAIR, RANK_NONE } Rank;

typedef struct {
  Pair pair;
  Rank rank;
} Reason;

static void consider(const PairLemmas *self, Pair pair, Reason *best) {
  if (best->rank == RANK_CHOSEN || pairs_include(self->pairs, pair))
    return;
  Rank rank = pair.second == NO_PREDICATE ? RANK_SINGLE : RANK_PAIR;
  if (g_hash_table_contains(self->is_chosen, &pair))
    rank = RANK_CHOSEN;
  if (rank < best->rank)
    *best = (Reason){pair, rank};
}

static Reason find_reason(const PairLemmas *self, const Cube *cube, uint32_t most_paired) {
  Reason best = {.rank = RANK_NONE};
  for (uint32_t i = 0; i < cube->n_counts; i++) {
    const PredicateId id = cube->counts[i].predicate;
    consider(self, (Pair){id, NO_PREDICATE}, &best);
    for (uint32_t k = cube->counts[i].copies > 1 ? i : i + 1; i < most_paired && k < cube->n_counts;
         k++)
      consider(self, (Pair){id, cube->counts[k].predicate}, &best);
  }
  budget_spend(self->solver->budget,
               1 + (Work)cube->n_counts * MIN(cube->n_counts, most_paired) / 4);
  return best;
}

static void choose(PairLemmas *self, Reason reason) {
  g_assert(reason.rank != RANK_NONE);
  if (reason.rank == RANK_CHOSEN)
    return;
  Pair *pair = g_memdup2(&reason.pair, sizeof(Pair));
  g_ptr_array_add(self->chosen, pair);
  g_hash_table_add(self->is_chosen, pair);
}

static Multiset multiset_of_pair(Arena *arena, const Pair *pair) {
  const Count counts[] = {{pair->first, 1}, {pair->second, 1}};
  return multiset_new(arena, counts, pair->second == NO_PREDICATE ? 1 : 2, nullptr, 0);
}

/* `like` is any cube of the model. */
static void follow(PairLemmas *self, const Pair *pair, const Cube *like) {
  g_autoptr(Arena) scratch = arena_new();
  const Multiset multiset = multiset_of_pair(scratch, pair);
  g_autoptr(Cube) cube = cube_with_counts(like, multiset.counts, multiset.n_counts);
  cube_prepare(cube);
  g_autoptr(GPtrArray) cubes = cubes_new();
  const RuleIndices rules = pre_find_rules(self->pre, cube);
  for (uint32_t i = 0; i < rules.size; i++)
    if (self->liveness->rules[rules.items[i]])
      pre_compute(self->pre, &(PreOptions){.limits = self->limits}, cube,
                  model_rule(self->model, rules.items[i]), cubes);
  for (uint32_t i = 0; i < cubes->len && !budget_stopped(self->solver->budget); i++)
    choose(self, find_reason(self, g_ptr_array_index(cubes, i), UINT32_MAX));
}

bool pair_lemmas_separate(PairLemmas *self, const Cube *cube, GPtrArray *lemmas) {
  if (conjunction_size(cube->constraint) > 0 || !complete_pairs(self))
    return false;
  const Reason reason = find_reason(self, cube, MAX_PAIRED);
  if (reason.rank == RANK_NONE)
    return false;
  choose(self, reason);
  for (; self->n_followed < self->chosen->len; self->n_followed++) {
    const bool are_many = self->n_followed - self->n_stated > MANY_PAIRS;
    if (are_many && !has_share_for(self, 0))
      return false;
    const Work start = self->solver->budget->work;
    follow(self, g_ptr_array_index(self->chosen, self->n_followed), cube);
    self->spent += self->solver->budget->work - start;
    if (budget_stopped(self->solver->budget))
      return false;
  }
  for (; self->n_stated < self->chosen->len; self->n_stated++) {
    const Multiset multiset =
        multiset_of_pair(self->arena, g_ptr_array_index(self->chosen, self->n_stated));
    g_ptr_array_add(lemmas, (gpointer)counts_lemma(self->arena, multiset));
  }
  return true;
}

bool pair_lemmas_exclude(const PairLemmas *self, const Cube *cube) {
  return self->n_stated > 0 && self->n_stated == self->chosen->len &&
         find_reason(self, cube, MAX_PAIRED).rank == RANK_CHOSEN;
}

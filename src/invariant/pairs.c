#include "invariant/pairs.h"

#include <string.h>

constexpr int MAX_LIVE_PREDICATES = 8192;

/* A live predicate's place among them. */
typedef uint32_t Slot;

/* Sets of slots have `n_words` words. */
struct Pairs {
  const Model *model;
  const Liveness *liveness;
  Budget *budget;
  Arena *arena;
  Slot *slots; /* by predicate */
  uint32_t n_words;
  uint64_t *singles;
  uint64_t *partners;   /* a set for each slot */
  uint64_t *bystanders; /* those that can meet all of the left side at hand */
  uint64_t *sources;
  uint64_t *images;
  bool has_grown;
};

static uint32_t count_live(const Model *model, const Liveness *liveness) {
  return model->predicates->len - liveness->n_dead_predicates;
}

Work pairs_round_work(const Model *model, const Liveness *liveness) {
  if (count_live(model, liveness) > MAX_LIVE_PREDICATES)
    return 0;
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (model_predicate(model, id)->arity > 0)
      return 0;
  Work size = 1;
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (liveness->rules[i])
      size += model_rule(model, i)->left.n_counts + model_rule(model, i)->right.n_counts;
  return size * (1 + count_live(model, liveness) / 512);
}

static bool has(const uint64_t *set, Slot slot) {
  return (set[slot / 64] >> (slot % 64) & 1) != 0;
}

static void put(uint64_t *set, Slot slot) {
  set[slot / 64] |= UINT64_C(1) << (slot % 64);
}

static uint64_t *partners_of(const Pairs *pairs, Slot slot) {
  return pairs->partners + (size_t)slot * pairs->n_words;
}

static void reach_single(Pairs *pairs, Slot slot) {
  pairs->has_grown |= !has(pairs->singles, slot);
  put(pairs->singles, slot);
}

/* The atom, and it with each of the others. */
static void reach(Pairs *pairs, Slot slot, const uint64_t *others) {
  reach_single(pairs, slot);
  uint64_t *own = partners_of(pairs, slot);
  for (uint32_t word = 0; word < pairs->n_words; word++) {
    for (uint64_t bits = others[word] & ~own[word]; bits != 0; bits &= bits - 1) {
      put(partners_of(pairs, 64 * word + (Slot)__builtin_ctzll(bits)), slot);
      pairs->has_grown = true;
      budget_spend(pairs->budget, 1);
    }
    own[word] |= others[word];
  }
}

/* The atoms with each other, and with the images. They are added to the images. */
static void reach_counts(Pairs *pairs, const Multiset *multiset) {
  for (uint32_t i = 0; i < multiset->n_counts; i++) {
    const Slot slot = pairs->slots[multiset->counts[i].predicate];
    if (multiset->counts[i].copies > 1)
      put(pairs->images, slot);
    reach(pairs, slot, pairs->images);
    put(pairs->images, slot);
  }
}

static void start(Pairs *pairs, const Initial *initial) {
  memset(pairs->images, 0, pairs->n_words * sizeof(uint64_t));
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const Slot slot = pairs->slots[initial->stars[i].atom.predicate->id];
    put(pairs->images, slot);
    reach(pairs, slot, pairs->images);
  }
  reach_counts(pairs, &initial->multiset);
}

Pairs *pairs_new(const Model *model, const Liveness *liveness, Budget *budget) {
  Arena *arena = arena_new();
  const uint32_t n_words = count_live(model, liveness) / 64 + 1;
  Pairs *pairs = ARENA_NEW(arena, Pairs, 1);
  *pairs = (Pairs){.model = model,
                   .liveness = liveness,
                   .budget = budget,
                   .arena = arena,
                   .slots = ARENA_NEW(arena, Slot, model->predicates->len),
                   .n_words = n_words,
                   .singles = ARENA_NEW(arena, uint64_t, n_words),
                   .partners = ARENA_NEW(arena, uint64_t, (size_t)64 * n_words * n_words),
                   .bystanders = ARENA_NEW(arena, uint64_t, n_words),
                   .sources = ARENA_NEW(arena, uint64_t, n_words),
                   .images = ARENA_NEW(arena, uint64_t, n_words)};
  for (PredicateId id = 0, n_slots = 0; id < model->predicates->len; id++)
    pairs->slots[id] = liveness->predicates[id] ? n_slots++ : NO_PREDICATE;
  for (uint32_t i = 0; i < model->initials->len; i++)
    start(pairs, model_initial(model, i));
  return pairs;
}

void pairs_free(Pairs *pairs) {
  if (pairs != nullptr)
    arena_free(pairs->arena);
}

/* False if the left side cannot be. */
static bool find_bystanders(Pairs *pairs, const Multiset *left) {
  memcpy(pairs->bystanders, pairs->singles, pairs->n_words * sizeof(uint64_t));
  for (uint32_t i = 0; i < left->n_counts; i++) {
    const Slot slot = pairs->slots[left->counts[i].predicate];
    const uint64_t *partners = partners_of(pairs, slot);
    if (!has(pairs->bystanders, slot) || (left->counts[i].copies > 1 && !has(partners, slot)))
      return false;
    for (uint32_t word = 0; word < pairs->n_words; word++)
      pairs->bystanders[word] &= partners[word];
  }
  return true;
}

static bool reads(const Pairs *pairs, const Broadcast *broadcast, const uint64_t *set) {
  const PredicateId from = broadcast->from.predicate->id;
  return pairs->liveness->predicates[from] && has(set, pairs->slots[from]);
}

/* Sets the images to what may become of the sources. */
static void map_sources(Pairs *pairs, const Rule *rule, const uint64_t *sources) {
  memcpy(pairs->images, sources, pairs->n_words * sizeof(uint64_t));
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Slot from = pairs->slots[rule->broadcasts[i].from.predicate->id];
    if (reads(pairs, &rule->broadcasts[i], sources))
      pairs->images[from / 64] &= ~(UINT64_C(1) << (from % 64));
  }
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Broadcast *broadcast = &rule->broadcasts[i];
    for (uint32_t k = 0; reads(pairs, broadcast, sources) && k < broadcast->n_outcomes; k++)
      if (broadcast->outcomes[k].to.predicate != nullptr)
        put(pairs->images, pairs->slots[broadcast->outcomes[k].to.predicate->id]);
  }
  budget_spend(pairs->budget, rule->n_broadcasts);
}

/* A bystander that moves goes on meeting the images of those that it met. */
static void move_bystanders(Pairs *pairs, const Rule *rule, const Broadcast *broadcast) {
  const uint64_t *partners = partners_of(pairs, pairs->slots[broadcast->from.predicate->id]);
  for (uint32_t word = 0; word < pairs->n_words; word++)
    pairs->sources[word] = pairs->bystanders[word] & partners[word];
  map_sources(pairs, rule, pairs->sources);
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++)
    if (broadcast->outcomes[i].to.predicate != nullptr)
      reach(pairs, pairs->slots[broadcast->outcomes[i].to.predicate->id], pairs->images);
}

bool pairs_grow(Pairs *pairs) {
  pairs->has_grown = false;
  for (uint32_t r = 0; r < pairs->model->rules->len; r++) {
    const Rule *rule = model_rule(pairs->model, r);
    if (!pairs->liveness->rules[r] || !find_bystanders(pairs, &rule->left))
      continue;
    for (uint32_t i = 0; i < rule->n_broadcasts; i++)
      if (reads(pairs, &rule->broadcasts[i], pairs->bystanders))
        move_bystanders(pairs, rule, &rule->broadcasts[i]);
    map_sources(pairs, rule, pairs->bystanders);
    reach_counts(pairs, &rule->right);
  }
  return !pairs->has_grown;
}

bool pairs_include(const Pairs *pairs, Pair pair) {
  const Slot first = pairs->slots[pair.first];
  return pair.second == NO_PREDICATE ? has(pairs->singles, first)
                                     : has(partners_of(pairs, first), pairs->slots[pair.second]);
}

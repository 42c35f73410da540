/* Each initial statement, and the image of each row under each rule, must lie within one row.
 * Guards are ignored, and so is an `unless` that does not block the whole row: both only add to an
 * image. */
#include "proof/table.h"

#include "base/hash.h"
#include "proof/list_table.h"
#include <stdckdint.h>

typedef struct {
  const Table *table;
  const Model *model;
  Budget *budget;
  GHashTable *by_maxima; /* of TableRow */
  uint64_t **holders;    /* by predicate: a bit for each row that allows an atom; null for none */
  uint32_t *n_holders;   /* by predicate */
  uint32_t n_words;
  ListTable watchers; /* rules, by a tracked predicate that they need, or else at the last key */
  TableRow row;       /* at hand */
  Stretch *counts;    /* of that row, by predicate */
  Stretch *image;
  uint32_t image_size;
} Induction;

static guint hash_maxima(gconstpointer data) {
  const TableRow *row = data;
  guint hash = 0;
  for (uint32_t i = 0; i < row->size; i++)
    hash = hash_mix(hash, (uint64_t)row->items[i].most << 32 ^ row->items[i].predicate);
  return hash;
}

static gboolean have_equal_maxima(gconstpointer first, gconstpointer second) {
  const TableRow *a = first;
  const TableRow *b = second;
  bool is_equal = a->size == b->size;
  for (uint32_t i = 0; is_equal && i < a->size; i++)
    is_equal =
        a->items[i].predicate == b->items[i].predicate && a->items[i].most == b->items[i].most;
  return is_equal;
}

static void index_rows(Induction *state, Arena *arena) {
  for (uint32_t r = 0; r < state->table->n_rows; r++) {
    const TableRow *row = &state->table->rows[r];
    g_hash_table_add(state->by_maxima, (gpointer)row);
    for (uint32_t i = 0; i < row->size; i++) {
      const PredicateId id = row->items[i].predicate;
      if (state->n_holders[id]++ == 0)
        state->holders[id] = ARENA_NEW(arena, uint64_t, state->n_words);
      state->holders[id][r / 64] |= UINT64_C(1) << (r % 64);
    }
    budget_spend(state->budget, 10 + row->size);
  }
}

static void index_rule(Induction *state, const Rule *rule) {
  const PredicateId none = state->model->predicates->len;
  PredicateId rarest = none;
  for (uint32_t i = 0; i < rule->left.n_counts; i++) {
    const PredicateId id = rule->left.counts[i].predicate;
    if (state->table->is_tracked[id] &&
        (rarest == none || state->n_holders[id] < state->n_holders[rarest]))
      rarest = id;
  }
  if (rarest == none || state->n_holders[rarest] > 0)
    g_array_append_val(list_table_open(&state->watchers, rarest, sizeof(uint32_t)), rule->index);
}

static bool row_contains(TableRow large, TableRow small) {
  uint32_t k = 0;
  for (uint32_t i = 0; i < large.size; i++) {
    const Stretch outer = large.items[i];
    Stretch inner = {outer.predicate, 0, 0};
    if (k < small.size && small.items[k].predicate <= outer.predicate)
      inner = small.items[k++];
    if (inner.predicate != outer.predicate || inner.least < outer.least || inner.most > outer.most)
      return false;
  }
  return k == small.size;
}

static bool image_is_listed(Induction *state) {
  const TableRow image = {state->image, state->image_size};
  const TableRow *twin = g_hash_table_lookup(state->by_maxima, &image);
  budget_spend(state->budget, 10 + 2 * (Work)image.size);
  if (twin != nullptr && row_contains(*twin, image))
    return true;
  for (uint32_t i = 0; i < image.size; i++)
    if (state->holders[image.items[i].predicate] == nullptr)
      return false;
  for (uint32_t word = 0; word < state->n_words && budget_spend(state->budget, 1); word++) {
    uint64_t bits = UINT64_MAX;
    for (uint32_t i = 0; bits != 0 && i < image.size; i++)
      bits &= state->holders[image.items[i].predicate][word];
    for (; bits != 0; bits &= bits - 1) {
      const uint32_t r = 64 * word + (uint32_t)__builtin_ctzll(bits);
      budget_spend(state->budget, 2);
      if (r < state->table->n_rows && row_contains(state->table->rows[r], image))
        return true;
    }
  }
  return false;
}

/* A sum that overflows loses its upper end, and keeps a lower one. */
static Copies add_ends(Copies a, Copies b, Copies on_overflow) {
  Copies sum = 0;
  return ckd_add(&sum, a, b) ? on_overflow : sum;
}

static void add_to_image(Induction *state, Stretch part) {
  if (part.most == 0 || !state->table->is_tracked[part.predicate])
    return;
  Stretch *image = state->image;
  uint32_t place = state->image_size;
  while (place > 0 && image[place - 1].predicate > part.predicate)
    place--;
  if (place > 0 && image[place - 1].predicate == part.predicate) {
    image[place - 1].least = add_ends(image[place - 1].least, part.least, part.least);
    image[place - 1].most = add_ends(image[place - 1].most, part.most, ANY_NUMBER);
    return;
  }
  for (uint32_t i = state->image_size++; i > place; i--)
    image[i] = image[i - 1];
  image[place] = part;
}

static void add_counts_to_image(Induction *state, const Multiset *multiset) {
  for (uint32_t i = 0; i < multiset->n_counts; i++) {
    const Count count = multiset->counts[i];
    add_to_image(state, (Stretch){count.predicate, count.copies, count.copies});
  }
}

static bool holds_initially(Induction *state, const Initial *initial) {
  state->image_size = 0;
  add_counts_to_image(state, &initial->multiset);
  for (uint32_t i = 0; i < initial->n_stars; i++)
    add_to_image(state, (Stretch){initial->stars[i].atom.predicate->id, 0, ANY_NUMBER});
  return image_is_listed(state);
}

static Stretch bystanders_of(const Induction *state, const Rule *rule, PredicateId id) {
  const Stretch all = state->counts[id];
  const Copies taken = counts_find(rule->left.counts, rule->left.n_counts, id);
  return (Stretch){id, MAX(0, all.least - taken),
                   all.most == ANY_NUMBER ? ANY_NUMBER : all.most - taken};
}

static bool is_blocked(const Induction *state, const Rule *rule, const Blocker *blocker) {
  for (uint32_t i = 0; i < blocker->pattern.n_counts; i++) {
    const Count count = blocker->pattern.counts[i];
    if (bystanders_of(state, rule, count.predicate).least < count.copies)
      return false;
  }
  return blocker->blocks == &formula_true;
}

static bool may_fire(const Induction *state, const Rule *rule) {
  for (uint32_t i = 0; i < rule->left.n_counts; i++)
    if (state->counts[rule->left.counts[i].predicate].most < rule->left.counts[i].copies)
      return false;
  for (uint32_t i = 0; i < rule->n_unless; i++)
    if (is_blocked(state, rule, &rule->blockers[i]))
      return false;
  return true;
}

static bool stays_in_row(const Induction *state, const Rule *rule) {
  for (uint32_t i = 0; i < rule->n_effects; i++) {
    const Stretch count = state->counts[rule->effect[i].predicate];
    if (rule->effect[i].copies > 0 ? count.most != ANY_NUMBER : count.least > 0)
      return false;
  }
  return rule->n_broadcasts == 0;
}

static bool step_is_listed(Induction *state, const Rule *rule) {
  state->image_size = 0;
  for (uint32_t i = 0; i < state->row.size; i++)
    if (rule->n_broadcasts == 0 || rule_broadcast(rule, state->row.items[i].predicate) == nullptr)
      add_to_image(state, bystanders_of(state, rule, state->row.items[i].predicate));
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Broadcast *broadcast = &rule->broadcasts[i];
    if (broadcast->n_outcomes != 1)
      return false;
    Stretch moved = bystanders_of(state, rule, broadcast->from.predicate->id);
    if (broadcast->outcomes[0].to.predicate == nullptr)
      continue;
    moved.predicate = broadcast->outcomes[0].to.predicate->id;
    add_to_image(state, moved);
  }
  add_counts_to_image(state, &rule->right);
  return image_is_listed(state);
}

static bool watchers_keep(Induction *state, uint32_t key) {
  const uint32_t size = list_table_length(&state->watchers, key);
  for (uint32_t i = 0; i < size; i++) {
    const Rule *rule =
        model_rule(state->model, g_array_index(state->watchers.lists[key], uint32_t, i));
    if (may_fire(state, rule) && !stays_in_row(state, rule) && !step_is_listed(state, rule))
      return false;
  }
  return budget_spend(state->budget, 1 + size);
}

static bool row_is_kept(Induction *state, TableRow row) {
  state->row = row;
  for (uint32_t i = 0; i < row.size; i++)
    state->counts[row.items[i].predicate] = row.items[i];
  bool is_kept = watchers_keep(state, state->model->predicates->len);
  for (uint32_t i = 0; is_kept && i < row.size; i++)
    is_kept = watchers_keep(state, row.items[i].predicate);
  for (uint32_t i = 0; i < row.size; i++)
    state->counts[row.items[i].predicate] = (Stretch){row.items[i].predicate, 0, 0};
  return is_kept;
}

bool table_is_inductive(const Table *table, const Model *model, Budget *budget) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GHashTable) by_maxima = g_hash_table_new(hash_maxima, have_equal_maxima);
  const uint32_t n_predicates = model->predicates->len;
  Induction state = {.table = table,
                     .model = model,
                     .budget = budget,
                     .by_maxima = by_maxima,
                     .holders = ARENA_NEW(arena, uint64_t *, n_predicates),
                     .n_holders = ARENA_NEW(arena, uint32_t, n_predicates),
                     .n_words = table->n_rows / 64 + 1,
                     .watchers = list_table_new(n_predicates + 1),
                     .counts = ARENA_NEW(arena, Stretch, n_predicates),
                     .image = ARENA_NEW(arena, Stretch, n_predicates)};
  for (PredicateId id = 0; id < n_predicates; id++)
    state.counts[id] = table_stretch(table, (TableRow){}, id);
  index_rows(&state, arena);
  for (uint32_t i = 0; i < model->rules->len; i++)
    index_rule(&state, model_rule(model, i));
  bool is_inductive = true;
  for (uint32_t i = 0; is_inductive && i < model->initials->len; i++)
    is_inductive = holds_initially(&state, model_initial(model, i));
  for (uint32_t i = 0; is_inductive && i < table->n_rows; i++)
    is_inductive = row_is_kept(&state, table->rows[i]);
  list_table_clear(&state.watchers);
  return is_inductive;
}

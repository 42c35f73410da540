/* A feature is an atom's presence, the value of one of its enum fields, or how a number compares
 * with a constant or with another of its quantity. A configuration is novel if it is the first with
 * some pair of features. The others are ranked by their size, by how many others have had their
 * finite part, and by how many have had all their features. */
#include "search/sample/novelty.h"

#include "base/hash.h"

constexpr int MOST_FEATURES = 256;
constexpr int MOST_NUMBERS = 48;
constexpr int RANKS_PER_ATOM = 2;
constexpr int NOVELTY_BONUS = 6;
constexpr int REPETITION_PENALTY = 6;

/* Where a feature sits: two that share an atom make another pair than two that do not. */
typedef uint32_t AtomSet;

typedef struct {
  guint hash;
  AtomSet atoms;
} Feature;

typedef struct {
  Number value;
  const Quantity *quantity;
  bool is_compared;
  guint field;
  uint32_t atom;
  bool is_changed;
} Occurrence;

/* The tables forget nothing and may collide, which only costs some exploration. */
struct Novelty {
  const Quantities *quantities;
  Budget *budget;
  uint8_t *pairs;
  guint pair_mask;
  GHashTable *visits; /* counts, by hash */
  /* Of the configuration at hand. The changed features fill the array from its end. */
  Feature features[MOST_FEATURES];
  Occurrence numbers[MOST_NUMBERS];
  guint controls[MOST_NUMBERS]; /* the finite part of the atom of each number */
  uint32_t family;
  uint32_t n_unchanged;
  uint32_t n_changed;
  uint32_t n_numbers;
};

static guint count_pair_bits(const Model *model) {
  uint64_t n_features = 16;
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Predicate *predicate = model_predicate(model, id);
    n_features += 2;
    for (uint32_t i = 0; i < predicate->arity; i++)
      n_features +=
          sort_is_finite(predicate->fields[i].sort) ? predicate->fields[i].sort->n_values : 12;
  }
  return 1U << MIN(g_bit_storage(8 * n_features * n_features), 23);
}

Novelty *novelty_new(const Model *model, const Quantities *quantities, Budget *budget) {
  Novelty *novelty = g_new(Novelty, 1);
  novelty->quantities = quantities;
  novelty->budget = budget;
  novelty->pair_mask = count_pair_bits(model) - 1;
  novelty->pairs = g_malloc0(novelty->pair_mask / 8 + 1);
  novelty->visits = g_hash_table_new(nullptr, nullptr);
  return novelty;
}

void novelty_free(Novelty *novelty) {
  g_free(novelty->pairs);
  g_hash_table_unref(novelty->visits);
  g_free(novelty);
}

static AtomSet atom_set(uint32_t atom) {
  return 1U << (atom % 32);
}

static void add_feature(Novelty *novelty, guint hash, AtomSet atoms, bool is_changed) {
  if (novelty->n_unchanged + novelty->n_changed < MOST_FEATURES)
    novelty->features[is_changed ? MOST_FEATURES - ++novelty->n_changed : novelty->n_unchanged++] =
        (Feature){hash, atoms};
}

/* This very atom in the configuration, or null. One that a step has kept is seldom far from its
 * former index. */
static const GroundAtom *find_kept(const Configuration *configuration, const GroundAtom *atom,
                                   uint32_t index) {
  const uint32_t size = configuration->n_atoms;
  for (uint32_t distance = 0; distance <= index || index + distance < size; distance++) {
    const uint32_t places[] = {index - distance, index + distance}; /* the first may wrap */
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
      if (places[i] < size && configuration->atoms[places[i]].values == atom->values)
        return &configuration->atoms[places[i]];
  }
  return nullptr;
}

/* The parent's atom that this one most likely was: itself, or the first that is gone. */
static const GroundAtom *find_former(const Configuration *configuration, uint32_t index,
                                     const Configuration *parent) {
  const GroundAtom *atom = &configuration->atoms[index];
  const GroundAtom *former = parent == nullptr ? nullptr : find_kept(parent, atom, index);
  if (parent == nullptr || former != nullptr)
    return former;
  for (uint32_t i = 0; i < parent->n_atoms; i++) {
    const GroundAtom *old = &parent->atoms[i];
    const bool is_gone =
        old->predicate == atom->predicate && find_kept(configuration, old, i) == nullptr;
    if (is_gone && (former == nullptr || number_equal(old->values[0], atom->values[0])))
      former = old;
  }
  return former;
}

/* Returns the hash of the atom's finite part. */
static guint add_atom(Novelty *novelty, const GroundAtom *atom, uint32_t index,
                      const GroundAtom *former) {
  const Role *roles = quantities_of_predicate(novelty->quantities, atom->predicate->id);
  const uint32_t first_number = novelty->n_numbers;
  guint control = hash_mix(1, atom->predicate->id);
  add_feature(novelty, control, atom_set(index), former == nullptr);
  for (uint32_t i = 0; i < atom->predicate->arity; i++) {
    const bool is_changed = former == nullptr || !number_equal(former->values[i], atom->values[i]);
    const guint field = atom->predicate->id * 1021 + i + 2;
    if (roles[i].quantity == nullptr) {
      const guint hash = hash_mix(field, (uint64_t)atom->values[i].word);
      add_feature(novelty, hash, atom_set(index), is_changed);
      control += hash;
    } else if (novelty->n_numbers < MOST_NUMBERS) {
      novelty->numbers[novelty->n_numbers++] = (Occurrence){
          atom->values[i], roles[i].quantity, roles[i].is_compared, field, index, is_changed};
    }
  }
  control = hash_mix(0, control);
  for (uint32_t i = first_number; i < novelty->n_numbers; i++)
    novelty->controls[i] = control;
  return control;
}

static guint place_among_thresholds(const Quantity *quantity, Number value) {
  bool is_at = false;
  const uint32_t n_below = quantity_locate(quantity, value, &is_at);
  return 2 * n_below + is_at;
}

/* The sign of a - b; but any two that differ count as ordered alike, unless one is compared. */
static int order_of(const Occurrence *a, const Occurrence *b) {
  return a->is_compared || b->is_compared ? number_compare(a->value, b->value) : 0;
}

/* The same whichever of the two comes first. */
static guint relation_hash(const Occurrence *a, const Occurrence *b) {
  const int order = order_of(a, b);
  if (order < 0)
    return relation_hash(b, a);
  const guint place = a->quantity->has_arithmetic && a->is_compared && b->is_compared
                          ? place_among_thresholds(a->quantity, number_subtract(a->value, b->value))
                          : number_equal(a->value, b->value);
  return hash_mix(2 * place + (a->atom == b->atom),
                  (uint64_t)hash_mix(0, a->field) + hash_mix(order > 0, b->field));
}

/* Returns a hash of all comparisons, with the finite parts of the atoms that they join. Most
 * unordered values differ, so only their equalities are features. */
static guint add_comparisons(Novelty *novelty) {
  guint all = 0;
  for (uint32_t i = 0; i < novelty->n_numbers; i++) {
    const Occurrence *a = &novelty->numbers[i];
    if (a->quantity->has_constants) {
      const guint level = hash_mix(a->field, place_among_thresholds(a->quantity, a->value));
      add_feature(novelty, level, atom_set(a->atom), a->is_changed);
      all += hash_mix(novelty->controls[i], level);
    }
    for (uint32_t j = 0; j < i; j++) {
      const Occurrence *b = &novelty->numbers[j];
      if (a->quantity != b->quantity)
        continue;
      const bool is_changed = a->is_changed || b->is_changed;
      const int order = order_of(a, b);
      const bool is_telling = order != 0 || number_equal(a->value, b->value);
      if (!is_telling && !is_changed)
        continue;
      const guint hash = relation_hash(a, b);
      add_feature(novelty, hash, atom_set(a->atom) | atom_set(b->atom), is_changed);
      if (is_telling)
        all += hash_mix(hash, hash_mix(order > 0, novelty->controls[i]) +
                                  hash_mix(order < 0, novelty->controls[j]));
    }
  }
  budget_spend(novelty->budget, (Work)novelty->n_numbers * (4 + novelty->n_numbers) / 6);
  return all;
}

static inline bool is_new_pair(const Novelty *novelty, Feature a, Feature b) {
  const guint bit =
      (a.hash + b.hash + 2 * novelty->family + ((a.atoms & b.atoms) != 0)) & novelty->pair_mask;
  const uint8_t mask = (uint8_t)(1U << (bit % 8));
  const bool is_new = (novelty->pairs[bit / 8] & mask) == 0;
  novelty->pairs[bit / 8] |= mask;
  return is_new;
}

static bool has_new_pair(const Novelty *novelty) {
  const Feature *features = novelty->features;
  bool is_novel = false;
  for (uint32_t i = MOST_FEATURES - novelty->n_changed; i < MOST_FEATURES; i++) {
    for (uint32_t j = 0; j < novelty->n_unchanged; j++)
      is_novel |= is_new_pair(novelty, features[i], features[j]);
    for (uint32_t j = i; j < MOST_FEATURES; j++)
      is_novel |= is_new_pair(novelty, features[i], features[j]);
  }
  budget_spend(novelty->budget,
               (Work)novelty->n_changed * (6 + novelty->n_unchanged + novelty->n_changed / 2) / 6);
  return is_novel;
}

/* How often the hash was seen before. */
static guint visit(const Novelty *novelty, guint hash) {
  const guint n_visits =
      GPOINTER_TO_UINT(g_hash_table_lookup(novelty->visits, GUINT_TO_POINTER(hash)));
  g_hash_table_insert(novelty->visits, GUINT_TO_POINTER(hash), GUINT_TO_POINTER(n_visits + 1));
  return n_visits;
}

Rank novelty_rank(Novelty *novelty, const Configuration *configuration, const Configuration *parent,
                  uint32_t family) {
  novelty->n_unchanged = novelty->n_changed = novelty->n_numbers = 0;
  guint control = family;
  novelty->family = family;
  Copies size = configuration->n_atoms;
  for (uint32_t i = 0; i < configuration->n_counts; i++) {
    const Count count = configuration->counts[i];
    const Copies before =
        parent == nullptr ? 0 : counts_find(parent->counts, parent->n_counts, count.predicate);
    add_feature(novelty, hash_mix(count.predicate, (uint64_t)MIN(count.copies, 2)), 0,
                before != count.copies);
    control += hash_mix(count.predicate, (uint64_t)count.copies);
    size += count.copies < 8 ? count.copies : 4 + g_bit_storage((gulong)count.copies);
  }
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    control +=
        add_atom(novelty, &configuration->atoms[i], i, find_former(configuration, i, parent));
  const guint comparisons = add_comparisons(novelty);
  budget_spend(novelty->budget, 15 + (novelty->n_unchanged + novelty->n_changed) / 2 +
                                    4 * (Work)configuration->n_atoms);
  const uint32_t rank = RANKS_PER_ATOM * (uint32_t)size;
  const guint n_repeats =
      novelty->n_numbers == 0 ? 0 : visit(novelty, hash_mix(control, comparisons));
  if (n_repeats > 0)
    return (Rank){rank + NOVELTY_BONUS + REPETITION_PENALTY + 2 * g_bit_storage(n_repeats), false};
  const guint n_variants = visit(novelty, control);
  if (has_new_pair(novelty))
    return (Rank){rank, true};
  return (Rank){rank + NOVELTY_BONUS + g_bit_storage(n_variants + 1), false};
}

/* A feature is an atom's presence, the value of one of its enum fields, or the order of two
 * numbers. A configuration is novel if it is the first with some pair of features. The others are
 * ranked by their size, and by how often their finite part has been seen. */
#include "search/novelty.h"

#include "base/hash.h"

#define PAIR_BITS (1U << 19)
#define CONTROL_SLOTS (1U << 18)
#define MOST_FEATURES 160
#define RANKS_PER_ATOM 2
#define NOVELTY_BONUS 8

typedef struct {
  guint hash;
  uint32_t atom;
  bool is_changed;
} Feature;

/* Both tables forget nothing and may collide, which only costs some exploration. */
struct Novelty {
  Budget *budget;
  uint8_t *pairs;
  uint8_t *controls;
  Feature features[MOST_FEATURES];
  uint32_t n_features;
  bool is_novel;
};

Novelty *novelty_new(Budget *budget) {
  Novelty *novelty = g_new(Novelty, 1);
  novelty->budget = budget;
  novelty->pairs = g_malloc0(PAIR_BITS / 8);
  novelty->controls = g_malloc0(CONTROL_SLOTS);
  return novelty;
}

void novelty_free(Novelty *novelty) {
  g_free(novelty->pairs);
  g_free(novelty->controls);
  g_free(novelty);
}

static inline void see(Novelty *novelty, guint hash) {
  const guint bit = hash % PAIR_BITS;
  const uint8_t mask = (uint8_t)(1U << (bit % 8));
  novelty->is_novel |= (novelty->pairs[bit / 8] & mask) == 0;
  novelty->pairs[bit / 8] |= mask;
}

static void add_feature(Novelty *novelty, guint hash, uint32_t atom, bool is_changed) {
  if (novelty->n_features < MOST_FEATURES)
    novelty->features[novelty->n_features++] = (Feature){hash, atom, is_changed};
}

/* The parent's atom that this one most likely was: itself, or the first that is gone. */
static const Number *former_values(const GroundAtom *atom, const Configuration *configuration,
                                   const Configuration *parent) {
  const Number *former = NULL;
  for (uint32_t i = 0; parent != NULL && i < parent->n_atoms; i++) {
    const GroundAtom *old = &parent->atoms[i];
    if (old->values == atom->values)
      return old->values;
    bool is_gone = old->predicate == atom->predicate;
    for (uint32_t j = 0; is_gone && j < configuration->n_atoms; j++)
      is_gone = configuration->atoms[j].values != old->values;
    if (is_gone && (former == NULL || number_equal(old->values[0], atom->values[0])))
      former = old->values;
  }
  return former;
}

/* The order of a changed number to those of one atom. */
static guint order_hash(const GroundAtom *other, const Sort *sort, Number value) {
  guint hash = other->predicate->id;
  for (uint32_t i = 0; i < other->predicate->arity; i++) {
    if (other->predicate->fields[i].sort != sort)
      continue;
    const int order = number_compare(value, other->values[i]);
    hash = 3 * hash + (guint)(sort == &sort_id ? order == 0 : order + 1);
  }
  return hash;
}

/* Returns the hash of the atom's finite part. */
static guint add_atom(Novelty *novelty, const Configuration *configuration, uint32_t index,
                      const Number *former) {
  const GroundAtom *atom = &configuration->atoms[index];
  guint control = hash_mix(1, atom->predicate->id);
  add_feature(novelty, control, index, former == NULL);
  for (uint32_t i = 0; i < atom->predicate->arity; i++) {
    const Sort *sort = atom->predicate->fields[i].sort;
    const bool is_changed = former == NULL || !number_equal(former[i], atom->values[i]);
    const guint field = atom->predicate->id * 1021 + i;
    if (sort_is_finite(sort)) {
      const guint hash = hash_mix(field, (uint64_t)atom->values[i].word);
      add_feature(novelty, hash, index, is_changed);
      control += hash;
    } else if (is_changed && sort != &sort_id) {
      for (uint32_t j = 0; j < configuration->n_atoms; j++)
        see(novelty, hash_mix(2 * field + (j == index),
                              order_hash(&configuration->atoms[j], sort, atom->values[i])));
    }
  }
  return hash_mix(0, control);
}

static void see_pairs(Novelty *novelty) {
  const Feature *features = novelty->features;
  for (uint32_t i = 0; i < novelty->n_features; i++) {
    if (!features[i].is_changed)
      continue;
    budget_spend(novelty->budget, 1 + novelty->n_features / 6);
    for (uint32_t j = 0; j < novelty->n_features; j++)
      see(novelty, features[i].hash + features[j].hash + (features[i].atom == features[j].atom));
  }
}

uint32_t novelty_rank(Novelty *novelty, const Configuration *configuration,
                      const Configuration *parent) {
  novelty->n_features = 0;
  novelty->is_novel = false;
  guint control = 0;
  Copies size = configuration->n_atoms;
  for (uint32_t i = 0; i < configuration->n_counts; i++) {
    const Count count = configuration->counts[i];
    const Copies before =
        parent == NULL ? 0 : counts_find(parent->counts, parent->n_counts, count.predicate);
    add_feature(novelty, hash_mix(count.predicate, (uint64_t)MIN(count.copies, 2)), UINT32_MAX,
                before != count.copies);
    control += hash_mix(count.predicate, (uint64_t)count.copies);
    size += count.copies < 8 ? count.copies : 4 + g_bit_storage((gulong)count.copies);
  }
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    control += add_atom(novelty, configuration, i,
                        former_values(&configuration->atoms[i], configuration, parent));
  budget_spend(novelty->budget, 5 + novelty->n_features / 2 + 4 * (Work)configuration->n_atoms);
  see_pairs(novelty);
  uint8_t *visits = &novelty->controls[control % CONTROL_SLOTS];
  const uint32_t rank = RANKS_PER_ATOM * (uint32_t)size +
                        (novelty->is_novel ? 0 : NOVELTY_BONUS + g_bit_storage(*visits + 1U));
  *visits = (uint8_t)MIN(*visits + 1, UINT8_MAX);
  return rank;
}

#include "write/pairing.h"

#include "model/key.h"

typedef struct {
  PredicateId parent; /* in the forest of families */
  bool is_consumed;   /* a rule consumes it */
  bool is_spent;      /* and one of those changes its number of atoms */
  bool is_numerous;   /* of the family, at its root */
} Trait;

struct Kinship {
  Trait *traits; /* by predicate */
};

static PredicateId root_of(const Kinship *kinship, PredicateId id) {
  Trait *traits = kinship->traits;
  while (traits[id].parent != id)
    id = traits[id].parent = traits[traits[id].parent].parent;
  return id;
}

PredicateId kinship_family(const Kinship *kinship, const Predicate *predicate) {
  return root_of(kinship, predicate->id);
}

bool kinship_is_numerous(const Kinship *kinship, const Predicate *predicate) {
  return kinship->traits[kinship_family(kinship, predicate)].is_numerous;
}

static void unite(Kinship *kinship, PredicateId a, PredicateId b) {
  kinship->traits[a].is_spent = kinship->traits[b].is_spent = true;
  kinship->traits[root_of(kinship, a)].parent = root_of(kinship, b);
}

/* The numbers of atoms of each predicate. */
static Multiset profile_of(Arena *arena, const Multiset *side) {
  Count *counts = ARENA_NEW(arena, Count, side->n_counts + side->n_atoms);
  for (uint32_t i = 0; i < side->n_counts + side->n_atoms; i++)
    counts[i] = i < side->n_counts ? side->counts[i]
                                   : (Count){side->atoms[i - side->n_counts].predicate->id, 1};
  return (Multiset){.counts = counts,
                    .n_counts = counts_normalise(counts, side->n_counts + side->n_atoms)};
}

static void learn_from_rule(Kinship *kinship, const Rule *rule, Arena *scratch) {
  const Multiset left = profile_of(scratch, &rule->left), right = profile_of(scratch, &rule->right);
  Count *change = ARENA_NEW(scratch, Count, left.n_counts + right.n_counts);
  const uint32_t size =
      counts_add(change, right.counts, right.n_counts, -1, left.counts, left.n_counts);
  for (uint32_t i = 0; i < left.n_counts; i++)
    kinship->traits[left.counts[i].predicate].is_consumed = true;
  for (uint32_t i = 0; i < size; i++)
    if (counts_find(left.counts, left.n_counts, change[i].predicate) > 0)
      kinship->traits[change[i].predicate].is_spent = true;
  if (size == 2 && change[0].copies == -change[1].copies)
    unite(kinship, change[0].predicate, change[1].predicate);
  for (uint32_t i = 0; i < rule->n_each; i++) {
    const EachClause *each = &rule->each[i];
    if (each->to.predicate != nullptr && each->to.predicate != each->from.predicate)
      unite(kinship, each->from.predicate->id, each->to.predicate->id);
  }
}

static void mark_numerous(Kinship *kinship, const Model *model) {
  for (uint32_t i = 0; i < model->initials->len; i++) {
    const Initial *initial = model_initial(model, i);
    for (uint32_t j = 0; j < initial->n_stars; j++)
      kinship->traits[kinship_family(kinship, initial->stars[j].atom.predicate)].is_numerous = true;
  }
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    if (rule->left.n_counts + rule->left.n_atoms > 0)
      continue;
    for (uint32_t j = 0; j < rule->right.n_counts; j++)
      kinship->traits[root_of(kinship, rule->right.counts[j].predicate)].is_numerous = true;
    for (uint32_t j = 0; j < rule->right.n_atoms; j++)
      kinship->traits[kinship_family(kinship, rule->right.atoms[j].predicate)].is_numerous = true;
  }
}

const Kinship *kinship_new(Arena *arena, const Model *model) {
  Kinship *kinship = ARENA_NEW(arena, Kinship, 1);
  kinship->traits = ARENA_NEW(arena, Trait, model->predicates->len);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    kinship->traits[id] = (Trait){.parent = id};
  g_autoptr(Arena) scratch = arena_new();
  for (uint32_t i = 0; i < model->rules->len; i++) {
    arena_reset(scratch);
    learn_from_rule(kinship, model_rule(model, i), scratch);
  }
  mark_numerous(kinship, model);
  return kinship;
}

/* As `count` is in `count(t) -> count(t + 1)`. */
static bool is_variable(const Kinship *kinship, const Predicate *predicate) {
  return kinship->traits[predicate->id].is_consumed && !kinship->traits[predicate->id].is_spent;
}

/* Each reason outweighs all the later ones together. Zero if the two cannot be one thing. */
static unsigned affinity(const Kinship *kinship, const Party *from, const Party *to) {
  const Predicate *a = from->atom.predicate, *b = to->atom.predicate;
  if (a == b ? !ground_keys_are_equal(&from->atom, &to->atom)
             : is_variable(kinship, a) || is_variable(kinship, b))
    return 0;
  const bool reasons[] = {
      a == b && predicate_has_key(a),
      from->subject != NO_VARIABLE && from->subject == to->subject &&
          kinship_family(kinship, a) == kinship_family(kinship, b),
      a == b && a->arity > 0 && ground_atom_compare(&from->atom, &to->atom) == 0,
      a == b,
      kinship_family(kinship, a) == kinship_family(kinship, b),
      from->subject != NO_VARIABLE && from->subject == to->subject,
      kinship_is_numerous(kinship, a),
      kinship_is_numerous(kinship, b),
      true,
  };
  unsigned weight = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
    weight = 2 * weight + reasons[i];
  return weight;
}

typedef struct {
  unsigned affinity;
  uint32_t left, right;
} Pair;

static gint compare_pairs(gconstpointer a, gconstpointer b) {
  return (gint)((const Pair *)b)->affinity - (gint)((const Pair *)a)->affinity;
}

/* Greedily. The sort is stable, so among equals the first goes with the first. */
void pair_sides(const Kinship *kinship, GArray *left, GArray *right) {
  Party *from = (Party *)left->data, *to = (Party *)right->data;
  g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
  for (uint32_t i = 0; i < left->len; i++) {
    for (uint32_t j = 0; j < right->len; j++) {
      const Pair pair = {affinity(kinship, &from[i], &to[j]), i, j};
      if (pair.affinity > 0)
        g_array_append_val(pairs, pair);
    }
  }
  g_array_sort(pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++) {
    const Pair pair = g_array_index(pairs, Pair, i);
    if (from[pair.left].partner == NO_PARTNER && to[pair.right].partner == NO_PARTNER) {
      from[pair.left].partner = pair.right;
      to[pair.right].partner = pair.left;
    }
  }
}

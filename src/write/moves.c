#include "write/moves.h"

#include "model/step.h"

/* More copies of an atom, or more atoms on a side, are a crowd. */
constexpr int MOST_COPIES = 16;
constexpr int MOST_PARTIES = 64;

typedef struct {
  const Model *model;
  Firing firing;
  Arena *arena;
  GArray *moves;
  Budget budget;
  Image *whole;    /* the step's result, with the free values that the trace chose */
  Image *single;   /* that of one bystander */
  guint next_open; /* in `whole` */
} Mover;

static GroundAtom bare_atom(const Mover *mover, PredicateId id) {
  return (GroundAtom){model_predicate(mover->model, id), no_values};
}

static void add_move(Mover *mover, Move move) {
  g_array_append_val(mover->moves, move);
}

static void add_alone(Mover *mover, GroundAtom atom, Copies copies, bool is_left) {
  add_move(mover,
           is_left ? (Move){.from = atom, .copies = copies} : (Move){.to = atom, .copies = copies});
}

static void add_party(Mover *mover, GArray *parties, Party party, Copies copies, bool is_left) {
  if (copies > MOST_COPIES || parties->len >= MOST_PARTIES)
    add_alone(mover, party.atom, copies, is_left);
  else
    for (Copies i = 0; i < copies; i++)
      g_array_append_val(parties, party);
}

/* The normal form keeps the written order of the atoms with arguments. Those without come where
 * their predicates do, which is the order of first mention. */
static GArray *parties_of(Mover *mover, const Multiset *side, bool is_left) {
  GArray *parties = g_array_new(false, false, sizeof(Party));
  for (uint32_t i = 0, j = 0; i < side->n_counts || j < side->n_atoms;) {
    if (j == side->n_atoms ||
        (i < side->n_counts && side->counts[i].predicate < side->atoms[j].predicate->id)) {
      const Count count = side->counts[i++];
      add_party(mover, parties, (Party){bare_atom(mover, count.predicate), NO_VARIABLE, NO_PARTNER},
                count.copies, is_left);
      continue;
    }
    const Atom *atom = &side->atoms[j++];
    const GroundAtom ground = {atom->predicate,
                               atom_values(mover->arena, atom, mover->firing.values)};
    add_party(mover, parties, (Party){ground, atom->arguments[0], NO_PARTNER}, 1, is_left);
  }
  return parties;
}

static void move_sides(Mover *mover, const Kinship *kinship) {
  g_autoptr(GArray) left = parties_of(mover, &mover->firing.rule->left, true);
  g_autoptr(GArray) right = parties_of(mover, &mover->firing.rule->right, false);
  pair_sides(kinship, left, right);
  for (guint i = 0; i < left->len; i++) {
    const Party *party = &g_array_index(left, Party, i);
    Move move = {.from = party->atom, .copies = 1};
    if (party->partner != NO_PARTNER)
      move.to = g_array_index(right, Party, party->partner).atom;
    add_move(mover, move);
  }
  for (guint i = 0; i < right->len; i++)
    if (g_array_index(right, Party, i).partner == NO_PARTNER)
      add_alone(mover, g_array_index(right, Party, i).atom, 1, false);
}

/* Fires the rule's clauses, without its sides, on one bystander. */
static void apply_to_bystander(Mover *mover, GroundAtom atom) {
  Rule clauses = *mover->firing.rule;
  clauses.left = clauses.right = (Multiset){};
  clauses.n_effects = 0;
  clauses.broadcasts = rule_broadcast(mover->firing.rule, atom.predicate->id);
  clauses.n_broadcasts = 1;
  const Count count = {atom.predicate->id, 1};
  const Configuration alone = {&count, &atom, atom.predicate->arity == 0,
                               atom.predicate->arity > 0};
  const Firing firing = {&clauses, &alone, &(bool){false}, mover->firing.values};
  firing_apply(&firing, mover->single, &mover->budget);
}

static GroundAtom kept(const Mover *mover, const Predicate *predicate, const Number *values) {
  return (GroundAtom){predicate, ARENA_COPY(mover->arena, Number, values, predicate->arity)};
}

static void move_bystanders(Mover *mover, GroundAtom atom, Copies copies) {
  apply_to_bystander(mover, atom);
  Move move = {.from = atom, .copies = 1, .is_bystander = true};
  const bool is_open = mover->single->open->len > 0;
  if (!is_open) {
    g_autoptr(Configuration) result = image_configuration(mover->single);
    if (result->n_counts > 0)
      move.to = bare_atom(mover, result->counts[0].predicate);
    if (result->n_atoms > 0)
      move.to = kept(mover, result->atoms[0].predicate, result->atoms[0].values);
    move.copies = copies > MOST_COPIES ? copies : 1;
  }
  for (Copies i = 0; i < copies; i += move.copies) {
    if (is_open) {
      const OpenAtom *open = &g_array_index(mover->whole->open, OpenAtom, mover->next_open++);
      move.to = kept(mover, open->predicate, open->values);
    }
    if (move_changes(&move))
      add_move(mover, move);
  }
}

/* In the order in which `firing_apply` visits them. */
static void move_all_bystanders(Mover *mover, Valuation *valuation, const Configuration *after) {
  const Rule *rule = mover->firing.rule;
  const Configuration *before = mover->firing.before;
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(Image) whole = mover->whole = image_new();
  g_autoptr(Image) single = mover->single = image_new();
  Matches matches = rule_matches(scratch, rule, before, valuation, &mover->budget);
  matches_start(&matches, scratch);
  matches_next(&matches);
  mover->firing.is_consumed = matches.is_taken;
  firing_apply(&mover->firing, whole, &mover->budget);
  if (whole->open->len > 0)
    image_cover(whole, after);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const PredicateId id = rule->broadcasts[i].from.predicate->id;
    const Copies copies = counts_find(before->counts, before->n_counts, id) -
                          counts_find(rule->left.counts, rule->left.n_counts, id);
    if (copies > 0)
      move_bystanders(mover, bare_atom(mover, id), copies);
  }
  for (uint32_t i = 0; i < before->n_atoms; i++)
    if (!matches.is_taken[i] && rule_broadcast(rule, before->atoms[i].predicate->id) != nullptr)
      move_bystanders(mover, before->atoms[i], 1);
}

void moves_of_step(const Kinship *kinship, const Model *model, const Configuration *before,
                   const Step *step, Arena *arena, GArray *moves) {
  Valuation valuation = valuation_new(arena, &step->rule->scope);
  for (uint32_t i = 0; i < step->n_bindings; i++) {
    valuation.values[step->bindings[i].variable] = step->bindings[i].value;
    valuation.is_bound[step->bindings[i].variable] = true;
  }
  Mover mover = {model, {step->rule, before, nullptr, valuation.values}, arena, .moves = moves};
  move_sides(&mover, kinship);
  if (step->rule->n_broadcasts > 0)
    move_all_bystanders(&mover, &valuation, step->configuration);
}

#include "write/lanes.h"

/* The lanes that are at one atom, oldest first. Further copies of it have no lane yet. */
typedef struct {
  GroundAtom atom; /* first, so that it serves as the key */
  GQueue lanes;
  uint32_t crowd_step; /* at which a crowd last arrived */
} Holders;

typedef struct {
  Lanes *lanes;
  GHashTable *holders;
  uint32_t step;
} Follower;

static guint hash_atom(gconstpointer atom) {
  return ground_atom_hash(atom);
}

static gboolean equal_atoms(gconstpointer a, gconstpointer b) {
  return ground_atom_compare(a, b) == 0;
}

static void holders_free(gpointer data) {
  g_queue_clear(&((Holders *)data)->lanes);
  g_free(data);
}

static Holders *holders_of(const Follower *follower, GroundAtom atom) {
  Holders *holders = g_hash_table_lookup(follower->holders, &atom);
  if (holders == nullptr) {
    holders = g_new0(Holders, 1);
    holders->atom = atom;
    g_hash_table_add(follower->holders, holders);
  }
  return holders;
}

static Lane *add_lane(Lanes *lanes, GroundAtom atom, uint32_t start) {
  const Lane lane = {.first = atom, .start = start, .index = lanes->lanes->len};
  g_ptr_array_add(lanes->lanes, ARENA_COPY(lanes->arena, Lane, &lane, 1));
  return lanes->lanes->pdata[lane.index];
}

/* Equal atoms are interchangeable, so a lane that is already there goes before a new one. */
static void depart(const Follower *follower, Move *move) {
  Holders *holders = holders_of(follower, move->from);
  if (move->copies == 1) {
    move->lane = holders->lanes.length > 0
                     ? g_queue_pop_head(&holders->lanes)
                     : add_lane(follower->lanes, move->from, holders->crowd_step);
    return;
  }
  for (Copies i = 0; i < move->copies && holders->lanes.length > 0; i++)
    ((Lane *)g_queue_pop_head(&holders->lanes))->end = follower->step;
}

static void arrive(const Follower *follower, Move *move) {
  if (move->to.predicate == nullptr) {
    if (move->lane != nullptr)
      move->lane->end = follower->step;
    return;
  }
  Holders *holders = holders_of(follower, move->to);
  if (move->copies > 1) {
    holders->crowd_step = follower->step;
    return;
  }
  if (move->lane == nullptr)
    move->lane = add_lane(follower->lanes, move->to, follower->step);
  else if (move_changes(move))
    move->lane->changes = true;
  else
    move->lane->is_read = true;
  g_queue_push_tail(&holders->lanes, move->lane);
}

static void follow_step(const Follower *follower, guint first) {
  GArray *moves = follower->lanes->moves;
  for (guint i = first; i < moves->len; i++)
    if (g_array_index(moves, Move, i).from.predicate != nullptr)
      depart(follower, &g_array_index(moves, Move, i));
  for (guint i = first; i < moves->len; i++)
    arrive(follower, &g_array_index(moves, Move, i));
}

bool lane_has_key(const Lane *lane) {
  return predicate_has_key(lane->first.predicate);
}

static const char *keyed_name(Arena *arena, GroundAtom atom) {
  g_autoptr(GString) name = g_string_new(atom.predicate->name);
  const char *separator = " ";
  for (uint32_t i = 0; i < atom.predicate->arity; i++) {
    const Field *field = &atom.predicate->fields[i];
    if (field->is_key) {
      sort_append_value(g_string_append(name, separator), field->sort, atom.values[i]);
      separator = ", ";
    }
  }
  return arena_string(arena, name->str, name->len);
}

/* Beside processes that have keys, what they create without one is taken for their mail. */
static bool is_mail(const Lane *lane, bool is_alone, const Kinship *kinship) {
  return lane->start > 0 && (lane->end > 0 || !is_alone) &&
         !kinship_is_numerous(kinship, lane->first.predicate);
}

static void classify(Lanes *lanes, const Kinship *kinship, const Model *model) {
  g_autofree uint32_t *members = g_new0(uint32_t, model->predicates->len);
  bool has_keys = false;
  for (guint i = 0; i < lanes->lanes->len; i++) {
    const Lane *lane = lanes->lanes->pdata[i];
    members[kinship_family(kinship, lane->first.predicate)]++;
    has_keys |= lane_has_key(lane);
  }
  uint32_t n_numbered = 0;
  for (guint i = 0; i < lanes->lanes->len; i++) {
    Lane *lane = lanes->lanes->pdata[i];
    const Predicate *predicate = lane->first.predicate;
    const bool is_alone = members[kinship_family(kinship, predicate)] == 1 &&
                          !kinship_is_numerous(kinship, predicate);
    const bool may_act = !has_keys || !is_mail(lane, is_alone, kinship);
    lane->kind = LANE_PROCESS;
    if (lane_has_key(lane)) {
      lane->name = keyed_name(lanes->arena, lane->first);
    } else if (may_act && is_alone && (lane->changes || lane->is_read)) {
      lane->kind = LANE_SHARED;
      lane->name = predicate->variable != nullptr ? predicate->variable : predicate->name;
    } else if (may_act && (lane->changes || kinship_is_numerous(kinship, predicate))) {
      lane->name = arena_printf(lanes->arena, "P%u", ++n_numbered);
    } else {
      lane->kind = LANE_TOKEN;
    }
    lanes->n_processes += lane->kind == LANE_PROCESS;
  }
}

Lanes *lanes_new(const Trace *trace, const Model *model) {
  Lanes *lanes = g_new(Lanes, 1);
  Arena *arena = arena_new();
  *lanes = (Lanes){arena, g_ptr_array_new(), g_array_new(false, false, sizeof(Move)),
                   ARENA_NEW(arena, uint32_t, trace->steps->len), 0};
  const Kinship *kinship = kinship_new(arena, model);
  g_autoptr(GHashTable) holders =
      g_hash_table_new_full(hash_atom, equal_atoms, holders_free, nullptr);
  for (uint32_t step = 1; step < trace->steps->len; step++) {
    moves_of_step(kinship, model, trace_step(trace, step - 1)->configuration,
                  trace_step(trace, step), arena, lanes->moves);
    follow_step(&(Follower){lanes, holders, step}, lanes->ends[step - 1]);
    lanes->ends[step] = lanes->moves->len;
  }
  classify(lanes, kinship, model);
  return lanes;
}

void lanes_free(Lanes *lanes) {
  if (lanes == nullptr)
    return;
  arena_free(lanes->arena);
  g_ptr_array_unref(lanes->lanes);
  g_array_unref(lanes->moves);
  g_free(lanes);
}

#include "read/tts/threads.h"

#include "read/net/net.h"

constexpr int WORK_PER_RULE = 30;

/* Places that are named by a prefix and a number, and added when first asked for. */
typedef struct {
  Model *model;
  const char *prefix;
  GHashTable *by_number; /* of const Predicate */
} Family;

typedef struct {
  NetBuilder builder;
  Family shared;
  Family local;
  Family leaving; /* threads that have left a local state, and have yet to choose the next */
} Translation;

static Family family_new(Model *model, const char *prefix) {
  return (Family){model, prefix, g_hash_table_new(nullptr, nullptr)};
}

static void translation_clear(Translation *translation) {
  net_builder_clear(&translation->builder);
  g_hash_table_unref(translation->shared.by_number);
  g_hash_table_unref(translation->local.by_number);
  g_hash_table_unref(translation->leaving.by_number);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Translation, translation_clear)

static PredicateId place_of(Family *family, StateNumber number) {
  gpointer key = GUINT_TO_POINTER(number);
  const Predicate *place = g_hash_table_lookup(family->by_number, key);
  if (place == nullptr) {
    const char *name = net_numbered_name(family->model, family->prefix, number);
    place = model_predicate(family->model, net_add_place(family->model, name, (Span){}));
    g_hash_table_insert(family->by_number, key, (gpointer)place);
  }
  return place->id;
}

/* The transfers of one line. Those from one state stand side by side. */
typedef struct {
  const Transfer *items;
  uint32_t size;
} Transfers;

static bool is_first_choice(Transfers transfers, uint32_t i) {
  return i == 0 || transfers.items[i - 1].from != transfers.items[i].from;
}

static bool is_only_choice(Transfers transfers, uint32_t i) {
  return is_first_choice(transfers, i) &&
         (i + 1 == transfers.size || is_first_choice(transfers, i + 1));
}

/* Returns whether some threads are left to choose. */
static bool move_others(Translation *translation, Transfers transfers) {
  NetBuilder *builder = &translation->builder;
  bool has_choice = false;
  for (uint32_t i = 0; i < transfers.size; i++) {
    Transfer transfer = transfers.items[i];
    PredicateId from = place_of(&translation->local, transfer.from);
    if (is_only_choice(transfers, i)) {
      net_move(builder, from, place_of(&translation->local, transfer.to));
    } else if (is_first_choice(transfers, i)) {
      PredicateId leaving = place_of(&translation->leaving, transfer.from);
      net_move(builder, from, leaving);
      /* It is empty anyway, which a backward search would otherwise have to find out. */
      net_move(builder, leaving, NO_PREDICATE);
      has_choice = true;
    }
  }
  return has_choice;
}

/* An `each` clause sends all threads the same way. So where they have a choice, the shared state is
 * suspended: they take their other choices one by one, and then the rest take their first. */
static void add_choices(Translation *translation, const ThreadTransition *transition,
                        Transfers transfers, PredicateId suspended) {
  NetBuilder *builder = &translation->builder;
  Arena *arena = builder->model->arena;
  for (uint32_t i = 0; i < transfers.size; i++) {
    Transfer transfer = transfers.items[i];
    if (is_first_choice(transfers, i))
      continue;
    net_take(builder, suspended, 1);
    net_take(builder, place_of(&translation->leaving, transfer.from), 1);
    net_give(builder, suspended, 1);
    net_give(builder, place_of(&translation->local, transfer.to), 1);
    net_finish_rule(
        builder,
        arena_printf(arena, "line%u_%u_to_%u", transition->line, transfer.from, transfer.to),
        transition->span);
  }
  net_take(builder, suspended, 1);
  net_give(builder, place_of(&translation->shared, transition->after.shared), 1);
  for (uint32_t i = 0; i < transfers.size; i++) {
    if (is_first_choice(transfers, i) && !is_only_choice(transfers, i))
      net_move(builder, place_of(&translation->leaving, transfers.items[i].from),
               place_of(&translation->local, transfers.items[i].to));
  }
  net_finish_rule(builder, arena_printf(arena, "line%u_end", transition->line), transition->span);
}

static void add_transition(Translation *translation, const ThreadTransition *transition,
                           Transfers transfers) {
  NetBuilder *builder = &translation->builder;
  Model *model = builder->model;
  net_take(builder, place_of(&translation->shared, transition->before.shared), 1);
  PredicateId from = place_of(&translation->local, transition->before.local);
  PredicateId to = place_of(&translation->local, transition->after.local);
  if (transition->arrow == ARROW_BROADCAST) {
    net_move(builder, from, to);
  } else {
    net_take(builder, from, 1);
    net_give(builder, from, transition->arrow == ARROW_SPAWN);
    net_give(builder, to, 1);
  }
  bool has_choice = move_others(translation, transfers);
  PredicateId next =
      has_choice ? net_add_place(model, net_numbered_name(model, "in_line", transition->line),
                                 transition->span)
                 : place_of(&translation->shared, transition->after.shared);
  net_give(builder, next, 1);
  net_finish_rule(builder, net_numbered_name(model, "line", transition->line), transition->span);
  if (has_choice)
    add_choices(translation, transition, transfers, next);
}

static void append_locals(GArray *ranges, Family *family, const GArray *locals, Range range) {
  for (uint32_t i = 0; i < locals->len; i++) {
    range.place = place_of(family, g_array_index(locals, StateNumber, i));
    g_array_append_val(ranges, range);
  }
}

/* A thread stands for one token, or for `most`. */
static Box box_of_state(Translation *translation, const GlobalState *state, Copies most) {
  g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
  Range one = {place_of(&translation->shared, state->shared), 1, most};
  g_array_append_val(ranges, one);
  append_locals(ranges, &translation->local, state->threads, one);
  append_locals(ranges, &translation->local, state->pools, (Range){.most = UNBOUNDED});
  return net_sum_ranges(translation->builder.model->arena, ranges, state->span);
}

void tts_build_net(Model *model, const ThreadSystem *system, Budget *budget) {
  g_auto(Translation) translation = {.builder = net_builder_new(model),
                                     .shared = family_new(model, "s"),
                                     .local = family_new(model, "l"),
                                     .leaving = family_new(model, "leaving_l")};
  /* Shared states get the first places, so that each configuration is shown with its own first. */
  const ThreadTransition *transitions = (const ThreadTransition *)system->transitions->data;
  place_of(&translation.shared, system->initial.shared);
  for (uint32_t i = 0; i < system->transitions->len; i++)
    place_of(&translation.shared, transitions[i].after.shared);

  net_add_initials(model, box_of_state(&translation, &system->initial, 1));
  for (uint32_t i = 0; i < system->transitions->len; i++) {
    Transfers transfers = {.size = transitions[i].n_transfers};
    if (transfers.size > 0)
      transfers.items = &g_array_index(system->transfers, Transfer, transitions[i].first_transfer);
    if (!budget_spend(budget, (Work)WORK_PER_RULE * (transfers.size + 1)))
      return;
    add_transition(&translation, &transitions[i], transfers);
  }
  Box target = box_of_state(&translation, &system->target, UNBOUNDED);
  net_add_target(&translation.builder, &target, 1);
}

#include "search/net/marking.h"

#include "base/hash.h"

#include <string.h>

bool marking_includes(const Marking *marking, Tokens tokens) {
  const Count *own = marking->finite.items;
  uint32_t k = 0;
  for (uint32_t i = 0; i < tokens.size; i++) {
    const Count wanted = tokens.items[i];
    if (marking_is_omega(marking, wanted.predicate))
      continue;
    while (k < marking->finite.size && own[k].predicate < wanted.predicate)
      k++;
    if (k == marking->finite.size || own[k].predicate != wanted.predicate ||
        own[k].copies < wanted.copies)
      return false;
  }
  return true;
}

static uint32_t next_exact(const Petri *petri, Tokens tokens, uint32_t index) {
  while (index < tokens.size && !petri->is_exact[tokens.items[index].predicate])
    index++;
  return index;
}

bool marking_agrees(const Petri *petri, const Marking *a, const Marking *b) {
  for (uint32_t i = 0, k = 0; petri->n_exact > 0; i++, k++) {
    i = next_exact(petri, a->finite, i);
    k = next_exact(petri, b->finite, k);
    if (i == a->finite.size || k == b->finite.size)
      return i == a->finite.size && k == b->finite.size;
    if (a->finite.items[i].predicate != b->finite.items[k].predicate ||
        a->finite.items[i].copies != b->finite.items[k].copies)
      return false;
  }
  return true;
}

bool marking_covers(const Petri *petri, const Marking *large, const Marking *small) {
  if (small->n_omegas > large->n_omegas || !marking_includes(large, small->finite))
    return false;
  for (uint32_t i = 0; large->omegas != small->omegas && i < petri_words(petri); i++)
    if ((small->omegas[i] & ~large->omegas[i]) != 0)
      return false;
  return marking_agrees(petri, large, small);
}

guint marking_hash(const Marking *marking) {
  guint hash = hash_mix(0, marking->omega_hash);
  for (uint32_t i = 0; i < marking->finite.size; i++) {
    const Count count = marking->finite.items[i];
    hash = hash_mix(hash, (uint64_t)count.copies << 32 ^ count.predicate);
  }
  return hash;
}

static bool breaks_bound(const Petri *petri, const Marking *marking, const Bound *bound) {
  g_autofree Number *values = g_new(Number, bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++) {
    const Place place = petri->places[bound->measures[v].kind.predicate->id];
    values[v] = number_from_int(place == NO_PLACE ? 0 : tokens_find(marking->finite, place));
  }
  return !formula_holds(bound->formula, values);
}

bool marking_meets(const Petri *petri, const Marking *marking, const PetriGoal *goal) {
  if (goal->property->kind == PROPERTY_BOUND)
    return breaks_bound(petri, marking, &goal->property->bound);
  if (goal->is_dead || !marking_includes(marking, goal->needs))
    return false;
  for (uint32_t i = 0; i < goal->n_absent; i++)
    if (tokens_find(marking->finite, goal->absent[i]) != tokens_find(goal->needs, goal->absent[i]))
      return false;
  return true;
}

Board board_new(const Petri *petri, Arena *arena) {
  /* A firing lists each place for the marking, the effect and both ends of a transfer. */
  const size_t room = 4 * (size_t)petri->n_places;
  Board board = {.petri = petri,
                 .by_place = ARENA_NEW(arena, Copies, petri->n_places),
                 .finite = ARENA_NEW(arena, Count, room),
                 .spare = ARENA_NEW(arena, Count, room),
                 .omegas = ARENA_NEW(arena, uint64_t, petri_words(petri))};
  board.marking = (Marking){.finite = {board.finite, 0}, .omegas = board.omegas};
  return board;
}

/* Takes the tokens that are not in an omega. They may be its own. */
static void set_finite(Board *board, Tokens tokens) {
  for (uint32_t i = 0; i < board->marking.finite.size; i++)
    board->by_place[board->finite[i].predicate] = 0;
  uint32_t size = 0;
  for (uint32_t i = 0; i < tokens.size; i++) {
    const Count count = tokens.items[i];
    if (marking_is_omega(&board->marking, count.predicate))
      continue;
    board->finite[size++] = count;
    board->by_place[count.predicate] = count.copies;
  }
  board->marking.finite.size = size;
}

void board_load(Board *board, const Marking *marking) {
  const Tokens old = board->marking.finite;
  board->marking = *marking;
  board->marking.finite = old;
  set_finite(board, marking->finite);
}

static void set_omega(Board *board, Place place, bool is_omega) {
  Marking *marking = &board->marking;
  if (marking_is_omega(marking, place) == is_omega)
    return;
  if (marking->omegas != board->omegas)
    marking->omegas =
        memcpy(board->omegas, marking->omegas, petri_words(board->petri) * sizeof(uint64_t));
  board->omegas[place / 64] ^= UINT64_C(1) << (place % 64);
  marking->n_omegas = is_omega ? marking->n_omegas + 1 : marking->n_omegas - 1;
  marking->omega_hash ^= hash_mix(hash_mix(1, place), place);
}

void board_start(Board *board, const PetriStart *start) {
  memset(board->omegas, 0, petri_words(board->petri) * sizeof(uint64_t));
  board->marking = (Marking){.finite = board->marking.finite, .omegas = board->omegas};
  for (uint32_t i = 0; i < start->n_stars; i++) {
    const Place place = start->stars[i].effect.items[0].predicate;
    set_omega(board, place, !board->petri->is_exact[place]);
  }
  set_finite(board, start->tokens);
}

void board_make_omega(Board *board, Place place) {
  set_omega(board, place, true);
  if (board->by_place[place] != 0)
    set_finite(board, board->marking.finite);
}

Marking board_keep(const Board *board, Arena *arena) {
  Marking marking = board->marking;
  marking.finite.items = ARENA_COPY(arena, Count, board->finite, marking.finite.size);
  if (marking.omegas == board->omegas)
    marking.omegas = ARENA_COPY(arena, uint64_t, board->omegas, petri_words(board->petri));
  return marking;
}

/* Appends what the transfers change to the spare counts, and moves the omegas. A place that loses
 * its omega keeps what the transition took, for the effect to apply to. */
static uint32_t transfer(Board *board, const PetriTransition *transition, uint32_t size) {
  g_autofree bool *was_omega = g_new(bool, transition->n_transfers);
  for (uint32_t i = 0; i < transition->n_transfers; i++) {
    const Transfer item = transition->transfers[i];
    const Copies moved = board->by_place[item.from] - tokens_find(transition->needs, item.from);
    was_omega[i] = marking_is_omega(&board->marking, item.from);
    board->spare[size++] = (Count){item.from, -moved};
    if (item.to != NO_PLACE && !was_omega[i])
      board->spare[size++] = (Count){item.to, moved};
    set_omega(board, item.from, false);
  }
  for (uint32_t i = 0; i < transition->n_transfers; i++)
    if (was_omega[i] && transition->transfers[i].to != NO_PLACE)
      set_omega(board, transition->transfers[i].to, true);
  return counts_normalise(board->spare, size);
}

void board_fire(Board *board, const PetriTransition *transition) {
  uint32_t size = counts_add(board->spare, board->finite, board->marking.finite.size, 1,
                             transition->effect.items, transition->effect.size);
  if (transition->n_transfers > 0)
    size = transfer(board, transition, size);
  set_finite(board, (Tokens){board->spare, size});
}

bool board_may_gain(const Board *board, const PetriTransition *transition) {
  for (uint32_t i = 0; i < transition->effect.size; i++)
    if (transition->effect.items[i].copies > 0 &&
        !marking_is_omega(&board->marking, transition->effect.items[i].predicate))
      return true;
  return !transition->keeps_exact;
}

static uint32_t add_watchers(const Board *board, Place place, GArray *transitions) {
  const PlaceLists *watchers = &board->petri->watchers;
  for (uint32_t i = watchers->starts[place]; i < watchers->starts[place + 1]; i++) {
    const PetriTransition *transition = &board->petri->transitions[watchers->items[i]];
    if (board_enables(board, transition) && board_may_gain(board, transition))
      g_array_append_val(transitions, watchers->items[i]);
  }
  return 1 + watchers->starts[place + 1] - watchers->starts[place];
}

uint32_t board_find_moves(const Board *board, GArray *transitions) {
  const Marking *marking = &board->marking;
  uint32_t n_seen = add_watchers(board, board->petri->n_places, transitions);
  for (uint32_t i = 0; i < marking->finite.size; i++)
    n_seen += add_watchers(board, board->finite[i].predicate, transitions);
  for (uint32_t i = 0; marking->n_omegas > 0 && i < petri_words(board->petri); i++)
    for (uint64_t bits = marking->omegas[i]; bits != 0; bits &= bits - 1)
      n_seen += add_watchers(board, 64 * i + (Place)__builtin_ctzll(bits), transitions);
  return n_seen;
}

/* Markings in which a place that is not exact may have as many tokens as are wanted. */
#pragma once

#include "search/net/petri.h"

#define OMEGA INT64_MAX

typedef struct {
  Tokens finite;          /* of the other places */
  const uint64_t *omegas; /* a bit for each place; markings share it */
  uint32_t n_omegas;
  uint64_t omega_hash;
} Marking;

static inline uint32_t petri_words(const Petri *petri) {
  return petri->n_places / 64 + 1;
}

static inline bool marking_is_omega(const Marking *marking, Place place) {
  return (marking->omegas[place / 64] >> (place % 64) & 1) != 0;
}

static inline Copies marking_tokens(const Marking *marking, Place place) {
  return marking_is_omega(marking, place) ? OMEGA : tokens_find(marking->finite, place);
}

bool marking_includes(const Marking *marking, Tokens tokens);
/* Whether both have the same tokens in the exact places. */
bool marking_agrees(const Petri *petri, const Marking *a, const Marking *b);
/* Whether they agree, and `large` has at least as many tokens elsewhere. It can then do all that
 * `small` can. */
bool marking_covers(const Petri *petri, const Marking *large, const Marking *small);
guint marking_hash(const Marking *marking);
bool marking_meets(const Petri *petri, const Marking *marking, const PetriGoal *goal);

/* A marking that is being worked on, with its tokens by place. */
typedef struct {
  const Petri *petri;
  Marking marking;
  Copies *by_place; /* zero for an omega */
  Count *finite;
  Count *spare;
  uint64_t *omegas; /* its own, once they differ from those that were loaded */
} Board;

Board board_new(const Petri *petri, Arena *arena);
void board_load(Board *board, const Marking *marking);
/* The stars of places that are not exact give omegas. */
void board_start(Board *board, const PetriStart *start);
void board_make_omega(Board *board, Place place);
/* A copy of its marking that lasts as long as the arena, and the markings that were loaded. */
Marking board_keep(const Board *board, Arena *arena);

static inline bool board_includes(const Board *board, Tokens tokens) {
  for (uint32_t i = 0; i < tokens.size; i++)
    if (board->by_place[tokens.items[i].predicate] < tokens.items[i].copies &&
        !marking_is_omega(&board->marking, tokens.items[i].predicate))
      return false;
  return true;
}

static inline bool board_enables(const Board *board, const PetriTransition *transition) {
  if (!board_includes(board, transition->needs))
    return false;
  for (uint32_t i = 0; i < transition->n_inhibitors; i++)
    if (board_includes(board, transition->inhibitors[i]))
      return false;
  return true;
}

/* The transition must be enabled. */
void board_fire(Board *board, const PetriTransition *transition);
/* Whether firing may lead to a marking that this one does not cover. */
bool board_may_gain(const Board *board, const PetriTransition *transition);
/* Appends the indices of the enabled transitions that may gain. Returns the number looked at. */
uint32_t board_find_moves(const Board *board, GArray *transitions);

/* The markings that a search for one goal has come to, each once. */
#pragma once

#include "search/net/path.h"

typedef struct {
  Path path;
  uint32_t serial;
  bool is_initial; /* no rule has fired */
} Waypoint;

typedef struct {
  const Petri *petri;
  const PetriGoal *goal;
  Budget *budget;
  Arena *arena;
  Board board;
  GPtrArray *waypoints; /* by serial */
  GHashTable *known;
  GArray *indices;
  uint64_t n_bytes;  /* a search adds what it keeps itself */
  const Path *found; /* the first that meets the goal */
} Atlas;

/* With a waypoint for each start. */
Atlas *atlas_new(const Petri *petri, const PetriGoal *goal, Budget *budget);
void atlas_free(Atlas *atlas);

static inline const Waypoint *atlas_waypoint(const Atlas *atlas, uint32_t serial) {
  return g_ptr_array_index(atlas->waypoints, serial);
}

/* Whether the goal is met, or there is no more room. */
bool atlas_is_closed(const Atlas *atlas);

/* Sets an array of const PetriTransition to those that are worth firing there. Leaves the marking
 * on the board. */
void atlas_list_moves(Atlas *atlas, const Waypoint *from, GPtrArray *moves);
/* The board must hold the marking of `from`, and is left with that of the result. */
const Waypoint *atlas_fire(Atlas *atlas, const Waypoint *from, const PetriTransition *transition);

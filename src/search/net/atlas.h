/* The markings that a search for one goal has come to, each once. */
#pragma once

#include "search/net/path.h"

typedef struct {
  Path path;
  uint32_t serial;
  uint32_t depth;  /* firings since the start */
  bool is_initial; /* no rule has fired */
} Waypoint;

/* null at a start. */
static inline const Waypoint *waypoint_parent(const Waypoint *waypoint) {
  return (const Waypoint *)waypoint->path.parent;
}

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

/* One of the waypoints on the way to it, or itself. */
const Waypoint *atlas_pick_ancestor(const Atlas *atlas, const Waypoint *waypoint, GRand *random);

/* Whether the goal is met, or there is no more room. */
bool atlas_is_closed(const Atlas *atlas);

/* Sets an array of const PetriTransition to those that are worth firing there. Leaves the marking
 * on the board. */
void atlas_list_moves(Atlas *atlas, const Waypoint *from, GPtrArray *moves);
/* The board must hold the marking of `from`, and is left with that of the result. */
const Waypoint *atlas_fire(Atlas *atlas, const Waypoint *from, const PetriTransition *transition);

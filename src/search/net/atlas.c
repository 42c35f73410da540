#include "search/net/atlas.h"

constexpr uint64_t MAX_BYTES = 128 << 20;

/* The waypoint of the marking on the board, which is made if it is new. */
static const Waypoint *arrive(Atlas *atlas, Waypoint waypoint) {
  waypoint.path.marking = atlas->board.marking;
  waypoint.path.hash = marking_hash(&waypoint.path.marking);
  budget_spend(atlas->budget, 10 + waypoint.path.marking.finite.size);
  Waypoint *kept = g_hash_table_lookup(atlas->known, &waypoint.path);
  if (kept != nullptr)
    return kept;
  waypoint.path.marking = board_keep(&atlas->board, atlas->arena);
  waypoint.serial = atlas->waypoints->len;
  kept = ARENA_COPY(atlas->arena, Waypoint, &waypoint, 1);
  g_hash_table_add(atlas->known, kept);
  g_ptr_array_add(atlas->waypoints, kept);
  atlas->n_bytes += 2 * sizeof(Waypoint) + kept->path.marking.finite.size * sizeof(Count);
  budget_spend(atlas->budget, 30);
  if (atlas->found == nullptr && marking_meets(atlas->petri, &kept->path.marking, atlas->goal))
    atlas->found = &kept->path;
  return kept;
}

Atlas *atlas_new(const Petri *petri, const PetriGoal *goal, Budget *budget) {
  Atlas *atlas = g_new(Atlas, 1);
  Arena *arena = arena_new();
  *atlas = (Atlas){.petri = petri,
                   .goal = goal,
                   .budget = budget,
                   .arena = arena,
                   .board = board_new(petri, arena),
                   .waypoints = g_ptr_array_new(),
                   .known = path_set_new(),
                   .indices = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  for (uint32_t i = 0; i < petri->n_starts; i++) {
    board_start(&atlas->board, &petri->starts[i]);
    arrive(atlas, (Waypoint){.path = {.start = &petri->starts[i]}, .is_initial = true});
  }
  return atlas;
}

void atlas_free(Atlas *atlas) {
  g_ptr_array_unref(atlas->waypoints);
  g_hash_table_unref(atlas->known);
  g_array_unref(atlas->indices);
  arena_free(atlas->arena);
  g_free(atlas);
}

const Waypoint *atlas_pick_ancestor(const Atlas *atlas, const Waypoint *waypoint, GRand *random) {
  const uint32_t depth = (uint32_t)g_rand_int_range(random, 0, (gint32)waypoint->depth + 1);
  budget_spend(atlas->budget, waypoint->depth - depth);
  while (waypoint->depth > depth)
    waypoint = waypoint_parent(waypoint);
  return waypoint;
}

bool atlas_is_closed(const Atlas *atlas) {
  return atlas->found != nullptr || atlas->n_bytes >= MAX_BYTES;
}

void atlas_list_moves(Atlas *atlas, const Waypoint *from, GPtrArray *moves) {
  const Petri *petri = atlas->petri;
  board_load(&atlas->board, &from->path.marking);
  g_array_set_size(atlas->indices, 0);
  budget_spend(atlas->budget, board_find_moves(&atlas->board, atlas->indices));
  g_ptr_array_set_size(moves, 0);
  for (uint32_t i = 0; i < atlas->indices->len; i++)
    g_ptr_array_add(moves,
                    (gpointer)&petri->transitions[g_array_index(atlas->indices, uint32_t, i)]);
  for (uint32_t i = 0; from->is_initial && i < from->path.start->n_stars; i++) {
    const PetriTransition *star = &from->path.start->stars[i];
    if (petri->is_exact[star->effect.items[0].predicate])
      g_ptr_array_add(moves, (gpointer)star);
  }
}

const Waypoint *atlas_fire(Atlas *atlas, const Waypoint *from, const PetriTransition *transition) {
  board_fire(&atlas->board, transition);
  const Path path = {.parent = &from->path, .transition = transition, .start = from->path.start};
  const Waypoint *to = arrive(atlas, (Waypoint){.path = path,
                                                .depth = from->depth + 1,
                                                .is_initial = transition->rule == nullptr});
  board_load(&atlas->board, &to->path.marking);
  return to;
}

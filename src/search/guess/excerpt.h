/* A few of a cube's atoms with what the cube says of them, held against the sample. */
#pragma once

#include "search/guess/view.h"
#include "search/guess/weakening.h"

/* Bit i stands for an excerpt's i-th literal, and the bits after those for its absences. */
typedef unsigned __int128 FactSet;
constexpr int MOST_FACTS = 128;

/* How many of each of the cube's counts, and which of its atoms, in order. */
typedef struct {
  Count counts[MOST_VIEW_ATOMS];
  uint32_t atoms[MOST_VIEW_ATOMS];
  uint32_t n_counts;
  uint32_t n_atoms;
} Selection;

typedef struct {
  const Solver *solver;
  Arena *arena;
  Shape shape;
  View *view;
  uint32_t n_variables;
  Literals literals; /* over the shape's variables */
  FactSet wiring;    /* the facts that every guess has */
  bool is_complete;  /* no literal or absence was left out for want of room */
  /* Sets of facts that a guess must not stay within: each holds of something that it must avoid. */
  GArray *obstacles;
} Excerpt;

/* Keeps those of the literals, which follow from the cube, that speak of the selection alone. */
Excerpt excerpt_new(Arena *arena, Views *views, const Cube *cube, const Selection *selection,
                    Consequences consequences);
void excerpt_clear(Excerpt *excerpt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Excerpt, excerpt_clear)

FactSet excerpt_all_facts(const Excerpt *excerpt);
/* A row of the view in which the facts hold, or NO_ROW. */
Row excerpt_find_row(const Excerpt *excerpt, FactSet facts);

void excerpt_add_obstacle(Excerpt *excerpt, FactSet facts);
/* Finds a smallest set of facts, of at most that size beside the wiring, that no row and no
 * obstacle satisfies. */
bool excerpt_separate(Excerpt *excerpt, uint32_t most, FactSet *facts);

/* The prepared cube with just these facts, or null. */
Cube *excerpt_cube(const Excerpt *excerpt, FactSet facts);

static inline uint32_t fact_count(FactSet facts) {
  return (uint32_t)(__builtin_popcountll((uint64_t)facts) +
                    __builtin_popcountll((uint64_t)(facts >> 64)));
}

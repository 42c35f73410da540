/* In what the newest cubes of a search exceed its early ones, which shows why it has not ended. */
#pragma once

#include "search/graph.h"

typedef struct {
  uint32_t n_cubes;
  /* The atoms whose number grew most, and the number; null if none did. */
  const Predicate *crowded;
  Copies copies;
  /* The one or two atoms of the constraint with the largest constant, if the constants grew. */
  const Predicate *constrained[2];
  Number constant;
} Growth;

/* Whether a claim that was asked for is still open in it. */
bool graph_is_unfinished(const Graph *graph);

/* It looks at a bounded number of cubes. */
Growth graph_growth(const Graph *graph, const Model *model);

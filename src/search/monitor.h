/* A view of the backward searches of a check, for progress reports and pictures. */
#pragma once

#include "search/graph.h"

/* Embed it in a larger structure, and name it in the check's options. */
typedef struct Monitor Monitor;
struct Monitor {
  /* The graph is about to be freed, and is no longer among `graphs`. */
  void (*closing)(Monitor *monitor, const Graph *graph);
  bool wants_dead_cubes;
  GPtrArray *graphs;    /* of the searches under way */
  const Result *result; /* so far; null until the first search begins */
};

/* A search calls these at its start and its end. Without a monitor they do nothing. */
void monitor_open(const Ledger *ledger, Graph *graph);
void monitor_close(const Ledger *ledger, Graph *graph);

/* The cubes in the bases of the searches under way. */
uint64_t monitor_basis(const Monitor *monitor);

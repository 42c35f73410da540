/* Backward searches as one graph for Graphviz. */
#pragma once

#include "search/graph.h"

typedef struct {
  GString *clusters;
  uint32_t n_nodes; /* that were drawn */
} Drawing;

/* Adds a cluster with the search's first nodes, of which the dead ones have kept their cubes. */
void drawing_add(Drawing *drawing, const Graph *graph, const Model *model);
/* A whole file. */
char *drawing_render(const Drawing *drawing);

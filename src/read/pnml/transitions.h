/* The graph of a net as places, an initial marking and rules. */
#pragma once

#include "read/pnml/graph.h"

/* Returns, by transition and in the graph's arena, the markings that enable it; one that none
 * enables has an empty range, and no rule. null if it reported an error. */
const Box *pnml_build_net(Model *model, const Graph *graph, Diagnostics *diagnostics);

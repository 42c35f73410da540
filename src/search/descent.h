/* From a path of cubes to a ground run. */
#pragma once

#include "search/graph.h"
#include "upward/producer.h"

/* Extends a trace that ends in the node's cube, along its ancestors, into the root's cube. If no
 * run is found, it leaves the trace as it was and marks in `is_blocked`, by rule, where an `unless`
 * stood in the way. */
bool descend_to_root(Producers *producers, const Node *node, Trace *trace, bool *is_blocked);

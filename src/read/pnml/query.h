/* The reachability properties of the Model Checking Contest, as `bound` statements. "Always P" is
 * the bound P. "Possibly P" is the bound "not P", so it is true exactly if that is unsafe. */
#pragma once

#include "read/pnml/graph.h"

/* `guards` has, by transition, the markings that enable it. */
void pnml_add_queries(Model *model, const Graph *graph, const Box *guards, const Source *source,
                      Budget *budget, Diagnostics *diagnostics);

/* The pattern that --target gives for a net: `idle^2 | "in use" unless lock`. It is written as in
 * .msr, except that a name needs quotes only if it holds a blank or one of `|^"`. */
#pragma once

#include "read/pnml/graph.h"

void pnml_add_target(Model *model, const Graph *graph, const Source *text,
                     Diagnostics *diagnostics);

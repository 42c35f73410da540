#include "read/pnml/pnml.h"

#include "read/net/side_input.h"
#include "read/pnml/query.h"
#include "read/pnml/target.h"
#include "read/pnml/transitions.h"

void pnml_read_model(Model *model, const Source *source, const ReadOptions *options,
                     Diagnostics *diagnostics) {
  g_auto(Graph) graph = net_graph_new();
  if (!has_no_definitions(source, options, diagnostics) ||
      !graph_read(&graph, source, options->budget, diagnostics))
    return;
  const Box *guards = pnml_build_net(model, &graph, diagnostics);
  if (guards == nullptr)
    return;
  const char *target = options->inputs[INPUT_TARGET];
  if (target != nullptr)
    pnml_add_target(model, &graph, side_input_of_option(model, "--target", target), diagnostics);
  const char *path = options->inputs[INPUT_QUERY];
  const Source *queries = path == nullptr ? nullptr : side_input_of_file(model, path, diagnostics);
  if (queries != nullptr)
    pnml_add_queries(model, &graph, guards, queries, options->budget, diagnostics);
}

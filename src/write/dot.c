#include "write/dot.h"

#include "model/match.h"
#include "search/complement.h"
#include "write/text.h"

#include <string.h>

/* Graphviz takes minutes over a few thousand nodes, and nobody reads them. */
#define MOST_NODES 1000
constexpr int MOST_NODES_PER_SEARCH = 300;
constexpr int LINE_WIDTH = 48;
constexpr int MOST_LABEL_BYTES = 2000;

static const char header[] =
    "// Each box is a set of configurations. A solid arrow is a rule, and leads towards a "
    "property.\n"
    "// A dashed arrow leads to a set that covers the box or one of its predecessors.\n"
    "digraph search {\n"
    "  graph [rankdir=BT, fontname=\"sans-serif\", labelloc=b, color=gray70];\n"
    "  node [shape=box, style=filled, fillcolor=white, fontname=\"monospace\", fontsize=10];\n"
    "  edge [fontname=\"sans-serif\", fontsize=9];\n";

/* As a quoted string, in which Graphviz would expand both `\N` and `&lt;`. Lines break at spaces.
 */
static void append_quoted(GString *text, const char *string) {
  g_autofree char *valid = g_utf8_make_valid(string, MIN((gssize)strlen(string), MOST_LABEL_BYTES));
  size_t column = 0;
  g_string_append_c(text, '"');
  for (const char *next = valid; *next != '\0'; next++, column++) {
    if (*next == '\n' || (*next == ' ' && column >= LINE_WIDTH)) {
      g_string_append(text, "\\n");
      column = 0;
    } else if (*next == '&') {
      g_string_append(text, "&amp;");
    } else if (*next == '"' || *next == '\\') {
      g_string_append_c(g_string_append_c(text, '\\'), *next);
    } else {
      g_string_append_c(text, g_ascii_iscntrl(*next) ? ' ' : *next);
    }
  }
  g_string_append(text, strlen(string) > MOST_LABEL_BYTES ? "...\"" : "\"");
}

/* Whether the trace that refutes the node's goal starts in it. */
static bool holds_start(const Node *node, const Pattern *pattern) {
  const Claim *claim = node->goal->claim;
  return claim != nullptr && claim->answer != nullptr && claim->answer->trace != nullptr &&
         pattern_contains(&(Solver){FORM_AUTO, &(Budget){}}, pattern,
                          trace_step(claim->answer->trace, 0)->configuration);
}

typedef struct {
  const char *note; /* under the cube; may be null */
  const char *attributes;
} Look;

static Look look_of(const Node *node, const Pattern *pattern) {
  if (holds_start(node, pattern))
    return (Look){"has an initial configuration", ", fillcolor=mistyrose, color=firebrick"};
  if (node->state == NODE_DEAD && node->goal->claim == nullptr)
    return (Look){node->parent == nullptr ? "withdrawn" : nullptr,
                  ", color=gray60, fontcolor=gray50"};
  if (node->state == NODE_RETIRED)
    return (Look){node->n_supports == 0 ? "breaks a bound" : nullptr, ", fillcolor=gray92"};
  if (node->state == NODE_OPEN)
    return (Look){nullptr, ", style=dashed"};
  return (Look){nullptr, node->is_certified ? ", fillcolor=honeydew, color=darkgreen" : ""};
}

static void append_node(GString *text, uint32_t id, const Node *node, const Model *model) {
  g_autoptr(Arena) arena = arena_new();
  const Property *lemma = lemma_of_cube(arena, node->member.cube);
  const Claim *claim = node->goal->claim;
  g_autoptr(GString) label = g_string_new(nullptr);
  if (node->parent == nullptr)
    g_string_printf(label, "%s\n", claim != nullptr ? claim->property->name : "guess");
  append_lemma_pattern(label, lemma, model);
  const Look look = look_of(node, &lemma->pattern);
  if (look.note != nullptr)
    g_string_append_printf(label, "\n(%s)", look.note);
  g_string_append_printf(text, "    n%u [label=", id);
  append_quoted(text, label->str);
  g_string_append_printf(text, "%s%s];\n", look.attributes,
                         node->parent == nullptr ? ", peripheries=2" : "");
}

static void append_edges(GString *text, uint32_t first_id, const Node *node, uint32_t n_drawn) {
  if (node->parent != nullptr) {
    g_string_append_printf(text, "    n%u -> n%u [label=", first_id + node->index,
                           first_id + node->parent->index);
    append_quoted(text, node->rule->name);
    g_string_append(text, "];\n");
  }
  g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
  for (uint32_t i = 0; i < node->n_supports; i++) {
    Node *support = node->supports[i];
    if (support != node && support->parent != node && support->index < n_drawn &&
        g_hash_table_add(seen, support))
      g_string_append_printf(text, "    n%u -> n%u [dir=back, style=dashed, color=gray50%s];\n",
                             first_id + support->index, first_id + node->index,
                             node->state == NODE_RETIRED && support->parent == nullptr &&
                                     support->index > node->index
                                 ? ""
                                 : ", constraint=false");
  }
}

void drawing_add(Drawing *drawing, const Graph *graph, const Model *model) {
  const uint32_t n_nodes = graph->nodes->len;
  const uint32_t n_drawn = MIN(n_nodes, MIN(MOST_NODES_PER_SEARCH, MOST_NODES - drawing->n_nodes));
  if (n_drawn == 0)
    return;
  GString *text = drawing->clusters;
  g_string_append_printf(text, "  subgraph cluster_%u {\n    label=\"%s", drawing->n_nodes,
                         graph->order == ORDER_BREADTH_FIRST ? "breadth first" : "with guesses");
  if (n_drawn < n_nodes)
    g_string_append_printf(text, ": the first %u of %u cubes", n_drawn, n_nodes);
  g_string_append(text, "\";\n");
  for (uint32_t i = 0; i < n_drawn; i++)
    append_node(text, drawing->n_nodes + i, graph_node(graph, i), model);
  for (uint32_t i = 0; i < n_drawn; i++)
    append_edges(text, drawing->n_nodes, graph_node(graph, i), n_drawn);
  g_string_append(text, "  }\n");
  drawing->n_nodes += n_drawn;
}

char *drawing_render(const Drawing *drawing) {
  const char *remark = drawing->n_nodes == 0 ? "  label=\"no cube was needed\";\n"
                       : drawing->n_nodes == MOST_NODES
                           ? "  label=\"only the first " G_STRINGIFY(MOST_NODES) " cubes\";\n"
                           : "";
  return g_strconcat(header, remark, drawing->clusters->str, "}\n", nullptr);
}

/* The places, transitions and arcs of a PNML document, whichever tool wrote it. */
#pragma once

#include "read/net/net.h"
#include "read/pnml/xml.h"

typedef enum { NODE_PLACE, NODE_TRANSITION, N_NODE_KINDS } NodeKind;

typedef enum { ARC_INPUT, ARC_OUTPUT, ARC_READ, ARC_INHIBITOR, ARC_RESET } ArcKind;

/* The arcs of one transition form a list. */
typedef struct Arc {
  ArcKind kind;
  PredicateId place;
  Copies weight;
  const struct Arc *next;
} Arc;

typedef struct {
  NodeKind kind;
  uint32_t index; /* among those of its kind; that of a place is its PredicateId */
  const Element *element;
  const char *id;
  const char *label; /* its <name>; may be empty */
  /* Of a place. */
  Copies tokens;
  Copies capacity; /* may be UNBOUNDED */
  /* Of a transition. */
  const Arc *arcs;
} Node;

typedef struct {
  Arena *arena;
  const Element *net;
  GPtrArray *nodes[N_NODE_KINDS];
  GHashTable *by_id;                  /* also by that of a reference to the node */
  GHashTable *by_label[N_NODE_KINDS]; /* null where several have the label */
} Graph;

Graph net_graph_new();
void graph_clear(Graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

/* False after the first error, or if the budget stopped. */
bool graph_read(Graph *graph, const Source *source, Budget *budget, Diagnostics *diagnostics);

/* Its label, unless that would not tell it from another node of its kind; then its id. */
const char *graph_node_name(const Graph *graph, const Node *node);
/* By its id, or else by its label. Otherwise reports an error, and returns null. */
const Node *graph_find(const Graph *graph, NodeKind kind, const char *name, Span span,
                       Diagnostics *diagnostics);

static inline const Node *graph_node(const Graph *graph, NodeKind kind, uint32_t index) {
  return g_ptr_array_index(graph->nodes[kind], index);
}

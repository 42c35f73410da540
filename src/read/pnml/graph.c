#include "read/pnml/graph.h"

#include "base/suggest.h"
#include "read/pnml/labels.h"

static const char *const kind_names[] = {[NODE_PLACE] = "place", [NODE_TRANSITION] = "transition"};

/* Arcs and references may come before the nodes that they name, so they wait. */
typedef struct {
  Graph *graph;
  Diagnostics *diagnostics;
  GPtrArray *arcs;        /* of const Element */
  GHashTable *references; /* of const Element, by id */
} Collector;

Graph net_graph_new() {
  Graph graph = {.arena = arena_new(), .by_id = g_hash_table_new(g_str_hash, g_str_equal)};
  for (size_t kind = 0; kind < N_NODE_KINDS; kind++) {
    graph.nodes[kind] = g_ptr_array_new();
    graph.by_label[kind] = g_hash_table_new(g_str_hash, g_str_equal);
  }
  return graph;
}

void graph_clear(Graph *graph) {
  for (size_t kind = 0; kind < N_NODE_KINDS; kind++) {
    g_ptr_array_unref(graph->nodes[kind]);
    g_hash_table_unref(graph->by_label[kind]);
  }
  g_hash_table_unref(graph->by_id);
  arena_free(graph->arena);
}

/* null after an error. */
static const char *required_attribute(const Collector *collector, const Element *element,
                                      const char *name) {
  const char *value = element_attribute(element, name);
  if (value != nullptr && *value != '\0')
    return value;
  element_reject(element, collector->diagnostics, "this <%s> has no '%s'", element->name, name);
  return nullptr;
}

static const char *new_id(const Collector *collector, const Element *element) {
  const char *id = required_attribute(collector, element, "id");
  if (id == nullptr || (!g_hash_table_contains(collector->graph->by_id, id) &&
                        !g_hash_table_contains(collector->references, id)))
    return id;
  element_reject(element, collector->diagnostics, "another node already has the id '%s'", id);
  return nullptr;
}

static Node *add_node(const Collector *collector, const Element *element, NodeKind kind,
                      const char *const *known_labels) {
  Graph *graph = collector->graph;
  const char *id = new_id(collector, element);
  if (id == nullptr || !check_labels(element, known_labels, collector->diagnostics))
    return nullptr;
  Node *node = ARENA_NEW(graph->arena, Node, 1);
  *node = (Node){.kind = kind,
                 .index = graph->nodes[kind]->len,
                 .element = element,
                 .id = id,
                 .label = label_text(element_child(element, "name"))};
  g_ptr_array_add(graph->nodes[kind], node);
  g_hash_table_insert(graph->by_id, (gpointer)id, node);
  if (*node->label != '\0' &&
      !g_hash_table_insert(graph->by_label[kind], (gpointer)node->label, node))
    g_hash_table_insert(graph->by_label[kind], (gpointer)node->label, nullptr);
  return node;
}

static bool add_place(const Collector *collector, const Element *element) {
  static const char *const known[] = {"name", "initialMarking", "capacity", nullptr};
  Node *place = add_node(collector, element, NODE_PLACE, known);
  if (place == nullptr ||
      !label_number(element, "initialMarking", &place->tokens, collector->diagnostics) ||
      !label_number(element, "capacity", &place->capacity, collector->diagnostics))
    return false;
  if (place->capacity == 0)
    place->capacity = UNBOUNDED;
  return true;
}

/* PIPE lets a transition wait for those with a higher priority, and a timed one for the others. */
static bool add_transition(const Collector *collector, const Element *element) {
  static const char *const known[] = {"name", "priority", "timed", nullptr};
  if (add_node(collector, element, NODE_TRANSITION, known) == nullptr)
    return false;
  const Element *first = graph_node(collector->graph, NODE_TRANSITION, 0)->element;
  for (const char *const *name = known + 1; *name != nullptr; name++) {
    if (!g_str_equal(label_text(element_child(element, *name)),
                     label_text(element_child(first, *name))))
      return element_reject(element, collector->diagnostics,
                            "its <%s> differs from that of the first transition, and nets with "
                            "priorities are not read",
                            *name);
  }
  return true;
}

static bool add_reference(const Collector *collector, const Element *element) {
  static const char *const known[] = {"name", nullptr};
  const char *id = new_id(collector, element);
  if (id == nullptr || required_attribute(collector, element, "ref") == nullptr ||
      !check_labels(element, known, collector->diagnostics))
    return false;
  g_hash_table_insert(collector->references, (gpointer)id, (gpointer)element);
  return true;
}

static bool collect(const Collector *collector, const Element *element) {
  static const char *const remarks[] = {"name",       "description",   "labels",
                                        "definition", "token",         "tokenclass",
                                        "stategroup", "finalmarkings", nullptr};
  if (element_is(element, "arc")) {
    g_ptr_array_add(collector->arcs, (gpointer)element);
    return true;
  }
  if (element_is(element, "place"))
    return add_place(collector, element);
  if (element_is(element, "transition"))
    return add_transition(collector, element);
  if (element_is(element, "referencePlace") || element_is(element, "referenceTransition"))
    return add_reference(collector, element);
  if (element != collector->graph->net && !element_is(element, "page"))
    return g_strv_contains(remarks, element->name) ||
           reject_extension(element, collector->diagnostics);
  for (const Element *child = element->children; child != nullptr; child = child->next) {
    if (!collect(collector, child))
      return false;
  }
  return true;
}

/* The node that an attribute names, through any references. null after an error. */
static Node *resolve(const Collector *collector, const Element *element, const char *attribute) {
  const char *id = required_attribute(collector, element, attribute);
  if (id == nullptr)
    return nullptr;
  GHashTable *by_id = collector->graph->by_id;
  const char *end = id;
  Node *node = g_hash_table_lookup(by_id, end);
  for (guint steps = g_hash_table_size(collector->references); node == nullptr && steps > 0;
       steps--) {
    end = element_attribute(g_hash_table_lookup(collector->references, end), "ref");
    if (end == nullptr)
      break;
    node = g_hash_table_lookup(by_id, end);
  }
  if (node == nullptr) {
    element_reject(element, collector->diagnostics, "'%s' is no place or transition", id);
    return nullptr;
  }
  /* So that no chain of references is followed twice. */
  for (; id != end; id = element_attribute(g_hash_table_lookup(collector->references, id), "ref"))
    g_hash_table_insert(by_id, (gpointer)id, node);
  return node;
}

static bool read_arc_kind(const Element *element, bool is_input, ArcKind *kind,
                          Diagnostics *diagnostics) {
  static const struct {
    const char *name;
    ArcKind kind;
  } types[] = {{"", ARC_INPUT},    {"normal", ARC_INPUT},        {"read", ARC_READ},
               {"test", ARC_READ}, {"inhibitor", ARC_INHIBITOR}, {"reset", ARC_RESET}};
  const Element *label = element_child(element, "type");
  const char *type = element_attribute(element, "type");
  if (type == nullptr)
    type = label_text(label != nullptr ? label : element_child(element, "arctype"));
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
    if (g_ascii_strcasecmp(type, types[i].name) != 0)
      continue;
    *kind = is_input ? types[i].kind : ARC_OUTPUT;
    return is_input || types[i].kind == ARC_INPUT ||
           element_reject(element, diagnostics, "an arc of type '%s' must start at a place", type);
  }
  return element_reject(element, diagnostics, "arcs of type '%.60s' are not read", type);
}

static bool add_arc(const Collector *collector, const Element *element) {
  static const char *const known[] = {"inscription", "name", "type", "arctype", nullptr};
  Diagnostics *diagnostics = collector->diagnostics;
  Node *source = resolve(collector, element, "source");
  Node *target = source == nullptr ? nullptr : resolve(collector, element, "target");
  if (target == nullptr || !check_labels(element, known, diagnostics))
    return false;
  if (source->kind == target->kind)
    return element_reject(element, diagnostics, "this arc joins two %ss", kind_names[source->kind]);
  bool is_input = source->kind == NODE_PLACE;
  Node *transition = is_input ? target : source;
  Arc arc = {.place = (is_input ? source : target)->index, .weight = 1, .next = transition->arcs};
  if (!read_arc_kind(element, is_input, &arc.kind, diagnostics) ||
      !label_number(element, "inscription", &arc.weight, diagnostics))
    return false;
  if (arc.kind == ARC_INHIBITOR && arc.weight == 0)
    return element_reject(element, diagnostics, "an inhibitor arc needs a weight of at least 1");
  transition->arcs = ARENA_COPY(collector->graph->arena, Arc, &arc, 1);
  return true;
}

static bool find_net(Graph *graph, const Element *root, Diagnostics *diagnostics) {
  graph->net = element_child(root, "net");
  if (!element_is(root, "pnml") || graph->net == nullptr)
    return element_reject(root, diagnostics, "expected <pnml> with a <net> in it");
  for (const Element *other = graph->net->next; other != nullptr; other = other->next) {
    if (element_is(other, "net"))
      return element_reject(other, diagnostics, "the file has more than one net");
  }
  return true;
}

bool graph_read(Graph *graph, const Source *source, Budget *budget, Diagnostics *diagnostics) {
  const Element *root = xml_parse(source, pnml_decorations, graph->arena, budget, diagnostics);
  g_autoptr(GPtrArray) arcs = g_ptr_array_new();
  g_autoptr(GHashTable) references = g_hash_table_new(g_str_hash, g_str_equal);
  Collector collector = {graph, diagnostics, arcs, references};
  if (root == nullptr || !find_net(graph, root, diagnostics) || !collect(&collector, graph->net))
    return false;
  for (guint i = 0; i < arcs->len; i++) {
    if (!add_arc(&collector, g_ptr_array_index(arcs, i)))
      return false;
  }
  return true;
}

static const Node *find_by_id(const Graph *graph, NodeKind kind, const char *id) {
  const Node *node = g_hash_table_lookup(graph->by_id, id);
  return node != nullptr && node->kind == kind ? node : nullptr;
}

const char *graph_node_name(const Graph *graph, const Node *node) {
  bool is_telling = g_hash_table_lookup(graph->by_label[node->kind], node->label) == node &&
                    find_by_id(graph, node->kind, node->label) == nullptr;
  return is_telling ? node->label : node->id;
}

static void report_unknown(const Graph *graph, NodeKind kind, const char *name, Span span,
                           Diagnostics *diagnostics) {
  if (g_hash_table_contains(graph->by_label[kind], name)) {
    diagnostics_error(diagnostics, span, "several %ss have the name '%s'; give the id of one",
                      kind_names[kind], name);
    return;
  }
  Suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; i < graph->nodes[kind]->len; i++) {
    suggestion_consider(&suggestion, graph_node_name(graph, graph_node(graph, kind, i)));
    suggestion_consider(&suggestion, graph_node(graph, kind, i)->id);
  }
  diagnostics_error(diagnostics, span, "the net has no %s '%s'", kind_names[kind], name);
  diagnostics_suggest(diagnostics, suggestion.best);
}

const Node *graph_find(const Graph *graph, NodeKind kind, const char *name, Span span,
                       Diagnostics *diagnostics) {
  const Node *identified = find_by_id(graph, kind, name);
  const Node *labelled = g_hash_table_lookup(graph->by_label[kind], name);
  if (identified == nullptr && labelled == nullptr)
    report_unknown(graph, kind, name, span, diagnostics);
  else if (identified != nullptr && labelled != nullptr && identified != labelled)
    diagnostics_warning(diagnostics, span,
                        "this is the %s with the id '%s'; for the one with that name, write '%s'",
                        kind_names[kind], name, labelled->id);
  return identified != nullptr ? identified : labelled;
}

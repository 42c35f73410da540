#include "read/pnml/transitions.h"

#include <inttypes.h>

/* All arcs between one transition and one place. */
typedef struct {
  const Node *transition; /* the last with an arc at this place, of which the rest speaks */
  Range range;
  Copies consumed;
  Copies produced;
  bool is_reset;
} Link;

typedef struct {
  const Graph *graph;
  NetBuilder *builder;
  Link *links;   /* by place */
  Link **active; /* those of the transition at hand */
  uint32_t n_active;
} Translation;

static const char *name_of(Model *model, const Graph *graph, const Node *node) {
  const char *name = graph_node_name(graph, node);
  return arena_string(model->arena, name, strlen(name));
}

static void add_places(Model *model, const Graph *graph) {
  uint32_t n_places = graph->nodes[NODE_PLACE]->len;
  Range *marking = ARENA_NEW(graph->arena, Range, n_places);
  for (uint32_t i = 0; i < n_places; i++) {
    const Node *place = graph_node(graph, NODE_PLACE, i);
    marking[i] = (Range){net_add_place(model, name_of(model, graph, place), place->element->span),
                         place->tokens, place->tokens};
  }
  net_add_initials(model, (Box){marking, n_places, graph->net->span});
}

static void add_arc(Link *link, const Arc *arc) {
  switch (arc->kind) {
  case ARC_INPUT:
    link->consumed += arc->weight;
    break;
  case ARC_OUTPUT:
    link->produced += arc->weight;
    break;
  case ARC_READ:
    link->range.least = MAX(link->range.least, arc->weight);
    break;
  case ARC_INHIBITOR:
    link->range.most = MIN(link->range.most, arc->weight - 1);
    break;
  case ARC_RESET:
    link->is_reset = true;
    break;
  }
}

static void gather_links(Translation *translation, const Node *transition) {
  translation->n_active = 0;
  for (const Arc *arc = transition->arcs; arc != nullptr; arc = arc->next) {
    Link *link = &translation->links[arc->place];
    if (link->transition != transition) {
      *link = (Link){.transition = transition, .range = {arc->place, 0, UNBOUNDED}};
      translation->active[translation->n_active++] = link;
    }
    add_arc(link, arc);
  }
}

/* A capacity limits the marking after the step. */
static Range enabling_range(const Link *link, Copies capacity) {
  Range range = link->range;
  range.least = MAX(range.least, link->consumed);
  if (capacity == UNBOUNDED || link->produced == 0)
    return range;
  if (!link->is_reset)
    range.most = MIN(range.most, capacity - link->produced + link->consumed);
  else if (link->produced > capacity)
    range.most = -1;
  return range;
}

static Copies tokens_given(const Link *link, Range range) {
  return link->produced + (link->is_reset ? 0 : range.least - link->consumed);
}

static bool add_transition(Translation *translation, const Node *transition, Box *guard,
                           Diagnostics *diagnostics) {
  const Graph *graph = translation->graph;
  NetBuilder *builder = translation->builder;
  gather_links(translation, transition);
  Range *ranges = ARENA_NEW(graph->arena, Range, translation->n_active);
  *guard = (Box){ranges, translation->n_active, transition->element->span};
  bool is_dead = false;
  for (uint32_t i = 0; i < guard->n_ranges; i++) {
    const Link *link = translation->active[i];
    ranges[i] = enabling_range(link, graph_node(graph, NODE_PLACE, link->range.place)->capacity);
    is_dead |= ranges[i].least > ranges[i].most;
    if (MAX(ranges[i].least, tokens_given(link, ranges[i])) > MAX_TOKENS)
      return element_reject(transition->element, diagnostics,
                            "its arcs at one place add up to more than the limit of %" PRId64,
                            MAX_TOKENS);
  }
  if (is_dead)
    return true;
  for (uint32_t i = 0; i < guard->n_ranges; i++) {
    net_take_range(builder, ranges[i]);
    net_give(builder, ranges[i].place, tokens_given(translation->active[i], ranges[i]));
    if (translation->active[i]->is_reset)
      net_move(builder, ranges[i].place, NO_PREDICATE);
  }
  net_finish_rule(builder, name_of(builder->model, graph, transition), guard->span);
  return true;
}

const Box *pnml_build_net(Model *model, const Graph *graph, Diagnostics *diagnostics) {
  add_places(model, graph);
  g_auto(NetBuilder) builder = net_builder_new(model);
  Translation translation = {.graph = graph,
                             .builder = &builder,
                             .links = ARENA_NEW(graph->arena, Link, model->predicates->len),
                             .active = ARENA_NEW(graph->arena, Link *, model->predicates->len)};
  uint32_t n_transitions = graph->nodes[NODE_TRANSITION]->len;
  Box *guards = ARENA_NEW(graph->arena, Box, n_transitions);
  for (uint32_t i = 0; i < n_transitions; i++) {
    if (!add_transition(&translation, graph_node(graph, NODE_TRANSITION, i), &guards[i],
                        diagnostics))
      return nullptr;
  }
  return guards;
}

#include "search/graph.h"

static void node_free(gpointer data) {
  Node *node = data;
  cube_free(node->member.cube);
  g_free(node->supports);
  g_free(node);
}

static void goal_free(gpointer data) {
  Goal *goal = data;
  g_ptr_array_unref(goal->roots);
  g_free(goal);
}

Graph *graph_new(Budget *budget, Order order) {
  Graph *graph = g_new(Graph, 1);
  *graph = (Graph){.budget = budget,
                   .order = order,
                   .basis = basis_new(budget),
                   .nodes = g_ptr_array_new_with_free_func(node_free),
                   .goals = g_ptr_array_new_with_free_func(goal_free)};
  return graph;
}

void graph_free(Graph *graph) {
  basis_free(graph->basis);
  g_ptr_array_unref(graph->nodes);
  g_ptr_array_unref(graph->goals);
  heap_clear(&graph->queue);
  g_free(graph);
}

Goal *graph_add_goal(Graph *graph, Claim *claim) {
  Goal *goal = g_new(Goal, 1);
  *goal = (Goal){.claim = claim, .roots = g_ptr_array_new()};
  g_ptr_array_add(graph->goals, goal);
  return goal;
}

Node *graph_add_node(Graph *graph, Cube *cube, Goal *goal, const Node *parent, const Rule *rule) {
  Node *node = g_new(Node, 1);
  *node = (Node){.member = {cube, parent == nullptr ? 0 : parent->member.level + 1},
                 .goal = goal,
                 .parent = parent,
                 .rule = rule,
                 .index = graph->nodes->len};
  g_ptr_array_add(graph->nodes, node);
  basis_add(graph->basis, &node->member);
  return node;
}

Node *graph_find_cover(const Graph *graph, const Cube *cube, uint32_t level) {
  return (Node *)basis_find_cover(graph->basis, cube, level);
}

static uint64_t priority(const Graph *graph, const Node *node) {
  const uint64_t size = (uint64_t)MIN(cube_size(node->member.cube), INT32_MAX);
  const uint64_t level = node->member.level;
  return graph->order == ORDER_BREADTH_FIRST ? level << 32 | size : 4 * size + level;
}

void graph_need(Graph *graph, Node *node) {
  if (node->is_needed)
    return;
  g_autoptr(GPtrArray) pending = nullptr;
  for (node->is_needed = true; node != nullptr;) {
    if (node->state == NODE_OPEN)
      heap_push(&graph->queue, priority(graph, node), node->index);
    for (uint32_t i = 0; i < node->n_supports && !node->is_certified; i++) {
      if (node->supports[i]->is_needed)
        continue;
      node->supports[i]->is_needed = true;
      if (pending == nullptr)
        pending = g_ptr_array_new();
      g_ptr_array_add(pending, node->supports[i]);
    }
    node = pending == nullptr || pending->len == 0
               ? nullptr
               : g_ptr_array_steal_index(pending, pending->len - 1);
  }
}

Node *graph_pop(Graph *graph) {
  while (graph->queue.size > 0) {
    Node *node = graph_node(graph, heap_pop(&graph->queue).index);
    if (node->state == NODE_OPEN)
      return node;
  }
  return nullptr;
}

void graph_put_back(Graph *graph, const Node *node) {
  heap_push(&graph->queue, priority(graph, node), node->index);
}

void graph_close(Graph *graph, Node *node, NodeState state, const GPtrArray *supports) {
  g_assert(node->state == NODE_OPEN);
  node->state = state;
  if (state == NODE_RETIRED)
    basis_remove(graph->basis, &node->member);
  node->supports = g_new(Node *, supports->len);
  graph->visit++;
  for (guint i = 0; i < supports->len; i++) {
    Node *support = supports->pdata[i];
    if (support->visit != graph->visit)
      node->supports[node->n_supports++] = support;
    support->visit = graph->visit;
    graph_need(graph, support);
  }
}

static void drop_supports(Node *node) {
  g_clear_pointer(&node->supports, g_free);
  node->n_supports = 0;
}

static void bury(Graph *graph, Node *node) {
  if (node->state != NODE_RETIRED)
    basis_remove(graph->basis, &node->member);
  node->state = NODE_DEAD;
  if (!graph->keeps_dead_cubes)
    g_clear_pointer(&node->member.cube, cube_free);
  drop_supports(node);
}

static void reopen_if_unsupported(Graph *graph, Node *node) {
  for (uint32_t i = 0; i < node->n_supports; i++) {
    if (node->supports[i]->state != NODE_DEAD)
      continue;
    if (node->state == NODE_RETIRED)
      basis_add(graph->basis, &node->member);
    node->state = NODE_OPEN;
    drop_supports(node);
  }
}

void graph_withdraw(Graph *graph, Goal *goal) {
  goal->is_withdrawn = true;
  budget_spend(graph->budget, graph->nodes->len);
  for (guint i = 0; i < graph->nodes->len; i++) {
    Node *node = graph_node(graph, i);
    if (node->goal == goal && node->state != NODE_DEAD && !node->is_certified)
      bury(graph, node);
  }
  for (guint i = 0; i < graph->nodes->len; i++)
    reopen_if_unsupported(graph, graph_node(graph, i));
}

bool goal_has_dead_root(const Goal *goal) {
  for (guint i = 0; i < goal->roots->len; i++)
    if (((const Node *)goal->roots->pdata[i])->state == NODE_DEAD)
      return true;
  return false;
}

void graph_withdraw_all(Graph *graph) {
  budget_spend(graph->budget, graph->nodes->len);
  for (guint i = 0; i < graph->nodes->len; i++) {
    Node *node = graph_node(graph, i);
    if (node->state != NODE_DEAD && !node->is_certified)
      bury(graph, node);
  }
  for (guint i = 0; i < graph->goals->len; i++) {
    Goal *goal = graph_goal(graph, i);
    goal->is_withdrawn |= goal->claim == nullptr && goal_has_dead_root(goal);
  }
}

void graph_refresh(Graph *graph) {
  budget_spend(graph->budget, graph->nodes->len);
  graph->queue.size = 0;
  for (guint i = 0; i < graph->nodes->len; i++)
    graph_node(graph, i)->is_needed = false;
  for (guint i = 0; i < graph->goals->len; i++) {
    const Goal *goal = graph_goal(graph, i);
    if (goal->is_withdrawn || goal->claim == nullptr || !goal->claim->is_open ||
        goal->claim->answer == nullptr)
      continue;
    for (guint j = 0; j < goal->roots->len; j++)
      graph_need(graph, goal->roots->pdata[j]);
  }
}

static void reach(const Graph *graph, Node *node, GPtrArray *nodes) {
  if (node->visit != graph->visit && !node->is_certified)
    g_ptr_array_add(nodes, node);
  node->visit = graph->visit;
}

Closure graph_collect(Graph *graph, const Goal *goal, GPtrArray *nodes) {
  graph->visit++;
  for (guint i = 0; i < goal->roots->len; i++)
    reach(graph, goal->roots->pdata[i], nodes);
  Closure closure = PROOF_IS_CLOSED;
  for (guint i = 0; i < nodes->len; i++) {
    const Node *node = nodes->pdata[i];
    g_assert(node->state != NODE_DEAD);
    if (node->state == NODE_OPEN)
      return PROOF_IS_OPEN;
    if (node->is_spurious)
      closure = PROOF_IS_SPURIOUS;
    budget_spend(graph->budget, 1);
    for (uint32_t j = 0; j < node->n_supports; j++)
      reach(graph, node->supports[j], nodes);
  }
  return closure;
}

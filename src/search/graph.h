/* The cubes of a backward search, and what the proof of each rests on.
 *
 * A node is *supported* by the nodes that cover its predecessors or, once retired, that cover the
 * node itself. So a goal is proved when all that its roots rest on is closed, and withdrawing a
 * goal reopens exactly the nodes that it supported. */
#pragma once

#include "base/heap.h"
#include "search/ledger.h"
#include "upward/basis.h"

typedef struct Node Node;

/* A set that is to be shown unreachable. */
typedef struct {
  Claim *claim;     /* null for a guess */
  GPtrArray *roots; /* the nodes that cover it, which may belong to other goals */
  uint32_t n_wide;  /* of its cubes that were expanded although they are wider than any guess */
  bool is_withdrawn;
} Goal;

typedef enum {
  NODE_OPEN,
  NODE_EXPANDED,
  NODE_RETIRED, /* its supports cover it; with none, it breaks a bound */
  NODE_DEAD,
} NodeState;

struct Node {
  Member member; /* its level is its distance from the root */
  Goal *goal;
  const Node *parent; /* null for a root */
  const Rule *rule;   /* which leads into the parent */
  Node **supports;
  uint32_t n_supports;
  uint32_t index;
  uint32_t visit;
  NodeState state;
  bool is_needed;    /* an open claim rests on it; other nodes wait */
  bool is_certified; /* it and all it rests on are in the certificate */
  bool is_spurious;  /* it meets an initial configuration, but gave no trace */
};

typedef enum {
  ORDER_BREADTH_FIRST,
  ORDER_SMALLEST_FIRST, /* but by distance too, so that every node has its turn */
} Order;

typedef struct {
  Budget *budget;
  Order order;
  Basis *basis; /* the open and the expanded nodes */
  GPtrArray *nodes;
  GPtrArray *goals;
  Heap queue; /* the open nodes that are needed, and some stale entries */
  uint32_t visit;
  bool keeps_dead_cubes; /* for a picture */
} Graph;

Graph *graph_new(Budget *budget, Order order);
void graph_free(Graph *graph);

Goal *graph_add_goal(Graph *graph, Claim *claim);
/* Takes the cube. The node is open, and waits until it is needed. */
Node *graph_add_node(Graph *graph, Cube *cube, Goal *goal, const Node *parent, const Rule *rule);
/* A node with another cube and at most that level, which covers the cube; or null. */
Node *graph_find_cover(const Graph *graph, const Cube *cube, uint32_t level);

/* Makes the node, and all it rests on, needed. */
void graph_need(Graph *graph, Node *node);
/* The next open node that is needed, or null. */
Node *graph_pop(Graph *graph);
/* The node was popped, and is to be again. */
void graph_put_back(Graph *graph, const Node *node);
/* Gives an open node its state and supports, which become needed. */
void graph_close(Graph *graph, Node *node, NodeState state, const GPtrArray *supports);

/* Kills the goal's nodes, and reopens those that rested on one. A goal that lost a root has a dead
 * node among them, and has to be planted again. */
void graph_withdraw(Graph *graph, Goal *goal);
/* Kills every node that is not certified. The claims have to be planted again. */
void graph_withdraw_all(Graph *graph);
bool goal_has_dead_root(const Goal *goal);
/* Works out afresh which nodes the open claims that were asked for need. */
void graph_refresh(Graph *graph);

typedef enum { PROOF_IS_OPEN, PROOF_IS_SPURIOUS, PROOF_IS_CLOSED } Closure;

/* Appends the nodes that the goal rests on, without the certified ones, unless one is open. */
Closure graph_collect(Graph *graph, const Goal *goal, GPtrArray *nodes);

static inline Node *graph_node(const Graph *graph, uint32_t index) {
  return g_ptr_array_index(graph->nodes, index);
}

static inline Goal *graph_goal(const Graph *graph, uint32_t index) {
  return g_ptr_array_index(graph->goals, index);
}

#include "search/saturation.h"

#include "search/saturation_private.h"

#include "search/guess/guess.h"
#include "search/monitor.h"
#include "upward/witness.h"

constexpr int INITIAL_WITNESSES = 4;

static bool breaks_bound(const Saturation *search, const Cube *cube) {
  const bool is_excluded =
      search->job->bounds != nullptr && bounds_exclude(search->job->bounds, cube);
  search->job->statistics->pruned += is_excluded;
  return is_excluded;
}

/* Whether the node meets an initial configuration and so brings its goal down. */
static bool falls_at_start(Saturation *search, Node *node) {
  g_autoptr(GPtrArray) starts = g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free);
  cube_find_initial(search->job->producers, node->member.cube, INITIAL_WITNESSES, starts);
  if (starts->len == 0)
    return false;
  for (guint i = 0; i < starts->len; i++) {
    g_autoptr(Trace) trace = trace_new();
    trace_append(trace, nullptr, configuration_copy(starts->pdata[i]), nullptr, 0);
    if (goal_refute_from(search, node, &trace))
      return true;
  }
  return goal_handle_spurious(search, node);
}

bool saturation_admit(Saturation *search, Cube *cube, Goal *goal, const Node *parent,
                      const Rule *rule, GPtrArray *supports) {
  g_autoptr(Cube) owned = cube;
  Node *node = graph_find_cover(search->graph, cube, ANY_LEVEL);
  if (node != nullptr) {
    search->job->statistics->covered++;
    g_ptr_array_add(supports, node);
    return true;
  }
  if (breaks_bound(search, cube))
    return true;
  node = graph_add_node(search->graph, g_steal_pointer(&owned), goal, parent, rule);
  g_ptr_array_add(supports, node);
  return !falls_at_start(search, node);
}

/* Stops early if the node's goal falls. */
static void expand(Saturation *search, Node *node) {
  const Job *job = search->job;
  job->statistics->nodes++;
  const RuleIndices rules = pre_find_rules(search->pre, node->member.cube);
  GPtrArray *cubes = search->cubes;
  for (uint32_t i = 0; i < rules.size; i++) {
    const Rule *rule = model_rule(job->model, rules.items[i]);
    g_ptr_array_set_size(cubes, 0);
    pre_compute(search->pre, &search->options, node->member.cube, rule, cubes);
    job->statistics->predecessors += cubes->len;
    for (guint j = 0; j < cubes->len; j++)
      if (!saturation_admit(search, g_steal_pointer(&cubes->pdata[j]), node->goal, node, rule,
                            search->supports))
        return;
  }
  if (!budget_stopped(job->budget))
    graph_close(search->graph, node, NODE_EXPANDED, search->supports);
}

/* A deeper cube must not stand in for this one where traces are to be shortest. */
static bool retire_if_covered(Saturation *search, Node *node) {
  const bool is_by_level = search->graph->order == ORDER_BREADTH_FIRST;
  Node *cover = graph_find_cover(search->graph, node->member.cube,
                                 is_by_level ? node->member.level : ANY_LEVEL);
  if (cover == nullptr)
    return false;
  search->job->statistics->covered++;
  g_ptr_array_add(search->supports, cover);
  graph_close(search->graph, node, NODE_RETIRED, search->supports);
  return true;
}

static bool retire_if_bounded(Saturation *search, Node *node) {
  Bounds *bounds = search->job->bounds;
  const Cube *cube = node->member.cube;
  if (bounds == nullptr ||
      !(bounds_exclude(bounds, cube) || polyhedra_exclude(search->job->polyhedra, cube) ||
        bounds_separate(bounds, cube)))
    return false;
  search->job->statistics->pruned++;
  graph_close(search->graph, node, NODE_RETIRED, search->supports);
  return true;
}

/* What is left of the node's cube beside the other goals, or null for nothing. Those that took a
 * part become its supports. A guess may then use what they say of the node's atoms. */
static Cube *narrow(Saturation *search, const Node *node) {
  const Cube *cube = node->member.cube;
  g_autoptr(Cube) rest = cube_with_constraint(cube, conjunction_copy(cube->constraint));
  for (guint i = 0; i < search->graph->goals->len; i++) {
    const Goal *goal = graph_goal(search->graph, i);
    for (guint j = 0; !goal->is_withdrawn && j < goal->roots->len; j++) {
      Node *root = goal->roots->pdata[j];
      if (root == node || root->state != NODE_EXPANDED)
        continue;
      const Remainder remainder = cube_subtract(rest, root->member.cube);
      if (remainder != REMAINDER_ALL)
        g_ptr_array_add(search->supports, root);
      if (remainder == REMAINDER_NONE)
        return nullptr;
    }
  }
  cube_prepare(rest);
  return g_steal_pointer(&rest);
}

/* A guess that is new becomes a goal of its own. */
static Node *adopt(Saturation *search, Cube *guess) {
  g_autoptr(Cube) owned = guess;
  Node *node = graph_find_cover(search->graph, guess, ANY_LEVEL);
  if (node != nullptr)
    return node;
  Goal *goal = graph_add_goal(search->graph, nullptr);
  node = graph_add_node(search->graph, g_steal_pointer(&owned), goal, nullptr, nullptr);
  g_ptr_array_add(goal->roots, node);
  search->job->statistics->guesses++;
  return node;
}

static bool retire_if_guessed(Saturation *search, Node *node) {
  if (search->guesser == nullptr || (node->parent == nullptr && node->goal->claim == nullptr))
    return false;
  g_autoptr(Cube) rest = narrow(search, node);
  search->job->statistics->narrowed += search->supports->len > 0;
  if (rest != nullptr) {
    const Guess guess = guesser_generalise(search->guesser, node->member.cube,
                                           search->supports->len > 0 ? rest : nullptr);
    Node *cover = guess.cube == nullptr ? node : adopt(search, guess.cube);
    if (cover == node)
      return false;
    if (!guess.is_of_part)
      g_ptr_array_set_size(search->supports, 0);
    g_ptr_array_add(search->supports, cover);
  }
  graph_close(search->graph, node, NODE_RETIRED, search->supports);
  return true;
}

static void process(Saturation *search, Node *node) {
  g_ptr_array_set_size(search->supports, 0);
  if (retire_if_covered(search, node))
    return;
  if (retire_if_bounded(search, node))
    return;
  if (search->job->bounds != nullptr && bounds_are_paused(search->job->bounds)) {
    graph_put_back(search->graph, node);
    return;
  }
  if (goal_falls_in_sample(search, node))
    return;
  if (retire_if_guessed(search, node))
    return;
  if (goal_falls_as_too_wide(search, node))
    return;
  g_ptr_array_set_size(search->supports, 0);
  expand(search, node);
}

/* In breadth-first order, a trace from further away might not be a shortest one. */
static bool is_past_spurious(const Saturation *search, const Node *node) {
  return search->job->bounds == nullptr && node->member.level >= search->spurious_level;
}

/* An open cube costs more than a closed one did: the basis has grown, and it has predecessors. A
 * trace may still come at any moment, hence the cap. */
static double estimate_backlog(const Graph *graph) {
  const double cost_of_open = 3;
  const double most = 3;
  const double n_open = (double)graph->queue.size;
  return MIN(most, cost_of_open * n_open / (1 + graph->nodes->len - n_open));
}

static bool advance(Strategy *strategy, Work until) {
  Saturation *search = (Saturation *)strategy;
  if (search->job->bounds != nullptr) {
    search->options.limits = bounds_limits(search->job->bounds);
    bounds_pause_at(search->job->bounds, until);
  }
  goals_review(search);
  /* A proof that is complete does not wait for the next slice. */
  while (job_has_time(search->job, search->graph->queue.size == 0 ? UINT64_MAX : until)) {
    if (search->needs_planting) {
      goals_plant(search);
      continue;
    }
    Node *node = graph_pop(search->graph);
    if (node == nullptr || is_past_spurious(search, node)) {
      goals_conclude(search);
      return false;
    }
    process(search, node);
  }
  if (search->n_claims > 1 && !search->needs_planting)
    goals_conclude(search);
  if (search->guesser == nullptr)
    strategy->backlog = estimate_backlog(search->graph);
  return true;
}

static void saturation_free(Strategy *strategy) {
  Saturation *search = (Saturation *)strategy;
  search->job->statistics->basis += basis_size(search->graph->basis);
  monitor_close(search->job->ledger, search->graph);
  graph_free(search->graph);
  pre_free(search->pre);
  g_ptr_array_unref(search->cubes);
  g_ptr_array_unref(search->supports);
  g_free(search->goals);
  g_free(search->uses_absences);
  g_free(search->is_blocked);
  g_free(search);
}

static Strategy *saturation_new(Job *job, Claim *claims, uint32_t n_claims, Guesser *guesser) {
  Saturation *search = g_new(Saturation, 1);
  *search = (Saturation){.strategy = {.advance = advance, .free = saturation_free},
                         .job = job,
                         .claims = claims,
                         .n_claims = n_claims,
                         .goals = g_new0(Goal *, n_claims),
                         .needs_planting = true,
                         .guesser = guesser,
                         .graph = graph_new(job->budget, guesser == nullptr ? ORDER_BREADTH_FIRST
                                                                            : ORDER_SMALLEST_FIRST),
                         .pre = pre_new(job->producers),
                         .options.precision = PROJECT_SHADOW,
                         .uses_absences = g_new0(bool, job->model->rules->len),
                         .is_blocked = g_new0(bool, job->model->rules->len),
                         .spurious_level = ANY_LEVEL,
                         .cubes = cubes_new(),
                         .supports = g_ptr_array_new()};
  search->options.uses_absences = search->uses_absences;
  monitor_open(job->ledger, search->graph);
  return &search->strategy;
}

Strategy *saturation_new_breadth_first(Job *job, Claim *claim) {
  return saturation_new(job, claim, 1, nullptr);
}

Strategy *saturation_new_guessing(Job *job, Guesser *guesser) {
  return saturation_new(job, job->ledger->claims, job->ledger->n_claims, guesser);
}

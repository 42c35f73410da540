/* What becomes of the goals of a backward search: planting, refutation, refinement and proof. */
#include "search/saturation_private.h"

#include "model/match.h"
#include "search/complement.h"
#include "search/descent.h"
#include "search/guess/guess.h"

constexpr int STEPS_BEYOND_WIDTH = 2;
/* A false guess often meets the sample only a step or two after its cubes have grown too wide. */
constexpr uint32_t MOST_WIDE_CUBES = 3;
constexpr uint64_t REFUTATIONS_PER_RESTART = 100;

static const char spurious_obstacle[] =
    "the search reached an initial configuration, but `unless` or an absence stops every run that "
    "it tried along that path";

static void withdraw(Saturation *search, Goal *goal) {
  graph_withdraw(search->graph, goal);
  search->needs_planting = true;
}

static void refute_guess(Saturation *search, const Goal *goal, const Trace *run) {
  search->job->statistics->refuted++;
  search->n_refuted++;
  guesser_refute(search->guesser, ((const Node *)goal->roots->pdata[0])->member.cube, run);
}

/* False if a goal fell on the way. */
static bool plant(Saturation *search, Goal *goal) {
  g_autoptr(GPtrArray) cubes = cubes_new();
  if (!cubes_of_violations(search->job->solver, goal->claim->property, search->options.precision,
                           cubes)) {
    goal->is_withdrawn = true;
    return true;
  }
  g_ptr_array_set_size(goal->roots, 0);
  for (guint i = 0; i < cubes->len; i++)
    if (!saturation_admit(search, g_steal_pointer(&cubes->pdata[i]), goal, nullptr, nullptr,
                          goal->roots))
      return false;
  return true;
}

void goals_plant(Saturation *search) {
  for (uint32_t i = 0; i < search->n_claims; i++) {
    const bool is_new = search->goals[i] == nullptr;
    if (is_new)
      search->goals[i] = graph_add_goal(search->graph, &search->claims[i]);
    Goal *goal = search->goals[i];
    if (goal->claim->is_open && !goal->is_withdrawn && (is_new || goal_has_dead_root(goal)) &&
        !plant(search, goal))
      return;
  }
  search->needs_planting = false;
  graph_refresh(search->graph);
}

bool goal_refute_from(Saturation *search, const Node *node, Trace **trace) {
  const Job *job = search->job;
  if (!descend_to_root(job->producers, node, *trace, search->is_blocked))
    return false;
  Goal *goal = node->goal;
  if (goal->claim == nullptr) {
    refute_guess(search, goal, *trace);
  } else if (goal->claim->is_open) {
    if (!property_is_violated(job->solver, goal->claim->property,
                              trace_step(*trace, (*trace)->steps->len - 1)->configuration))
      return false; /* the root is only a shadow */
    if (search->guesser == nullptr)
      ledger_refute_by_shortest(job->ledger, goal->claim, g_steal_pointer(trace));
    else
      ledger_refute(job->ledger, goal->claim, g_steal_pointer(trace));
  }
  withdraw(search, goal);
  return true;
}

bool goal_falls_in_sample(Saturation *search, const Node *node) {
  if (search->guesser == nullptr)
    return false;
  g_autoptr(Trace) trace = guesser_find_run(search->guesser, node->member.cube);
  return trace != nullptr && goal_refute_from(search, node, &trace);
}

bool goal_falls_as_too_wide(Saturation *search, const Node *node) {
  if (search->guesser == nullptr || node->member.level < STEPS_BEYOND_WIDTH ||
      !guesser_is_too_narrow(search->guesser, node->member.cube))
    return false;
  if (node->goal->n_wide++ < MOST_WIDE_CUBES)
    return false;
  if (node->goal->claim != nullptr) {
    guesser_relax(search->guesser);
    search->needs_planting = true;
    return true;
  }
  refute_guess(search, node->goal, nullptr);
  withdraw(search, node->goal);
  return true;
}

/* Makes Pre more exact where it has misled, if it can be. */
static bool refine(Saturation *search) {
  bool is_refined = false;
  for (uint32_t i = 0; i < search->job->model->rules->len; i++) {
    is_refined |= search->is_blocked[i] && !search->uses_absences[i];
    search->uses_absences[i] |= search->is_blocked[i];
  }
  if (!is_refined && search->options.precision == PROJECT_SHADOW) {
    search->options.precision = PROJECT_EXACT;
    is_refined = true;
  }
  search->job->statistics->refinements += is_refined;
  return is_refined;
}

bool goal_handle_spurious(Saturation *search, Node *node) {
  Goal *goal = node->goal;
  if (refine(search)) {
    if (goal->claim != nullptr)
      search->goals[goal->claim - search->claims] = nullptr;
  } else if (goal->claim == nullptr) {
    refute_guess(search, goal, nullptr);
  } else {
    goal->claim->obstacle = spurious_obstacle;
    if (search->guesser == nullptr) { /* no proof can follow, but a trace may */
      node->is_spurious = true;
      search->spurious_level = MIN(search->spurious_level, node->member.level);
      return false;
    }
  }
  withdraw(search, goal);
  return true;
}

/* Guesses made against a small sample may hold only by its accidents, and lead to no end of others
 * like them. So the search starts afresh with what the sample has become, less and less often. */
static void restart_if_due(Saturation *search) {
  if (search->n_refuted < REFUTATIONS_PER_RESTART + search->n_refuted_at_restart * 3 / 2)
    return;
  search->n_refuted_at_restart = search->n_refuted;
  graph_withdraw_all(search->graph);
  search->needs_planting = true;
}

void goals_review(Saturation *search) {
  restart_if_due(search);
  const uint32_t n_sampled = search->guesser == nullptr ? 0 : guesser_sample_size(search->guesser);
  const bool has_grown = n_sampled >= search->n_reviewed + search->n_reviewed / 2 + 1;
  if (has_grown) {
    search->n_reviewed = n_sampled;
    guesser_review(search->guesser);
  }
  for (guint i = 0; i < search->graph->goals->len; i++) {
    Goal *goal = graph_goal(search->graph, i);
    if (goal->is_withdrawn)
      continue;
    if (goal->claim != nullptr && !goal->claim->is_open)
      withdraw(search, goal);
    else if (goal->claim == nullptr && has_grown && goal->roots->len > 0)
      goal_falls_in_sample(search, goal->roots->pdata[0]);
  }
}

static void prove(Saturation *search, Claim *claim, const GPtrArray *nodes) {
  const Job *job = search->job;
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  if (job->bounds != nullptr) {
    g_ptr_array_extend(lemmas, (GPtrArray *)bounds_lemmas(job->bounds), nullptr, nullptr);
    g_ptr_array_extend(lemmas, (GPtrArray *)polyhedra_lemmas(job->polyhedra), nullptr, nullptr);
  }
  for (guint i = 0; i < nodes->len; i++) {
    const Node *node = nodes->pdata[i];
    if (node->state == NODE_EXPANDED)
      g_ptr_array_add(lemmas, (Property *)lemma_of_cube(job->ledger->result->certificate->arena,
                                                        node->member.cube));
  }
  if (!ledger_prove(job->ledger, claim, lemmas))
    return;
  for (guint i = 0; i < nodes->len; i++)
    ((Node *)nodes->pdata[i])->is_certified = true;
}

void goals_conclude(Saturation *search) {
  for (uint32_t i = 0; i < search->n_claims && !budget_stopped(search->job->budget); i++) {
    const Goal *goal = search->goals[i];
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    if (goal->claim->is_open && !goal->is_withdrawn &&
        graph_collect(search->graph, goal, nodes) == PROOF_IS_CLOSED)
      prove(search, goal->claim, nodes);
  }
}

#include "search/after/retracing.h"

#include "model/match.h"
#include "search/complement.h"
#include "search/descent.h"
#include "upward/pre.h"
#include "upward/witness.h"

#include <string.h>

/* How many configurations in a row a cube may miss before the earlier ones are left untried. */
constexpr int LONGEST_GAP = 48;
constexpr int INITIAL_WITNESSES = 2;

typedef struct {
  Retracing *retracing;
  const Trace *run;
  Arena *arena;
  Arena *scratch;
  Pre *pre;
  PreOptions options;
  bool *is_blocked;      /* by rule */
  GPtrArray *candidates; /* of Cube */
  GPtrArray *path;       /* owns the nodes' cubes */
} Walk;

/* The cube that goes furthest back, so far. */
typedef struct {
  Cube *cube;
  const Rule *rule;
  uint32_t position; /* of a configuration in it; without a cube, what has to be beaten */
} Leap;

/* A cube with more atoms of a predicate than this holds none of the run's configurations. */
static const Copies *most_copies(Arena *arena, const Model *model, const Trace *run) {
  Copies *most = ARENA_NEW(arena, Copies, model->predicates->len);
  for (guint i = 0; i < run->steps->len; i++) {
    const Configuration *configuration = trace_step(run, i)->configuration;
    for (uint32_t k = 0; k < configuration->n_counts; k++) {
      const Count count = configuration->counts[k];
      most[count.predicate] = MAX(most[count.predicate], count.copies);
    }
    const GroundAtom *atoms = configuration->atoms;
    for (uint32_t k = 0, first = 0; k < configuration->n_atoms; k++) {
      first = atoms[k].predicate == atoms[first].predicate ? first : k;
      most[atoms[k].predicate->id] = MAX(most[atoms[k].predicate->id], k + 1 - first);
    }
  }
  return most;
}

/* The first configuration before `end` that the cube holds; `end` if there is none. */
static uint32_t earliest_in(const Walk *walk, Cube *cube, uint32_t end) {
  const Solver *solver = walk->retracing->solver;
  cube_prepare(cube);
  arena_reset(walk->scratch);
  const Pattern pattern = cube_pattern(cube, walk->scratch);
  uint32_t earliest = end;
  for (uint32_t i = end;
       i-- > 0 && earliest - i <= LONGEST_GAP && budget_spend(solver->budget, 8 + cube->n_counts);)
    if (pattern_contains(solver, &pattern, trace_step(walk->run, i)->configuration))
      earliest = i;
  return earliest;
}

/* Of two cubes that go equally far, the one with fewer atoms has the better prospects. */
static void consider_candidates(const Walk *walk, const Rule *rule, Leap *best) {
  GPtrArray *candidates = walk->candidates;
  for (guint i = 0; i < candidates->len; i++) {
    Cube *cube = candidates->pdata[i];
    const uint32_t end =
        best->position + (best->cube != nullptr && cube_size(cube) < cube_size(best->cube));
    const uint32_t position = earliest_in(walk, cube, end);
    if (position == end)
      continue;
    cube_free(best->cube);
    *best = (Leap){g_steal_pointer(&candidates->pdata[i]), rule, position};
  }
  g_ptr_array_set_size(candidates, 0);
}

static void consider_rule(const Walk *walk, const Cube *cube, const Rule *rule, Leap *best) {
  pre_compute(walk->pre, &walk->options, cube, rule, walk->candidates);
  consider_candidates(walk, rule, best);
}

static Leap leap_from(const Walk *walk, const Cube *cube, uint32_t position) {
  Leap best = {.position = position};
  const Rule *taken = trace_step(walk->run, position)->rule;
  consider_rule(walk, cube, taken, &best);
  if (!walk->retracing->tries_all_rules)
    return best;
  const Model *model = producers_model(walk->retracing->producers);
  const RuleIndices rules = pre_find_rules(walk->pre, cube);
  for (uint32_t i = 0; i < rules.size; i++)
    if (rules.items[i] != taken->index)
      consider_rule(walk, cube, model_rule(model, rules.items[i]), &best);
  return best;
}

static Trace *run_through(const Walk *walk, const Node *node, uint32_t position) {
  Producers *producers = walk->retracing->producers;
  g_autoptr(GPtrArray) starts = g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free);
  cube_find_initial(producers, node->member.cube, INITIAL_WITNESSES, starts);
  if (position == 0)
    g_ptr_array_add(starts, configuration_copy(trace_step(walk->run, 0)->configuration));
  for (guint i = 0; i < starts->len; i++) {
    g_autoptr(Trace) trace = trace_new();
    trace_append(trace, nullptr, g_steal_pointer(&starts->pdata[i]), nullptr, 0);
    if (descend_to_root(producers, node, trace, walk->is_blocked))
      return g_steal_pointer(&trace);
    walk->retracing->was_blocked = true;
  }
  return nullptr;
}

static Trace *walk_back(const Walk *walk) {
  const Retracing *retracing = walk->retracing;
  if (!cubes_of_violations(retracing->solver, retracing->property, PROJECT_EXACT, walk->candidates))
    return nullptr;
  Leap leap = {.position = walk->run->steps->len};
  consider_candidates(walk, nullptr, &leap);
  for (const Node *parent = nullptr; leap.cube != nullptr;) {
    g_ptr_array_add(walk->path, leap.cube);
    const Node node = {.member.cube = leap.cube, .parent = parent, .rule = leap.rule};
    parent = ARENA_COPY(walk->arena, Node, &node, 1);
    if (budget_stopped(retracing->solver->budget))
      return nullptr;
    Trace *trace = run_through(walk, parent, leap.position);
    if (trace != nullptr || leap.position == 0)
      return trace;
    leap = leap_from(walk, leap.cube, leap.position);
  }
  return nullptr;
}

Trace *trace_retrace(Retracing *retracing, const Trace *run) {
  const Model *model = producers_model(retracing->producers);
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(Pre) pre = pre_new(retracing->producers);
  g_autoptr(GPtrArray) candidates = cubes_new();
  g_autoptr(GPtrArray) path = cubes_new();
  bool *uses_absences = ARENA_NEW(arena, bool, model->rules->len);
  memset(uses_absences, retracing->uses_absences, model->rules->len);
  const Walk walk = {.retracing = retracing,
                     .run = run,
                     .arena = arena,
                     .scratch = scratch,
                     .pre = pre,
                     .options = {.precision = PROJECT_EXACT,
                                 .uses_absences = uses_absences,
                                 .limits = most_copies(arena, model, run)},
                     .is_blocked = ARENA_NEW(arena, bool, model->rules->len),
                     .candidates = candidates,
                     .path = path};
  return walk_back(&walk);
}

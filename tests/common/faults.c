/* Faults for the search, of which the variable PLANTED_FAULT names one. Link with $(fault_flags).
 */
#include "invariant/bounds.h"
#include "search/graph.h"
#include "search/guess/guess.h"
#include "search/saturation.h"
#include "search/schedule.h"
#include "wrap.h"

constexpr Work HEAD_START = 200'000;

static bool is_planted(const char *fault) {
  return g_strcmp0(g_getenv("PLANTED_FAULT"), fault) == 0;
}

/* Keeps only the valuations with the first variable's plainest value. */
static bool narrow(Cube *cube) {
  return conjunction_size(cube->constraint) == 0 ||
         conjunction_fix(cube->constraint, 0, NUMBER_ZERO);
}

WRAP(void, pre_compute, Pre *pre, const PreOptions *options, const Cube *cube, const Rule *rule,
     GPtrArray *cubes) {
  const guint n_earlier = cubes->len;
  real_pre_compute(pre, options, cube, rule, cubes);
  if (is_planted("pre-loses-a-cube") && cubes->len > n_earlier && rule->index % 2 == 1)
    g_ptr_array_remove_index(cubes, cubes->len - 1);
  for (guint i = cubes->len; is_planted("pre-is-too-narrow") && i-- > n_earlier;)
    if (!narrow(cubes->pdata[i]))
      g_ptr_array_remove_index(cubes, i);
}

WRAP(bool, cube_covers, const Cube *general, const Cube *specific) {
  if (is_planted("entailment-ignores-constraints") && general->n_atoms == specific->n_atoms)
    return true;
  return real_cube_covers(general, specific);
}

WRAP(bool, bounds_exclude, Bounds *bounds, const Cube *cube) {
  return real_bounds_exclude(bounds, cube) ||
         (is_planted("bounds-exclude-too-much") && cube_size(cube) > 2);
}

/* That no predicate has two atoms. */
static const Property *rash_bound(const Model *model, Arena *arena) {
  const uint32_t size = model->predicates->len;
  Scope scope = {.arena = arena};
  Measure *measures = ARENA_NEW(arena, Measure, size);
  const Formula **parts = ARENA_NEW(arena, const Formula *, size);
  for (PredicateId id = 0; id < size; id++) {
    measures[id].kind.predicate = model_predicate(model, id);
    const Term count = term_of_variable(arena, scope_add(&scope, nullptr, &sort_nat));
    parts[id] = formula_compare(&scope, count, RELATION_AT_MOST, term_of_constant(NUMBER_ONE));
  }
  const Property lemma = {PROPERTY_BOUND,
                          .bound = {scope, measures, formula_all(arena, parts, size)}};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

WRAP(Bounds *, bounds_new, const Solver *solver, const Model *model, Arena *arena) {
  Bounds *bounds = real_bounds_new(solver, model, arena);
  if (is_planted("bounds-are-false")) {
    const Property *lemma = rash_bound(model, arena);
    bounds_assume(bounds, lemma);
    g_ptr_array_add((GPtrArray *)bounds_lemmas(bounds), (Property *)lemma);
  }
  return bounds;
}

static void forget_supports(Node *node, const Goal *goal) {
  for (uint32_t i = node->n_supports; i-- > 0;)
    if (node->supports[i]->goal == goal)
      node->supports[i] = node->supports[--node->n_supports];
}

WRAP(void, graph_withdraw, Graph *graph, Goal *goal) {
  if (is_planted("withdrawal-reopens-nothing") && goal->claim == nullptr)
    for (guint i = 0; i < graph->nodes->len; i++)
      forget_supports(graph_node(graph, i), goal);
  real_graph_withdraw(graph, goal);
}

static const Strategy *guessing;

WRAP(Strategy *, saturation_new_guessing, Job *job, Guesser *guesser) {
  Strategy *strategy = real_saturation_new_guessing(job, guesser);
  guessing = strategy;
  return strategy;
}

/* No other strategy may answer before the one with the fault. */
WRAP(void, schedule_add, Schedule *schedule, Strategy *strategy, Share share) {
  if (is_planted("withdrawal-reopens-nothing"))
    share.delay = strategy == guessing ? 0 : HEAD_START;
  guessing = strategy == guessing ? nullptr : guessing;
  real_schedule_add(schedule, strategy, share);
}

/* A sample refutes most wrong guesses before they are made, which would leave none to withdraw. */
WRAP(Guess, guesser_generalise, Guesser *guesser, const Cube *cube, const Cube *part) {
  if (!is_planted("withdrawal-reopens-nothing") || cube->n_counts < 2 || cube->n_atoms > 0 ||
      cube->n_absences > 0)
    return real_guesser_generalise(guesser, cube, part);
  return (Guess){.cube = cube_with_counts(cube, cube->counts, 1)};
}

/* Pre, Post, entailment and the basis of random systems, against brute force on small ground
 * configurations. */
#include "../common/trial.h"
#include "model/match.h"
#include "upward/basis.h"
#include "upward/post.h"
#include "upward/pre.h"
#include "upward/witness.h"

constexpr int N_CONFIGURATIONS = 16;
constexpr int MOST_ATOMS = 5;
constexpr int MOST_CUBE_ATOMS = 3;
constexpr int MOST_CUBES = 12;
constexpr int MOST_RESULTS = 8;

static struct {
  uint64_t predecessors, exact, successors, starts, members, coverings, cuts;
} tally;

/* Some cubes of a system, and configurations to try them on. */
typedef struct {
  const Trial *trial;
  Producers *producers;
  Pre *pre;
  GPtrArray *cubes;
  GPtrArray *configurations;
} Bench;

static bool contains(const Trial *trial, Cube *cube, const Configuration *configuration) {
  g_autoptr(Arena) arena = arena_new();
  cube_prepare(cube);
  const Pattern pattern = cube_pattern(cube, arena);
  return pattern_contains(&trial->solver, &pattern, configuration);
}

static bool any_contains(const Trial *trial, const GPtrArray *cubes,
                         const Configuration *configuration) {
  for (guint i = 0; i < cubes->len; i++)
    if (contains(trial, cubes->pdata[i], configuration))
      return true;
  return false;
}

static void add_cubes_of_property(const Bench *bench, const Property *property) {
  const Trial *trial = bench->trial;
  g_autoptr(GPtrArray) cubes = cubes_new();
  cubes_of_pattern(&trial->solver, &property->pattern, PROJECT_EXACT, cubes);
  for (guint i = 0; i < bench->configurations->len; i++) {
    const Configuration *configuration = bench->configurations->pdata[i];
    const bool is_member = ground_violates(property, configuration, trial->grid);
    tally.members += is_member;
    if (any_contains(trial, cubes, configuration) != is_member &&
        (is_member || ground_decides(property)))
      trial_fail(trial, "the cubes of %s misjudge %s", property->name,
                 trial_show(trial, configuration));
  }
  for (guint i = 0; i < MIN(cubes->len, 2); i++)
    g_ptr_array_add(bench->cubes, g_steal_pointer(&cubes->pdata[i]));
}

/* Predecessors have hidden variables and absences that no written pattern has. */
static void add_predecessors(const Bench *bench) {
  const Model *model = bench->trial->model;
  GRand *random = bench->trial->random;
  bool *uses_absences = ARENA_NEW(bench->trial->arena, bool, model->rules->len);
  for (int n = 0; bench->cubes->len > 0 && n < MOST_CUBES; n++) {
    Cube *cube = bench->cubes->pdata[below(random, bench->cubes->len)];
    const Rule *rule = model_rule(model, below(random, model->rules->len));
    uses_absences[rule->index] = below(random, 2) == 0;
    g_autoptr(GPtrArray) found = cubes_new();
    cube_prepare(cube);
    if (cube_size(cube) <= MOST_CUBE_ATOMS)
      pre_compute(bench->pre, &(PreOptions){PROJECT_EXACT, .uses_absences = uses_absences}, cube,
                  rule, found);
    if (found->len > 0)
      g_ptr_array_add(bench->cubes, g_ptr_array_steal_index(found, below(random, found->len)));
  }
  for (guint i = 0; i < bench->cubes->len; i++)
    cube_prepare(bench->cubes->pdata[i]);
}

static bool is_listed(const Bench *bench, const Cube *cube, const Rule *rule) {
  const RuleIndices rules = pre_find_rules(bench->pre, cube);
  for (uint32_t i = 0; i < rules.size; i++)
    if (rules.items[i] == rule->index)
      return true;
  return false;
}

static bool steps_into(const Trial *trial, const Rule *rule, const Configuration *before,
                       Cube *cube) {
  g_autoptr(Trace) steps = ground_steps(rule, before, trial->grid);
  for (uint32_t i = 0; i < MIN(steps->steps->len, MOST_RESULTS); i++)
    if (contains(trial, cube,
                 trace_step(steps, below(trial->random, steps->steps->len))->configuration))
      return true;
  return false;
}

/* The step may leave the grid, so the engine proposes it and brute force confirms it. */
static bool shows_step_into(const Bench *bench, const Rule *rule, const Configuration *before,
                            Cube *cube) {
  g_autoptr(Trace) steps = trace_new();
  cube_find_steps(bench->producers, cube, rule, before, 1, steps, &(bool){});
  return steps->steps->len > 0 && ground_is_step(before, trace_step(steps, 0)) &&
         contains(bench->trial, cube, trace_step(steps, 0)->configuration);
}

static void try_pre(const Bench *bench, Cube *cube, const Rule *rule) {
  const Trial *trial = bench->trial;
  bool *uses_absences = ARENA_NEW(trial->arena, bool, trial->model->rules->len);
  uses_absences[rule->index] = below(trial->random, 2) == 0;
  const PreOptions options = {below(trial->random, 4) == 0 ? PROJECT_SHADOW : PROJECT_EXACT,
                              uses_absences, .keeps_idle_steps = below(trial->random, 2) == 0};
  const bool is_exact =
      options.precision == PROJECT_EXACT && rule->n_unless + cube->n_absences == 0;
  g_autoptr(GPtrArray) cubes = cubes_new();
  if (options.keeps_idle_steps || is_listed(bench, cube, rule))
    pre_compute(bench->pre, &options, cube, rule, cubes);
  for (guint i = 0; i < bench->configurations->len; i++) {
    const Configuration *before = bench->configurations->pdata[i];
    const bool is_claimed = any_contains(trial, cubes, before);
    if (steps_into(trial, rule, before, cube)) {
      tally.predecessors++;
      if (!is_claimed && (options.keeps_idle_steps || !contains(trial, cube, before)))
        trial_fail(trial, "Pre of %s misses %s", rule->name, trial_show(trial, before));
    }
    tally.exact += is_claimed && is_exact;
    if (is_claimed && is_exact && !shows_step_into(bench, rule, before, cube))
      trial_fail(trial, "Pre of %s has %s", rule->name, trial_show(trial, before));
  }
}

static void try_post(const Bench *bench, Cube *cube) {
  const Trial *trial = bench->trial;
  const Rule *rule = model_rule(trial->model, below(trial->random, trial->model->rules->len));
  g_autoptr(GPtrArray) cubes = cubes_new();
  post_compute(trial->model, cube, rule, cubes);
  for (guint i = 0; i < bench->configurations->len; i++) {
    const Configuration *before = bench->configurations->pdata[i];
    if (!contains(trial, cube, before))
      continue;
    g_autoptr(Trace) steps = ground_steps(rule, before, trial->grid);
    for (uint32_t j = 0; j < MIN(steps->steps->len, MOST_RESULTS); j++, tally.successors++)
      if (!any_contains(trial, cubes, trace_step(steps, j)->configuration))
        trial_fail(trial, "Post of %s misses %s", rule->name,
                   trial_show(trial, trace_step(steps, j)->configuration));
  }
}

static void try_initial(const Bench *bench, Cube *cube) {
  const Trial *trial = bench->trial;
  g_autoptr(GPtrArray) found = configurations_new();
  cube_find_initial(bench->producers, cube, 1, found);
  for (int n = 0; n < 4; n++) {
    g_autoptr(Configuration) start = ground_start(trial->model, trial->grid, trial->random);
    if (start == nullptr || !contains(trial, cube, start))
      continue;
    tally.starts++;
    if (found->len == 0)
      trial_fail(trial, "a cube that has %s is said to have no start", trial_show(trial, start));
  }
}

static void try_entailment_by(const Bench *bench, Cube *general, Cube *specific) {
  const Trial *trial = bench->trial;
  const bool covers = cube_covers(general, specific);
  tally.coverings += covers && general != specific;
  if (covers && !signature_includes(cube_signature(specific), cube_signature(general)))
    trial_fail(trial, "a signature rules out a cube that covers");
  g_autoptr(Cube) rest = cube_with_constraint(specific, conjunction_copy(specific->constraint));
  const Remainder remainder = cube_subtract(rest, general);
  tally.cuts += remainder == REMAINDER_PART;
  for (guint i = 0; (covers || remainder != REMAINDER_ALL) && i < bench->configurations->len; i++) {
    const Configuration *each = bench->configurations->pdata[i];
    if (contains(trial, specific, each) && !contains(trial, general, each) &&
        (covers || remainder == REMAINDER_NONE || !contains(trial, rest, each)))
      trial_fail(trial, "entailment loses %s", trial_show(trial, each));
  }
}

static void try_entailment(const Bench *bench, Cube *cube) {
  g_autoptr(Basis) basis = basis_new(bench->trial->solver.budget);
  Member *members = ARENA_NEW(bench->trial->arena, Member, bench->cubes->len);
  bool has_cover = false;
  for (guint i = 0; i < bench->cubes->len; i++) {
    Cube *other = members[i].cube = bench->cubes->pdata[i];
    try_entailment_by(bench, other, cube);
    basis_add(basis, &members[i]);
    if (below(bench->trial->random, 4) == 0)
      basis_remove(basis, &members[i]);
    else
      has_cover |= other != cube && cube_covers(other, cube);
  }
  if ((basis_find_cover(basis, cube, ANY_LEVEL) != nullptr) != has_cover)
    trial_fail(bench->trial, "the basis differs from a scan of its cubes");
}

static void try_system(const Trial *trial) {
  g_autoptr(Producers) producers = producers_new(&trial->solver, trial->model);
  g_autoptr(Pre) pre = pre_new(producers);
  g_autoptr(GPtrArray) cubes = cubes_new();
  g_autoptr(GPtrArray) configurations = configurations_new();
  const Bench bench = {trial, producers, pre, cubes, configurations};
  for (int n = 0; n < N_CONFIGURATIONS; n++)
    g_ptr_array_add(configurations,
                    ground_any(trial->model, trial->grid, trial->random, MOST_ATOMS));
  for (uint32_t i = 0; i < trial->model->properties->len; i++)
    if (model_property(trial->model, i)->kind != PROPERTY_BOUND)
      add_cubes_of_property(&bench, model_property(trial->model, i));
  add_predecessors(&bench);
  for (guint i = 0; i < cubes->len; i++) {
    Cube *cube = cubes->pdata[i];
    for (uint32_t j = 0; cube_size(cube) <= MOST_CUBE_ATOMS && j < trial->model->rules->len; j++)
      try_pre(&bench, cube, model_rule(trial->model, j));
    try_post(&bench, cube);
    try_initial(&bench, cube);
    try_entailment(&bench, cube);
  }
}

static void test_against_brute_force() {
  trials_run(80, try_system);
  assert_often("members of patterns", tally.members, 200);
  assert_often("predecessors", tally.predecessors, 1000);
  assert_often("predecessors that had to be real", tally.exact, 200);
  assert_often("successors", tally.successors, 200);
  assert_often("initial configurations", tally.starts, 100);
  assert_often("coverings", tally.coverings, 100);
  assert_often("cubes that were cut", tally.cuts, 10);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/cubes/brute-force", test_against_brute_force);
  return g_test_run();
}

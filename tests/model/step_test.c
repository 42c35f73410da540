/* The ground meaning of a model, which every trace is checked by, against brute force. */
#include "../common/trial.h"
#include "../read/support.h"
#include "model/initial.h"

constexpr int N_CONFIGURATIONS = 12;
constexpr int MOST_ATOMS = 5;
constexpr int MOST_STEPS_TRIED = 4;

static struct {
  uint64_t steps, other_results, starts, violations;
} tally;

/* Whether the rule leads there, which is all that is said of the step. If so, the bindings that
 * are found for it have to satisfy brute force. */
static bool is_replayed(const Trial *trial, const Rule *rule, const Configuration *before,
                        const Configuration *after) {
  g_autoptr(Trace) trace = trace_new();
  trace_append(trace, nullptr, configuration_copy(before), nullptr, 0);
  trace_append(trace, rule, configuration_copy(after), nullptr, 0);
  const Property anything = {.pattern = pattern_new((Scope){.arena = trial->arena}, (Multiset){},
                                                    &formula_true, nullptr, 0)};
  if (trace_replay(&trial->solver, trial->model, &anything, trace).status != REPLAY_VALID)
    return false;
  trace_complete(&trial->solver, trace);
  if (!ground_is_step(before, trace_step(trace, 1)))
    trial_fail(trial, "%s does not lead from %s to %s", rule->name, trial_show(trial, before),
               trial_show(trial, after));
  return true;
}

static void compare_steps(const Trial *trial, const Rule *rule, const Configuration *before) {
  g_autoptr(Trace) steps = ground_steps(rule, before, trial->grid);
  for (uint32_t i = 0; i < MIN(steps->steps->len, MOST_STEPS_TRIED); i++, tally.steps++) {
    const Configuration *after =
        trace_step(steps, below(trial->random, steps->steps->len))->configuration;
    if (!is_replayed(trial, rule, before, after))
      trial_fail(trial, "%s leads from %s to %s", rule->name, trial_show(trial, before),
                 trial_show(trial, after));
  }
}

/* Without its clauses, the rule has results that are nearly right. */
static void try_near_misses(const Trial *trial, const Rule *rule, const Configuration *before) {
  Rule bare = *rule;
  bare.n_unless = bare.n_implied = 0;
  bare.n_each = below(trial->random, rule->n_each + 1);
  g_autoptr(Trace) steps = ground_steps(&bare, before, trial->grid);
  for (uint32_t i = 0; i < MIN(steps->steps->len, MOST_STEPS_TRIED); i++)
    tally.other_results += !is_replayed(trial, rule, before, trace_step(steps, i)->configuration);
}

static void start_anywhere(Model *model) {
  Initial initial = {.scope.arena = model->arena, .formula = &formula_true};
  Star *stars = ARENA_NEW(model->arena, Star, model->predicates->len);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    stars[id] = (Star){.scope.arena = model->arena, .formula = &formula_true};
    stars[id].atom = atom_with_fresh_arguments(&stars[id].scope, model_predicate(model, id));
  }
  initial.stars = stars;
  initial.n_stars = model->predicates->len;
  model_add_initial(model, initial);
}

static void try_steps(const Trial *trial) {
  start_anywhere(trial->model);
  for (int n = 0; n < N_CONFIGURATIONS; n++) {
    g_autoptr(Configuration) before =
        ground_any(trial->model, trial->grid, trial->random, MOST_ATOMS);
    for (uint32_t i = 0; i < trial->model->rules->len; i++) {
      compare_steps(trial, model_rule(trial->model, i), before);
      try_near_misses(trial, model_rule(trial->model, i), before);
    }
  }
}

static void test_steps() {
  trials_run(200, try_steps);
  assert_often("steps", tally.steps, 2000);
  assert_often("results that were refused", tally.other_results, 100);
}

static void try_sets(const Trial *trial) {
  for (int n = 0; n < N_CONFIGURATIONS; n++) {
    g_autoptr(Configuration) start = ground_start(trial->model, trial->grid, trial->random);
    tally.starts += start != nullptr;
    if (start != nullptr && !model_starts_in(&trial->solver, trial->model, start))
      trial_fail(trial, "%s is initial", trial_show(trial, start));
    g_autoptr(Configuration) any = ground_any(trial->model, trial->grid, trial->random, MOST_ATOMS);
    for (uint32_t i = 0; i < trial->model->properties->len; i++) {
      const Property *property = model_property(trial->model, i);
      const bool is_violated = ground_violates(property, any, trial->grid);
      tally.violations += is_violated;
      if (property_is_violated(&trial->solver, property, any) != is_violated &&
          (is_violated || ground_decides(property)))
        trial_fail(trial, "%s is misjudged on %s", property->name, trial_show(trial, any));
    }
  }
}

static void test_sets() {
  trials_run(200, try_sets);
  assert_often("initial configurations", tally.starts, 1000);
  assert_often("violations", tally.violations, 500);
}

static Configuration *configuration_of(const Model *model, const char *text) {
  g_auto(GStrv) words = g_strsplit(text, " | ", 0);
  g_autoptr(Image) image = image_new();
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  for (char **word = words; *word != nullptr; word++) {
    GroundAtom atom;
    g_assert_true(read_ground_atom(model, *word, image->arena, &atom, diagnostics));
    ground_add(image, atom);
  }
  return image_configuration(image);
}

static ReplayStatus replay_of(const char *rule, const char *before, const char *after) {
  g_autofree char *text = g_strdup_printf(
      "pred p(int), q(int); initial go | p(_)*; unsafe done; rule go -> done %s;", rule);
  g_autoptr(Model) model = model_of(text);
  g_autoptr(Trace) trace = trace_new();
  trace_append(trace, nullptr, configuration_of(model, before), nullptr, 0);
  trace_append(trace, model_rule(model, 0), configuration_of(model, after), nullptr, 0);
  const Solver solver = {FORM_AUTO, &(Budget){}};
  return trace_replay(&solver, model, model_property(model, 0), trace).status;
}

static void test_variables_that_no_atom_shows() {
  static const struct {
    const char *rule, *before, *after;
    ReplayStatus status;
  } rows[] = {
      {": 0 <= k <= 2 unless p(k)", "go | p(0) | p(1)", "done | p(0) | p(1)", REPLAY_VALID},
      {": 0 <= k <= 1 unless p(k)", "go | p(0) | p(1)", "done | p(0) | p(1)", REPLAY_NO_SUCH_STEP},
      {": k > 0 each p(x) -> p(x + k)", "go | p(0) | p(1)", "done | p(7) | p(8)", REPLAY_VALID},
      {": k > 0 each p(x) -> p(x + k)", "go | p(0) | p(1)", "done | p(7) | p(9)",
       REPLAY_NO_SUCH_STEP},
      {": k > 0 each p(x) -> empty : x < k", "go | p(1) | p(5) | p(9)", "done | p(9)",
       REPLAY_VALID},
      {": k > 0 each p(x) -> empty : x < k", "go | p(1) | p(5) | p(9)", "done | p(5)",
       REPLAY_NO_SUCH_STEP},
      {": k > 0 each p(k) -> q(_)", "go | p(1) | p(5) | p(5)", "done | p(1) | q(3) | q(4)",
       REPLAY_VALID},
      {": k > 0 each p(k) -> q(_)", "go | p(1) | p(5) | p(5)", "done | p(1) | p(5) | q(4)",
       REPLAY_NO_SUCH_STEP},
      {"", "go | q(1)", "done | q(1)", REPLAY_NOT_INITIAL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
    if (replay_of(rows[i].rule, rows[i].before, rows[i].after) != rows[i].status)
      g_error("%s, from %s to %s", rows[i].rule, rows[i].before, rows[i].after);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/model/steps", test_steps);
  g_test_add_func("/model/initial-and-bad-sets", test_sets);
  g_test_add_func("/model/variables-that-no-atom-shows", test_variables_that_no_atom_shows);
  return g_test_run();
}

#include "model/trace.h"

#include "model/explanation.h"
#include "model/initial.h"

static void step_clear(gpointer data) {
  Step *step = data;
  configuration_free(step->configuration);
  g_free(step->bindings);
}

Trace *trace_new() {
  Trace *trace = g_new(Trace, 1);
  trace->steps = g_array_new(false, false, sizeof(Step));
  g_array_set_clear_func(trace->steps, step_clear);
  return trace;
}

void trace_free(Trace *trace) {
  if (trace == nullptr)
    return;
  g_array_unref(trace->steps);
  g_free(trace);
}

void trace_append(Trace *trace, const Rule *rule, Configuration *configuration,
                  const Binding *bindings, uint32_t n_bindings) {
  const Step step = {rule, configuration, g_memdup2(bindings, n_bindings * sizeof(Binding)),
                     n_bindings};
  g_array_append_val(trace->steps, step);
}

void trace_append_firing(Trace *trace, const Rule *rule, Configuration *configuration,
                         const Number *values) {
  g_autofree Binding *bindings = g_new(Binding, rule->scope.size);
  for (Variable v = 0; v < rule->scope.size; v++)
    bindings[v] = (Binding){v, values[v]};
  trace_append(trace, rule, configuration, bindings, rule->scope.size);
}

static bool bind_all(Valuation *valuation, const Step *step) {
  for (uint32_t i = 0; i < step->n_bindings; i++) {
    const Binding binding = step->bindings[i];
    if (!sort_contains(scope_sort(valuation->scope, binding.variable), binding.value))
      return false;
    valuation->values[binding.variable] = binding.value;
    valuation->is_bound[binding.variable] = true;
  }
  return true;
}

/* What the bindings leave open comes from the two configurations, and then from the rule. The
 * values of all the variables go to `found`, unless that is null. */
static bool step_exists(const Solver *solver, const Configuration *before, const Step *step,
                        Image *image, Binding *found) {
  const Rule *rule = step->rule;
  if (rule == nullptr ||
      !counts_include(before->counts, before->n_counts, rule->left.counts, rule->left.n_counts))
    return false;
  g_autoptr(Arena) arena = arena_new();
  Valuation valuation = valuation_new(arena, &rule->scope);
  if (!bind_all(&valuation, step))
    return false;
  Matches left = rule_matches(arena, rule, before, &valuation, solver->budget);
  Matches right = rule_matches(arena, rule, step->configuration, &valuation, solver->budget);
  right.atoms = rule->right.atoms;
  right.n_atoms = rule->right.n_atoms;
  matches_start(&left, arena);
  matches_start(&right, arena);
  const Firing firing = {rule, before, left.is_taken, valuation.values};
  while (matches_next(&left)) {
    while (matches_next(&right)) {
      if (!firing_explain(solver, &firing, &valuation, step->configuration, image))
        continue;
      for (Variable v = 0; found != nullptr && v < rule->scope.size; v++)
        found[v] = (Binding){v, valuation.values[v]};
      return true;
    }
  }
  return false;
}

void trace_complete(const Solver *solver, Trace *trace) {
  g_autoptr(Image) image = image_new();
  for (uint32_t i = 1; i < trace->steps->len; i++) {
    Step *step = &g_array_index(trace->steps, Step, i);
    if (step->n_bindings == step->rule->scope.size)
      continue;
    g_autofree Binding *all = g_new(Binding, step->rule->scope.size);
    if (!step_exists(solver, trace_step(trace, i - 1)->configuration, step, image, all))
      return;
    g_free(step->bindings);
    step->bindings = g_steal_pointer(&all);
    step->n_bindings = step->rule->scope.size;
  }
}

static Replay replay(const Solver *solver, const Model *model, const Property *property,
                     const Trace *trace) {
  if (!model_starts_in(solver, model, trace_step(trace, 0)->configuration))
    return (Replay){REPLAY_NOT_INITIAL, 0};
  g_autoptr(Image) image = image_new();
  const uint32_t last = trace->steps->len - 1;
  for (uint32_t i = 1; i <= last; i++)
    if (!step_exists(solver, trace_step(trace, i - 1)->configuration, trace_step(trace, i), image,
                     nullptr))
      return (Replay){REPLAY_NO_SUCH_STEP, i};
  if (!property_is_violated(solver, property, trace_step(trace, last)->configuration))
    return (Replay){REPLAY_NOT_VIOLATED, last};
  return (Replay){REPLAY_VALID, last};
}

Replay trace_replay(const Solver *solver, const Model *model, const Property *property,
                    const Trace *trace) {
  Replay outcome = replay(solver, model, property, trace);
  if (budget_stopped(solver->budget))
    outcome.status = REPLAY_STOPPED;
  return outcome;
}

#include "exploration.h"

constexpr int N_STARTS = 8;
constexpr int MOST_CONFIGURATIONS = 120;
constexpr int MOST_ATOMS = 7;
/* Work on polyhedra is not always counted. A stop only turns a verdict into `unknown`. */
constexpr int MOST_MICROSECONDS = 1'000'000;

typedef struct {
  const Trial *trial;
  Exploration found;
  GHashTable *seen;
} Explorer;

static gboolean are_equal(gconstpointer a, gconstpointer b) {
  return configuration_equal(a, b);
}

static void visit(Explorer *explorer, const Configuration *configuration, uint32_t distance) {
  const Trial *trial = explorer->trial;
  if (configuration->n_atoms > MOST_ATOMS || g_hash_table_contains(explorer->seen, configuration))
    return;
  Configuration *copy = configuration_copy(configuration);
  g_hash_table_add(explorer->seen, copy);
  g_ptr_array_add(explorer->found.configurations, copy);
  for (uint32_t i = 0; i < trial->model->properties->len; i++)
    if (explorer->found.distances[i] == NOT_REACHED &&
        ground_violates(model_property(trial->model, i), copy, trial->grid))
      explorer->found.distances[i] = distance;
}

static void visit_successors(Explorer *explorer, const Configuration *before, uint32_t distance) {
  const Trial *trial = explorer->trial;
  for (uint32_t i = 0; i < trial->model->rules->len; i++) {
    g_autoptr(Trace) steps = ground_steps(model_rule(trial->model, i), before, trial->grid);
    for (uint32_t j = 0; j < steps->steps->len; j++)
      visit(explorer, trace_step(steps, j)->configuration, distance);
  }
}

Exploration exploration_of(const Trial *trial) {
  g_autoptr(GHashTable) seen = g_hash_table_new((GHashFunc)configuration_hash, are_equal);
  GPtrArray *reached = configurations_new();
  Explorer explorer = {trial, {reached, g_new(uint32_t, trial->model->properties->len)}, seen};
  for (uint32_t i = 0; i < trial->model->properties->len; i++)
    explorer.found.distances[i] = NOT_REACHED;
  for (int i = 0; i < N_STARTS; i++) {
    g_autoptr(Configuration) start = ground_start(trial->model, trial->grid, trial->random);
    if (start != nullptr)
      visit(&explorer, start, 0);
  }
  uint32_t distance = 0;
  for (guint i = 0, level_end = 0; i < reached->len && reached->len < MOST_CONFIGURATIONS; i++) {
    if (i == level_end) {
      distance++;
      level_end = reached->len;
    }
    visit_successors(&explorer, reached->pdata[i], distance);
  }
  return explorer.found;
}

void exploration_clear(Exploration *exploration) {
  g_ptr_array_unref(exploration->configurations);
  g_free(exploration->distances);
}

Result *check_briefly(const Model *model, CheckOptions options) {
  /* The plain engine stops soon or never, and its polyhedra grow dearer with each step. */
  const int divisor = options.engine != ENGINE_PLAIN ? 1 : options.form == FORM_AUTO ? 4 : 16;
  Budget budget = {.work_limit = MOST_WORK / (Work)divisor,
                   .deadline = g_get_monotonic_time() + MOST_MICROSECONDS / divisor};
  options.properties = (const Property *const *)model->properties->pdata;
  options.n_properties = model->properties->len;
  Result *result = check_model(model, &options, &budget);
  g_assert_cmpint(budget.stop, !=, STOP_LIBRARY_FAULT);
  return result;
}

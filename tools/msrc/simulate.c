#include "simulate.h"

constexpr uint32_t DEFAULT_STEPS = 20;

/* Sets `model` unless the simulation has its own. */
static MsrcSimulation *start(const Settings *settings, MsrcModel **model, GError **error) {
  if (settings->from == nullptr) {
    *model = task_load_model(settings, error);
    return *model != nullptr ? msrc_simulation_new(*model, settings->options, error) : nullptr;
  }
  g_autoptr(MsrcSource) specification = msrc_source_load(settings->operands[0], error);
  g_autoptr(MsrcSource) reports =
      specification != nullptr ? msrc_source_load(settings->from, error) : nullptr;
  return reports != nullptr
             ? msrc_simulation_resume(specification, reports, settings->options, error)
             : nullptr;
}

static char *simulate(const Settings *settings, Status *status, GError **error) {
  g_autoptr(MsrcModel) model = nullptr;
  g_autoptr(MsrcSimulation) simulation = start(settings, &model, error);
  const uint32_t n_steps = settings->has_steps     ? settings->n_steps
                           : settings->interactive ? 0
                                                   : DEFAULT_STEPS;
  if (simulation == nullptr || !msrc_simulation_wander(simulation, n_steps, error) ||
      (settings->interactive && !simulation_converse(simulation, settings, error)))
    return nullptr;
  *status = msrc_simulation_fails(simulation) ? STATUS_FAILS : STATUS_HOLDS;
  return settings->interactive ? g_strdup("")
                               : msrc_simulation_render(simulation, settings->style, error);
}

static bool can_simulate(const Settings *settings) {
  if (settings->n_operands > 1)
    return print_error("a specification takes no values such as '%s'; -D overrides a constant",
                       settings->operands[1]);
  if (settings->symbolic)
    return print_error("--symbolic is for C files");
  if (settings->interactive && settings->style == MSRC_STYLE_JSON)
    return print_error("--interactive and --json exclude each other; its 'save' writes JSON");
  const int n_readers = settings->interactive + g_str_equal(settings->operands[0], "-") +
                        (g_strcmp0(settings->from, "-") == 0);
  return n_readers <= 1 || print_error("standard input can be read only once%s",
                                       settings->interactive ? ", and --interactive reads it" : "");
}

Status simulation_run(const Settings *settings) {
  msrc_options_set_needs_property(settings->options, false);
  return can_simulate(settings) ? task_run(simulate, settings) : STATUS_BAD_INPUT;
}

/* Starting a simulation, and moving it. */
#include "api/simulation.h"

#include "api/program.h"
#include "api/report.h"
#include "api/saved.h"
#include "model/match.h"
#include "write/text.h"

/* Without a run. Unlike a check, it needs no property. */
static MsrcSimulation *open_simulation(const Model *model, const MsrcOptions *options,
                                       GError **error) {
  GPtrArray *properties = model->properties->len > 0 || options->selection->len > 0
                              ? select_properties(model, options, error)
                              : g_ptr_array_new();
  if (properties == nullptr)
    return nullptr;
  MsrcSimulation *simulation = g_new(MsrcSimulation, 1);
  *simulation = (MsrcSimulation){.model = model,
                                 .properties = properties,
                                 .json_head = g_string_new(nullptr),
                                 .budget = options->limits,
                                 .solver = {options->check.form, &simulation->budget},
                                 .view.model = model,
                                 .listed = trace_new()};
  simulation->simulator = simulator_new(&simulation->solver, model, options->seed);
  begin_json_report(simulation->json_head,
                    &(MsrcReport){.file = model_name(model), .options = options});
  return simulation;
}

void msrc_simulation_free(MsrcSimulation *simulation) {
  if (simulation == nullptr)
    return;
  trace_free(simulation->run);
  trace_free(simulation->listed);
  simulator_free(simulation->simulator);
  g_string_free(simulation->json_head, TRUE);
  g_ptr_array_unref(simulation->properties);
  msrc_model_free(simulation->owned);
  g_free(simulation);
}

bool simulation_goes_on(const MsrcSimulation *simulation, GError **error) {
  if (budget_stopped(&simulation->budget))
    set_stop_error(error, &simulation->budget);
  return !budget_stopped(&simulation->budget);
}

MsrcSimulation *msrc_simulation_new(const MsrcModel *model, const MsrcOptions *options,
                                    GError **error) {
  g_autoptr(MsrcSimulation) simulation = open_simulation(model->model, options, error);
  if (simulation == nullptr)
    return nullptr;
  simulation->view.trace = simulation->run =
      simulator_start(simulation->simulator, options->n_copies);
  if (!simulation_goes_on(simulation, error))
    return nullptr;
  if (simulation->run != nullptr)
    return g_steal_pointer(&simulation);
  g_set_error(error, MSRC_ERROR, MSRC_ERROR_STOPPED, "no initial configuration was found");
  return nullptr;
}

bool simulation_replays(const MsrcSimulation *simulation, GString *problem) {
  const Property anything = {.pattern.constraint = &formula_true};
  const Replay replay =
      trace_replay(&simulation->solver, simulation->model, &anything, simulation->run);
  if (replay.status != REPLAY_VALID && replay.status != REPLAY_STOPPED)
    text_append_replay_failure(problem, replay, simulation->run, &anything, simulation->model);
  return replay.status == REPLAY_VALID;
}

/* Its `trace` is null if the report has none. */
static SavedFinding first_trace(const SavedReport *report, const MsrcOptions *options) {
  for (guint i = 0; report->run == nullptr && i < report->findings->len; i++) {
    const SavedFinding finding = g_array_index(report->findings, SavedFinding, i);
    if (is_selected(options, finding.property))
      return finding;
  }
  return (SavedFinding){"", "", report->run, SIZE_MAX};
}

static bool follow(MsrcSimulation *simulation, SavedFinding finding, const MsrcSource *reports,
                   GError **error) {
  g_autoptr(GString) problem = g_string_new(nullptr);
  simulation->view.trace = simulation->run =
      saved_finding_trace(&finding, simulation->model, problem);
  if (simulation->run != nullptr && simulation_replays(simulation, problem)) {
    trace_complete(&simulation->solver, simulation->run);
    return simulation_goes_on(simulation, error);
  }
  if (simulation_goes_on(simulation, error))
    set_source_error(error, reports, "the trace is no run of %s\n  %s",
                     model_name(simulation->model), g_strstrip(problem->str));
  return false;
}

MsrcSimulation *msrc_simulation_resume(const MsrcSource *specification, const MsrcSource *reports,
                                       const MsrcOptions *options, GError **error) {
  g_autoptr(GPtrArray) saved = saved_reports_for(specification, reports, error);
  if (saved == nullptr)
    return nullptr;
  guint index = 0;
  while (index < saved->len && first_trace(saved->pdata[index], options).trace == nullptr)
    index++;
  if (index == saved->len) {
    set_source_error(error, reports, "it has no trace%s",
                     options->selection->len > 0 ? " of that property" : "");
    return nullptr;
  }
  g_autoptr(GPtrArray) definitions = g_ptr_array_new();
  const MsrcOptions view = saved_options(saved->pdata[index], specification, options, definitions);
  g_autoptr(MsrcModel) model = msrc_model_read(specification, &view, error);
  g_autoptr(MsrcSimulation) simulation =
      model != nullptr ? open_simulation(model->model, &view, error) : nullptr;
  if (simulation == nullptr)
    return nullptr;
  simulation->owned = g_steal_pointer(&model);
  return follow(simulation, first_trace(saved->pdata[index], options), reports, error)
             ? g_steal_pointer(&simulation)
             : nullptr;
}

const MsrcTrace *msrc_simulation_trace(const MsrcSimulation *simulation) {
  return &simulation->view;
}

bool msrc_simulation_fails(const MsrcSimulation *simulation) {
  for (guint i = 0; i < simulation->properties->len; i++) {
    const Property *property = simulation->properties->pdata[i];
    if (property->kind != PROPERTY_REACHABLE &&
        property_is_violated(&simulation->solver, property, simulation_now(simulation)))
      return true;
  }
  return false;
}

static void forget_list(MsrcSimulation *simulation) {
  g_array_set_size(simulation->listed->steps, 0);
  simulation->is_stuck = false;
}

bool msrc_simulation_wander(MsrcSimulation *simulation, uint32_t n_steps, GError **error) {
  forget_list(simulation);
  for (uint32_t i = 0; i < n_steps && !simulation->is_stuck && !msrc_simulation_fails(simulation);
       i++)
    simulation->is_stuck = !simulator_step(simulation->simulator, simulation->run);
  simulation->is_stuck &= !budget_stopped(&simulation->budget);
  return simulation_goes_on(simulation, error);
}

void msrc_simulation_back(MsrcSimulation *simulation, size_t n_steps) {
  forget_list(simulation);
  g_array_set_size(simulation->run->steps, simulation->run->steps->len -
                                               (guint)MIN(n_steps, simulation_length(simulation)));
}

size_t msrc_simulation_n_listed(const MsrcSimulation *simulation) {
  return simulation->listed->steps->len;
}

void msrc_simulation_take(MsrcSimulation *simulation, size_t number) {
  g_assert(number >= 1 && number <= msrc_simulation_n_listed(simulation));
  const Step *step = trace_step(simulation->listed, (uint32_t)number - 1);
  trace_append(simulation->run, step->rule, configuration_copy(step->configuration), step->bindings,
               step->n_bindings);
  forget_list(simulation);
}

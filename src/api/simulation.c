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
  MsrcSimulation *self = g_new(MsrcSimulation, 1);
  *self = (MsrcSimulation){.model = model,
                           .properties = properties,
                           .json_head = g_string_new(nullptr),
                           .budget = options->limits,
                           .solver = {options->check.form, &self->budget},
                           .view.model = model,
                           .listed = trace_new()};
  self->simulator = simulator_new(&self->solver, model, options->seed);
  begin_json_report(self->json_head, &(MsrcReport){.file = model_name(model), .options = options});
  return self;
}

void msrc_simulation_free(MsrcSimulation *self) {
  if (self == nullptr)
    return;
  trace_free(self->run);
  trace_free(self->listed);
  simulator_free(self->simulator);
  g_string_free(self->json_head, TRUE);
  g_ptr_array_unref(self->properties);
  msrc_model_free(self->owned);
  g_free(self);
}

bool simulation_goes_on(const MsrcSimulation *self, GError **error) {
  if (budget_stopped(&self->budget))
    set_stop_error(error, &self->budget);
  return !budget_stopped(&self->budget);
}

MsrcSimulation *msrc_simulation_new(const MsrcModel *model, const MsrcOptions *options,
                                    GError **error) {
  g_autoptr(MsrcSimulation) self = open_simulation(model->model, options, error);
  if (self == nullptr)
    return nullptr;
  self->view.trace = self->run = simulator_start(self->simulator, options->n_copies);
  if (!simulation_goes_on(self, error))
    return nullptr;
  if (self->run != nullptr)
    return g_steal_pointer(&self);
  g_set_error(error, MSRC_ERROR, MSRC_ERROR_STOPPED, "no initial configuration was found");
  return nullptr;
}

bool simulation_replays(const MsrcSimulation *self, GString *problem) {
  const Property anything = {.pattern.constraint = &formula_true};
  const Replay replay = trace_replay(&self->solver, self->model, &anything, self->run);
  if (replay.status != REPLAY_VALID && replay.status != REPLAY_STOPPED)
    text_append_replay_failure(problem, replay, self->run, &anything, self->model);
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

static bool follow(MsrcSimulation *self, SavedFinding finding, const MsrcSource *reports,
                   GError **error) {
  g_autoptr(GString) problem = g_string_new(nullptr);
  self->view.trace = self->run = saved_finding_trace(&finding, self->model, problem);
  if (self->run != nullptr && simulation_replays(self, problem)) {
    trace_complete(&self->solver, self->run);
    return simulation_goes_on(self, error);
  }
  if (simulation_goes_on(self, error))
    set_source_error(error, reports, "the trace is no run of %s\n  %s", model_name(self->model),
                     g_strstrip(problem->str));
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
  g_autoptr(MsrcSimulation) self =
      model != nullptr ? open_simulation(model->model, &view, error) : nullptr;
  if (self == nullptr)
    return nullptr;
  self->owned = g_steal_pointer(&model);
  return follow(self, first_trace(saved->pdata[index], options), reports, error)
             ? g_steal_pointer(&self)
             : nullptr;
}

const MsrcTrace *msrc_simulation_trace(const MsrcSimulation *self) {
  return &self->view;
}

bool msrc_simulation_fails(const MsrcSimulation *self) {
  for (guint i = 0; i < self->properties->len; i++) {
    const Property *property = self->properties->pdata[i];
    if (property->kind != PROPERTY_REACHABLE &&
        property_is_violated(&self->solver, property, simulation_now(self)))
      return true;
  }
  return false;
}

static void forget_list(MsrcSimulation *self) {
  g_array_set_size(self->listed->steps, 0);
  self->is_stuck = false;
}

bool msrc_simulation_wander(MsrcSimulation *self, uint32_t n_steps, GError **error) {
  forget_list(self);
  for (uint32_t i = 0; i < n_steps && !self->is_stuck && !msrc_simulation_fails(self); i++)
    self->is_stuck = !simulator_step(self->simulator, self->run);
  self->is_stuck &= !budget_stopped(&self->budget);
  return simulation_goes_on(self, error);
}

void msrc_simulation_back(MsrcSimulation *self, size_t n_steps) {
  forget_list(self);
  g_array_set_size(self->run->steps,
                   self->run->steps->len - (guint)MIN(n_steps, simulation_length(self)));
}

size_t msrc_simulation_n_listed(const MsrcSimulation *self) {
  return self->listed->steps->len;
}

void msrc_simulation_take(MsrcSimulation *self, size_t number) {
  g_assert(number >= 1 && number <= msrc_simulation_n_listed(self));
  const Step *step = trace_step(self->listed, (uint32_t)number - 1);
  trace_append(self->run, step->rule, configuration_copy(step->configuration), step->bindings,
               step->n_bindings);
  forget_list(self);
}

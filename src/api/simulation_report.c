/* A simulation's run, and what it shows of the properties, as text and as JSON. */
#include "api/simulation.h"

#include "model/match.h"
#include "write/json.h"
#include "write/trace_text.h"

#define NO_STEP UINT32_MAX

/* The first step from `first` on after which the property's pattern is met. A failure counts only
 * at the end, where a replay looks for it. */
static uint32_t step_that_meets(const MsrcSimulation *simulation, const Property *property,
                                uint32_t first) {
  const uint32_t last = simulation_length(simulation);
  for (uint32_t i = property->kind == PROPERTY_REACHABLE ? MIN(first, last) : last; i <= last; i++)
    if (property_is_violated(&simulation->solver, property,
                             trace_step(simulation->run, i)->configuration))
      return i;
  return NO_STEP;
}

static void append_remarks(GString *text, const MsrcSimulation *simulation, uint32_t first) {
  for (guint i = 0; i < simulation->properties->len; i++) {
    const Property *property = simulation->properties->pdata[i];
    const uint32_t step = step_that_meets(simulation, property, first);
    if (step != NO_STEP)
      g_string_append_printf(text, "%s: %s at step %u\n", property->name,
                             property->kind == PROPERTY_REACHABLE ? "reached" : "violated", step);
  }
}

char *msrc_simulation_describe(const MsrcSimulation *simulation, size_t first) {
  GString *text = g_string_new(nullptr);
  const uint32_t last = simulation_length(simulation), start = (uint32_t)MIN(first, last + 1);
  if (start == 0 && last > 0)
    append_labelled(text, "initial:", trace_step(simulation->run, 0)->configuration,
                    simulation->model);
  trace_append_steps(text, simulation->run, MAX(start, 1), simulation->model);
  append_labelled(text, last > 0 ? "now:" : "initial:", simulation_now(simulation),
                  simulation->model);
  append_remarks(text, simulation, start);
  return g_string_free(text, FALSE);
}

static void append_json(GString *text, const MsrcSimulation *simulation) {
  g_string_append_printf(text, "%s, \"stuck\": %s, \"properties\": [", simulation->json_head->str,
                         simulation->is_stuck ? "true" : "false");
  const char *separator = "";
  for (guint i = 0; i < simulation->properties->len; i++) {
    const Property *property = simulation->properties->pdata[i];
    const uint32_t step = step_that_meets(simulation, property, 0);
    if (step == NO_STEP)
      continue;
    json_append_string(g_string_append(g_string_append(text, separator), "{\"name\": "),
                       property->name);
    g_string_append_printf(
        text, ", \"verdict\": \"%s\", \"step\": %u}",
        msrc_verdict_name(property->kind == PROPERTY_REACHABLE ? MSRC_REACHABLE : MSRC_UNSAFE),
        step);
    separator = ", ";
  }
  json_append_trace(g_string_append(text, "], \"trace\": "), simulation->run, simulation->model);
  g_string_append(text, "}\n");
}

char *msrc_simulation_render(const MsrcSimulation *simulation, MsrcStyle style, GError **error) {
  g_autoptr(GString) text = g_string_new(nullptr);
  if (!simulation_replays(simulation, text)) {
    if (simulation_goes_on(simulation, error))
      g_set_error(error, MSRC_ERROR, MSRC_ERROR_INTERNAL,
                  "internal error: the run does not replay\n%s", text->str);
    return nullptr;
  }
  if (style == MSRC_STYLE_JSON) {
    append_json(text, simulation);
  } else {
    trace_append_text(text, simulation->run, simulation->model);
    append_remarks(text, simulation, 0);
    g_string_append(text, simulation->is_stuck ? "no rule is enabled\n" : "");
  }
  return simulation_goes_on(simulation, error) ? g_string_free(g_steal_pointer(&text), FALSE)
                                               : nullptr;
}

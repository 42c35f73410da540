/* A simulation's run, and what it shows of the properties, as text and as JSON. */
#include "api/simulation.h"

#include "model/match.h"
#include "write/json.h"
#include "write/trace_text.h"

#define NO_STEP UINT32_MAX

/* The first step from `first` on after which the property's pattern is met. A failure counts only
 * at the end, where a replay looks for it. */
static uint32_t step_that_meets(const MsrcSimulation *self, const Property *property,
                                uint32_t first) {
  const uint32_t last = simulation_length(self);
  for (uint32_t i = property->kind == PROPERTY_REACHABLE ? MIN(first, last) : last; i <= last; i++)
    if (property_is_violated(&self->solver, property, trace_step(self->run, i)->configuration))
      return i;
  return NO_STEP;
}

static void append_remarks(GString *text, const MsrcSimulation *self, uint32_t first) {
  for (guint i = 0; i < self->properties->len; i++) {
    const Property *property = self->properties->pdata[i];
    const uint32_t step = step_that_meets(self, property, first);
    if (step != NO_STEP)
      g_string_append_printf(text, "%s: %s at step %u\n", property->name,
                             property->kind == PROPERTY_REACHABLE ? "reached" : "violated", step);
  }
}

char *msrc_simulation_describe(const MsrcSimulation *self, size_t first) {
  GString *text = g_string_new(nullptr);
  const uint32_t last = simulation_length(self), start = (uint32_t)MIN(first, last + 1);
  if (start == 0 && last > 0)
    append_labelled(text, "initial:", trace_step(self->run, 0)->configuration, self->model);
  trace_append_steps(text, self->run, MAX(start, 1), self->model);
  append_labelled(text, last > 0 ? "now:" : "initial:", simulation_now(self), self->model);
  append_remarks(text, self, start);
  return g_string_free(text, FALSE);
}

static void append_json(GString *text, const MsrcSimulation *self) {
  g_string_append_printf(text, "%s, \"stuck\": %s, \"properties\": [", self->json_head->str,
                         self->is_stuck ? "true" : "false");
  const char *separator = "";
  for (guint i = 0; i < self->properties->len; i++) {
    const Property *property = self->properties->pdata[i];
    const uint32_t step = step_that_meets(self, property, 0);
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
  json_append_trace(g_string_append(text, "], \"trace\": "), self->run, self->model);
  g_string_append(text, "}\n");
}

char *msrc_simulation_render(const MsrcSimulation *self, MsrcStyle style, GError **error) {
  g_autoptr(GString) text = g_string_new(nullptr);
  if (!simulation_replays(self, text)) {
    if (simulation_goes_on(self, error))
      g_set_error(error, MSRC_ERROR, MSRC_ERROR_INTERNAL,
                  "internal error: the run does not replay\n%s", text->str);
    return nullptr;
  }
  if (style == MSRC_STYLE_JSON) {
    append_json(text, self);
  } else {
    trace_append_text(text, self->run, self->model);
    append_remarks(text, self, 0);
    g_string_append(text, self->is_stuck ? "no rule is enabled\n" : "");
  }
  return simulation_goes_on(self, error) ? g_string_free(g_steal_pointer(&text), FALSE) : nullptr;
}

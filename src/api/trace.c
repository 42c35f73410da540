/* Walking a trace. */
#include "api/handles.h"
#include "write/c_check.h"
#include "write/chart.h"
#include "write/html.h"
#include "write/json.h"
#include "write/msr.h"
#include "write/trace_text.h"

size_t msrc_trace_length(const MsrcTrace *trace) {
  return trace->trace->steps->len - 1;
}

static const Step *step_of(const MsrcTrace *trace, size_t step) {
  g_assert(step <= msrc_trace_length(trace));
  return trace_step(trace->trace, (uint32_t)step);
}

const char *msrc_trace_rule(const MsrcTrace *trace, size_t step) {
  return step > 0 ? step_of(trace, step)->rule->name : nullptr;
}

char *msrc_trace_configuration(const MsrcTrace *trace, size_t step) {
  GString *text = g_string_new(nullptr);
  msr_append_configuration(text, step_of(trace, step)->configuration, trace->model);
  return g_string_free(text, FALSE);
}

char *msrc_trace_binding(const MsrcTrace *trace, size_t step, const char *variable) {
  const Step *taken = step_of(trace, step);
  for (uint32_t i = 0; i < taken->n_bindings; i++) {
    const VariableInfo *bound = &taken->rule->scope.variables[taken->bindings[i].variable];
    if (g_strcmp0(bound->name, variable) == 0) {
      GString *text = g_string_new(nullptr);
      sort_append_value(text, bound->sort, taken->bindings[i].value);
      return g_string_free(text, FALSE);
    }
  }
  return nullptr;
}

char *msrc_trace_render(const MsrcTrace *trace, MsrcStyle style) {
  GString *text = g_string_new(nullptr);
  if (style == MSRC_STYLE_JSON)
    json_append_trace(text, trace->trace, trace->model);
  else if (trace->model->program != nullptr)
    c_append_failure(text, trace->trace, trace->model->program, false);
  else
    trace_append_text(text, trace->trace, trace->model);
  return g_string_free(text, FALSE);
}

char *msrc_trace_chart(const MsrcTrace *trace) {
  GString *html = g_string_new(nullptr);
  if (trace->model->program == nullptr) {
    chart_append(html, trace->trace, trace->model);
  } else {
    g_autofree char *path = msrc_trace_render(trace, MSRC_STYLE_TEXT);
    html_append_element(html, "pre class=\"box\"", path);
  }
  return g_string_free(html, FALSE);
}

char *msrc_trace_origin(const MsrcTrace *trace) {
  if (trace->model->program == nullptr)
    return nullptr;
  GString *text = g_string_new(nullptr);
  c_append_failure(text, trace->trace, trace->model->program, true);
  return g_string_free(text, FALSE);
}

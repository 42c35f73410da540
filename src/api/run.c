/* Runs of a C function, and the plot of the inputs on which it fails. */
#include "api/program.h"
#include "write/c_conditions.h"
#include "write/plot_svg.h"

#include <string.h>

/* `NAME=VALUE`; `unknown=1,0,1` gives several. */
static bool parse_setting(const char *text, Arena *arena, GArray *settings) {
  const char *equals = strchr(text, '=');
  if (equals == nullptr || equals[1] == '\0')
    return false;
  Setting setting = {g_strstrip((char *)arena_string(arena, text, (size_t)(equals - text))), {}};
  g_auto(GStrv) values = g_strsplit(equals + 1, ",", g_str_equal(setting.name, "unknown") ? -1 : 1);
  for (char **value = values; *value != nullptr; value++) {
    g_strstrip(*value);
    if ((!number_parse(*value, strlen(*value), &setting.value) &&
         !sort_parse_value(&sort_bool, *value, strlen(*value), &setting.value)) ||
        !number_is_integer(setting.value))
      return false;
    g_array_append_val(settings, setting);
  }
  return true;
}

MsrcOutput *msrc_run(const MsrcSource *source, const char *const *values, size_t n_values,
                     const MsrcOptions *options, MsrcStyle style, GError **error) {
  g_auto(Draft) draft = draft_open(source, style);
  Budget budget = options->limits;
  g_autoptr(Model) model =
      read_program_for(source, options, PURPOSE_RUN, false, &budget, draft.notes, error);
  if (model == nullptr)
    return nullptr;
  g_autoptr(GArray) array = g_array_new(false, false, sizeof(Setting));
  for (size_t i = 0; i < n_values; i++) {
    if (!parse_setting(values[i], model->arena, array)) {
      set_source_error(error, source, "expected NAME=VALUE with a decimal integer, not '%s'",
                       values[i]);
      return nullptr;
    }
  }
  const Setting *settings = (const Setting *)array->data;
  const Routine *routine = model->program->routines[0];
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  if (!settings_are_valid(routine, settings, array->len, diagnostics)) {
    set_input_error(error, diagnostics);
    return nullptr;
  }
  const Run run = interpret(routine, settings, array->len, &budget, model->arena, diagnostics);
  diagnostics_append(draft.notes, diagnostics);
  if (budget_stopped(&budget))
    g_string_append_printf(draft.notes, "msrc: stopped: %s\n", stop_reason_text(budget.stop));
  c_append_run(draft.text, routine, &run, draft.is_json);
  return draft_finish(&draft, run.failure != nullptr      ? MSRC_UNSAFE
                              : run.ending == RUN_STOPPED ? MSRC_UNKNOWN
                                                          : MSRC_SAFE);
}

MsrcOutput *msrc_run_symbolically(const MsrcSource *source, const MsrcOptions *options,
                                  MsrcStyle style, GError **error) {
  g_auto(Draft) draft = draft_open(source, style);
  Budget budget = options->limits;
  g_autoptr(Model) model =
      read_program_for(source, options, PURPOSE_SYMBOLIC, false, &budget, draft.notes, error);
  if (model == nullptr)
    return nullptr;
  const Routine *routine = model->program->routines[0];
  Span loop = {};
  const Exploration paths =
      run_symbolically(routine, &(Solver){options->check.form, &budget}, model->arena, &loop);
  if (loop.source != nullptr) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_error(diagnostics, loop, "a symbolic run cannot pass a loop; try sp");
    set_input_error(error, diagnostics);
    return nullptr;
  }
  if (budget_stopped(&budget)) {
    set_stop_error(error, &budget);
    return nullptr;
  }
  c_append_symbolic_run(draft.text, routine, &paths, draft.is_json);
  return draft_finish(&draft, MSRC_SAFE);
}

static bool find_axis(const MsrcSource *source, const Routine *routine, const char *name,
                      Variable *index, GError **error) {
  g_autoptr(GString) names = g_string_new(nullptr);
  for (*index = 0; *index < routine->inputs.size; ++*index) {
    if (g_str_equal(routine->inputs.items[*index].name, name))
      return true;
    g_string_append_printf(names, " %s", routine->inputs.items[*index].name);
  }
  set_source_error(error, source, "'%s' is no input of '%s', which has:%s", name,
                   routine->function->name, names->len > 0 ? names->str : " none");
  return false;
}

MsrcOutput *msrc_plot(const MsrcSource *source, const char *x, const char *y,
                      const MsrcOptions *options, GError **error) {
  g_auto(Draft) draft = draft_open(source, MSRC_STYLE_TEXT);
  Budget budget = options->limits;
  g_autoptr(Model) model =
      read_program_for(source, options, PURPOSE_PLOT, false, &budget, nullptr, error);
  if (model == nullptr)
    return nullptr;
  const Routine *routine = model->program->routines[0];
  Variable inputs[2];
  if (!find_axis(source, routine, x, &inputs[0], error) ||
      !find_axis(source, routine, y, &inputs[1], error))
    return nullptr;
  g_autofree Plot *plot = g_new(Plot, 1);
  if (!plot_compute(model, routine, inputs, &budget, plot)) {
    set_stop_error(error, &budget);
    return nullptr;
  }
  const char *doubt =
      plot->accuracy.may_lack != nullptr ? plot->accuracy.may_lack : plot->accuracy.may_exceed;
  if (doubt != nullptr)
    g_string_append_printf(draft.notes, "msrc: the plot is not exact: %s\n", doubt);
  svg_append_plot(draft.text, plot);
  return draft_finish(&draft, doubt == nullptr ? MSRC_SAFE : MSRC_UNKNOWN);
}

/* Options, limits and errors. */
#include "api/handles.h"

constexpr uint32_t DEFAULT_COPIES = 3;

const char *msrc_version() {
  return PACKAGE_VERSION;
}

GQuark msrc_error_quark() {
  return g_quark_from_static_string("msrc-error");
}

void set_input_error(GError **error, const Diagnostics *diagnostics) {
  g_autofree char *messages = g_strchomp(diagnostics_render(diagnostics));
  g_set_error_literal(error, MSRC_ERROR, MSRC_ERROR_INPUT, messages);
}

void set_stop_error(GError **error, const Budget *budget) {
  MsrcError code = budget->stop == STOP_LIBRARY_FAULT ? MSRC_ERROR_INTERNAL : MSRC_ERROR_STOPPED;
  g_set_error_literal(error, MSRC_ERROR, (int)code, stop_reason_text(budget->stop));
}

MsrcOptions *msrc_options_new() {
  MsrcOptions *options = g_new0(MsrcOptions, 1);
  options->definitions = g_ptr_array_new_with_free_func(g_free);
  options->selection = g_ptr_array_new_with_free_func(g_free);
  options->rules = g_ptr_array_new_with_free_func(g_free);
  options->n_copies = DEFAULT_COPIES;
  return options;
}

void msrc_options_free(MsrcOptions *options) {
  if (options == nullptr)
    return;
  g_free(options->format);
  g_ptr_array_unref(options->definitions);
  for (size_t i = 0; i < N_INPUTS; i++)
    g_free(options->inputs[i]);
  g_ptr_array_unref(options->selection);
  g_ptr_array_unref(options->rules);
  g_free(options);
}

const char *msrc_format_name(size_t index) {
  return read_format_name((uint32_t)MIN(index, UINT32_MAX));
}

void msrc_options_set_format(MsrcOptions *options, const char *format) {
  g_free(options->format);
  options->format = g_strdup(format);
}

void msrc_options_define(MsrcOptions *options, const char *definition) {
  g_ptr_array_add(options->definitions, g_strdup(definition));
}

bool msrc_options_set_input(MsrcOptions *options, MsrcInput input, const char *value) {
  static const Input inputs[] = {
      [MSRC_INPUT_TARGET] = INPUT_TARGET,     [MSRC_INPUT_INITIAL] = INPUT_INITIAL,
      [MSRC_INPUT_QUERY] = INPUT_QUERY,       [MSRC_INPUT_FUNCTION] = INPUT_FUNCTION,
      [MSRC_INPUT_PRE] = INPUT_PRE,           [MSRC_INPUT_POST] = INPUT_POST,
      [MSRC_INPUT_INTEGERS] = INPUT_INTEGERS, [MSRC_INPUT_INT_BITS] = INPUT_INT_BITS};
  g_autofree char *previous = options->inputs[inputs[input]];
  options->inputs[inputs[input]] = g_strdup(value);
  return previous == nullptr;
}

void append_model_options(GString *text, const MsrcOptions *options) {
  for (guint i = 0; i < options->definitions->len; i++)
    g_string_append_printf(text, " -D %s", (const char *)options->definitions->pdata[i]);
  for (size_t i = 0; i < N_INPUTS; i++)
    if (options->inputs[i] != nullptr)
      g_string_append_printf(text, " --%s %s", read_input_name((Input)i), options->inputs[i]);
}

void msrc_options_set_needs_property(MsrcOptions *options, bool needs_property) {
  options->needs_no_property = !needs_property;
}

void msrc_options_select_property(MsrcOptions *options, const char *name) {
  g_ptr_array_add(options->selection, g_strdup(name));
}

void msrc_options_select_rule(MsrcOptions *options, const char *name) {
  g_ptr_array_add(options->rules, g_strdup(name));
}

void msrc_options_set_steps(MsrcOptions *options, uint32_t n_steps) {
  options->has_steps = true;
  options->n_steps = n_steps;
}

void msrc_options_set_seed(MsrcOptions *options, uint64_t seed) {
  options->seed = seed;
}

void msrc_options_set_copies(MsrcOptions *options, uint32_t n_copies) {
  options->n_copies = n_copies;
}

void msrc_options_set_engine(MsrcOptions *options, MsrcEngine engine) {
  options->check.engine = engine == MSRC_ENGINE_PLAIN ? ENGINE_PLAIN : ENGINE_AUTO;
}

void msrc_options_set_constraints(MsrcOptions *options, MsrcConstraints constraints) {
  options->check.form = constraints == MSRC_CONSTRAINTS_POLYHEDRA ? FORM_POLYHEDRA : FORM_AUTO;
}

void msrc_options_set_polish_certificate(MsrcOptions *options, bool polish) {
  options->check.polish_certificate = polish;
}

void msrc_options_set_doubts(MsrcOptions *options, bool doubts) {
  options->check.skips_doubts = !doubts;
}

void msrc_options_set_graph(MsrcOptions *options, bool graph) {
  options->wants_graph = graph;
}

void msrc_options_set_share(MsrcOptions *options, unsigned share, unsigned n_shares) {
  options->check.share = share;
  options->check.n_shares = n_shares;
}

void msrc_options_set_deadline(MsrcOptions *options, int64_t deadline) {
  options->limits.deadline = deadline;
}

void msrc_options_set_memory_limit(MsrcOptions *options, uint64_t bytes) {
  options->limits.memory_limit = bytes;
}

void msrc_options_set_interrupt(MsrcOptions *options, const volatile sig_atomic_t *flag) {
  options->limits.interrupt = flag;
}

const char *msrc_stop_text(MsrcStop stop) {
  static const StopReason reasons[] = {[MSRC_STOP_TIME] = STOP_TIME,
                                       [MSRC_STOP_MEMORY] = STOP_MEMORY,
                                       [MSRC_STOP_INTERRUPT] = STOP_INTERRUPT};
  return stop_reason_text(reasons[stop]);
}

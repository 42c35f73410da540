/* Sources, the models read from them, and the choice of their properties. */
#include "api/program.h"
#include "write/msr.h"

#include <string.h>

constexpr int MAX_LISTED_PROPERTIES = 20;

MsrcSource *msrc_source_new(const char *name, const char *text, size_t length) {
  MsrcSource *source = g_new(MsrcSource, 1);
  *source = (MsrcSource){g_strdup(name), g_string_new_len(text, (gssize)length)};
  return source;
}

void msrc_source_free(MsrcSource *source) {
  if (source == nullptr)
    return;
  g_free(source->name);
  g_string_free(source->text, TRUE);
  g_free(source);
}

MsrcSource *msrc_source_load(const char *path, GError **error) {
  bool is_standard_input = g_str_equal(path, "-");
  g_autoptr(MsrcSource) source = msrc_source_new(is_standard_input ? "<stdin>" : path, "", 0);
  int failure = read_file(path, source->text);
  if (failure == 0)
    return g_steal_pointer(&source);
  g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT, "%s: error: cannot read the file: %s",
              source->name, read_failure_text(failure));
  return nullptr;
}

static bool names_a_format(const char *path) {
  const char *dot = strrchr(path, '.');
  for (size_t i = 0; dot != nullptr && msrc_format_name(i) != nullptr; i++)
    if (g_ascii_strcasecmp(dot + 1, msrc_format_name(i)) == 0)
      return true;
  return false;
}

bool msrc_is_model_file(const char *path) {
  if (!names_a_format(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return false;
  g_autoptr(MsrcSource) source = msrc_source_load(path, nullptr);
  return source == nullptr || (source->text->len > 0 && !is_certificate(source));
}

Source *copy_source(const MsrcSource *source) {
  return source_new(source->name, source->text->str, source->text->len);
}

/* Where the file is of another kind than was assumed, that matters more than the messages. */
static void set_read_error(GError **error, const MsrcSource *source, const MsrcOptions *options,
                           const Diagnostics *diagnostics) {
  if (is_certificate(source)) {
    g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT,
                "%s: error: this is a certificate; check it with 'msrc certify SPEC %s'",
                source->name, source->name);
  } else if (options->format == nullptr && !names_a_format(source->name)) {
    g_autofree char *messages = diagnostics_render(diagnostics);
    g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT,
                "%s%s: note: it was read as .msr; --format names another format", messages,
                source->name);
  } else {
    set_input_error(error, diagnostics);
  }
}

Model *read_for(const MsrcSource *source, const MsrcOptions *options, Purpose purpose,
                bool prefers_contracts, Budget *budget, GString *warnings, GError **error) {
  ReadOptions read_options = {.format = options->format,
                              .definitions = (const char *const *)options->definitions->pdata,
                              .n_definitions = options->definitions->len,
                              .budget = budget,
                              .needs_no_property = options->needs_no_property,
                              .program = {purpose, prefers_contracts}};
  memcpy(read_options.inputs, options->inputs, sizeof read_options.inputs);
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Model *model = read_model(copy_source(source), &read_options, diagnostics);
  if (model == nullptr && budget_stopped(budget))
    set_stop_error(error, budget);
  else if (model == nullptr)
    set_read_error(error, source, options, diagnostics);
  else if (warnings != nullptr)
    diagnostics_append(warnings, diagnostics);
  return model;
}

MsrcModel *msrc_model_read(const MsrcSource *source, const MsrcOptions *options, GError **error) {
  Budget budget = options->limits;
  g_autoptr(GString) warnings = g_string_new(nullptr);
  Model *model = read_for(source, options, PURPOSE_CHECK, true, &budget, warnings, error);
  if (model == nullptr)
    return nullptr;
  MsrcModel *handle = g_new(MsrcModel, 1);
  *handle = (MsrcModel){model, .warnings = g_strdup(warnings->str)};
  if (model->program != nullptr)
    settle_contracts(handle, source, options, &budget);
  return handle;
}

MsrcModel *msrc_model_load(const char *path, const MsrcOptions *options, GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_load(path, error);
  return source != nullptr ? msrc_model_read(source, options, error) : nullptr;
}

void msrc_model_free(MsrcModel *model) {
  if (model == nullptr)
    return;
  contracts_free(model->contracts);
  model_free(model->model);
  g_free(model->warnings);
  g_free(model);
}

const char *msrc_model_warnings(const MsrcModel *model) {
  return model->warnings;
}

const char *msrc_model_source(const MsrcModel *model) {
  return ((const Source *)g_ptr_array_index(model->model->sources, 0))->text;
}

char *msrc_model_to_msr(const MsrcModel *model) {
  GString *text = g_string_new(nullptr);
  msr_append_model(text, model->model);
  return g_string_free(text, FALSE);
}

const char *model_name(const Model *model) {
  return ((const Source *)g_ptr_array_index(model->sources, 0))->name;
}

const Property *find_property(const Model *model, const char *name) {
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (g_str_equal(model_property(model, i)->name, name))
      return model_property(model, i);
  return nullptr;
}

bool is_selected(const MsrcOptions *options, const char *name) {
  return options->selection->len == 0 ||
         g_ptr_array_find_with_equal_func(options->selection, name, g_str_equal, nullptr);
}

static void set_unknown_property_error(GError **error, const Model *model, const char *name) {
  g_autoptr(GString) names = g_string_new(nullptr);
  for (uint32_t i = 0; i < MIN(model->properties->len, MAX_LISTED_PROPERTIES); i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", model_property(model, i)->name);
  if (model->properties->len > MAX_LISTED_PROPERTIES)
    g_string_append(names, ", ...");
  g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT,
              "%s: error: there is no property '%s'; the file has: %s", model_name(model), name,
              names->str);
}

GPtrArray *select_properties(const Model *model, const MsrcOptions *options, GError **error) {
  if (model->properties->len == 0) {
    g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT,
                "%s: error: the file has no property; give one with --target or --query",
                model_name(model));
    return nullptr;
  }
  for (guint i = 0; i < options->selection->len; i++) {
    const char *name = g_ptr_array_index(options->selection, i);
    if (find_property(model, name) == nullptr) {
      set_unknown_property_error(error, model, name);
      return nullptr;
    }
  }
  GPtrArray *properties = g_ptr_array_new();
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (is_selected(options, model_property(model, i)->name))
      g_ptr_array_add(properties, model->properties->pdata[i]);
  return properties;
}

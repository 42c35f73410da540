/* What the subcommands besides `check` share: reading for a purpose, and their output. */
#include "api/program.h"
#include "write/json.h"

bool msrc_is_program(const char *name, const MsrcOptions *options) {
  return read_takes_input(name, options->format, INPUT_FUNCTION);
}

void msrc_output_free(MsrcOutput *output) {
  if (output == nullptr)
    return;
  g_free(output->text);
  g_free(output->notes);
  g_free(output);
}

Draft draft_open(const MsrcSource *source, MsrcStyle style) {
  const Draft draft = {g_string_new(nullptr), g_string_new(nullptr), style == MSRC_STYLE_JSON};
  if (draft.is_json) {
    json_append_string(g_string_append(draft.text, "{\"file\": "), source->name);
    g_string_append(draft.text, ", ");
  }
  return draft;
}

MsrcOutput *draft_finish(Draft *draft, MsrcVerdict verdict) {
  g_string_append(draft->text, draft->is_json ? "}\n" : "");
  MsrcOutput *output = g_new(MsrcOutput, 1);
  *output = (MsrcOutput){g_strdup(draft->text->str), g_strdup(draft->notes->str), verdict};
  return output;
}

void draft_clear(Draft *draft) {
  g_string_free(draft->text, true);
  g_string_free(draft->notes, true);
}

void set_source_error(GError **error, const MsrcSource *source, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT, "%s: error: %s", source->name, message);
}

Model *read_program_for(const MsrcSource *source, const MsrcOptions *options, Purpose purpose,
                        bool prefers_contracts, Budget *budget, GString *warnings, GError **error) {
  if (msrc_is_program(source->name, options))
    return read_for(source, options, purpose, prefers_contracts, budget, warnings, error);
  set_source_error(error, source, "this needs a C file; name it *.c, or give --format c");
  return nullptr;
}

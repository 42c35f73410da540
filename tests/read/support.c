#include "support.h"

Reading reading_of_bytes(const char *text, size_t length, const ReadOptions *options) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Model *model = read_model(source_new("t.msr", text, length),
                            options == nullptr ? &(ReadOptions){} : options, diagnostics);
  return (Reading){.model = model, .messages = diagnostics_render(diagnostics)};
}

Reading reading_of(const char *text) {
  return reading_of_bytes(text, strlen(text), nullptr);
}

void reading_clear(Reading *reading) {
  g_clear_pointer(&reading->model, model_free);
  g_free(reading->messages);
}

Model *model_of(const char *text) {
  g_auto(Reading) reading = reading_of(text);
  if (reading.model == nullptr)
    g_error("%.2000s\n%s", text, reading.messages);
  return g_steal_pointer(&reading.model);
}

char *text_of(const Model *model) {
  GString *text = g_string_new(nullptr);
  msr_append_model(text, model);
  g_auto(Reading) again = reading_of(text->str);
  if (*again.messages != '\0')
    g_error("%.2000s\n%s", text->str, again.messages);
  g_autoptr(GString) second = g_string_new(nullptr);
  msr_append_model(second, again.model);
  g_assert_cmpstr(text->str, ==, second->str);
  return g_string_free(text, FALSE);
}

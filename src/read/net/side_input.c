#include "read/net/side_input.h"

#include "read/scanner.h"

#include <string.h>

bool has_no_definitions(const Source *source, const ReadOptions *options,
                        Diagnostics *diagnostics) {
  if (options->n_definitions > 0)
    diagnostics_error(diagnostics, (Span){}, "-D %s: %s has no constants", options->definitions[0],
                      source->name);
  return options->n_definitions == 0;
}

static const Source *keep(Model *model, Source *source) {
  g_ptr_array_add(model->sources, source);
  return source;
}

const Source *side_input_of_option(Model *model, const char *option, const char *value) {
  return keep(model, source_new(option, value, strlen(value)));
}

const Source *side_input_of_file(Model *model, const char *path, Diagnostics *diagnostics) {
  g_autoptr(GString) text = g_string_new(nullptr);
  int failure = read_file(path, text);
  if (failure != 0) {
    diagnostics_error(diagnostics, (Span){}, "cannot read '%s': %s", path,
                      read_failure_text(failure));
    return nullptr;
  }
  const Source *source = keep(model, source_new(path, text->str, text->len));
  return source_is_scannable(source, diagnostics) ? source : nullptr;
}

char *find_file_beside(const Source *source, const char *extension) {
  const char *dot = strrchr(source->name, '.');
  if (dot == nullptr || strchr(dot, G_DIR_SEPARATOR) != nullptr)
    dot = source->name + strlen(source->name);
  g_autofree char *upper = g_ascii_strup(extension, -1);
  const char *spellings[] = {extension, upper};
  for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
    char *path = g_strdup_printf("%.*s.%s", (int)(dot - source->name), source->name, spellings[i]);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return path;
    g_free(path);
  }
  return nullptr;
}

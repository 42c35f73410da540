#include "read/read.h"

#include "read/c/program.h"
#include "read/cub/cub.h"
#include "read/msr/msr.h"
#include "read/pnml/pnml.h"
#include "read/scanner.h"
#include "read/spec/spec.h"
#include "read/tts/tts.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Fills an empty model, or reports why not. The options have a budget. */
typedef void FormatReader(Model *model, const Source *source, const ReadOptions *options,
                          Diagnostics *diagnostics);

typedef struct {
  const char *name; /* also the extension */
  FormatReader *read;
} Format;

/* The first is the default. */
static const Format formats[] = {
    {"msr", msr_read_model}, {"cub", cub_read_model},   {"spec", spec_read_model},
    {"tts", tts_read_model}, {"pnml", pnml_read_model}, {"c", c_read_model},
};

static const struct {
  const char *name;
  const char *formats[3]; /* that take it, up to a null */
} inputs[N_INPUTS] = {
    [INPUT_TARGET] = {"target", {"tts", "pnml"}},
    [INPUT_INITIAL] = {"initial", {"tts"}},
    [INPUT_QUERY] = {"query", {"pnml"}},
    [INPUT_FUNCTION] = {"function", {"c"}},
    [INPUT_PRE] = {"pre", {"c"}},
    [INPUT_POST] = {"post", {"c"}},
    [INPUT_INTEGERS] = {"integers", {"c"}},
    [INPUT_INT_BITS] = {"int-bits", {"c"}},
};

int read_file(const char *path, GString *text) {
  FILE *stream = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
  if (stream == nullptr)
    return errno;
  struct stat status;
  const bool is_too_large =
      fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > MAX_SOURCE_BYTES;
  int failure = is_too_large ? EFBIG : 0;
  char block[1 << 16];
  while (failure == 0 && !feof(stream)) {
    size_t size = fread(block, 1, sizeof block, stream);
    failure = ferror(stream) ? errno : text->len + size > MAX_SOURCE_BYTES ? EFBIG : 0;
    if (failure == 0)
      g_string_append_len(text, block, (gssize)size);
  }
  if (stream != stdin)
    fclose(stream);
  return failure;
}

const char *read_failure_text(int failure) {
  static_assert(MAX_SOURCE_BYTES >> 20 == 256);
  return failure == EFBIG ? "it is larger than 256 MiB" : strerror(failure);
}

const char *read_input_name(Input input) {
  return inputs[input].name;
}

const char *read_format_name(uint32_t index) {
  return index < G_N_ELEMENTS(formats) ? formats[index].name : nullptr;
}

static const Format *find_format(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (g_ascii_strcasecmp(name, formats[i].name) == 0)
      return &formats[i];
  }
  return nullptr;
}

/* null if a format is named, but unknown. */
static const Format *choose_format(const char *file, const char *name) {
  if (name != nullptr)
    return find_format(name);
  const char *dot = strrchr(file, '.');
  const Format *format = dot == nullptr ? nullptr : find_format(dot + 1);
  return format == nullptr ? &formats[0] : format;
}

bool read_takes_input(const char *file, const char *format, Input input) {
  const Format *chosen = choose_format(file, format);
  return chosen != nullptr && g_strv_contains(inputs[input].formats, chosen->name);
}

static void report_unknown_format(const char *name, Diagnostics *diagnostics) {
  g_autoptr(GString) names = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
    g_string_append_printf(names, " %s", formats[i].name);
  diagnostics_error(diagnostics, (Span){}, "unknown format '%s'; use one of:%s", name, names->str);
}

/* To ignore one would answer another question than the user's. */
static bool takes_inputs(const Format *format, const Source *source, const ReadOptions *options,
                         Diagnostics *diagnostics) {
  for (size_t i = 0; i < N_INPUTS; i++) {
    if (options->inputs[i] != nullptr && !g_strv_contains(inputs[i].formats, format->name)) {
      diagnostics_error(diagnostics, (Span){}, "%s is read as .%s, which takes no --%s",
                        source->name, format->name, inputs[i].name);
      return false;
    }
  }
  return true;
}

Model *read_model(Source *source, const ReadOptions *options, Diagnostics *diagnostics) {
  g_autoptr(Model) model = model_new();
  g_ptr_array_add(model->sources, source);
  const Format *format = choose_format(source->name, options->format);
  if (format == nullptr) {
    report_unknown_format(options->format, diagnostics);
    return nullptr;
  }
  if (!source_is_scannable(source, diagnostics) ||
      !takes_inputs(format, source, options, diagnostics))
    return nullptr;

  Budget unlimited = {};
  ReadOptions budgeted = *options;
  if (budgeted.budget == nullptr)
    budgeted.budget = &unlimited;
  uint32_t n_errors = diagnostics_error_count(diagnostics);
  format->read(model, source, &budgeted, diagnostics);
  if (diagnostics_error_count(diagnostics) > n_errors || budget_stopped(budgeted.budget))
    return nullptr;
  return g_steal_pointer(&model);
}

Certificate *read_certificate(Model *model, Source *source, Budget *budget,
                              Diagnostics *diagnostics) {
  g_ptr_array_add(model->sources, source);
  if (!source_is_scannable(source, diagnostics))
    return nullptr;
  g_autoptr(Certificate) certificate = certificate_new();
  uint32_t n_errors = diagnostics_error_count(diagnostics);
  msr_read_certificate(certificate, model, source, budget, diagnostics);
  if (diagnostics_error_count(diagnostics) > n_errors || budget_stopped(budget))
    return nullptr;
  return g_steal_pointer(&certificate);
}

/* From text to models, certificates and ground atoms. */
#pragma once

#include "base/budget.h"
#include "base/diagnostics.h"
#include "model/configuration.h"
#include "model/model.h"
#include "read/c/options.h"

/* A longer source is refused, so a caller need not load more than one byte past this. */
constexpr size_t MAX_SOURCE_BYTES = (size_t)256 << 20;

/* What some formats need besides their file. */
typedef enum {
  INPUT_TARGET,
  INPUT_INITIAL,
  INPUT_QUERY,
  INPUT_FUNCTION,
  INPUT_PRE,
  INPUT_POST,
  INPUT_INTEGERS,
  INPUT_INT_BITS,
  N_INPUTS
} Input;

/* All zeros gives the defaults. */
typedef struct {
  const char *format;             /* null follows the extension, or else is "msr" */
  const char *const *definitions; /* each `NAME=VALUE`, as given to -D; the last of a name wins */
  uint32_t n_definitions;
  const char *inputs[N_INPUTS]; /* as given to the options; each may be null */
  Budget *budget;               /* may be null */
  bool needs_no_property;
  ProgramOptions program;
} ReadOptions;

/* Takes the source. null if it reported an error, or if the budget stopped. */
Model *read_model(Source *source, const ReadOptions *options, Diagnostics *diagnostics);

/* Appends a file, or standard input for "-". Returns an errno, or zero. It fails past
 * MAX_SOURCE_BYTES, since a pipe or a device may never end. */
int read_file(const char *path, GString *text);
const char *read_failure_text(int failure);

/* "target" for --target, and so on. */
const char *read_input_name(Input input);
/* Whether the file's format takes it. The format is as in the options. */
bool read_takes_input(const char *file, const char *format, Input input);

/* The name of a format, or null past the last. */
const char *read_format_name(uint32_t index);

/* Reads `never` and `bound` statements, perhaps none, over the model's predicates and enums. The
 * model keeps the source, and must outlive the certificate. null if it reported an error, or if the
 * budget stopped. */
Certificate *read_certificate(Model *model, Source *source, Budget *budget,
                              Diagnostics *diagnostics);

/* Reads all of `wait(-3, Shared, 1/3)` or `idle`, with the values in the arena. Otherwise reports
 * an error without a place, and returns false. */
bool read_ground_atom(const Model *model, const char *text, Arena *arena, GroundAtom *atom,
                      Diagnostics *diagnostics);

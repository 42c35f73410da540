/* The part of <msrc/msrc.h> on predicate transformers and C programs. Include that header. */
#pragma once

/* Whether a file of that name is read as C under the options. */
bool msrc_is_program(const char *name, const MsrcOptions *options);

/* Where a run of a C program fails, and on which inputs: members of the property's JSON object,
 * each after a comma. NULL for any other trace. */
char *msrc_trace_origin(const MsrcTrace *trace);
/* The loop invariants that prove a C program, as annotations on whole lines or as a JSON array.
 * NULL unless it has some, and all the selected properties are safe. */
char *msrc_check_invariants(const MsrcCheck *check, MsrcStyle style);

/* What the functions below give. The caller may take either text and leave NULL. */
typedef struct {
  char *text;          /* whole lines; in JSON, one */
  char *notes;         /* warnings and remarks, as whole lines; may be empty */
  MsrcVerdict verdict; /* MSRC_UNSAFE if something fails; MSRC_UNKNOWN if inexact or undecided */
} MsrcOutput;

void msrc_output_free(MsrcOutput *output);

typedef enum { MSRC_WP, MSRC_WLP, MSRC_SP } MsrcTransformer;

#define MSRC_ALL_STEPS UINT32_MAX
/* Once this is called, the transformers take only the named rules of a specification. */
void msrc_options_select_rule(MsrcOptions *options, const char *name);
/* The length of a specification's runs; by default 1. MSRC_ALL_STEPS is any length. */
void msrc_options_set_steps(MsrcOptions *options, uint32_t n_steps);

/* Of MSRC_INPUT_POST, or for MSRC_SP of MSRC_INPUT_PRE. */
MsrcOutput *msrc_transform(const MsrcSource *source, MsrcTransformer transformer,
                           const MsrcOptions *options, MsrcStyle style, GError **error);

/* The verification conditions of a C file, each with its verdict. */
MsrcOutput *msrc_conditions(const MsrcSource *source, const MsrcOptions *options, MsrcStyle style,
                            GError **error);
/* The same as an SMT-LIB script: a condition is valid exactly if its answer is `unsat`. */
MsrcOutput *msrc_conditions_smtlib(const MsrcSource *source, const MsrcOptions *options,
                                   GError **error);

/* Interprets a C function, and gives its final state. Each value is `NAME=VALUE`. */
MsrcOutput *msrc_run(const MsrcSource *source, const char *const *values, size_t n_values,
                     const MsrcOptions *options, MsrcStyle style, GError **error);
/* Each path of a C function without loops: its constraint, and each variable as a term. */
MsrcOutput *msrc_run_symbolically(const MsrcSource *source, const MsrcOptions *options,
                                  MsrcStyle style, GError **error);

/* An SVG picture of the values of two inputs on which a C function fails. */
MsrcOutput *msrc_plot(const MsrcSource *source, const char *x, const char *y,
                      const MsrcOptions *options, GError **error);

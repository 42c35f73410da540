/* libmsrc: a verifier for multiset rewriting with constraints.
 *
 * Errors. The library never prints and never exits. A function with a GError parameter returns NULL
 * when it fails. Like all of GLib it aborts if an allocation fails, so set a memory limit.
 *
 * Ownership. The caller frees a returned `char *` with g_free, and a handle with the handle's own
 * function, which accepts NULL; g_autoptr works on each. A `const` result belongs to the handle
 * that gave it. Arguments are copied unless a function says otherwise.
 *
 * Threads. The library may be used by one thread of a process at a time, because Parma Polyhedra
 * keeps global state. Run checks side by side in processes. Only the interrupt flag may be set from
 * another thread or from a signal handler. */
#pragma once

#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

G_BEGIN_DECLS
#pragma GCC visibility push(default)

const char *msrc_version(void);

/* Errors */

#define MSRC_ERROR (msrc_error_quark())
GQuark msrc_error_quark(void);

typedef enum {
  MSRC_ERROR_INPUT,    /* the message is one or more of `file:line:column: error: ...` */
  MSRC_ERROR_STOPPED,  /* by a limit or the interrupt; the message says which */
  MSRC_ERROR_INTERNAL, /* a fault in msrc or in a library */
} MsrcError;

/* Options. Each function reads those that concern it. */

typedef struct MsrcOptions MsrcOptions;

typedef enum { MSRC_ENGINE_AUTO, MSRC_ENGINE_PLAIN } MsrcEngine;
typedef enum { MSRC_CONSTRAINTS_AUTO, MSRC_CONSTRAINTS_POLYHEDRA } MsrcConstraints;
typedef enum {
  MSRC_INPUT_TARGET,   /* .tts: `s|l,l`, or a file that holds that; .pnml: a pattern */
  MSRC_INPUT_INITIAL,  /* .tts: `s|l,l/l,l`, or a file that holds that */
  MSRC_INPUT_QUERY,    /* .pnml: a file of the Model Checking Contest's properties */
  MSRC_INPUT_FUNCTION, /* .c: the function to start from */
  MSRC_INPUT_PRE,      /* .c, and the transformers: a precondition */
  MSRC_INPUT_POST,     /* likewise, a postcondition */
  MSRC_INPUT_INTEGERS, /* .c: "c" or "unbounded" */
  MSRC_INPUT_INT_BITS, /* .c: the width of `int`, from 2 to 32, in decimal */
} MsrcInput;
typedef enum { MSRC_STOP_TIME, MSRC_STOP_MEMORY, MSRC_STOP_INTERRUPT } MsrcStop;

/* The defaults: the format follows the extension, all properties, and no limits. */
MsrcOptions *msrc_options_new(void);
void msrc_options_free(MsrcOptions *options);

/* The name of an input format, or NULL past the last. */
const char *msrc_format_name(size_t index);
void msrc_options_set_format(MsrcOptions *options, const char *format);
/* Overrides a constant: `NAME=VALUE`. The last definition of a name wins. */
void msrc_options_define(MsrcOptions *options, const char *definition);
/* What a format needs besides its file; any other format is then an error. NULL takes it back.
 * Returns false if it replaced a value. */
bool msrc_options_set_input(MsrcOptions *options, MsrcInput input, const char *value);
/* Whether a specification without a property is refused as it is read. By default it is. */
void msrc_options_set_needs_property(MsrcOptions *options, bool needs_property);
/* Once this is called, only the named properties are answered. */
void msrc_options_select_property(MsrcOptions *options, const char *name);

void msrc_options_set_engine(MsrcOptions *options, MsrcEngine engine);
void msrc_options_set_constraints(MsrcOptions *options, MsrcConstraints constraints);
/* Spends time on making the certificate small and readable. */
void msrc_options_set_polish_certificate(MsrcOptions *options, bool polish);
/* Whether to look, after a proof, for rules and atoms that can never occur. By default it does. */
void msrc_options_set_doubts(MsrcOptions *options, bool doubts);
/* Whether to keep what msrc_check_graph needs. By default it does not. */
void msrc_options_set_graph(MsrcOptions *options, bool graph);
/* For several processes on one model: this one owns the selected properties whose index is `share`
 * modulo `n_shares`, and may leave the others unknown. */
void msrc_options_set_share(MsrcOptions *options, unsigned share, unsigned n_shares);

/* The limits are polled, so one long call into another library can overrun them. Zero is none. */
/* A time on the clock of g_get_monotonic_time. */
void msrc_options_set_deadline(MsrcOptions *options, int64_t deadline);
/* Of the whole process's resident memory. */
void msrc_options_set_memory_limit(MsrcOptions *options, uint64_t bytes);
/* Work stops once the flag, which is not copied, is not zero. */
void msrc_options_set_interrupt(MsrcOptions *options, const volatile sig_atomic_t *flag);
/* The reason that is given for a stop: "the time limit was reached". */
const char *msrc_stop_text(MsrcStop stop);

/* Inputs */

typedef struct MsrcSource MsrcSource;

/* "-" is standard input. */
MsrcSource *msrc_source_load(const char *path, GError **error);
/* Messages show the name, and its extension gives the format. */
MsrcSource *msrc_source_new(const char *name, const char *text, size_t length);
void msrc_source_free(MsrcSource *source);

typedef struct MsrcModel MsrcModel;

MsrcModel *msrc_model_read(const MsrcSource *source, const MsrcOptions *options, GError **error);
/* msrc_source_load, then msrc_model_read. */
MsrcModel *msrc_model_load(const char *path, const MsrcOptions *options, GError **error);
void msrc_model_free(MsrcModel *model);
/* Whole lines; empty if there are none. */
const char *msrc_model_warnings(const MsrcModel *model);
/* The text that it was read from, up to the first zero byte. */
const char *msrc_model_source(const MsrcModel *model);
/* The model in the .msr language. */
char *msrc_model_to_msr(const MsrcModel *model);

/* Checking */

typedef enum {
  MSRC_UNKNOWN,
  MSRC_SAFE,
  MSRC_UNSAFE,
  MSRC_REACHABLE,   /* a `reachable` property holds */
  MSRC_UNREACHABLE, /* a `reachable` property fails */
  MSRC_FAULT,       /* unknown because of an internal error */
} MsrcVerdict;

/* "safe", "unsafe" and so on. A fault is "unknown". */
const char *msrc_verdict_name(MsrcVerdict verdict);

/* The selected properties of a model, in the model's order, and what is known of each. */
typedef struct MsrcCheck MsrcCheck;
typedef struct MsrcTrace MsrcTrace;

/* The model must outlive the check. Fails if it lacks a selected property. */
MsrcCheck *msrc_check_new(const MsrcModel *model, const MsrcOptions *options, GError **error);
void msrc_check_free(MsrcCheck *check);

/* Called as soon as a property's answer is final. It may read the check, but what it gets is valid
 * only until it returns. */
typedef void (*MsrcAnswered)(const MsrcCheck *check, size_t property, void *data);
/* Called about ten times a second during a run, and once more if a limit stops it. It may read the
 * verdicts, the counters, the growth, the advice and the graph. False stops the run as the
 * interrupt does. */
typedef bool (*MsrcProgress)(const MsrcCheck *check, void *data);
/* NULL takes it back. */
void msrc_check_set_progress(MsrcCheck *check, MsrcProgress progress, void *data);
/* Searches until every answer is final or a limit is reached. `answered` may be NULL. */
void msrc_check_run(MsrcCheck *check, MsrcAnswered answered, void *data);

size_t msrc_check_n_properties(const MsrcCheck *check);
const char *msrc_check_property_name(const MsrcCheck *check, size_t property);
MsrcVerdict msrc_check_verdict(const MsrcCheck *check, size_t property);
/* NULL unless the verdict is unknown or a fault. */
const char *msrc_check_reason(const MsrcCheck *check, size_t property);
/* NULL unless the verdict is unsafe or reachable. The trace was replayed. */
const MsrcTrace *msrc_check_trace(const MsrcCheck *check, size_t property);
/* The checked `never` and `bound` statements that prove every safe or unreachable verdict. */
char *msrc_check_certificate(const MsrcCheck *check);

/* Why the search has not ended, as a phrase; NULL if it has, or if nothing shows why. */
char *msrc_check_growth(const MsrcCheck *check);
/* What may help with an unknown verdict, as a phrase. */
char *msrc_check_advice(const MsrcCheck *check);
/* The first cubes of the backward searches that have ended, as a file for Graphviz. */
char *msrc_check_graph(const MsrcCheck *check);

/* Reasons to doubt that a safe model means what its author meant, once the run has returned. Each
 * has a checked proof, and there may be more. */

typedef struct {
  const char *name;
  unsigned line; /* zero if no line states it */
} MsrcDeadRule;

/* The rules that can never fire, in the model's order. */
size_t msrc_check_n_dead_rules(const MsrcCheck *check);
MsrcDeadRule msrc_check_dead_rule(const MsrcCheck *check, size_t index);
/* The atoms of a safe property that can never appear, even alone. Free it with g_strfreev. */
char **msrc_check_dead_atoms(const MsrcCheck *check, size_t property);

/* The counters of a search. A name is a key in the JSON. */
size_t msrc_n_statistics(void);
const char *msrc_statistic_name(size_t statistic);
const char *msrc_statistic_description(size_t statistic);
uint64_t msrc_check_statistic(const MsrcCheck *check, size_t statistic);

/* Traces. Step 0 is the initial configuration, and the last is step `msrc_trace_length`. */

size_t msrc_trace_length(const MsrcTrace *trace);
/* NULL for step 0. */
const char *msrc_trace_rule(const MsrcTrace *trace, size_t step);
/* After the step, as the language writes it: `turn(0) | wait(1)^2`. */
char *msrc_trace_configuration(const MsrcTrace *trace, size_t step);
/* The value of one of the rule's variables; NULL if it has none of that name. */
char *msrc_trace_binding(const MsrcTrace *trace, size_t step, const char *variable);

/* Reports. They are plain data, so that one can be put together from several processes. */

typedef enum { MSRC_STYLE_TEXT, MSRC_STYLE_JSON } MsrcStyle;

char *msrc_trace_render(const MsrcTrace *trace, MsrcStyle style);
/* HTML for a finding's `chart`. */
char *msrc_trace_chart(const MsrcTrace *trace);

typedef struct {
  const char *property;
  MsrcVerdict verdict;
  const char *reason;      /* may be NULL */
  const char *trace;       /* rendered in the report's style; may be NULL */
  const char *origin;      /* for JSON, from msrc_trace_origin; may be NULL */
  const char *chart;       /* for a page; may be NULL */
  char *const *dead_atoms; /* ends in NULL, or is NULL */
} MsrcFinding;

typedef struct {
  const char *file;
  const MsrcOptions *options; /* JSON records the definitions and inputs */
  char *const *instance; /* further `NAME=VALUE`s, shown with the file; ends in NULL, or is NULL */
  const MsrcFinding *findings;
  size_t n_findings;
  const char *reason;     /* why there are no findings; else NULL */
  const char *error;      /* for JSON: the messages about bad input; else NULL */
  const char *invariants; /* from msrc_check_invariants; may be NULL */
  const char *growth;     /* shown if a verdict is unknown; may be NULL */
  const char *advice;     /* likewise */
  const MsrcDeadRule *dead_rules;
  size_t n_dead_rules;
  const char *source; /* for a page; may be NULL */
  const char *proof;  /* for a page: the certificate, or a program's invariants; may be NULL */
  double seconds;
  const uint64_t *statistics; /* msrc_n_statistics of them */
  bool show_file;             /* JSON always does */
  bool show_statistics;       /* likewise */
  bool colour;                /* of the verdicts in text, for a terminal */
} MsrcReport;

/* MSRC_UNSAFE if a property fails, else MSRC_UNKNOWN if one is undecided, else MSRC_SAFE. */
MsrcVerdict msrc_report_verdict(const MsrcReport *report);
/* Whole lines; in JSON, one. */
char *msrc_report_render(const MsrcReport *report, MsrcStyle style);
/* A table with a row for each of at least one report. It follows the first one's last two flags. */
char *msrc_reports_summary(const MsrcReport *reports, size_t n_reports);
/* One self-contained HTML page on at least one report. */
char *msrc_reports_page(const MsrcReport *reports, size_t n_reports);

/* Checking evidence without search. These return an account for people, and set `valid`. */

/* The comment at the top of a certificate that claims a property, as a whole line. */
char *msrc_certificate_claim(const char *property);
/* The comment after the claims that records the definitions and inputs; empty if there are none. */
char *msrc_certificate_options(const MsrcOptions *options);
/* Whether the file is one that an output must not replace: it has the extension of an input format,
 * and is neither empty nor a certificate. */
bool msrc_is_model_file(const char *path);

/* Valid if the lemmas are inductive, exclude each claimed property, and prove at least one. The
 * claims are the selected properties; with none, those of the certificate's comments; with none,
 * every `unsafe` property. */
char *msrc_certify(MsrcModel *model, const MsrcSource *certificate, const MsrcOptions *options,
                   bool *valid, GError **error);
/* The same obligations as an SMT-LIB script: they hold exactly if every answer is `unsat`. */
char *msrc_certify_smtlib(MsrcModel *model, const MsrcSource *certificate,
                          const MsrcOptions *options, GError **error);

/* Replays the traces in JSON reports, each on the specification with the report's definitions and
 * inputs, and then those of the options. Of reports on several files, it takes those on the
 * specification. */
char *msrc_replay(const MsrcSource *specification, const MsrcSource *reports,
                  const MsrcOptions *options, bool *valid, GError **error);

#include "build.h"
#include "programs.h"
#include "simulation.h"

#pragma GCC visibility pop

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcOptions, msrc_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcSource, msrc_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcModel, msrc_model_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcCheck, msrc_check_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcOutput, msrc_output_free)

G_END_DECLS

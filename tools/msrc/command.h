/* What the subcommands share: the command line, exit statuses and output. */
#pragma once

#include <msrc/msrc.h>

typedef enum {
  STATUS_HOLDS = 0,
  STATUS_FAILS = 1,
  STATUS_BAD_INPUT = 2,
  STATUS_UNKNOWN = 3,
  STATUS_INTERNAL_ERROR = 4,
} Status;

typedef struct {
  MsrcOptions *options;
  char *const *operands;
  unsigned n_operands;
  MsrcStyle style;
  const char *certificate;       /* where to write one; may be null */
  const char *html;              /* likewise, the page */
  const char *dot;               /* likewise, the graph */
  GPtrArray *sweeps;             /* see sweep.h */
  const char *plot;              /* `X,Y`; may be null */
  const char *output;            /* where to write the plot; may be null */
  const char *from;              /* the saved trace that a simulation starts with; may be null */
  const char *simulation_option; /* the name of one that was given; may be null */
  int64_t timeout;               /* in microseconds; zero is none */
  uint64_t memory;               /* in bytes; zero is the default */
  unsigned jobs;
  uint32_t n_steps;
  bool has_steps;
  bool interactive;
  bool statistics;
  bool smtlib;
  bool symbolic;
  bool help;
} Settings;

/* A subcommand takes the options that are in one of its groups. */
typedef enum {
  OPTIONS_COMMON = 1 << 0,
  OPTIONS_PROPERTIES = 1 << 1,
  OPTIONS_SEARCH = 1 << 2,
  OPTIONS_CERTIFY = 1 << 3,
  OPTIONS_JSON = 1 << 4,
  OPTIONS_STEPS = 1 << 5,
  OPTIONS_RUN = 1 << 6,
  OPTIONS_SIMULATION = 1 << 7,
} OptionGroup;

typedef struct {
  const char *name;
  const char *operands; /* as the usage line shows them */
  const char *summary;
  unsigned min_operands;
  unsigned max_operands;
  unsigned option_groups; /* besides the common ones */
  Status (*run)(const Settings *settings);
} Subcommand;

extern const Subcommand check_subcommand;
extern const Subcommand certify_subcommand;
extern const Subcommand replay_subcommand;
extern const Subcommand convert_subcommand;
extern const Subcommand wp_subcommand;
extern const Subcommand wlp_subcommand;
extern const Subcommand sp_subcommand;
extern const Subcommand vc_subcommand;
extern const Subcommand run_subcommand;

/* `arguments[0]` is the subcommand's name. False after a message. */
bool options_parse(const Subcommand *subcommand, int count, char **arguments, Settings *settings);
void options_append_help(GString *text, const Subcommand *subcommand);

/* The one that a script should hear of. */
Status status_worse(Status a, Status b);
Status status_of_error(const GError *error);
/* Of MSRC_SAFE, MSRC_UNSAFE or MSRC_UNKNOWN. */
Status status_of_verdict(MsrcVerdict verdict);

/* Writes to standard output at once. If that fails, the process ends with a message. */
void print_output(const char *text);
/* Whether standard output is a terminal that should get colours. */
bool output_has_colour();
/* Prints `msrc: error: ...`, and returns false. */
bool print_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The work of a subcommand that prints one text. `status` starts as STATUS_HOLDS. null on an error.
 */
typedef char *(*Task)(const Settings *settings, Status *status, GError **error);
/* Runs it within the limits, and prints all of its text or none. */
Status task_run(Task task, const Settings *settings);
/* Within a task: prints this at once, ahead of its text. */
void task_print(const char *text);
/* Loads the first operand, and prints its warnings. */
MsrcModel *task_load_model(const Settings *settings, GError **error);

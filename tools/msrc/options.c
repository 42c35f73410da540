/* The options. One table drives both parsing and help. */
#include "sweep.h"

#include <getopt.h>
#include <string.h>

#define MAX_JOBS 512
#define MAX_COPIES 10000
constexpr double MAX_SECONDS = 1e9;
constexpr double MAX_BYTES = 1e18;

typedef struct {
  const char *name;
  const char *argument; /* as the help shows it; null if it takes none */
  const char *help;
  const char *expected; /* what a refused argument should have been, if not `argument` */
  bool (*apply)(Settings *settings, const char *value);
  unsigned groups;
  char letter;
} Option;

/* In `--html --json`, the name was left out. */
static bool is_file_name(const char *value) {
  return *value != '\0' && !g_str_has_prefix(value, "--");
}

static bool set_json(Settings *settings, [[maybe_unused]] const char *value) {
  settings->style = MSRC_STYLE_JSON;
  return true;
}

static bool set_statistics(Settings *settings, [[maybe_unused]] const char *value) {
  return settings->statistics = true;
}

static bool set_smtlib(Settings *settings, [[maybe_unused]] const char *value) {
  return settings->smtlib = true;
}

static bool set_help(Settings *settings, [[maybe_unused]] const char *value) {
  return settings->help = true;
}

static bool set_certificate(Settings *settings, const char *value) {
  settings->certificate = value;
  msrc_options_set_polish_certificate(settings->options, true);
  return is_file_name(value);
}

static bool set_html(Settings *settings, const char *value) {
  settings->html = value;
  msrc_options_set_polish_certificate(settings->options, true);
  return is_file_name(value);
}

static bool set_dot(Settings *settings, const char *value) {
  settings->dot = value;
  msrc_options_set_graph(settings->options, true);
  return is_file_name(value);
}

static bool skip_doubts(Settings *settings, [[maybe_unused]] const char *value) {
  msrc_options_set_doubts(settings->options, false);
  return true;
}

static bool select_property(Settings *settings, const char *value) {
  msrc_options_select_property(settings->options, value);
  return true;
}

static bool define(Settings *settings, const char *value) {
  return sweeps_define(settings->sweeps, settings->options, value);
}

static bool set_target(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_TARGET, value);
}

static bool set_initial(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_INITIAL, value);
}

static bool set_query(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_QUERY, value);
}

static bool set_function(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_FUNCTION, value);
}

static bool set_pre(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_PRE, value);
}

static bool set_post(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_POST, value);
}

static bool set_integers(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_INTEGERS, value);
}

static bool set_int_bits(Settings *settings, const char *value) {
  return msrc_options_set_input(settings->options, MSRC_INPUT_INT_BITS, value);
}

static bool set_symbolic(Settings *settings, [[maybe_unused]] const char *value) {
  return settings->symbolic = true;
}

static bool set_plot(Settings *settings, const char *value) {
  settings->plot = value;
  return strchr(value, ',') != nullptr;
}

static bool set_output(Settings *settings, const char *value) {
  settings->output = value;
  return is_file_name(value);
}

static bool select_rule(Settings *settings, const char *value) {
  msrc_options_select_rule(settings->options, value);
  return true;
}

static bool set_steps(Settings *settings, const char *value) {
  guint64 steps = MSRC_ALL_STEPS;
  if (!g_str_equal(value, "all") &&
      !g_ascii_string_to_unsigned(value, 10, 0, MSRC_ALL_STEPS - 1, &steps, nullptr))
    return false;
  settings->n_steps = (uint32_t)steps;
  msrc_options_set_steps(settings->options, settings->n_steps);
  return settings->has_steps = true;
}

static bool set_seed(Settings *settings, const char *value) {
  guint64 seed = 0;
  if (!g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, &seed, nullptr))
    return false;
  msrc_options_set_seed(settings->options, seed);
  return true;
}

static bool set_copies(Settings *settings, const char *value) {
  guint64 n_copies = 0;
  if (!g_ascii_string_to_unsigned(value, 10, 0, MAX_COPIES, &n_copies, nullptr))
    return false;
  msrc_options_set_copies(settings->options, (uint32_t)n_copies);
  return true;
}

static bool set_interactive(Settings *settings, [[maybe_unused]] const char *value) {
  return settings->interactive = true;
}

static bool set_from(Settings *settings, const char *value) {
  settings->from = value;
  return is_file_name(value);
}

static bool set_format(Settings *settings, const char *value) {
  msrc_options_set_format(settings->options, value);
  for (size_t i = 0; msrc_format_name(i) != nullptr; i++)
    if (g_ascii_strcasecmp(value, msrc_format_name(i)) == 0)
      return true;
  return false;
}

static bool set_engine(Settings *settings, const char *value) {
  bool plain = g_str_equal(value, "plain");
  msrc_options_set_engine(settings->options, plain ? MSRC_ENGINE_PLAIN : MSRC_ENGINE_AUTO);
  return plain || g_str_equal(value, "auto");
}

static bool set_constraints(Settings *settings, const char *value) {
  bool polyhedra = g_str_equal(value, "polyhedra");
  msrc_options_set_constraints(settings->options,
                               polyhedra ? MSRC_CONSTRAINTS_POLYHEDRA : MSRC_CONSTRAINTS_AUTO);
  return polyhedra || g_str_equal(value, "auto");
}

static bool set_timeout(Settings *settings, const char *value) {
  char *unit;
  double seconds = g_ascii_strtod(value, &unit);
  if (!(seconds > 0) || (*unit != '\0' && !g_str_equal(unit, "s")))
    return false;
  settings->timeout = (int64_t)(MIN(seconds, MAX_SECONDS) * G_USEC_PER_SEC) + 1;
  return true;
}

/* `2G`, `2GB` and `2GiB` are the same, in either case. A bare number is bytes, but one too small
 * for any process was surely meant in another unit. */
static bool set_memory(Settings *settings, const char *value) {
  static const char prefixes[] = "KMGT";
  char *unit;
  double bytes = g_ascii_strtod(value, &unit);
  bool is_bare = *unit == '\0';
  const char *prefix = is_bare ? nullptr : strchr(prefixes, g_ascii_toupper(*unit));
  if (prefix != nullptr) {
    bytes *= (double)(UINT64_C(1024) << (10 * (prefix - prefixes)));
    unit += g_ascii_tolower(unit[1]) == 'i' ? 2 : 1;
  }
  if (!(bytes >= (is_bare ? 1e6 : 1)) || (*unit != '\0' && g_ascii_strcasecmp(unit, "B") != 0))
    return false;
  settings->memory = (uint64_t)MIN(bytes, MAX_BYTES);
  return true;
}

static bool set_jobs(Settings *settings, const char *value) {
  guint64 jobs = 0;
  if (!g_ascii_string_to_unsigned(value, 10, 1, MAX_JOBS, &jobs, nullptr))
    return false;
  settings->jobs = (unsigned)jobs;
  return true;
}

static const Option options[] = {
    {"json", nullptr, "print one JSON object per file, one per line", nullptr, set_json,
     OPTIONS_JSON, 0},
    {"certificate", "OUT", "write the invariant that proves the safe properties", "a file name",
     set_certificate, OPTIONS_SEARCH, 0},
    {"html", "OUT", "write a page with the verdicts, traces and invariant", "a file name", set_html,
     OPTIONS_SEARCH, 0},
    {"dot", "OUT", "write the backward search as a graph for Graphviz", "a file name", set_dot,
     OPTIONS_SEARCH, 0},
    {"no-doubts", nullptr, "do not look for rules and atoms that never occur", nullptr, skip_doubts,
     OPTIONS_SEARCH, 0},
    {"stats", nullptr, "print what the search did", nullptr, set_statistics, OPTIONS_SEARCH, 0},
    {"smtlib", nullptr, "print the obligations for an SMT solver instead", nullptr, set_smtlib,
     OPTIONS_CERTIFY, 0},
    {"property", "NAME", "only this property; may be repeated", nullptr, select_property,
     OPTIONS_PROPERTIES | OPTIONS_SIMULATION, 0},
    {"define", "NAME=VALUE", "override a constant; check sweeps N=2..8 or N=2,4,8",
     "NAME=VALUE, NAME=A,B,... or NAME=LOW..HIGH, with at most " G_STRINGIFY(
         MAX_INSTANCES) " instances in all",
     define, OPTIONS_COMMON, 'D'},
    {"format", "FORMAT", "read this format, whatever the extension", "a format that --help lists",
     set_format, OPTIONS_COMMON, 0},
    {"target", "TARGET", "the state to cover (.tts), or a pattern (.pnml)",
     "a value, given only once", set_target, OPTIONS_COMMON, 0},
    {"initial", "STATE", "the start of a .tts (default: its .init file, or 0/0)",
     "a value, given only once", set_initial, OPTIONS_COMMON, 0},
    {"query", "FILE", "the Model Checking Contest's properties of a .pnml",
     "a file, given only once", set_query, OPTIONS_COMMON, 0},
    {"function", "NAME", "the C function to start from", "a name, given only once", set_function,
     OPTIONS_COMMON, 0},
    {"pre", "P", "the precondition, in place of a C function's own", "a condition, given only once",
     set_pre, OPTIONS_COMMON, 0},
    {"post", "Q", "the postcondition, likewise", "a condition, given only once", set_post,
     OPTIONS_COMMON, 0},
    {"integers", "c|unbounded", "unbounded: nothing in C overflows or wraps",
     "'c' or 'unbounded', given only once", set_integers, OPTIONS_COMMON, 0},
    {"int-bits", "N", "narrow C's int and unsigned (default: 32)", "a number, given only once",
     set_int_bits, OPTIONS_COMMON, 0},
    {"plot", "X,Y", "draw the values of two inputs on which C code fails",
     "two inputs, such as x,y", set_plot, OPTIONS_SEARCH, 0},
    {"output", "OUT.svg", "where to write the plot", "a file name", set_output, OPTIONS_SEARCH, 0},
    {"rule", "NAME", "only this rule; may be repeated", nullptr, select_rule, OPTIONS_STEPS, 0},
    {"steps", "N|all", "the length of a run (default: 1; for run, 20)", "a number or 'all'",
     set_steps, OPTIONS_STEPS | OPTIONS_SIMULATION, 0},
    {"seed", "N", "choose another random run (default: 0)", "a natural number", set_seed,
     OPTIONS_SIMULATION, 0},
    {"copies", "N", "the atoms that each * of 'initial' stands for (default: 3)",
     "a number up to " G_STRINGIFY(MAX_COPIES), set_copies, OPTIONS_SIMULATION, 0},
    {"interactive", nullptr, "list the enabled steps, and ask which to take", nullptr,
     set_interactive, OPTIONS_SIMULATION, 'i'},
    {"from", "RESULT.json", "start with a saved trace", "a file name", set_from, OPTIONS_SIMULATION,
     0},
    {"symbolic", nullptr, "each variable as a term in the inputs, path by path", nullptr,
     set_symbolic, OPTIONS_RUN, 0},
    {"timeout", "SECONDS", "give up on a file after this time", "a positive number of seconds",
     set_timeout, OPTIONS_COMMON, 0},
    {"memory", "SIZE", "limit each process (default: half the memory in all)",
     "a size such as 500M or 4G", set_memory, OPTIONS_COMMON, 0},
    {"jobs", "N", "spread files and properties over N processes",
     "a number from 1 to " G_STRINGIFY(MAX_JOBS), set_jobs, OPTIONS_SEARCH, 'j'},
    {"engine", "auto|plain", "plain: the textbook loop, with shortest traces", nullptr, set_engine,
     OPTIONS_SEARCH, 0},
    {"constraints", "auto|polyhedra", "polyhedra: every constraint is a Parma polyhedron", nullptr,
     set_constraints, OPTIONS_PROPERTIES, 0},
    {"help", nullptr, "print this help", nullptr, set_help, OPTIONS_COMMON, 'h'},
};

static bool takes(const Subcommand *subcommand, const Option *option) {
  return ((subcommand->option_groups | OPTIONS_COMMON) & option->groups) != 0;
}

/* What getopt_long returns for it. */
static int code_of(const Option *option) {
  return option->letter != 0 ? option->letter : 256 + (int)(option - options);
}

static const Option *option_of(int code) {
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (code_of(&options[i]) == code)
      return &options[i];
  return nullptr;
}

/* `code` is from getopt_long, and `word` is the last argument that it finished. */
static bool apply_option(const Subcommand *subcommand, int code, const char *word,
                         Settings *settings) {
  bool refused = code == '?' || code == ':';
  const Option *option = option_of(refused ? optopt : code);
  if (option == nullptr)
    return optopt != 0 ? print_error("unknown option '-%c'", optopt)
                       : print_error("unknown option '%s'", word);
  if (!takes(subcommand, option))
    return print_error("--%s is not an option of %s", option->name, subcommand->name);
  if (refused && option->argument == nullptr)
    return print_error("--%s takes no value", option->name);
  const char *expected = option->expected != nullptr ? option->expected : option->argument;
  if (refused)
    return print_error("--%s needs %s", option->name, expected);
  if ((option->groups & OPTIONS_SIMULATION) != 0)
    settings->simulation_option = option->name;
  return option->apply(settings, optarg) ||
         print_error("--%s needs %s, not '%s'", option->name, expected, optarg);
}

static bool check_operands(const Subcommand *subcommand, const Settings *settings) {
  if (settings->n_operands < subcommand->min_operands ||
      settings->n_operands > subcommand->max_operands)
    return print_error("usage: msrc %s [OPTION]... %s", subcommand->name, subcommand->operands);
  if (settings->sweeps->len > 0 && subcommand != &check_subcommand)
    return print_error("only check can sweep a constant; give -D one value");
  unsigned n_standard_inputs = 0;
  for (unsigned i = 0; i < settings->n_operands; i++)
    n_standard_inputs += g_str_equal(settings->operands[i], "-");
  return n_standard_inputs <= 1 || print_error("standard input can be read only once");
}

bool options_parse(const Subcommand *subcommand, int count, char **arguments, Settings *settings) {
  struct option names[G_N_ELEMENTS(options) + 1] = {};
  g_autoptr(GString) letters = g_string_new(":");
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
    const Option *option = &options[i];
    names[i] = (struct option){option->name, option->argument != nullptr, nullptr, code_of(option)};
    if (option->letter != 0)
      g_string_append(g_string_append_c(letters, option->letter), names[i].has_arg ? ":" : "");
  }
  for (int code; (code = getopt_long(count, arguments, letters->str, names, nullptr)) != -1;)
    if (!apply_option(subcommand, code, arguments[optind - 1], settings))
      return false;
  settings->operands = arguments + optind;
  settings->n_operands = (unsigned)(count - optind);
  return settings->help || check_operands(subcommand, settings);
}

void options_append_help(GString *text, const Subcommand *subcommand) {
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
    const Option *option = &options[i];
    if (!takes(subcommand, option))
      continue;
    g_autoptr(GString) usage = g_string_new(nullptr);
    if (option->letter != 0)
      g_string_printf(usage, "-%c, ", option->letter);
    g_string_append_printf(usage, "--%s %s", option->name,
                           option->argument != nullptr ? option->argument : "");
    g_string_append_printf(text, "  %-29s %s\n", usage->str, option->help);
  }
  g_string_append(text, "\nFormats:");
  for (size_t i = 0; msrc_format_name(i) != nullptr; i++)
    g_string_append_printf(text, " %s", msrc_format_name(i));
  g_string_append_c(text, '\n');
}

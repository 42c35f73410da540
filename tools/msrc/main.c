/* The msrc command: the choice of a subcommand, and the help. */
#include "process.h"
#include "progress.h"
#include "sweep.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Subcommand *const subcommands[] = {
    &check_subcommand, &certify_subcommand, &replay_subcommand, &convert_subcommand, &wp_subcommand,
    &wlp_subcommand,   &sp_subcommand,      &vc_subcommand,     &run_subcommand,
};

static const char exit_statuses[] = "\nExit status:\n"
                                    "  0  every property holds, or the evidence is valid\n"
                                    "  1  a property fails, or the evidence is invalid\n"
                                    "  2  bad usage or bad input\n"
                                    "  3  unknown: a limit was reached or the run was interrupted\n"
                                    "  4  internal error\n";

Status status_worse(Status a, Status b) {
  static const int ranks[] = {[STATUS_HOLDS] = 0,
                              [STATUS_UNKNOWN] = 1,
                              [STATUS_FAILS] = 2,
                              [STATUS_BAD_INPUT] = 3,
                              [STATUS_INTERNAL_ERROR] = 4};
  return ranks[a] >= ranks[b] ? a : b;
}

Status status_of_error(const GError *error) {
  static const Status statuses[] = {[MSRC_ERROR_INPUT] = STATUS_BAD_INPUT,
                                    [MSRC_ERROR_STOPPED] = STATUS_UNKNOWN,
                                    [MSRC_ERROR_INTERNAL] = STATUS_INTERNAL_ERROR};
  return statuses[error->code];
}

Status status_of_verdict(MsrcVerdict verdict) {
  return verdict == MSRC_SAFE     ? STATUS_HOLDS
         : verdict == MSRC_UNSAFE ? STATUS_FAILS
                                  : STATUS_UNKNOWN;
}

bool print_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  progress_clear();
  fprintf(stderr, "msrc: error: %s\n", message);
  return false;
}

bool output_has_colour() {
  const char *refusal = getenv("NO_COLOR");
  return (refusal == nullptr || *refusal == '\0') && is_capable_terminal(STDOUT_FILENO);
}

void print_output(const char *text) {
  progress_clear();
  if (fputs(text, process_output()) != EOF && fflush(process_output()) != EOF)
    return;
  print_error("cannot write the output: %s", strerror(errno));
  _Exit(STATUS_BAD_INPUT);
}

static char *general_help() {
  GString *text = g_string_new("Usage: msrc COMMAND [OPTION]... FILE...\n"
                               "Verifies systems with any number of processes and unbounded data.\n"
                               "\nCommands:\n");
  for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++) {
    const Subcommand *subcommand = subcommands[i];
    g_autofree char *usage = g_strconcat(subcommand->name, " ", subcommand->operands, nullptr);
    g_string_append_printf(text, "  %-27s %s\n", usage, subcommand->summary);
  }
  g_string_append(text, "\nOptions of check ('msrc COMMAND --help' lists those of the others):\n");
  options_append_help(text, &check_subcommand);
  g_string_append(text, "\n'msrc --version' prints the version.\n");
  return g_string_free(g_string_append(text, exit_statuses), FALSE);
}

static char *subcommand_help(const Subcommand *subcommand) {
  GString *text = g_string_new(nullptr);
  g_string_printf(text, "Usage: msrc %s [OPTION]... %s\n%c%s. '-' is standard input.\n\nOptions:\n",
                  subcommand->name, subcommand->operands, g_ascii_toupper(subcommand->summary[0]),
                  subcommand->summary + 1);
  options_append_help(text, subcommand);
  return g_string_free(g_string_append(text, exit_statuses), FALSE);
}

/* Takes the text. */
static Status print_information(char *text) {
  print_output(text);
  g_free(text);
  return STATUS_HOLDS;
}

static Status start_subcommand(const Subcommand *subcommand, int count, char **arguments) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(GPtrArray) sweeps = sweeps_new();
  Settings settings = {.options = options, .sweeps = sweeps, .jobs = 1};
  if (!options_parse(subcommand, count, arguments, &settings)) {
    fprintf(stderr, "Try 'msrc %s --help'.\n", subcommand->name);
    return STATUS_BAD_INPUT;
  }
  return settings.help ? print_information(subcommand_help(subcommand))
                       : subcommand->run(&settings);
}

static Status dispatch(int count, char **arguments) {
  if (count == 0) {
    g_autofree char *help = general_help();
    fputs(help, stderr);
    return STATUS_BAD_INPUT;
  }
  const char *word = arguments[0];
  for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++)
    if (g_str_equal(word, subcommands[i]->name))
      return start_subcommand(subcommands[i], count, arguments);
  if (g_str_equal(word, "help") && count == 2)
    return dispatch(2, (char *[]){arguments[1], "--help", nullptr});
  if (g_str_equal(word, "--help") || g_str_equal(word, "-h") || g_str_equal(word, "help"))
    return print_information(general_help());
  if (g_str_equal(word, "--version"))
    return print_information(g_strdup_printf("msrc %s\n", msrc_version()));
  if (g_file_test(word, G_FILE_TEST_IS_REGULAR))
    print_error("'%s' is not a command; did you mean 'msrc check %s'?", word, word);
  else
    print_error("'%s' is not a command; 'msrc --help' lists them", word);
  return STATUS_BAD_INPUT;
}

int main(int argc, char **argv) {
  process_begin();
  return (int)dispatch(argc - 1, argv + 1);
}

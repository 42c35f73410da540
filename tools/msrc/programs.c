/* msrc wp, wlp, sp and vc, the interpreter of msrc run, and the plot of msrc check */
#include "programs.h"

#include "output_file.h"

#include <stdio.h>

/* Prints the notes, and takes the output. */
static char *deliver(MsrcOutput *output, Status *status) {
  if (output == nullptr)
    return nullptr;
  fputs(output->notes, stderr);
  *status = status_of_verdict(output->verdict);
  char *text = g_steal_pointer(&output->text);
  msrc_output_free(output);
  return text;
}

static char *transform(MsrcTransformer transformer, const Settings *settings, Status *status,
                       GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_load(settings->operands[0], error);
  if (source == nullptr)
    return nullptr;
  return deliver(msrc_transform(source, transformer, settings->options, settings->style, error),
                 status);
}

static char *wp(const Settings *settings, Status *status, GError **error) {
  return transform(MSRC_WP, settings, status, error);
}

static char *wlp(const Settings *settings, Status *status, GError **error) {
  return transform(MSRC_WLP, settings, status, error);
}

static char *sp(const Settings *settings, Status *status, GError **error) {
  return transform(MSRC_SP, settings, status, error);
}

static Status run_wp(const Settings *settings) {
  return task_run(wp, settings);
}

static Status run_wlp(const Settings *settings) {
  return task_run(wlp, settings);
}

static Status run_sp(const Settings *settings) {
  return task_run(sp, settings);
}

static char *list_conditions(const Settings *settings, Status *status, GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_load(settings->operands[0], error);
  if (source == nullptr)
    return nullptr;
  return deliver(settings->smtlib
                     ? msrc_conditions_smtlib(source, settings->options, error)
                     : msrc_conditions(source, settings->options, settings->style, error),
                 status);
}

static Status run_vc(const Settings *settings) {
  if (!settings->smtlib || settings->style != MSRC_STYLE_JSON)
    return task_run(list_conditions, settings);
  print_error("--smtlib and --json exclude each other");
  return STATUS_BAD_INPUT;
}

static char *interpret(const Settings *settings, Status *status, GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_load(settings->operands[0], error);
  if (source == nullptr)
    return nullptr;
  return deliver(settings->symbolic
                     ? msrc_run_symbolically(source, settings->options, settings->style, error)
                     : msrc_run(source, (const char *const *)settings->operands + 1,
                                settings->n_operands - 1, settings->options, settings->style,
                                error),
                 status);
}

Status program_run(const Settings *settings) {
  if (!settings->symbolic || settings->n_operands == 1)
    return task_run(interpret, settings);
  print_error("--symbolic takes no values; narrow the inputs with --pre");
  return STATUS_BAD_INPUT;
}

static char *plot(const Settings *settings, Status *status, GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_load(settings->operands[0], error);
  if (source == nullptr)
    return nullptr;
  g_auto(GStrv) names = g_strsplit(settings->plot, ",", 2);
  g_autofree char *picture = deliver(
      msrc_plot(source, g_strstrip(names[0]), g_strstrip(names[1]), settings->options, error),
      status);
  if (picture != nullptr && !output_file_write(settings->output, picture))
    *status = STATUS_BAD_INPUT;
  return picture != nullptr ? g_strdup("") : nullptr;
}

Status plot_run(const Settings *settings) {
  if (settings->plot == nullptr || settings->output == nullptr)
    print_error("--plot and --output go together");
  else if (settings->n_operands > 1 || !g_file_test(settings->operands[0], G_FILE_TEST_IS_REGULAR))
    print_error("--plot needs exactly one C file, which it reads twice");
  else if (output_file_check(settings->output, settings))
    return task_run(plot, settings);
  return STATUS_BAD_INPUT;
}

const Subcommand wp_subcommand = {
    .name = "wp",
    .operands = "FILE --post Q",
    .summary = "print the states from which some run ends in Q",
    .min_operands = 1,
    .max_operands = 1,
    .option_groups = OPTIONS_JSON | OPTIONS_STEPS,
    .run = run_wp,
};

const Subcommand wlp_subcommand = {
    .name = "wlp",
    .operands = "FILE --post Q",
    .summary = "print the states from which every run that ends, ends in Q",
    .min_operands = 1,
    .max_operands = 1,
    .option_groups = OPTIONS_JSON | OPTIONS_STEPS,
    .run = run_wlp,
};

const Subcommand sp_subcommand = {
    .name = "sp",
    .operands = "FILE --pre P",
    .summary = "print the states in which some run from P ends",
    .min_operands = 1,
    .max_operands = 1,
    .option_groups = OPTIONS_JSON | OPTIONS_STEPS,
    .run = run_sp,
};

const Subcommand vc_subcommand = {
    .name = "vc",
    .operands = "FILE.c",
    .summary = "print and decide the verification conditions",
    .min_operands = 1,
    .max_operands = 1,
    .option_groups = OPTIONS_JSON | OPTIONS_CERTIFY,
    .run = run_vc,
};

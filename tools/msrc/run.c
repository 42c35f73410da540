/* msrc run */
#include "programs.h"
#include "simulate.h"

#include <limits.h>

static Status run(const Settings *settings) {
  if (!msrc_is_program(settings->operands[0], settings->options))
    return simulation_run(settings);
  if (settings->simulation_option == nullptr)
    return program_run(settings);
  print_error("--%s is for specifications, not for C files", settings->simulation_option);
  return STATUS_BAD_INPUT;
}

const Subcommand run_subcommand = {
    .name = "run",
    .operands = "FILE [NAME=VALUE]...",
    .summary = "simulate a specification, or interpret a C function",
    .min_operands = 1,
    .max_operands = UINT_MAX,
    .option_groups = OPTIONS_JSON | OPTIONS_RUN | OPTIONS_SIMULATION,
    .run = run,
};

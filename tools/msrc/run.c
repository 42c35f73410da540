/* msrc run */
#include "programs.h"

#include <limits.h>

const Subcommand run_subcommand = {
    .name = "run",
    .operands = "FILE.c [NAME=VALUE]...",
    .summary = "interpret a C function, and print its final state",
    .min_operands = 1,
    .max_operands = UINT_MAX,
    .option_groups = OPTIONS_JSON | OPTIONS_RUN,
    .run = program_run,
};

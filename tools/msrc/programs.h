/* What `check` and `run` do for C files. */
#pragma once

#include "command.h"

/* Writes the picture that --plot and --output ask for. */
Status plot_run(const Settings *settings);
/* Interprets a C function. */
Status program_run(const Settings *settings);

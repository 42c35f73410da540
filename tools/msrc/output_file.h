/* A file that an option asks for. A function that refuses or fails prints a message. */
#pragma once

#include "command.h"

/* Refuses, before any work is done, a path that cannot be written, one of the inputs, and any
 * other model, as in `--html *.msr`. */
bool output_file_check(const char *path, const Settings *settings);

/* Whether the two name one file, so that writing the second would destroy the first. */
bool output_files_clash(const char *a, const char *b);

/* Replaces a regular file atomically. "-" is standard output. */
bool output_file_write(const char *path, const char *text);

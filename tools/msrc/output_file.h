/* A file that an option asks for. Both functions print a message before they return false. */
#pragma once

#include "command.h"

/* Refuses, before any work is done, a path that cannot be written or that is one of the inputs. */
bool output_file_check(const char *path, const Settings *settings);

/* Replaces a regular file atomically. "-" is standard output. */
bool output_file_write(const char *path, const char *text);

/* What keeps the exit status of the command, and of its workers, true on a starved system. */
#pragma once

#include <stdio.h>

/* Called first. From then on, where a failed allocation would crash the process, it ends with
 * STATUS_UNKNOWN, and a write past `ulimit -f` fails like one to a full disk. */
void process_begin();

/* Standard output. `stdout` itself leads to standard error, since GLPK prints its last words there.
 */
FILE *process_output();

constexpr char OUT_OF_MEMORY_REASON[] = "the system refused more memory";

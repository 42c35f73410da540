/* The process that does a job. */
#pragma once

#include "channel.h"
#include "command.h"

#include <sys/types.h>

/* Called right after the fork. The worker dies with its supervisor. */
void worker_begin(pid_t supervisor);

/* Sends what is queued and ends the process, since freeing a large search takes long. Under
 * AddressSanitizer it returns instead, so that leaks are found. */
void worker_end(Channel *channel);

/* Zero if it is not known. */
uint64_t worker_resident_bytes(pid_t worker);
/* What the machine, or the container, has. */
uint64_t machine_memory_bytes();

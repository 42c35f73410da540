/* The process that does a job. */
#pragma once

#include "channel.h"
#include "command.h"

#include <sys/types.h>

/* The exit status of a worker for which an allocation failed. */
constexpr int WORKER_OUT_OF_MEMORY = 100;

/* Called right after the fork. The worker dies with its supervisor, and ends with
 * WORKER_OUT_OF_MEMORY where it would crash for that reason. */
void worker_begin(pid_t supervisor);

/* Sends what is queued and ends the process, since freeing a large search takes long. Under
 * AddressSanitizer it returns instead, so that leaks are found. */
void worker_end(Channel *channel);

/* Zero if it is not known. */
uint64_t worker_resident_bytes(pid_t worker);
/* What the machine, or the container, has. */
uint64_t machine_memory_bytes();

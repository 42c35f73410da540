/* Runs jobs in worker processes, and holds them to the limits.
 *
 * A worker polls the limits itself. One that overruns them, say inside a long library call, is
 * killed; the messages that it has flushed by then still arrive. No worker outlives the
 * supervisor. */
#pragma once

#include "channel.h"
#include "command.h"

/* How a worker ended. */
typedef struct {
  Status status;      /* STATUS_HOLDS if it ran to its end */
  const char *reason; /* why an answer may be missing */
} Ending;

/* Embed it at the start of a larger structure. */
typedef struct Job Job;
struct Job {
  /* In the worker, where the settings' options now carry the limits. */
  void (*run)(Job *job, Channel *channel);
  /* In the supervisor. */
  void (*receive)(Job *job, const Message *message);
  /* In the supervisor, once and last; also for a job that an interrupt kept from starting. */
  void (*finish)(Job *job, Ending ending);
  /* In the supervisor: appends what the progress line says of it. May be null. */
  void (*describe)(const Job *job, GString *line);
  /* When its time began, or zero; then the supervisor sets it on starting the job. */
  int64_t started;
};

typedef struct Supervisor Supervisor;

Supervisor *supervisor_new(const Settings *settings);
void supervisor_free(Supervisor *supervisor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Supervisor, supervisor_free)

/* Jobs start in the order in which they are added, which a running job's callbacks may do too. */
void supervisor_add(Supervisor *supervisor, Job *job);
/* Returns when every job is finished. SIGINT and SIGTERM stop them all. */
void supervisor_run(Supervisor *supervisor);

/* The supervisor's side of checking one instance of one file: its report, put together from the
 * messages of its workers. */
#pragma once

#include "check_worker.h"
#include "supervisor.h"

typedef struct FileCheck FileCheck;

/* The files of one command. Embed it at the start of a larger structure. */
typedef struct Batch Batch;
struct Batch {
  const Settings *settings;
  Supervisor *supervisor;
  unsigned n_files;
  unsigned n_finished;
  bool has_colour;
  void (*on_finished)(Batch *batch); /* after each file */
};

/* What is known once all its workers have ended. The texts may be null. */
typedef struct {
  MsrcReport report;
  Status status; /* apart from the verdicts */
  const char *warnings;
  const char *lemmas; /* of the certificate */
  const char *graph;
} Outcome;

/* Queues its first share; the others follow once the file is read. Takes the instance. */
FileCheck *file_check_new(Batch *batch, const char *path, char **instance, unsigned n_shares);
void file_check_free(FileCheck *file);

/* null until it has finished. */
const Outcome *file_check_outcome(const FileCheck *file);
/* Frees the traces' texts once they are printed, since a batch may have many. */
void file_check_drop_traces(FileCheck *file);

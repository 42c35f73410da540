/* JSON reports read back, as far as replaying their traces needs. */
#pragma once

#include "model/trace.h"
#include "read/read.h"

/* A verdict that needs a trace, or that has one. */
typedef struct {
  const char *property;
  const char *verdict;
  struct json_t *trace; /* may be null */
  size_t n_entries;     /* of the trace, that count: a simulation may go on past a property */
} SavedFinding;

typedef struct {
  struct json_t *json;          /* holds the strings and the traces */
  const char *file;             /* may be null */
  GPtrArray *definitions;       /* each `NAME=VALUE` */
  const char *inputs[N_INPUTS]; /* each may be null */
  struct json_t *run;           /* the trace of a simulation, which its findings share; else null */
  GArray *findings;             /* of SavedFinding */
} SavedReport;

/* The SavedReport of each JSON object in the source. null if it reported an error. */
GPtrArray *saved_reports_read(const Source *source, Diagnostics *diagnostics);

/* The finding's trace over the model. If it is none, says why in `problem` and returns null. */
Trace *saved_finding_trace(const SavedFinding *finding, const Model *model, GString *problem);

/* msrc check: the supervisor's side, which puts each file's report together from its workers. */
#include "check_worker.h"
#include "output_file.h"
#include "programs.h"
#include "supervisor.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef struct FileCheck FileCheck;

typedef struct {
  const Settings *settings;
  Supervisor *supervisor;
  FileCheck *files;
  unsigned n_printed;
  Status status;
} Batch;

typedef struct {
  Job job;
  Share share;
  FileCheck *file;
  char *certificate;
  uint64_t *statistics;
} ShareJob;

struct FileCheck {
  Batch *batch;
  GPtrArray *shares; /* of ShareJob; null once the file is printed */
  unsigned n_unfinished;
  GPtrArray *texts; /* owns the strings below */
  GArray *findings; /* of MsrcFinding */
  const char *warnings;
  const char *invariants;
  const char *error;
  const char *reason;
  Status status; /* apart from the verdicts */
  double seconds;
};

static void add_share(FileCheck *file, Share share, int64_t started);

static const char *keep(FileCheck *file, const char *text) {
  char *copy = g_strdup(text);
  g_ptr_array_add(file->texts, copy);
  return copy;
}

static MsrcFinding *finding_at(const FileCheck *file, size_t index) {
  return &g_array_index(file->findings, MsrcFinding, index);
}

static const ShareJob *share_at(const FileCheck *file, size_t index) {
  return g_ptr_array_index(file->shares, index);
}

/* Gives a reason to those of the share's properties that have no answer. */
static void abandon(const ShareJob *self, Status status, const char *reason) {
  FileCheck *file = self->file;
  reason = keep(file, reason);
  if (file->reason == nullptr && file->findings->len == 0)
    file->reason = reason;
  for (size_t i = self->share.index; i < file->findings->len; i += self->share.count)
    if (finding_at(file, i)->verdict == MSRC_UNKNOWN && finding_at(file, i)->reason == nullptr)
      finding_at(file, i)->reason = reason;
  if (status != STATUS_UNKNOWN)
    file->status = status_worse(file->status, status);
}

static void receive_answer(FileCheck *file, const Message *message) {
  g_assert(message->index < file->findings->len);
  MsrcFinding *finding = finding_at(file, message->index);
  const char *text = *message->text != '\0' ? keep(file, message->text) : nullptr;
  finding->verdict = (MsrcVerdict)message->value;
  finding->reason = verdict_is_open(finding->verdict) ? text : nullptr;
  finding->trace = verdict_is_open(finding->verdict) ? nullptr : text;
  if (finding->verdict == MSRC_FAULT)
    file->status = STATUS_INTERNAL_ERROR;
}

static void receive(Job *job, const Message *message) {
  ShareJob *self = (ShareJob *)job;
  FileCheck *file = self->file;
  switch ((CheckMessage)message->kind) {
  case CHECK_ERROR:
    if (message->value == STATUS_BAD_INPUT)
      file->error = keep(file, message->text);
    abandon(self, (Status)message->value, file->error != nullptr ? "bad input" : message->text);
    break;
  case CHECK_WARNINGS:
    file->warnings = keep(file, message->text);
    break;
  case CHECK_PROPERTY:
    g_array_append_vals(file->findings, &(MsrcFinding){.property = keep(file, message->text)}, 1);
    break;
  case CHECK_SEARCHING:
    for (unsigned i = 1; i < MIN(self->share.count, file->findings->len); i++)
      add_share(file, (Share){self->share.path, i, self->share.count}, job->started);
    break;
  case CHECK_CERTIFICATE:
    g_free(self->certificate);
    self->certificate = g_strdup(message->text);
    break;
  case CHECK_ANSWER:
    receive_answer(file, message);
    break;
  case CHECK_ORIGIN:
    finding_at(file, message->index)->origin = keep(file, message->text);
    break;
  case CHECK_INVARIANTS:
    file->invariants = keep(file, message->text);
    break;
  case CHECK_STATISTIC:
    self->statistics[message->index] = message->value;
    break;
  }
}

/* The conjunction of inductive invariants is one too. */
static bool write_certificate(const FileCheck *file, const char *path) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < file->findings->len; i++) {
    if (verdict_is_proved(finding_at(file, i)->verdict)) {
      g_autofree char *claim = msrc_certificate_claim(finding_at(file, i)->property);
      g_string_append(text, claim);
    }
  }
  if (text->len == 0) {
    fprintf(stderr, "msrc: no property was proved, so %s is not written\n", path);
    return true;
  }
  g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < file->shares->len; i++) {
    char *lemmas = share_at(file, i)->certificate;
    if (lemmas != nullptr && g_hash_table_add(written, lemmas))
      g_string_append(text, lemmas);
  }
  return output_file_write(path, text->str);
}

static Status print_file(const FileCheck *file, const Settings *settings) {
  g_autofree uint64_t *statistics = g_new0(uint64_t, msrc_n_statistics());
  for (guint i = 0; i < file->shares->len; i++)
    for (size_t j = 0; j < msrc_n_statistics(); j++)
      statistics[j] += share_at(file, i)->statistics[j];
  MsrcReport report = {.file = share_at(file, 0)->share.path,
                       .options = settings->options,
                       .findings = (const MsrcFinding *)file->findings->data,
                       .n_findings = file->findings->len,
                       .reason = file->reason,
                       .error = file->error,
                       .invariants = file->invariants,
                       .seconds = file->seconds,
                       .statistics = statistics,
                       .show_file = settings->n_operands > 1,
                       .show_statistics = settings->statistics};
  fputs(file->warnings, stderr);
  if (file->error != nullptr)
    fprintf(stderr, "%s\n", file->error);
  g_autofree char *text = msrc_report_render(&report, settings->style);
  print_output(text);

  Status status = file->status;
  if (settings->certificate != nullptr && file->error == nullptr &&
      !write_certificate(file, settings->certificate))
    status = status_worse(status, STATUS_BAD_INPUT);
  return status_worse(status, status_of_verdict(msrc_report_verdict(&report)));
}

/* In the order of the command line, whichever finished first. */
static void print_finished_files(Batch *batch) {
  while (batch->n_printed < batch->settings->n_operands &&
         batch->files[batch->n_printed].n_unfinished == 0) {
    FileCheck *file = &batch->files[batch->n_printed++];
    batch->status = status_worse(batch->status, print_file(file, batch->settings));
    g_clear_pointer(&file->shares, g_ptr_array_unref);
    g_clear_pointer(&file->texts, g_ptr_array_unref);
    g_clear_pointer(&file->findings, g_array_unref);
  }
}

static void finish(Job *job, Ending ending) {
  const ShareJob *self = (ShareJob *)job;
  FileCheck *file = self->file;
  abandon(self, ending.status, ending.reason);
  if (ending.status == STATUS_INTERNAL_ERROR)
    fprintf(stderr, "msrc: %s: %s\n", self->share.path, ending.reason);
  file->seconds = (double)(g_get_monotonic_time() - job->started) / G_USEC_PER_SEC;
  file->n_unfinished--;
  print_finished_files(file->batch);
}

static void run_share(Job *job, Channel *channel) {
  const ShareJob *self = (ShareJob *)job;
  check_share(self->share, self->file->batch->settings, channel);
}

static void share_job_free(gpointer data) {
  ShareJob *self = data;
  g_free(self->certificate);
  g_free(self->statistics);
  g_free(self);
}

static void add_share(FileCheck *file, Share share, int64_t started) {
  ShareJob *self = g_new(ShareJob, 1);
  *self = (ShareJob){.job = {run_share, receive, finish, started},
                     .share = share,
                     .file = file,
                     .statistics = g_new0(uint64_t, msrc_n_statistics())};
  g_ptr_array_add(file->shares, self);
  file->n_unfinished++;
  supervisor_add(file->batch->supervisor, &self->job);
}

/* Jobs that no file needs go to the files' properties. Each share reads the file for itself, which
 * a pipe does not allow. A loop's invariant comes from one proof of all the properties. */
static unsigned count_shares(const Settings *settings, unsigned file) {
  const char *path = settings->operands[file];
  unsigned count = (settings->jobs + settings->n_operands - 1 - file) / settings->n_operands;
  return count > 1 && !msrc_is_program(path, settings->options) && !g_str_equal(path, "-") &&
                 g_file_test(path, G_FILE_TEST_IS_REGULAR)
             ? count
             : 1;
}

static bool can_write_certificate(const Settings *settings) {
  if (settings->n_operands > 1)
    return print_error("--certificate needs exactly one file to check");
  return output_file_check(settings->certificate, settings);
}

static Status run(const Settings *settings) {
  if (settings->certificate != nullptr && !can_write_certificate(settings))
    return STATUS_BAD_INPUT;
  const Status plotted =
      settings->plot != nullptr || settings->output != nullptr ? plot_run(settings) : STATUS_HOLDS;
  if (plotted == STATUS_BAD_INPUT)
    return plotted;
  g_autoptr(Supervisor) supervisor = supervisor_new(settings);
  g_autofree FileCheck *files = g_new(FileCheck, settings->n_operands);
  Batch batch = {.settings = settings, .supervisor = supervisor, .files = files, .status = plotted};
  for (unsigned i = 0; i < settings->n_operands; i++) {
    files[i] = (FileCheck){.batch = &batch,
                           .shares = g_ptr_array_new_with_free_func(share_job_free),
                           .texts = g_ptr_array_new_with_free_func(g_free),
                           .findings = g_array_new(FALSE, FALSE, sizeof(MsrcFinding)),
                           .warnings = ""};
    add_share(&files[i], (Share){settings->operands[i], 0, count_shares(settings, i)}, 0);
  }
  supervisor_run(supervisor);
  return batch.status;
}

const Subcommand check_subcommand = {
    .name = "check",
    .operands = "FILE...",
    .summary = "decide the properties of each file",
    .min_operands = 1,
    .max_operands = UINT_MAX,
    .option_groups = OPTIONS_PROPERTIES | OPTIONS_SEARCH | OPTIONS_JSON,
    .run = run,
};

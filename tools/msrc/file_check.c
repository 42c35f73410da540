#include "file_check.h"

#include "progress.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
  Job job;
  Share share;
  FileCheck *file;
  char *certificate;
  char *growth;
  char *advice;
  uint64_t *statistics;
} ShareJob;

struct FileCheck {
  Batch *batch;
  char **instance;
  GPtrArray *shares; /* of ShareJob */
  unsigned n_unfinished;
  GArray *findings;   /* of MsrcFinding, which own their traces and their arrays of atoms */
  GArray *dead_rules; /* of MsrcDeadRule */
  GPtrArray *blocks;  /* owns all else that the outcome points to */
  char *graph;
  Outcome outcome;
};

static void add_share(FileCheck *file, Share share, int64_t started);

/* The empty text stands for none. */
static char *copy(const char *text) {
  return *text != '\0' ? g_strdup(text) : nullptr;
}

static void replace(char **slot, const char *text) {
  g_free(*slot);
  *slot = copy(text);
}

static const char *keep(FileCheck *file, const char *text) {
  char *kept = copy(text);
  g_ptr_array_add(file->blocks, kept);
  return kept;
}

static const char *keep_name(FileCheck *file, const char *name) {
  return *name != '\0' ? keep(file, name) : "";
}

static MsrcFinding *finding_at(const FileCheck *file, size_t index) {
  g_assert(index < file->findings->len);
  return &g_array_index(file->findings, MsrcFinding, index);
}

static const ShareJob *share_at(const FileCheck *file, size_t index) {
  return g_ptr_array_index(file->shares, index);
}

/* Gives a reason to those of the share's properties that have no answer. */
static void abandon(const ShareJob *self, Status status, const char *reason) {
  FileCheck *file = self->file;
  reason = keep(file, reason);
  if (file->outcome.report.reason == nullptr && file->findings->len == 0)
    file->outcome.report.reason = reason;
  for (size_t i = self->share.index; i < file->findings->len; i += self->share.count)
    if (finding_at(file, i)->verdict == MSRC_UNKNOWN && finding_at(file, i)->reason == nullptr)
      finding_at(file, i)->reason = reason;
  if (status != STATUS_UNKNOWN)
    file->outcome.status = status_worse(file->outcome.status, status);
}

static void receive_error(const ShareJob *self, const Message *message) {
  const bool is_bad_input = message->value == STATUS_BAD_INPUT;
  if (is_bad_input)
    self->file->outcome.report.error = keep(self->file, message->text);
  abandon(self, (Status)message->value, is_bad_input ? "bad input" : message->text);
}

static void receive_answer(FileCheck *file, const Message *message) {
  MsrcFinding *finding = finding_at(file, message->index);
  finding->verdict = (MsrcVerdict)message->value;
  const bool is_open = verdict_is_open(finding->verdict);
  finding->reason = is_open ? keep(file, message->text) : nullptr;
  replace((char **)&finding->trace, is_open ? "" : message->text);
  if (finding->verdict == MSRC_FAULT)
    file->outcome.status = STATUS_INTERNAL_ERROR;
}

static void receive_dead_atom(FileCheck *file, const Message *message) {
  MsrcFinding *finding = finding_at(file, message->index);
  char **atoms = (char **)finding->dead_atoms;
  const guint count = atoms != nullptr ? g_strv_length(atoms) : 0;
  finding->dead_atoms = atoms = g_renew(char *, atoms, count + 2);
  atoms[count] = g_strdup(message->text);
  atoms[count + 1] = nullptr;
}

static void start_other_shares(const ShareJob *first) {
  Share share = first->share;
  for (share.index = 1; share.index < MIN(share.count, first->file->findings->len); share.index++)
    add_share(first->file, share, first->job.started);
}

static void receive(Job *job, const Message *message) {
  ShareJob *self = (ShareJob *)job;
  FileCheck *file = self->file;
  MsrcReport *report = &file->outcome.report;
  const char *text = message->text;
  switch ((CheckMessage)message->kind) {
  case CHECK_ERROR:
    receive_error(self, message);
    break;
  case CHECK_WARNINGS:
    file->outcome.warnings = keep(file, text);
    break;
  case CHECK_PROPERTY:
    g_array_append_vals(file->findings, &(MsrcFinding){.property = keep_name(file, text)}, 1);
    break;
  case CHECK_SEARCHING:
    start_other_shares(self);
    break;
  case CHECK_CERTIFICATE:
    replace(&self->certificate, text);
    break;
  case CHECK_ANSWER:
    receive_answer(file, message);
    break;
  case CHECK_ORIGIN:
    finding_at(file, message->index)->origin = keep(file, text);
    break;
  case CHECK_INVARIANTS:
    report->invariants = keep(file, text);
    break;
  case CHECK_STATISTIC:
    self->statistics[message->index] = message->value;
    break;
  case CHECK_GROWTH:
    replace(&self->growth, text);
    break;
  case CHECK_ADVICE:
    replace(&self->advice, text);
    break;
  case CHECK_DEAD_RULE:
    g_array_append_vals(file->dead_rules,
                        &(MsrcDeadRule){keep_name(file, text), (unsigned)message->value}, 1);
    break;
  case CHECK_DEAD_ATOM:
    receive_dead_atom(file, message);
    break;
  case CHECK_GRAPH:
    replace(&file->graph, text);
    break;
  case CHECK_SOURCE:
    report->source = keep(file, text);
    break;
  case CHECK_CHART:
    finding_at(file, message->index)->chart = keep(file, text);
    break;
  case CHECK_ANNOTATIONS:
    report->proof = keep(file, text);
    break;
  }
}

static uint64_t total(const FileCheck *file, size_t statistic) {
  uint64_t sum = 0;
  for (guint i = 0; i < file->shares->len; i++)
    sum += share_at(file, i)->statistics[statistic];
  return sum;
}

static uint64_t total_of(const FileCheck *file, const char *name) {
  size_t statistic = 0;
  while (!g_str_equal(msrc_statistic_name(statistic), name))
    statistic++;
  return total(file, statistic);
}

static void describe(const Job *job, GString *line) {
  const ShareJob *self = (const ShareJob *)job;
  const Batch *batch = self->file->batch;
  g_string_append_printf(line, ", %" PRIu64 " expansions, basis %" PRIu64,
                         total_of(self->file, "nodes"), total_of(self->file, "basis"));
  if (batch->n_files == 1)
    return;
  g_string_append_printf(line, "; %u of %u done; %s", batch->n_finished, batch->n_files,
                         self->share.path);
  for (char *const *definition = self->share.instance; *definition != nullptr; definition++)
    g_string_append_printf(line, " -D %s", *definition);
}

/* The conjunction of inductive invariants is one too. */
static const char *join_lemmas(FileCheck *file) {
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < file->shares->len; i++) {
    char *lemmas = share_at(file, i)->certificate;
    if (lemmas != nullptr && g_hash_table_add(seen, lemmas))
      g_string_append(text, lemmas);
  }
  return keep(file, text->str);
}

static gint compare_lines(gconstpointer a, gconstpointer b) {
  const MsrcDeadRule *first = a, *second = b;
  return (first->line > second->line) - (first->line < second->line);
}

/* Each share reports those that its own proof shows. */
static void unite_dead_rules(GArray *rules) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  guint n_kept = 0;
  for (guint i = 0; i < rules->len; i++)
    if (g_hash_table_add(seen, (char *)g_array_index(rules, MsrcDeadRule, i).name))
      g_array_index(rules, MsrcDeadRule, n_kept++) = g_array_index(rules, MsrcDeadRule, i);
  g_array_sort(g_array_set_size(rules, n_kept), compare_lines);
}

static void conclude(FileCheck *file) {
  MsrcReport *report = &file->outcome.report;
  uint64_t *statistics = g_new(uint64_t, msrc_n_statistics());
  g_ptr_array_add(file->blocks, statistics);
  for (size_t i = 0; i < msrc_n_statistics(); i++)
    statistics[i] = total(file, i);
  report->statistics = statistics;
  report->findings = (const MsrcFinding *)file->findings->data;
  report->n_findings = file->findings->len;
  for (guint i = 0; i < file->shares->len && report->growth == nullptr; i++) {
    report->growth = share_at(file, i)->growth;
    report->advice = share_at(file, i)->advice;
  }
  unite_dead_rules(file->dead_rules);
  report->dead_rules = (const MsrcDeadRule *)file->dead_rules->data;
  report->n_dead_rules = file->dead_rules->len;
  file->outcome.graph = file->graph;
  file->outcome.lemmas = join_lemmas(file);
  if (report->proof == nullptr && !msrc_is_program(report->file, report->options))
    report->proof = file->outcome.lemmas;
}

static void finish(Job *job, Ending ending) {
  const ShareJob *self = (ShareJob *)job;
  FileCheck *file = self->file;
  abandon(self, ending.status, ending.reason);
  progress_clear();
  if (ending.status == STATUS_INTERNAL_ERROR)
    fprintf(stderr, "msrc: %s: %s\n", self->share.path, ending.reason);
  file->outcome.report.seconds = (double)(g_get_monotonic_time() - job->started) / G_USEC_PER_SEC;
  if (--file->n_unfinished > 0)
    return;
  conclude(file);
  file->batch->n_finished++;
  file->batch->on_finished(file->batch);
}

static void run_share(Job *job, Channel *channel) {
  const ShareJob *self = (ShareJob *)job;
  check_share(self->share, self->file->batch->settings, channel);
}

static void share_job_free(gpointer data) {
  ShareJob *self = data;
  g_free(self->certificate);
  g_free(self->growth);
  g_free(self->advice);
  g_free(self->statistics);
  g_free(self);
}

static void add_share(FileCheck *file, Share share, int64_t started) {
  ShareJob *self = g_new(ShareJob, 1);
  *self = (ShareJob){.job = {run_share, receive, finish, describe, started},
                     .share = share,
                     .file = file,
                     .statistics = g_new0(uint64_t, msrc_n_statistics())};
  g_ptr_array_add(file->shares, self);
  file->n_unfinished++;
  supervisor_add(file->batch->supervisor, &self->job);
}

FileCheck *file_check_new(Batch *batch, const char *path, char **instance, unsigned n_shares) {
  const Settings *settings = batch->settings;
  FileCheck *file = g_new(FileCheck, 1);
  *file = (FileCheck){.batch = batch,
                      .instance = instance,
                      .shares = g_ptr_array_new_with_free_func(share_job_free),
                      .findings = g_array_new(FALSE, FALSE, sizeof(MsrcFinding)),
                      .dead_rules = g_array_new(FALSE, FALSE, sizeof(MsrcDeadRule)),
                      .blocks = g_ptr_array_new_with_free_func(g_free),
                      .outcome.report = {.file = path,
                                         .options = settings->options,
                                         .instance = instance,
                                         .show_file = settings->n_operands > 1,
                                         .show_statistics = settings->statistics,
                                         .colour = batch->has_colour}};
  add_share(file, (Share){path, instance, 0, n_shares}, 0);
  return file;
}

void file_check_free(FileCheck *file) {
  file_check_drop_traces(file);
  for (guint i = 0; i < file->findings->len; i++)
    g_strfreev((char **)finding_at(file, i)->dead_atoms);
  g_strfreev(file->instance);
  g_ptr_array_unref(file->shares);
  g_array_unref(file->findings);
  g_array_unref(file->dead_rules);
  g_ptr_array_unref(file->blocks);
  g_free(file->graph);
  g_free(file);
}

const Outcome *file_check_outcome(const FileCheck *file) {
  return file->n_unfinished == 0 ? &file->outcome : nullptr;
}

void file_check_drop_traces(FileCheck *file) {
  for (guint i = 0; i < file->findings->len; i++)
    replace((char **)&finding_at(file, i)->trace, "");
}

/* msrc check: a batch of files and instances, and all that is written about them. */
#include "file_check.h"
#include "output_file.h"
#include "programs.h"
#include "sweep.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
  Batch batch;
  GPtrArray *files; /* of FileCheck */
  GArray *reports;  /* of those that are printed */
  Status status;
} Run;

static bool write_certificate(const Outcome *outcome, const char *path) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (size_t i = 0; i < outcome->report.n_findings; i++) {
    if (verdict_is_proved(outcome->report.findings[i].verdict)) {
      g_autofree char *claim = msrc_certificate_claim(outcome->report.findings[i].property);
      g_string_append(text, claim);
    }
  }
  if (text->len == 0) {
    fprintf(stderr, "msrc: no property was proved, so %s is not written\n", path);
    return true;
  }
  g_autofree char *options = msrc_certificate_options(outcome->report.options);
  g_string_append(text, options);
  return output_file_write(
      path, g_string_append(text, outcome->lemmas != nullptr ? outcome->lemmas : "")->str);
}

static bool write_graph(const Outcome *outcome, const char *path) {
  if (outcome->graph != nullptr)
    return output_file_write(path, outcome->graph);
  fprintf(stderr, "msrc: no search has reported, so %s is not written\n", path);
  return true;
}

static Status print_file(const Outcome *outcome, const Settings *settings) {
  const MsrcReport *report = &outcome->report;
  if (outcome->warnings != nullptr)
    fputs(outcome->warnings, stderr);
  if (report->error != nullptr)
    fprintf(stderr, "%s\n", report->error);
  g_autofree char *text = msrc_report_render(report, settings->style);
  print_output(text);

  bool is_written = true;
  if (settings->certificate != nullptr && report->error == nullptr)
    is_written &= write_certificate(outcome, settings->certificate);
  if (settings->dot != nullptr && report->error == nullptr)
    is_written &= write_graph(outcome, settings->dot);
  const Status status =
      status_worse(outcome->status, status_of_verdict(msrc_report_verdict(report)));
  return is_written ? status : status_worse(status, STATUS_BAD_INPUT);
}

/* In the order of the command line, whichever finished first. */
static void print_finished_files(Batch *batch) {
  Run *run = (Run *)batch;
  while (run->reports->len < run->files->len) {
    FileCheck *file = g_ptr_array_index(run->files, run->reports->len);
    const Outcome *outcome = file_check_outcome(file);
    if (outcome == nullptr)
      return;
    run->status = status_worse(run->status, print_file(outcome, batch->settings));
    file_check_drop_traces(file);
    g_array_append_val(run->reports, outcome->report);
  }
}

/* A page on nothing but unread files would only replace a better one. */
static bool write_page(const MsrcReport *reports, size_t n_reports, const char *path) {
  for (size_t i = 0; i < n_reports; i++) {
    if (reports[i].n_findings > 0) {
      g_autofree char *page = msrc_reports_page(reports, n_reports);
      return output_file_write(path, page);
    }
  }
  fprintf(stderr, "msrc: no file was read, so %s is not written\n", path);
  return true;
}

static Status print_totals(const Run *run, const Settings *settings) {
  const MsrcReport *reports = (const MsrcReport *)run->reports->data;
  if (run->reports->len > 1 && settings->style == MSRC_STYLE_TEXT) {
    g_autofree char *summary = msrc_reports_summary(reports, run->reports->len);
    print_output("\n");
    print_output(summary);
  }
  return settings->html == nullptr || write_page(reports, run->reports->len, settings->html)
             ? run->status
             : status_worse(run->status, STATUS_BAD_INPUT);
}

/* A pipe can be read only once. A missing file gets its message from the reader. */
static bool can_be_read_again(const char *path) {
  return !g_str_equal(path, "-") &&
         (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS));
}

/* Jobs that no file needs go to the files' properties, and each share reads the file for itself.
 * A loop's invariant comes from one proof of all the properties, and a graph from one search. */
static unsigned count_shares(const Run *run, const char *path) {
  const Settings *settings = run->batch.settings;
  const unsigned n_files = run->batch.n_files;
  const unsigned count = (settings->jobs + n_files - 1 - run->files->len) / n_files;
  return count > 1 && settings->dot == nullptr && !msrc_is_program(path, settings->options) &&
                 can_be_read_again(path)
             ? count
             : 1;
}

static bool can_sweep(const Settings *settings, uint64_t n_files) {
  if (settings->sweeps->len == 0)
    return true;
  if (n_files > MAX_INSTANCES)
    return print_error("the files and the sweeps make more than %d instances", MAX_INSTANCES);
  if (settings->plot != nullptr)
    return print_error("--plot needs one value for each constant");
  for (unsigned i = 0; i < settings->n_operands; i++)
    if (!can_be_read_again(settings->operands[i]))
      return print_error("a sweep reads its file once for each value, which '%s' does not allow",
                         settings->operands[i]);
  return true;
}

static bool can_write_outputs(const Settings *settings, uint64_t n_files) {
  const char *const paths[] = {settings->certificate, settings->dot, settings->html,
                               settings->output};
  if (n_files > 1 && (settings->certificate != nullptr || settings->dot != nullptr))
    return print_error("--%s needs exactly one file to check, and no sweep",
                       settings->dot != nullptr ? "dot" : "certificate");
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    if (paths[i] != nullptr && !output_file_check(paths[i], settings))
      return false;
    for (size_t j = 0; paths[i] != nullptr && j < i; j++)
      if (paths[j] != nullptr && output_files_clash(paths[i], paths[j]))
        return print_error("two outputs would both be written to %s", paths[i]);
  }
  return true;
}

static Status run_check(const Settings *settings) {
  const unsigned n_instances = sweeps_count_instances(settings->sweeps);
  const uint64_t n_files = (uint64_t)settings->n_operands * n_instances;
  if (!can_sweep(settings, n_files) || !can_write_outputs(settings, n_files))
    return STATUS_BAD_INPUT;
  const Status plotted =
      settings->plot != nullptr || settings->output != nullptr ? plot_run(settings) : STATUS_HOLDS;
  if (plotted == STATUS_BAD_INPUT)
    return plotted;

  g_autoptr(Supervisor) supervisor = supervisor_new(settings);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)file_check_free);
  g_autoptr(GArray) reports = g_array_new(FALSE, FALSE, sizeof(MsrcReport));
  Run run = {
      {settings, supervisor, (unsigned)n_files, 0, output_has_colour(), print_finished_files},
      files,
      reports,
      plotted};
  for (unsigned i = 0; i < n_files; i++) {
    const char *path = settings->operands[i / n_instances];
    g_ptr_array_add(files, file_check_new(&run.batch, path,
                                          sweeps_instance(settings->sweeps, i % n_instances),
                                          count_shares(&run, path)));
  }
  supervisor_run(supervisor);
  return print_totals(&run, settings);
}

const Subcommand check_subcommand = {
    .name = "check",
    .operands = "FILE...",
    .summary = "decide the properties of each file",
    .min_operands = 1,
    .max_operands = UINT_MAX,
    .option_groups = OPTIONS_PROPERTIES | OPTIONS_SEARCH | OPTIONS_JSON,
    .run = run_check,
};

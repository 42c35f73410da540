/* The traces of saved reports, checked against a specification. */
#include "api/saved.h"
#include "write/text.h"

typedef struct {
  const MsrcSource *specification;
  const MsrcOptions *options;
  Budget budget;
  GString *account;
  bool valid;
} Replayer;

/* Finishes the line that names the finding. */
static bool replay_finding(Replayer *replayer, const SavedFinding *finding, const Model *model) {
  GString *account = replayer->account;
  const Property *property = find_property(model, finding->property);
  g_autoptr(GString) problem = g_string_new("the specification has no such property");
  g_autoptr(Trace) trace =
      property != nullptr ? saved_finding_trace(finding, model, problem) : nullptr;
  if (trace == nullptr) {
    g_string_append_printf(account, "invalid\n  %s\n", problem->str);
    return false;
  }
  Solver solver = {replayer->options->check.form, &replayer->budget};
  Replay replay = trace_replay(&solver, model, property, trace);
  guint length = trace->steps->len - 1;
  if (replay.status == REPLAY_VALID) {
    g_string_append_printf(account, "valid trace of %u step%s\n", length, length == 1 ? "" : "s");
  } else if (replay.status != REPLAY_STOPPED) {
    g_string_append(account, "invalid\n");
    text_append_replay_failure(account, replay, trace, property, model);
  }
  return replay.status == REPLAY_VALID;
}

/* `mutex (-D N=2): `, since these options may come from the report rather than from the user. */
static void append_heading(GString *account, const char *property, const MsrcOptions *options) {
  g_autoptr(GString) words = g_string_new(nullptr);
  append_model_options(words, options);
  if (words->len > 0)
    g_string_append_printf(account, "%s (%s): ", property, words->str + 1);
  else
    g_string_append_printf(account, "%s: ", property);
}

/* False on an error. */
static bool replay_report(Replayer *replayer, const SavedReport *report, GError **error) {
  const MsrcOptions *options = replayer->options;
  g_autoptr(GPtrArray) definitions = g_ptr_array_new();
  MsrcOptions completed = saved_options(report, replayer->specification, options, definitions);
  g_autoptr(MsrcModel) model = msrc_model_read(replayer->specification, &completed, error);
  g_autoptr(GPtrArray) selected =
      model != nullptr ? select_properties(model->model, options, error) : nullptr;
  if (selected == nullptr)
    return false;

  for (guint i = 0; i < report->findings->len; i++) {
    const SavedFinding *finding = &g_array_index(report->findings, SavedFinding, i);
    if (!is_selected(options, finding->property))
      continue;
    append_heading(replayer->account, finding->property, &completed);
    if (!replay_finding(replayer, finding, model->model))
      replayer->valid = false;
    if (budget_stopped(&replayer->budget)) {
      set_stop_error(error, &replayer->budget);
      return false;
    }
  }
  return true;
}

char *msrc_replay(const MsrcSource *specification, const MsrcSource *reports,
                  const MsrcOptions *options, bool *valid, GError **error) {
  *valid = false;
  g_autoptr(GPtrArray) chosen = saved_reports_for(specification, reports, error);
  if (chosen == nullptr)
    return nullptr;
  g_autoptr(GString) account = g_string_new(nullptr);
  Replayer replayer = {specification, options, options->limits, account, true};
  for (guint i = 0; i < chosen->len; i++)
    if (!replay_report(&replayer, g_ptr_array_index(chosen, i), error))
      return nullptr;
  if (account->len == 0)
    g_string_append(account, "there is no trace to replay\n");
  *valid = replayer.valid;
  return g_string_free(g_steal_pointer(&account), FALSE);
}

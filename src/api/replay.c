/* The traces of saved reports, checked against a specification. */
#include "api/handles.h"
#include "write/saved_report.h"
#include "write/text.h"

typedef struct {
  const MsrcSource *specification;
  const MsrcOptions *options;
  Budget budget;
  GString *account;
  bool valid;
} Replayer;

typedef enum { MATCH_NONE, MATCH_BASENAME, MATCH_PATH } Match;

static Match match_of(const SavedReport *report, const MsrcSource *specification) {
  g_autofree char *path = g_utf8_make_valid(specification->name, -1);
  if (report->file == nullptr)
    return MATCH_NONE;
  if (g_str_equal(report->file, path))
    return MATCH_PATH;
  g_autofree char *theirs = g_path_get_basename(report->file);
  g_autofree char *ours = g_path_get_basename(path);
  return g_str_equal(theirs, ours) ? MATCH_BASENAME : MATCH_NONE;
}

/* The reports whose file name fits the specification best. If they are all on one file, its name
 * does not matter: it may have been renamed or converted since. */
static GPtrArray *choose_reports(const GPtrArray *reports, const MsrcSource *specification) {
  Match best = MATCH_NONE;
  bool one_file = true;
  const SavedReport *first = g_ptr_array_index(reports, 0);
  for (guint i = 0; i < reports->len; i++) {
    const SavedReport *report = g_ptr_array_index(reports, i);
    Match match = match_of(report, specification);
    best = MAX(best, match);
    one_file = one_file && g_strcmp0(report->file, first->file) == 0;
  }
  GPtrArray *chosen = g_ptr_array_new();
  for (guint i = 0; i < reports->len; i++)
    if (one_file || (best != MATCH_NONE && match_of(reports->pdata[i], specification) == best))
      g_ptr_array_add(chosen, reports->pdata[i]);
  return chosen;
}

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
  for (guint i = 0; i < options->definitions->len; i++)
    g_string_append_printf(words, " -D %s", (const char *)options->definitions->pdata[i]);
  for (size_t i = 0; i < N_INPUTS; i++)
    if (options->inputs[i] != nullptr)
      g_string_append_printf(words, " --%s %s", read_input_name((Input)i), options->inputs[i]);
  if (words->len > 0)
    g_string_append_printf(account, "%s (%s): ", property, words->str + 1);
  else
    g_string_append_printf(account, "%s: ", property);
}

/* A view of the user's options, which also has what the report records and they leave open. */
static MsrcOptions complete_options(const Replayer *replayer, const SavedReport *report,
                                    GPtrArray *definitions) {
  MsrcOptions options = *replayer->options;
  for (guint i = 0; i < report->definitions->len; i++)
    if (!g_ptr_array_find_with_equal_func(options.definitions, report->definitions->pdata[i],
                                          g_str_equal, nullptr))
      g_ptr_array_add(definitions, report->definitions->pdata[i]);
  g_ptr_array_extend(definitions, options.definitions, nullptr, nullptr);
  options.definitions = definitions;
  for (size_t i = 0; i < N_INPUTS; i++)
    if (options.inputs[i] == nullptr &&
        read_takes_input(replayer->specification->name, options.format, (Input)i))
      options.inputs[i] = (char *)report->inputs[i];
  return options;
}

/* False on an error. */
static bool replay_report(Replayer *replayer, const SavedReport *report, GError **error) {
  const MsrcOptions *options = replayer->options;
  g_autoptr(GPtrArray) definitions = g_ptr_array_new();
  MsrcOptions completed = complete_options(replayer, report, definitions);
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
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  g_autoptr(Source) source = copy_source(reports);
  g_autoptr(GPtrArray) saved = saved_reports_read(source, diagnostics);
  if (saved == nullptr) {
    set_input_error(error, diagnostics);
    return nullptr;
  }
  g_autoptr(GPtrArray) chosen = choose_reports(saved, specification);
  if (chosen->len == 0) {
    g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT, "%s: error: none of its results is for %s",
                reports->name, specification->name);
    return nullptr;
  }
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

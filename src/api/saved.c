#include "api/saved.h"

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

/* Keeps the reports whose file name fits the specification best. If they are all on one file, its
 * name does not matter: it may have been renamed or converted since. */
static void keep_best(GPtrArray *reports, const MsrcSource *specification) {
  Match best = MATCH_NONE;
  bool one_file = true;
  const SavedReport *first = g_ptr_array_index(reports, 0);
  for (guint i = 0; i < reports->len; i++) {
    const SavedReport *report = g_ptr_array_index(reports, i);
    const Match match = match_of(report, specification);
    best = MAX(best, match);
    one_file = one_file && g_strcmp0(report->file, first->file) == 0;
  }
  guint n_kept = 0;
  for (guint i = 0; i < reports->len; i++) {
    SavedReport *report = reports->pdata[i];
    if (one_file || (best != MATCH_NONE && match_of(report, specification) == best)) {
      reports->pdata[i] = reports->pdata[n_kept];
      reports->pdata[n_kept++] = report;
    }
  }
  g_ptr_array_set_size(reports, (gint)n_kept);
}

GPtrArray *saved_reports_for(const MsrcSource *specification, const MsrcSource *reports,
                             GError **error) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  g_autoptr(Source) source = copy_source(reports);
  g_autoptr(GPtrArray) saved = saved_reports_read(source, diagnostics);
  if (saved == nullptr) {
    set_input_error(error, diagnostics);
    return nullptr;
  }
  keep_best(saved, specification);
  if (saved->len > 0)
    return g_steal_pointer(&saved);
  g_set_error(error, MSRC_ERROR, MSRC_ERROR_INPUT, "%s: error: none of its results is for %s",
              reports->name, specification->name);
  return nullptr;
}

MsrcOptions saved_options(const SavedReport *report, const MsrcSource *specification,
                          const MsrcOptions *options, GPtrArray *definitions) {
  MsrcOptions view = *options;
  for (guint i = 0; i < report->definitions->len; i++)
    if (!g_ptr_array_find_with_equal_func(view.definitions, report->definitions->pdata[i],
                                          g_str_equal, nullptr))
      g_ptr_array_add(definitions, report->definitions->pdata[i]);
  g_ptr_array_extend(definitions, view.definitions, nullptr, nullptr);
  view.definitions = definitions;
  for (size_t i = 0; i < N_INPUTS; i++)
    if (view.inputs[i] == nullptr && read_takes_input(specification->name, view.format, (Input)i))
      view.inputs[i] = (char *)report->inputs[i];
  return view;
}

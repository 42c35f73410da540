/* A table of several reports. */
#include "api/report.h"

#include <inttypes.h>
#include <string.h>

/* The first counters: the cubes expanded, and the basis. */
constexpr int N_COUNTERS = 2;

static char **heading_row(const MsrcReport *first) {
  static const char *const headings[] = {"verdict", "hold", "fail", "unknown"};
  g_autoptr(GStrvBuilder) row = g_strv_builder_new();
  g_strv_builder_add(row, "file");
  for (char *const *next = first->instance; next != nullptr && *next != nullptr; next++) {
    g_autofree char *name = g_strndup(*next, strcspn(*next, "="));
    g_strv_builder_add(row, name);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
    g_strv_builder_add(row, headings[i]);
  if (first->show_statistics)
    g_strv_builder_add(row, "seconds");
  for (size_t i = 0; first->show_statistics && i < N_COUNTERS; i++)
    g_strv_builder_add(row, msrc_statistic_name(i));
  return g_strv_builder_end(row);
}

static void add_number(GStrvBuilder *row, uint64_t number) {
  g_autofree char *digits = g_strdup_printf("%" PRIu64, number);
  g_strv_builder_add(row, digits);
}

static char **report_row(const MsrcReport *report, const MsrcReport *first) {
  g_autoptr(GStrvBuilder) row = g_strv_builder_new();
  g_strv_builder_add(row, report->file);
  char *const *own = report->instance;
  for (char *const *next = first->instance; next != nullptr && *next != nullptr; next++) {
    const char *value = own != nullptr && *own != nullptr ? strchr(*own++, '=') : nullptr;
    g_strv_builder_add(row, value != nullptr ? value + 1 : "");
  }
  g_strv_builder_add(
      row, report->error != nullptr ? "error" : msrc_verdict_name(msrc_report_verdict(report)));
  uint64_t counts[N_OUTLOOKS] = {};
  for (size_t i = 0; i < report->n_findings; i++)
    counts[outlook_of(report->findings[i].verdict)]++;
  for (size_t i = 0; i < N_OUTLOOKS; i++)
    add_number(row, counts[i]);
  if (first->show_statistics) {
    g_autoptr(GString) seconds = g_string_new(nullptr);
    append_seconds(seconds, "%.3f", report->seconds);
    g_strv_builder_add(row, seconds->str);
    for (size_t i = 0; i < N_COUNTERS; i++)
      add_number(row, report->statistics[i]);
  }
  return g_strv_builder_end(row);
}

Summary summary_new(const MsrcReport *reports, size_t n_reports) {
  Summary summary = {g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                     reports->instance != nullptr ? 1 + g_strv_length((char **)reports->instance)
                                                  : 1};
  g_ptr_array_add(summary.rows, heading_row(reports));
  for (size_t i = 0; i < n_reports; i++)
    g_ptr_array_add(summary.rows, report_row(&reports[i], reports));
  return summary;
}

static int width_of(const char *cell) {
  return (int)(g_utf8_validate(cell, -1, nullptr) ? (size_t)g_utf8_strlen(cell, -1) : strlen(cell));
}

char *msrc_reports_summary(const MsrcReport *reports, size_t n_reports) {
  const Summary summary = summary_new(reports, n_reports);
  g_autoptr(GPtrArray) rows = summary.rows;
  const guint n_columns = g_strv_length(rows->pdata[0]);
  g_autofree int *widths = g_new0(int, n_columns);
  for (guint i = 0; i < rows->len; i++)
    for (guint j = 0; j < n_columns; j++)
      widths[j] = MAX(widths[j], width_of(((char **)rows->pdata[i])[j]));

  GString *text = g_string_new(nullptr);
  for (guint i = 0; i < rows->len; i++) {
    for (guint j = 0; j < n_columns; j++) {
      const char *cell = ((char **)rows->pdata[i])[j];
      const int padding = widths[j] - width_of(cell);
      const bool is_number = j > summary.verdict_column;
      g_string_append_printf(text, "%*s", (j > 0 ? 2 : 0) + (is_number ? padding : 0), "");
      if (i > 0 && j == summary.verdict_column)
        append_coloured(text, cell, outlook_of(msrc_report_verdict(&reports[i - 1])),
                        reports->colour);
      else
        g_string_append(text, cell);
      g_string_append_printf(text, "%*s", is_number ? 0 : padding, "");
    }
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

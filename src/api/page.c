/* Reports as one HTML page. */
#include "api/report.h"
#include "write/html.h"

#include <string.h>

/* Of a source or an invariant. A browser is slow with many more. */
constexpr int MOST_LINES = 5000;
constexpr int MOST_LINE_BYTES = 5000;

static void append_verdict(GString *html, const char *word, MsrcVerdict verdict) {
  static const char *const tags[] = {[OUTLOOK_HOLDS] = "span class=\"holds\"",
                                     [OUTLOOK_FAILS] = "span class=\"fails\"",
                                     [OUTLOOK_OPEN] = "span class=\"open\""};
  html_append_element(html, tags[outlook_of(verdict)], word);
}

/* As a numbered list. */
static void append_listing(GString *html, const char *text) {
  g_string_append(html, "<ol class=\"box code\">");
  for (unsigned i = 0; i < MOST_LINES && *text != '\0'; i++) {
    const size_t length = strcspn(text, "\r\n");
    html_append_text(g_string_append(html, "<li>"), text, (gssize)MIN(length, MOST_LINE_BYTES));
    g_string_append(html, length > MOST_LINE_BYTES ? "…</li>" : "</li>");
    text += length;
    text += g_str_has_prefix(text, "\r\n") ? 2 : *text != '\0';
  }
  g_string_append(html, "</ol>\n");
  if (*text != '\0')
    g_string_append_printf(html, "<p>These are the first %d lines.</p>\n", MOST_LINES);
}

static void append_findings(GString *html, const MsrcReport *report, size_t index) {
  g_string_append(html, "<table><tr><th>Property</th><th>Verdict</th><th></th></tr>\n");
  for (size_t i = 0; i < report->n_findings; i++) {
    const MsrcFinding *finding = &report->findings[i];
    html_append_element(g_string_append(html, "<tr>"), "td", finding->property);
    append_verdict(g_string_append(html, "<td>"), msrc_verdict_name(finding->verdict),
                   finding->verdict);
    g_string_append(html, "</td><td>");
    if (finding->reason != nullptr)
      html_append_text(html, finding->reason, -1);
    else if (finding->chart != nullptr)
      g_string_append_printf(html, "<a href=\"#trace-%zu-%zu\">trace</a>", index, i);
    else if (report->proof != nullptr && *report->proof != '\0')
      g_string_append_printf(html, "<a href=\"#proof-%zu\">invariant</a>", index);
    for (char *const *atom = finding->dead_atoms; atom != nullptr && *atom != nullptr; atom++) {
      g_autofree char *remark = dead_atom_remark(*atom);
      html_append_element(html, "div", remark);
    }
    g_string_append(html, "</td></tr>\n");
  }
  g_string_append(html, "</table>\n");
}

static void append_proof(GString *html, const char *proof, size_t index) {
  g_string_append_printf(html, "<h2 id=\"proof-%zu\">Invariant</h2>\n", index);
  if (g_str_has_prefix(proof, "never") || g_str_has_prefix(proof, "bound"))
    g_string_append(html,
                    "<p class=\"faint\">Together these lemmas hold at the start, every rule keeps "
                    "them, and they exclude each property that was proved. <code>never</code>: no "
                    "reachable configuration contains such atoms. <code>bound</code>: every one "
                    "satisfies the formula, where a predicate stands for its number of "
                    "atoms.</p>\n");
  append_listing(html, proof);
}

static void append_report(GString *html, const MsrcReport *report, size_t index) {
  g_autofree char *title = report_title(report, true);
  const MsrcVerdict verdict = msrc_report_verdict(report);
  g_string_append_printf(html, "<h1 id=\"report-%zu\">", index);
  html_append_text(html, title, -1);
  append_verdict(g_string_append(html, ": "),
                 report->error != nullptr ? "error" : msrc_verdict_name(verdict), verdict);
  g_string_append(html, "</h1>\n");
  if (report->error != nullptr)
    html_append_element(html, "pre class=\"box\"", report->error);
  else if (report->n_findings == 0)
    html_append_element(html, "p", report->reason != nullptr ? report->reason : "");
  else
    append_findings(html, report, index);
  g_autoptr(GPtrArray) remarks = report_remarks(report);
  for (guint i = 0; i < remarks->len; i++)
    html_append_element(html, "p", remarks->pdata[i]);
  for (size_t i = 0; i < report->n_findings; i++) {
    if (report->findings[i].chart == nullptr)
      continue;
    g_string_append_printf(html, "<h2 id=\"trace-%zu-%zu\">Trace of ", index, i);
    html_append_text(html, report->findings[i].property, -1);
    g_string_append(g_string_append(html, "</h2>\n"), report->findings[i].chart);
  }
  if (report->proof != nullptr && *report->proof != '\0')
    append_proof(html, report->proof, index);
  if (report->source != nullptr)
    append_listing(g_string_append(html, "<h2>Source</h2>\n"), report->source);
}

static void append_summary(GString *html, const MsrcReport *reports, size_t n_reports) {
  const Summary summary = summary_new(reports, n_reports);
  g_autoptr(GPtrArray) rows = summary.rows;
  g_string_append(html, "<h1>Summary</h1>\n<table>\n<tr>");
  for (char **cell = rows->pdata[0]; *cell != nullptr; cell++)
    html_append_element(html, "th", *cell);
  for (size_t i = 0; i < n_reports; i++) {
    char **cells = rows->pdata[i + 1];
    g_string_append_printf(html, "</tr>\n<tr><td><a href=\"#report-%zu\">", i);
    html_append_text(html, cells[0], -1);
    g_string_append(html, "</a>");
    for (guint j = 1; cells[j] != nullptr; j++) {
      g_string_append(html, "</td><td>");
      if (j == summary.verdict_column)
        append_verdict(html, cells[j], msrc_report_verdict(&reports[i]));
      else
        html_append_text(html, cells[j], -1);
    }
    g_string_append(html, "</td>");
  }
  g_string_append(html, "</tr>\n</table>\n");
}

char *msrc_reports_page(const MsrcReport *reports, size_t n_reports) {
  GString *html = g_string_new("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                               "<meta name=\"viewport\" content=\"width=device-width\">\n");
  html_append_element(html, "title", n_reports == 1 ? reports->file : "msrc check");
  g_string_append_printf(html, "\n<style>\n%s</style>\n<body>\n", html_style);
  if (n_reports > 1)
    append_summary(html, reports, n_reports);
  for (size_t i = 0; i < n_reports; i++)
    append_report(html, &reports[i], i);
  g_string_append_printf(html, "<p class=\"faint\">msrc %s</p>\n<script>\n%s</script>\n</html>\n",
                         msrc_version(), html_script);
  return g_string_free(html, FALSE);
}

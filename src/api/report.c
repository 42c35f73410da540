/* The layout of one file's results. */
#include "api/handles.h"
#include "write/json.h"

#include <inttypes.h>

const char *msrc_verdict_name(MsrcVerdict verdict) {
  static const char *const names[] = {
      [MSRC_UNKNOWN] = "unknown",         [MSRC_SAFE] = "safe",
      [MSRC_UNSAFE] = "unsafe",           [MSRC_REACHABLE] = "reachable",
      [MSRC_UNREACHABLE] = "unreachable", [MSRC_FAULT] = "unknown"};
  return names[verdict];
}

MsrcVerdict msrc_report_verdict(const MsrcReport *report) {
  MsrcVerdict overall = report->n_findings > 0 ? MSRC_SAFE : MSRC_UNKNOWN;
  for (size_t i = 0; i < report->n_findings; i++) {
    MsrcVerdict verdict = report->findings[i].verdict;
    if (verdict == MSRC_UNSAFE || verdict == MSRC_UNREACHABLE)
      return MSRC_UNSAFE;
    if (verdict == MSRC_UNKNOWN || verdict == MSRC_FAULT)
      overall = MSRC_UNKNOWN;
  }
  return overall;
}

/* With a point, whatever the locale. */
static void append_seconds(GString *text, const char *format, double seconds) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, seconds));
}

static void append_text_finding(GString *text, const MsrcReport *report, MsrcFinding finding) {
  if (report->show_file)
    g_string_append_printf(text, "%s: ", report->file);
  g_string_append_printf(text, "%s: %s", finding.property, msrc_verdict_name(finding.verdict));
  if (finding.reason != nullptr)
    g_string_append_printf(text, " (%s)", finding.reason);
  g_string_append_c(text, '\n');
  if (finding.trace != nullptr)
    g_string_append(text, finding.trace);
}

static void append_text_report(GString *text, const MsrcReport *report) {
  if (report->error != nullptr)
    return;
  if (report->n_findings == 0)
    g_string_append_printf(text, "%s: unknown (%s)\n", report->file, report->reason);
  for (size_t i = 0; i < report->n_findings; i++)
    append_text_finding(text, report, report->findings[i]);
  if (report->invariants != nullptr)
    g_string_append(text, report->invariants);
  if (!report->show_statistics)
    return;
  g_string_append(text, "statistics:\n");
  append_seconds(text, "%14.4f", report->seconds);
  g_string_append(text, "  seconds\n");
  for (size_t i = 0; i < msrc_n_statistics(); i++)
    g_string_append_printf(text, "%14" PRIu64 "  %s\n", report->statistics[i],
                           msrc_statistic_description(i));
}

/* Appends nothing for null. */
static void append_member(GString *text, const char *key, const char *string) {
  if (string == nullptr)
    return;
  g_string_append_printf(text, "%s\"%s\": ", text->str[text->len - 1] == '{' ? "" : ", ", key);
  json_append_string(text, string);
}

static void append_json_finding(GString *text, MsrcFinding finding) {
  g_string_append_c(text, '{');
  append_member(text, "name", finding.property);
  append_member(text, "verdict", msrc_verdict_name(finding.verdict));
  append_member(text, "reason", finding.reason);
  if (finding.origin != nullptr)
    g_string_append(text, finding.origin);
  if (finding.trace != nullptr)
    g_string_append(g_string_append(text, ", \"trace\": "), finding.trace);
  g_string_append_c(text, '}');
}

/* Why the whole file is unknown, or null. */
static const char *overall_reason(const MsrcReport *report) {
  if (msrc_report_verdict(report) != MSRC_UNKNOWN)
    return nullptr;
  for (size_t i = 0; i < report->n_findings; i++)
    if (report->findings[i].reason != nullptr)
      return report->findings[i].reason;
  return report->reason;
}

/* The traces are JSON already, so the frame around them is joined as text. */
static void append_json_report(GString *text, const MsrcReport *report) {
  g_string_append_c(text, '{');
  append_member(text, "file", report->file);
  if (report->options->definitions->len > 0) {
    g_string_append(text, ", \"definitions\": ");
    json_append_definitions(text, report->options->definitions);
  }
  for (size_t i = 0; i < N_INPUTS; i++)
    append_member(text, read_input_name((Input)i), report->options->inputs[i]);
  append_member(text, "verdict", msrc_verdict_name(msrc_report_verdict(report)));
  append_member(text, "reason", overall_reason(report));
  append_member(text, "error", report->error);
  g_string_append(text, ", \"properties\": [");
  for (size_t i = 0; i < report->n_findings; i++)
    append_json_finding(g_string_append(text, i > 0 ? ", " : ""), report->findings[i]);
  g_string_append_c(text, ']');
  if (report->invariants != nullptr)
    g_string_append(g_string_append(text, ", \"invariants\": "), report->invariants);
  g_string_append(text, ", \"statistics\": {\"seconds\": ");
  append_seconds(text, "%.6f", report->seconds);
  for (size_t i = 0; i < msrc_n_statistics(); i++)
    g_string_append_printf(text, ", \"%s\": %" PRIu64, msrc_statistic_name(i),
                           report->statistics[i]);
  g_string_append(text, "}}\n");
}

char *msrc_report_render(const MsrcReport *report, MsrcStyle style) {
  GString *text = g_string_new(nullptr);
  if (style == MSRC_STYLE_JSON)
    append_json_report(text, report);
  else
    append_text_report(text, report);
  return g_string_free(text, FALSE);
}

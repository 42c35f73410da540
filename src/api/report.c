/* The layout of one file's results. */
#include "api/report.h"
#include "write/json.h"

#include <inttypes.h>

constexpr int MOST_NAMED_RULES = 10;

const char *msrc_verdict_name(MsrcVerdict verdict) {
  static const char *const names[] = {
      [MSRC_UNKNOWN] = "unknown",         [MSRC_SAFE] = "safe",
      [MSRC_UNSAFE] = "unsafe",           [MSRC_REACHABLE] = "reachable",
      [MSRC_UNREACHABLE] = "unreachable", [MSRC_FAULT] = "unknown"};
  return names[verdict];
}

Outlook outlook_of(MsrcVerdict verdict) {
  if (verdict == MSRC_UNKNOWN || verdict == MSRC_FAULT)
    return OUTLOOK_OPEN;
  return verdict == MSRC_SAFE || verdict == MSRC_REACHABLE ? OUTLOOK_HOLDS : OUTLOOK_FAILS;
}

void append_coloured(GString *text, const char *word, Outlook outlook, bool colour) {
  static const char *const codes[] = {
      [OUTLOOK_HOLDS] = "32", [OUTLOOK_FAILS] = "31", [OUTLOOK_OPEN] = "33"};
  if (colour)
    g_string_append_printf(text, "\033[1;%sm%s\033[0m", codes[outlook], word);
  else
    g_string_append(text, word);
}

char *report_title(const MsrcReport *report, bool with_file) {
  GString *title = g_string_new(with_file ? report->file : nullptr);
  for (char *const *next = report->instance; next != nullptr && *next != nullptr; next++)
    g_string_append_printf(title, "%s-D %s", title->len > 0 ? " " : "", *next);
  return g_string_free(title, FALSE);
}

MsrcVerdict msrc_report_verdict(const MsrcReport *report) {
  MsrcVerdict overall = report->n_findings > 0 ? MSRC_SAFE : MSRC_UNKNOWN;
  for (size_t i = 0; i < report->n_findings; i++) {
    const Outlook outlook = outlook_of(report->findings[i].verdict);
    if (outlook == OUTLOOK_FAILS)
      return MSRC_UNSAFE;
    if (outlook == OUTLOOK_OPEN)
      overall = MSRC_UNKNOWN;
  }
  return overall;
}

void append_seconds(GString *text, const char *format, double seconds) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, seconds));
}

char *dead_atom_remark(const char *atom) {
  return g_strdup_printf("its atom %s can never appear, even alone", atom);
}

static char *dead_rules_remark(const MsrcReport *report) {
  GString *text = g_string_new(nullptr);
  const size_t count = report->n_dead_rules;
  g_string_printf(text, "note: %zu rule%s can never fire: ", count, count == 1 ? "" : "s");
  for (size_t i = 0; i < MIN(count, MOST_NAMED_RULES); i++) {
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", report->dead_rules[i].name);
    if (report->dead_rules[i].line > 0)
      g_string_append_printf(text, " (line %u)", report->dead_rules[i].line);
  }
  if (count > MOST_NAMED_RULES)
    g_string_append_printf(text, ", and %zu more", count - MOST_NAMED_RULES);
  return g_string_free(text, FALSE);
}

/* A fault calls for no advice. */
static bool has_unknown(const MsrcReport *report) {
  for (size_t i = 0; i < report->n_findings; i++)
    if (report->findings[i].verdict == MSRC_UNKNOWN)
      return true;
  return false;
}

GPtrArray *report_remarks(const MsrcReport *report) {
  GPtrArray *remarks = g_ptr_array_new_with_free_func(g_free);
  if (report->n_dead_rules > 0)
    g_ptr_array_add(remarks, dead_rules_remark(report));
  if (report->growth != nullptr && has_unknown(report))
    g_ptr_array_add(remarks, g_strconcat("note: ", report->growth, nullptr));
  if (report->advice != nullptr && has_unknown(report))
    g_ptr_array_add(remarks, g_strconcat("hint: try ", report->advice, nullptr));
  return remarks;
}

static void append_verdict(GString *text, MsrcVerdict verdict, const char *reason, bool colour) {
  append_coloured(text, msrc_verdict_name(verdict), outlook_of(verdict), colour);
  if (reason != nullptr)
    g_string_append_printf(text, " (%s)", reason);
  g_string_append_c(text, '\n');
}

static void append_text_finding(GString *text, MsrcFinding finding, bool colour) {
  g_string_append_printf(text, "%s: ", finding.property);
  append_verdict(text, finding.verdict, finding.reason, colour);
  if (finding.trace != nullptr)
    g_string_append(text, finding.trace);
  for (char *const *atom = finding.dead_atoms; atom != nullptr && *atom != nullptr; atom++) {
    g_autofree char *remark = dead_atom_remark(*atom);
    g_string_append_printf(text, "  note: %s\n", remark);
  }
}

static void append_text_report(GString *text, const MsrcReport *report) {
  if (report->error != nullptr)
    return;
  g_autofree char *title = report_title(report, report->show_file || report->n_findings == 0);
  g_autofree char *prefix = g_strconcat(title, *title != '\0' ? ": " : "", nullptr);
  if (report->n_findings == 0)
    append_verdict(g_string_append(text, prefix), MSRC_UNKNOWN, report->reason, report->colour);
  for (size_t i = 0; i < report->n_findings; i++)
    append_text_finding(g_string_append(text, prefix), report->findings[i], report->colour);
  g_autoptr(GPtrArray) remarks = report_remarks(report);
  for (guint i = 0; i < remarks->len; i++)
    g_string_append_printf(text, "%s%s\n", prefix, (const char *)remarks->pdata[i]);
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
  if (finding.dead_atoms != nullptr && *finding.dead_atoms != nullptr) {
    for (char *const *atom = finding.dead_atoms; *atom != nullptr; atom++)
      json_append_string(
          g_string_append(text, atom == finding.dead_atoms ? ", \"dead_atoms\": [" : ", "), *atom);
    g_string_append_c(text, ']');
  }
  g_string_append_c(text, '}');
}

static void append_json_dead_rules(GString *text, const MsrcReport *report) {
  for (size_t i = 0; i < report->n_dead_rules; i++) {
    g_string_append(text, i == 0 ? ", \"dead_rules\": [{" : ", {");
    append_member(text, "name", report->dead_rules[i].name);
    if (report->dead_rules[i].line > 0)
      g_string_append_printf(text, ", \"line\": %u", report->dead_rules[i].line);
    g_string_append(text, i + 1 == report->n_dead_rules ? "}]" : "}");
  }
}

void begin_json_report(GString *text, const MsrcReport *report) {
  g_string_append_c(text, '{');
  append_member(text, "file", report->file);
  g_autoptr(GPtrArray) definitions = g_ptr_array_new();
  g_ptr_array_extend(definitions, report->options->definitions, nullptr, nullptr);
  for (char *const *next = report->instance; next != nullptr && *next != nullptr; next++)
    g_ptr_array_add(definitions, *next);
  if (definitions->len > 0)
    json_append_definitions(g_string_append(text, ", \"definitions\": "), definitions);
  for (size_t i = 0; i < N_INPUTS; i++)
    append_member(text, read_input_name((Input)i), report->options->inputs[i]);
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
  begin_json_report(text, report);
  append_member(text, "verdict", msrc_verdict_name(msrc_report_verdict(report)));
  append_member(text, "reason", overall_reason(report));
  append_member(text, "growth", has_unknown(report) ? report->growth : nullptr);
  append_member(text, "advice", has_unknown(report) ? report->advice : nullptr);
  append_member(text, "error", report->error);
  g_string_append(text, ", \"properties\": [");
  for (size_t i = 0; i < report->n_findings; i++)
    append_json_finding(g_string_append(text, i > 0 ? ", " : ""), report->findings[i]);
  g_string_append_c(text, ']');
  append_json_dead_rules(text, report);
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

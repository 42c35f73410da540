#include "write/chart.h"

#include "write/chart_layout.h"
#include "write/html.h"
#include "write/msr.h"
#include "write/step_text.h"

#include <string.h>

/* In characters. What is cut off shows in a tooltip. */
constexpr int WIDEST_TEXT = 26;
constexpr int MOST_LINES = 5;
constexpr int MOST_STATE_BYTES = 8000;

/* In pixels, for the page's monospaced font. */
constexpr int CHARACTER_TENTHS = 73;
constexpr int LINE_HEIGHT = 15;
constexpr int PADDING = 6;
constexpr int GAP = 12;
constexpr int HEAD_HEIGHT = 26;

typedef struct {
  GString *html;
  const Trace *trace;
  const Model *model;
  Grid grid;
  long *centres; /* of the columns */
  long *tops;    /* of the rows, and the bottom of the last */
  long width;
  int n_digits;
  GPtrArray *rules; /* those that the rows name */
} Chart;

static long pixels(glong characters) {
  return MIN(characters, WIDEST_TEXT) * CHARACTER_TENTHS / 10;
}

static const Row *row_at(const Chart *chart, guint index) {
  return &g_array_index(chart->grid.rows, Row, index);
}

static const Column *column_at(const Chart *chart, guint index) {
  return &g_array_index(chart->grid.columns, Column, index);
}

static const char *row_name(const Chart *chart, const Row *row) {
  return row->step > 0 ? trace_step(chart->trace, row->step)->rule->name : "initial";
}

static long box_height(const Cell *cell) {
  return LINE_HEIGHT * (long)CLAMP(cell->lines->len, 1, MOST_LINES) + PADDING;
}

static void measure(Chart *chart) {
  size_t widest_name = 0;
  for (guint i = 0; i < chart->grid.rows->len; i++) {
    const Row *row = row_at(chart, i);
    long height = LINE_HEIGHT + PADDING;
    for (guint j = 0; j < row->cells->len; j++)
      height = MAX(height, box_height(&g_array_index(row->cells, Cell, j)));
    chart->tops[i + 1] = chart->tops[i] + height + PADDING;
    widest_name = MAX(widest_name, strlen(row_name(chart, row)));
  }
  for (uint32_t rest = chart->trace->steps->len - 1; rest > 0 || chart->n_digits == 0; rest /= 10)
    chart->n_digits++;
  chart->width = pixels(chart->n_digits + 1) + pixels((glong)widest_name) + 2L * GAP;
  for (guint i = 0; i < chart->grid.columns->len; i++) {
    const long width = pixels(column_at(chart, i)->width) + 2L * PADDING;
    chart->centres[i] = chart->width + width / 2;
    chart->width += width + GAP;
  }
}

/* `y` is its middle. */
static void append_caption(GString *html, const char *style, long x, long y, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  const bool is_cut = g_utf8_strlen(valid, -1) > WIDEST_TEXT;
  g_string_append_printf(html, "<text%s x=\"%ld\" y=\"%ld\">", style, x, y + 4);
  html_append_text(html, valid,
                   is_cut ? g_utf8_offset_to_pointer(valid, WIDEST_TEXT - 1) - valid : -1);
  if (is_cut)
    html_append_element(g_string_append(html, "…"), "title", valid);
  g_string_append(html, "</text>");
}

static void append_line(GString *html, const char *style, long x1, long y1, long x2, long y2) {
  g_string_append_printf(html, "<path class=\"%s\" d=\"M%ld %ldL%ld %ld\"/>", style, x1, y1, x2,
                         y2);
}

static long middle_of(const Chart *chart, guint row) {
  return (chart->tops[row] + chart->tops[row + 1]) / 2;
}

/* Of the first row that is not before the step. */
static long middle_of_step(const Chart *chart, uint32_t step) {
  guint row = 0;
  while (row + 1 < chart->grid.rows->len && row_at(chart, row)->step < step)
    row++;
  return middle_of(chart, row);
}

static void append_cell(const Chart *chart, const Cell *cell, long y) {
  GString *html = chart->html;
  const Column *column = column_at(chart, cell->column);
  const long x = chart->centres[cell->column], width = pixels(column->width) + 2L * PADDING;
  const guint n_lines = cell->lines->len, n_shown = MIN(n_lines, MOST_LINES);
  if (n_lines == 0) {
    g_string_append_printf(html, "<circle class=\"read\" cx=\"%ld\" cy=\"%ld\" r=\"4\"/>", x, y);
    return;
  }
  g_string_append_printf(
      html,
      "<g class=\"cell%s%s\"><rect x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\" rx=\"4\"/>",
      column->lane != nullptr && column->lane->kind == LANE_PROCESS ? " process" : "",
      cell->is_bystander ? " bystander" : "", x - width / 2, y - box_height(cell) / 2, width,
      box_height(cell));
  for (guint i = 0; i < n_shown; i++)
    append_caption(html, "", x, y + (2 * (long)i + 1 - (long)n_shown) * LINE_HEIGHT / 2,
                   i + 1 == n_shown && n_shown < n_lines ? "…" : cell->lines->pdata[i]);
  g_string_append(html, "</g>");
}

/* What the script shows in the panel. */
static void open_row(Chart *chart, const Row *row) {
  GString *html = chart->html;
  const Step *step = trace_step(chart->trace, row->step);
  g_string_append_printf(html, "<g class=\"step\" data-step=\"%u\"", row->step);
  if (step->rule != nullptr) {
    guint index = chart->rules->len;
    if (!g_ptr_array_find(chart->rules, step->rule, &index))
      g_ptr_array_add(chart->rules, (Rule *)step->rule);
    g_string_append_printf(html, " data-rule=\"%u\"", index);
  }
  g_autofree char *heading = step->rule != nullptr ? step_heading(step) : g_strdup("initial");
  html_append_text(g_string_append(html, " data-heading=\""), heading, -1);
  g_autoptr(GString) state = g_string_new(nullptr);
  append_state(state, step->configuration, chart->model);
  if (state->len > MOST_STATE_BYTES)
    g_string_append(g_string_truncate(state, MOST_STATE_BYTES), "…");
  html_append_text(g_string_append(html, "\" data-state=\""), state->str, -1);
  g_string_append(html, "\">");
}

static void append_row(Chart *chart, guint index) {
  GString *html = chart->html;
  const Row *row = row_at(chart, index);
  const long y = middle_of(chart, index);
  open_row(chart, row);
  g_string_append_printf(html, "<rect class=\"row\" y=\"%ld\" width=\"%ld\" height=\"%ld\"/>",
                         chart->tops[index], chart->width,
                         chart->tops[index + 1] - chart->tops[index]);
  g_autofree char *number = g_strdup_printf("%*u", chart->n_digits, row->step);
  append_caption(html, " class=\"number\"", PADDING, y, number);
  append_caption(html, "", PADDING + pixels(chart->n_digits + 1), y, row_name(chart, row));
  long left = chart->width, right = 0;
  for (guint i = 0; i < row->cells->len; i++) {
    left = MIN(left, chart->centres[g_array_index(row->cells, Cell, i).column]);
    right = MAX(right, chart->centres[g_array_index(row->cells, Cell, i).column]);
  }
  if (row->step > 0 && left < right)
    append_line(html, "link", left, y, right, y);
  for (guint i = 0; i < row->cells->len; i++)
    append_cell(chart, &g_array_index(row->cells, Cell, i), y);
  g_string_append(html, "</g>\n");
}

static void append_picture(Chart *chart) {
  GString *html = chart->html;
  const guint n_columns = chart->grid.columns->len;
  const long bottom = chart->tops[chart->grid.rows->len];
  g_string_append_printf(html, "<svg class=\"heads\" width=\"%ld\" height=\"%d\">", chart->width,
                         HEAD_HEIGHT);
  for (guint i = 0; i < n_columns; i++)
    append_caption(html, "", chart->centres[i], HEAD_HEIGHT / 2, column_title(column_at(chart, i)));
  g_string_append_printf(html, "</svg>\n<svg width=\"%ld\" height=\"%ld\">", chart->width, bottom);
  for (guint i = 0; i < n_columns; i++) {
    const Lane *lane = column_at(chart, i)->lane;
    if (lane != nullptr)
      append_line(html, "life", chart->centres[i], middle_of_step(chart, lane->start),
                  chart->centres[i], lane->end > 0 ? middle_of_step(chart, lane->end) : bottom);
  }
  for (guint i = 0; i < chart->grid.rows->len; i++)
    append_row(chart, i);
  g_string_append(html, "</svg>");
}

/* As its author wrote it, if that was in the .msr language. */
static void append_rule(GString *text, const Rule *rule, const Model *model) {
  const Span span = rule->span;
  if (span.source != nullptr)
    g_string_append_printf(text, "line %u: ", span_position(span).line);
  const char *written = span.source != nullptr ? span.source->text + span.offset : "";
  if (span.length > strlen("rule") && strncmp(written, "rule", strlen("rule")) == 0 &&
      written[span.length - 1] == ';')
    g_string_append_len(text, written, span.length);
  else
    msr_append_rule(text, rule, model);
}

static void append_panel(const Chart *chart) {
  GString *html = chart->html;
  g_string_append(html, "<div class=\"panel box\" hidden><nav>"
                        "<button value=\"Home\">First</button>"
                        "<button value=\"ArrowLeft\">Back</button>"
                        "<input type=\"range\" aria-label=\"Step\">"
                        "<button value=\"ArrowRight\">Next</button>"
                        "<button value=\"End\">Last</button></nav>\n"
                        "<h3 class=\"where\"></h3><pre class=\"heading\"></pre>"
                        "<pre class=\"rule faint\"></pre>"
                        "<h3>Configuration</h3><pre class=\"state\"></pre>\n"
                        "<div class=\"rules\" hidden>");
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < chart->rules->len; i++) {
    append_rule(g_string_truncate(text, 0), chart->rules->pdata[i], chart->model);
    html_append_element(html, "p", text->str);
  }
  g_string_append(html, "</div></div>");
}

void chart_append(GString *html, const Trace *trace, const Model *model) {
  g_auto(Grid) grid = grid_of_trace(trace, model);
  g_autofree long *centres = g_new0(long, grid.columns->len + 1);
  g_autofree long *tops = g_new0(long, grid.rows->len + 1);
  g_autoptr(GPtrArray) rules = g_ptr_array_new();
  Chart chart = {html, trace, model, grid, centres, tops, .rules = rules};
  measure(&chart);
  if (grid.rows->len < trace->steps->len)
    g_string_append_printf(html, "<p>The chart leaves out %u steps in the middle.</p>\n",
                           trace->steps->len - grid.rows->len);
  g_string_append(html, "<div class=\"trace\"><div class=\"chart box\" tabindex=\"0\">");
  append_picture(&chart);
  g_string_append(html, "</div>\n");
  append_panel(&chart);
  g_string_append(html, "</div>\n");
}

#include "write/trace_text.h"

#include "model/image.h"
#include "write/lanes.h"

#include <string.h>

/* A step with a longer rule and bindings pushes only its own change to the right. */
constexpr int MAX_ALIGNED_WIDTH = 40;

/* The `from` or the `to` atoms of some moves, added up. */
static Configuration *moves_side(const GPtrArray *moves, bool is_from) {
  g_autoptr(Image) side = image_new();
  for (guint i = 0; i < moves->len; i++) {
    const Move *move = moves->pdata[i];
    const GroundAtom atom = is_from ? move->from : move->to;
    if (atom.predicate != nullptr && atom.predicate->arity == 0)
      g_array_append_vals(side->counts, &(Count){atom.predicate->id, move->copies}, 1);
    for (Copies j = 0; atom.predicate != nullptr && atom.predicate->arity > 0 && j < move->copies;
         j++)
      g_array_append_val(side->atoms, atom);
  }
  return image_configuration(side);
}

/* The moves that one line shows. */
typedef struct {
  GString *names; /* of its processes, if their atoms do not say */
  GPtrArray *moves;
} Line;

static void line_clear(gpointer data) {
  g_string_free(((Line *)data)->names, TRUE);
  g_ptr_array_unref(((Line *)data)->moves);
}

static Line *add_line(GArray *lines) {
  g_array_append_vals(lines, &(Line){g_string_new(nullptr), g_ptr_array_new()}, 1);
  return &g_array_index(lines, Line, lines->len - 1);
}

static bool is_of_process(const Move *move) {
  return move->lane != nullptr && move->lane->kind == LANE_PROCESS;
}

/* The last line, if it shows a bystander that fared as this one did. Equal bystanders are adjacent.
 */
static Line *line_of_fellow(GArray *lines, const Move *move) {
  Line *line = &g_array_index(lines, Line, lines->len - 1);
  const Move *other = lines->len > 1 ? line->moves->pdata[0] : nullptr;
  return other != nullptr && other->is_bystander && move_sides_equal(&other->from, &move->from) &&
                 move_sides_equal(&other->to, &move->to)
             ? line
             : nullptr;
}

/* The first line has the process that acts, and all that is no process. */
static GArray *lines_of(Moves moves) {
  GArray *lines = g_array_new(false, false, sizeof(Line));
  g_array_set_clear_func(lines, line_clear);
  add_line(lines);
  bool has_actor = false;
  for (uint32_t i = 0; i < moves.size; i++) {
    const Move *move = &moves.items[i];
    Line *line = &g_array_index(lines, Line, 0), *fellow = nullptr;
    if (is_of_process(move) && (move_changes(move) || !has_actor)) {
      fellow = move->is_bystander ? line_of_fellow(lines, move) : nullptr;
      if (has_actor || move->is_bystander)
        line = fellow != nullptr ? fellow : add_line(lines);
      has_actor = true;
      if (!lane_has_key(move->lane))
        g_string_append_printf(line->names, "%s%s", fellow != nullptr ? ", " : "",
                               move->lane->name);
    }
    if (fellow == nullptr && move_changes(move))
      g_ptr_array_add(line->moves, (Move *)move);
  }
  return lines;
}

static void append_lines(GString *text, Moves moves, int indent, const Model *model) {
  g_autoptr(GArray) lines = lines_of(moves);
  const size_t start = text->len;
  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);
    if (line->moves->len == 0 && lines->len > 1)
      continue;
    if (text->len > start)
      g_string_append_printf(text, "\n%*s", indent, "");
    if (line->names->len > 0)
      g_string_append_printf(text, "%s: ", line->names->str);
    g_autoptr(Configuration) before = moves_side(line->moves, true);
    g_autoptr(Configuration) after = moves_side(line->moves, false);
    append_change(text, before, after, model);
  }
}

/* Of the steps from `first` on, and the width of their column. */
static GPtrArray *headings_of(const Trace *trace, uint32_t first, size_t *width) {
  GPtrArray *headings = g_ptr_array_new_with_free_func(g_free);
  *width = 0;
  for (uint32_t i = first; i < trace->steps->len; i++) {
    char *heading = step_heading(trace_step(trace, i));
    g_ptr_array_add(headings, heading);
    if (strlen(heading) <= MAX_ALIGNED_WIDTH)
      *width = MAX(*width, strlen(heading));
  }
  return headings;
}

void append_alternatives(GString *text, const Configuration *before, const Trace *steps,
                         const Model *model) {
  size_t width;
  g_autoptr(GPtrArray) headings = headings_of(steps, 0, &width);
  for (guint i = 0; i < headings->len; i++) {
    g_string_append_printf(text, "  %4u) %-*s  ", i + 1, (int)width,
                           (const char *)headings->pdata[i]);
    append_change(text, before, trace_step(steps, i)->configuration, model);
    g_string_append_c(text, '\n');
  }
}

void trace_append_steps(GString *text, const Trace *trace, uint32_t first, const Model *model) {
  size_t width;
  g_autoptr(GPtrArray) headings = headings_of(trace, first, &width);
  g_autoptr(Lanes) lanes = lanes_new(trace, model);
  for (uint32_t i = first; i < trace->steps->len; i++) {
    const size_t start = text->len;
    g_string_append_printf(text, "  step %-4u ", i);
    const int indent = (int)(text->len - start + width + 2);
    g_string_append_printf(text, "%-*s  ", (int)width, (const char *)headings->pdata[i - first]);
    if (lanes->n_processes > 1)
      append_lines(text, lanes_moves(lanes, i), indent, model);
    else
      append_change(text, trace_step(trace, i - 1)->configuration,
                    trace_step(trace, i)->configuration, model);
    g_string_append_c(text, '\n');
  }
}

void trace_append_text(GString *text, const Trace *trace, const Model *model) {
  const uint32_t length = trace->steps->len - 1;
  append_labelled(text, "initial:", trace_step(trace, 0)->configuration, model);
  if (length == 0)
    return;
  trace_append_steps(text, trace, 1, model);
  append_labelled(text, "final:", trace_step(trace, length)->configuration, model);
}

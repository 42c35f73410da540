#include "write/c_check.h"

#include "transform/invariants.h"
#include "write/c_common.h"
#include "write/c_expression.h"

#include <string.h>

/* Of a long path, the text shows only the ends. */
constexpr int LEGS_AT_EACH_END = 12;

/* The values of the step's rule's variables. The search binds them all. */
static Number *values_of(const Step *step) {
  Number *values = g_new0(Number, step->rule->scope.size + 1);
  for (uint32_t i = 0; i < step->n_bindings; i++)
    values[step->bindings[i].variable] = step->bindings[i].value;
  return values;
}

static void append_state(GString *text, const Place *place, const Configuration *configuration,
                         bool is_json) {
  Listing listing = listing_open(text, is_json, ", ");
  for (uint32_t i = 0; i < place->state.size; i++)
    listing_add(&listing, place->state.items[i].name, configuration->atoms[0].values[i]);
  listing_close(&listing);
  g_string_append(text, !is_json && listing.count == 0 ? "none" : "");
}

static void append_choices(GString *text, const Routine *routine, const Course *course,
                           const Number *values, bool is_json) {
  for (uint32_t i = 0, count = 0; i < course->n_events; i++) {
    const Event *event = &course->events[i];
    if (event->node->kind != NODE_CHOOSE)
      continue;
    const char *name = routine->scope.variables[event->node->target].name;
    if (is_json)
      g_string_append_printf(text, "%s{\"line\": %u, \"name\": \"%s\", \"value\": \"",
                             count++ > 0 ? ", " : "", line_of(event->node->span),
                             name != nullptr ? name : "unknown");
    else
      g_string_append_printf(text, "; at line %u, %s is ", line_of(event->node->span),
                             name != nullptr ? name : "unknown()");
    number_append(text, term_value(event->value, values));
    g_string_append(text, is_json ? "\"}" : "");
  }
}

static void append_json_leg(GString *text, const Program *program, const Step *step) {
  const Course *course = &program->courses[step->rule->index];
  g_autofree Number *values = values_of(step);
  append_lines(g_string_append(text, "{\"lines\": ["), course->events, course->n_events);
  number_append(g_string_append(text, "], \"times\": \""), term_value(course->times, values));
  append_choices(g_string_append(text, "\", \"choices\": ["), program->places[course->from].routine,
                 course, values, true);
  append_state(g_string_append(text, "], \"state\": "), &program->places[course->to],
               step->configuration, true);
  g_string_append_c(text, '}');
}

/* Steps in a row that pass the same lines with the same choices. */
typedef struct {
  char *lines, *choices;
  Number times;
  const Step *last;
} Leg;

static void leg_clear(gpointer data) {
  g_free(((Leg *)data)->lines);
  g_free(((Leg *)data)->choices);
}

static void add_step(GArray *legs, const Program *program, const Step *step) {
  const Course *course = &program->courses[step->rule->index];
  g_autofree Number *values = values_of(step);
  GString *lines = g_string_new(nullptr);
  GString *choices = g_string_new(nullptr);
  append_lines(lines, course->events, course->n_events);
  append_choices(choices, program->places[course->from].routine, course, values, false);
  Leg leg = {g_string_free(lines, false), g_string_free(choices, false),
             term_value(course->times, values), step};
  const Leg *before = legs->len > 0 ? &g_array_index(legs, Leg, legs->len - 1) : nullptr;
  if (before != nullptr && before->last->rule == step->rule &&
      g_str_equal(before->choices, leg.choices)) {
    leg.times = number_add(leg.times, before->times);
    g_array_set_size(legs, legs->len - 1);
  }
  if (leg.lines[0] != '\0' || leg.choices[0] != '\0')
    g_array_append_val(legs, leg);
  else
    leg_clear(&leg);
}

static void append_leg(GString *text, const Program *program, const Leg *leg) {
  const Place *place = &program->places[program->courses[leg->last->rule->index].to];
  if (leg->lines[0] != '\0')
    g_string_append_printf(text, "line%s %s", strchr(leg->lines, ',') != nullptr ? "s" : "",
                           leg->lines);
  if (!number_equal(leg->times, NUMBER_ONE)) {
    number_append(g_string_append(text, " ("), leg->times);
    g_string_append(text, " times)");
  }
  g_string_append(text, leg->choices + (leg->lines[0] == '\0' ? strlen("; ") : 0));
  if (place->node != nullptr && place->node->loop != nullptr && place->state.size > 0)
    append_state(g_string_append(text, "; now "), place, leg->last->configuration, false);
  g_string_append_c(text, '\n');
}

static void append_text_path(GString *text, const Program *program, const Trace *trace) {
  g_autoptr(GArray) legs = g_array_new(false, false, sizeof(Leg));
  g_array_set_clear_func(legs, leg_clear);
  for (uint32_t i = 1; i < trace->steps->len; i++)
    add_step(legs, program, trace_step(trace, i));
  for (guint i = 0; i < legs->len; i++) {
    g_string_append_printf(text, "  %-8s ", i == 0 ? "path:" : "");
    if (i == LEGS_AT_EACH_END && legs->len > 3 * LEGS_AT_EACH_END) {
      i = legs->len - LEGS_AT_EACH_END - 1;
      g_string_append_printf(text, "... %u more, which --json has\n",
                             legs->len - 2 * LEGS_AT_EACH_END);
    } else {
      append_leg(text, program, &g_array_index(legs, Leg, i));
    }
  }
}

void c_append_failure(GString *text, const Trace *trace, const Program *program, bool is_json) {
  const uint32_t last = trace->steps->len - 1;
  const Place *start = &program->places[program->courses[trace_step(trace, 1)->rule->index].from];
  const Site *site =
      program->places[program->courses[trace_step(trace, last)->rule->index].to].site;
  if (is_json)
    g_string_append_printf(text, ", \"function\": \"%s\", \"line\": %u, \"failure\": \"%s\"",
                           start->routine->function->name, line_of(site->span), site_failure(site));
  else
    g_string_append_printf(text, "  %s:%u: %s, in a run of %s\n", site->span.source->name,
                           line_of(site->span), site_failure(site), start->routine->function->name);
  append_state(g_string_append(text, is_json ? ", \"inputs\": " : "  inputs:  "), start,
               trace_step(trace, 0)->configuration, is_json);
  if (!is_json) {
    append_text_path(g_string_append_c(text, '\n'), program, trace);
    return;
  }
  for (uint32_t i = 1; i <= last; i++)
    append_json_leg(g_string_append(text, i > 1 ? ", " : ", \"path\": ["), program,
                    trace_step(trace, i));
  g_string_append_c(text, ']');
}

void c_append_invariants(GString *text, const GArray *invariants, bool is_json) {
  g_string_append(text, is_json ? "[" : "");
  for (guint i = 0; i < invariants->len; i++) {
    const Invariant *invariant = &g_array_index(invariants, Invariant, i);
    const uint32_t line = line_of(invariant->span);
    g_autofree char *condition =
        invariant->condition.formula != nullptr ? c_condition_text(invariant->condition) : nullptr;
    if (is_json && condition == nullptr)
      g_string_append_printf(text, "%s{\"line\": %u}", i > 0 ? ", " : "", line);
    else if (is_json)
      g_string_append_printf(text, "%s{\"line\": %u, \"condition\": \"%s\"}", i > 0 ? ", " : "",
                             line, condition);
    else if (condition == nullptr)
      g_string_append_printf(
          text, "the invariant before line %u is too intricate for C; --certificate has it\n",
          line);
    else
      g_string_append_printf(text, "%s before line %u: /*@ Inv Assert %s */\n",
                             invariant->strengthens ? "add" : "invariant", line, condition);
  }
  g_string_append(text, is_json ? "]" : "");
}

#include "write/c_check.h"

#include "transform/invariants.h"
#include "write/c_common.h"
#include "write/c_expression.h"
#include "write/json.h"

#include <string.h>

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

static void append_text_leg(GString *text, const Program *program, const Step *step,
                            bool *is_first) {
  const Course *course = &program->courses[step->rule->index];
  const Place *place = &program->places[course->to];
  g_autofree Number *values = values_of(step);
  g_autoptr(GString) leg = g_string_new(nullptr);
  append_lines(leg, course->events, course->n_events);
  g_string_prepend(leg, leg->len == 0 ? "" : strchr(leg->str, ',') != nullptr ? "lines " : "line ");
  const Number times = term_value(course->times, values);
  if (!number_equal(times, NUMBER_ONE)) {
    number_append(g_string_append(leg, " ("), times);
    g_string_append(leg, " times)");
  }
  append_choices(leg, program->places[course->from].routine, course, values, false);
  if (leg->len == 0)
    return;
  if (place->node != nullptr && place->node->loop != nullptr && place->state.size > 0)
    append_state(g_string_append(leg, "; now "), place, step->configuration, false);
  g_string_append_printf(text, "  %-8s %s\n", *is_first ? "path:" : "",
                         leg->str + (leg->str[0] == ';' ? 2 : 0));
  *is_first = false;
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
  g_string_append(text, is_json ? ", \"path\": [" : "\n");
  bool is_first = true;
  for (uint32_t i = 1; i <= last; i++) {
    if (is_json)
      append_json_leg(g_string_append(text, i > 1 ? ", " : ""), program, trace_step(trace, i));
    else
      append_text_leg(text, program, trace_step(trace, i), &is_first);
  }
  g_string_append(text, is_json ? "]" : "");
}

void c_append_invariants(GString *text, const GArray *invariants, bool is_json) {
  g_string_append(text, is_json ? "[" : "");
  for (guint i = 0; i < invariants->len; i++) {
    const Invariant *invariant = &g_array_index(invariants, Invariant, i);
    g_autofree char *condition = c_condition_text(invariant->condition);
    if (is_json) {
      g_string_append_printf(text, "%s{\"line\": %u, \"condition\": ", i > 0 ? ", " : "",
                             line_of(invariant->span));
      json_append_string(text, condition);
      g_string_append_c(text, '}');
    } else {
      g_string_append_printf(text, "%s before line %u: /*@ Inv Assert %s */\n",
                             invariant->strengthens ? "add" : "invariant", line_of(invariant->span),
                             condition);
    }
  }
  g_string_append(text, is_json ? "]" : "");
}

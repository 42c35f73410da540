#include "write/text.h"

#include "write/msr.h"

#include <string.h>

/* A step with a longer rule and bindings pushes only its own change to the right. */
#define MAX_ALIGNED_WIDTH 40

/* The atoms of `a` that `b` lacks. */
static Configuration *difference(const Configuration *a, const Configuration *b) {
  g_autofree Count *counts = g_new(Count, a->n_counts + b->n_counts + 1);
  uint32_t n_counts = counts_add(counts, a->counts, a->n_counts, -1, b->counts, b->n_counts);
  for (uint32_t i = 0; i < n_counts; i++)
    counts[i].copies = MAX(counts[i].copies, 0);

  g_autofree GroundAtom *atoms = g_new(GroundAtom, a->n_atoms + 1);
  uint32_t n_atoms = 0;
  for (uint32_t i = 0, j = 0; i < a->n_atoms; i++) {
    while (j < b->n_atoms && ground_atom_compare(&b->atoms[j], &a->atoms[i]) < 0)
      j++;
    if (j < b->n_atoms && ground_atom_compare(&b->atoms[j], &a->atoms[i]) == 0)
      j++;
    else
      atoms[n_atoms++] = a->atoms[i];
  }
  return configuration_new(counts, n_counts, atoms, n_atoms);
}

static void append_change(GString *text, const Configuration *before, const Configuration *after,
                          const Model *model) {
  if (configuration_equal(before, after)) {
    g_string_append(text, "no change");
    return;
  }
  g_autoptr(Configuration) removed = difference(before, after);
  g_autoptr(Configuration) added = difference(after, before);
  msr_append_difference(text, removed, added, model);
  g_string_append(text, " -> ");
  msr_append_difference(text, added, removed, model);
}

/* `take [t = 0, t' = 1]` */
static char *step_heading(const Step *step) {
  GString *text = g_string_new(step->rule->name);
  bool any = false;
  for (uint32_t i = 0; i < step->n_bindings; i++) {
    const VariableInfo *variable = &step->rule->scope.variables[step->bindings[i].variable];
    if (variable->name == NULL)
      continue;
    g_string_append_printf(text, "%s%s = ", any ? ", " : " [", variable->name);
    sort_append_value(text, variable->sort, step->bindings[i].value);
    any = true;
  }
  if (any)
    g_string_append_c(text, ']');
  return g_string_free(text, FALSE);
}

static void append_labelled(GString *text, const char *label, const Configuration *configuration,
                            const Model *model) {
  g_string_append_printf(text, "  %-9s ", label);
  msr_append_configuration(text, configuration, model);
  g_string_append_c(text, '\n');
}

void text_append_trace(GString *text, const Trace *trace, const Model *model) {
  uint32_t length = trace->steps->len - 1;
  g_autoptr(GPtrArray) headings = g_ptr_array_new_full(length, g_free);
  size_t width = 0;
  for (uint32_t i = 1; i <= length; i++) {
    char *heading = step_heading(trace_step(trace, i));
    g_ptr_array_add(headings, heading);
    if (strlen(heading) <= MAX_ALIGNED_WIDTH)
      width = MAX(width, strlen(heading));
  }

  append_labelled(text, "initial:", trace_step(trace, 0)->configuration, model);
  for (uint32_t i = 1; i <= length; i++) {
    const char *heading = g_ptr_array_index(headings, i - 1);
    g_string_append_printf(text, "  step %-4u %-*s  ", i, (int)width, heading);
    append_change(text, trace_step(trace, i - 1)->configuration,
                  trace_step(trace, i)->configuration, model);
    g_string_append_c(text, '\n');
  }
  if (length > 0)
    append_labelled(text, "final:", trace_step(trace, length)->configuration, model);
}

static void begin_statement(GString *text, const char *label, Span span) {
  g_string_append_printf(text, "  %-9s ", label);
  if (span.source != NULL)
    g_string_append_printf(text, "%s:%u: ", span.source->name, span_position(span).line);
}

static void append_property(GString *text, const char *label, const Property *property,
                            const Model *model) {
  begin_statement(text, label, property->span);
  msr_append_property(text, property, model);
  g_string_append_c(text, '\n');
}

static void append_transition(GString *text, const Rule *rule, const Configuration *before,
                              const Configuration *after, const Model *model) {
  begin_statement(text, "rule:", rule->span);
  msr_append_rule(text, rule, model);
  g_string_append_c(text, '\n');
  append_labelled(text, "before:", before, model);
  append_labelled(text, "after:", after, model);
}

void text_append_replay_failure(GString *text, Replay replay, const Trace *trace,
                                const Property *property, const Model *model) {
  if (replay.status == REPLAY_NO_SUCH_STEP) {
    const Step *step = trace_step(trace, replay.step);
    g_autofree char *heading = step_heading(step);
    g_string_append_printf(text, "  step %u: no instance of %s makes this change\n", replay.step,
                           heading);
    append_transition(text, step->rule, trace_step(trace, replay.step - 1)->configuration,
                      step->configuration, model);
  } else if (replay.status == REPLAY_NOT_INITIAL) {
    g_string_append(text, "  step 0: this is no initial configuration\n");
    append_labelled(text, "start:", trace_step(trace, 0)->configuration, model);
  } else {
    uint32_t last = trace->steps->len - 1;
    g_string_append_printf(text, "  step %u: the trace ends without meeting the property\n", last);
    append_property(text, "property:", property, model);
    append_labelled(text, "final:", trace_step(trace, last)->configuration, model);
  }
}

void text_append_proof_failure(GString *text, const ProofOutcome *outcome, const Model *model) {
  bool of_property = outcome->status == PROOF_NOT_EXCLUDED;
  append_property(text, of_property ? "property:" : "lemma:", outcome->lemma, model);
  if (outcome->status == PROOF_NOT_INDUCTIVE)
    append_transition(text, outcome->rule, outcome->before, outcome->after, model);
  else
    append_labelled(text, of_property ? "allowed:" : "initial:", outcome->after, model);
}

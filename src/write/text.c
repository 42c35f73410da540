#include "write/text.h"

#include "write/msr.h"
#include "write/trace_text.h"

void append_lemma_pattern(GString *text, const Property *lemma, const Model *model) {
  const size_t start = text->len;
  msr_append_property(text, lemma, model);
  g_string_erase(g_string_truncate(text, text->len - 1), (gssize)start, sizeof "never " - 1);
}

static void begin_statement(GString *text, const char *label, Span span) {
  g_string_append_printf(text, "  %-9s ", label);
  if (span.source != nullptr)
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

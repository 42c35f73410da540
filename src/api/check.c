/* A search, and its answers. */
#include "api/program.h"
#include "api/watch.h"
#include "transform/invariants.h"
#include "write/msr.h"
#include "write/text.h"

#include <string.h>

struct MsrcCheck {
  Listener listener; /* first, so that it leads back to the check */
  MsrcAnswered answered;
  void *data;
  const MsrcModel *handle;
  const Model *model;
  GPtrArray *properties;
  CheckOptions options;
  Budget budget;
  Result *result;
  MsrcTrace *traces;     /* by property */
  const Result *running; /* the search's own, once it has answered */
  Watch *watch;
};

/* During a run, the search's own. */
static const Result *current(const MsrcCheck *check) {
  const Result *running = check->running != nullptr ? check->running : watch_result(check->watch);
  return running != nullptr ? running : check->result;
}

MsrcCheck *msrc_check_new(const MsrcModel *model, const MsrcOptions *options, GError **error) {
  GPtrArray *properties = select_properties(model->model, options, error);
  if (properties == nullptr)
    return nullptr;
  MsrcCheck *check = g_new(MsrcCheck, 1);
  *check = (MsrcCheck){.handle = model,
                       .model = model->model,
                       .properties = properties,
                       .options = options->check,
                       .budget = options->limits,
                       .traces = g_new0(MsrcTrace, properties->len)};
  check->options.polish_certificate |=
      check->model->program != nullptr && has_bare_loop(check->model->program);
  check->options.properties = (const Property *const *)properties->pdata;
  check->options.n_properties = properties->len;
  check->result = result_new(check->options.properties, properties->len);
  check->options.skips_doubts |=
      check->model->program != nullptr; /* its rules are not the user's */
  check->watch = watch_new(check, check->model, options->wants_graph);
  return check;
}

void msrc_check_free(MsrcCheck *check) {
  if (check == nullptr)
    return;
  result_free(check->result);
  g_ptr_array_unref(check->properties);
  watch_free(check->watch);
  g_free(check->traces);
  g_free(check);
}

static void relay_answer(Listener *listener, const Result *result, uint32_t index) {
  MsrcCheck *check = (MsrcCheck *)listener;
  check->running = result;
  check->answered(check, index, check->data);
}

void msrc_check_set_progress(MsrcCheck *check, MsrcProgress progress, void *data) {
  watch_set_progress(check->watch, progress, data);
}

void msrc_check_run(MsrcCheck *check, MsrcAnswered answered, void *data) {
  check->listener.answered = relay_answer;
  check->answered = answered;
  check->data = data;
  check->options.listener = answered != nullptr ? &check->listener : nullptr;
  Result *result = watch_run(check->watch, check->options, &check->budget);
  check->running = nullptr;
  result_free(check->result);
  check->result = result;
}

size_t msrc_check_n_properties(const MsrcCheck *check) {
  return check->properties->len;
}

static const Answer *answer_of(const MsrcCheck *check, size_t property) {
  g_assert(property < current(check)->n_answers);
  return &current(check)->answers[property];
}

const char *msrc_check_property_name(const MsrcCheck *check, size_t property) {
  return answer_of(check, property)->property->name;
}

MsrcVerdict msrc_check_verdict(const MsrcCheck *check, size_t property) {
  const Answer *answer = answer_of(check, property);
  if (answer->verdict == VERDICT_UNKNOWN)
    return answer->internal_error || check->budget.stop == STOP_LIBRARY_FAULT ? MSRC_FAULT
                                                                              : MSRC_UNKNOWN;
  if (program_doubt(check->handle, answer) != nullptr)
    return MSRC_UNKNOWN;
  if (answer->property->kind == PROPERTY_REACHABLE)
    return answer->verdict == VERDICT_SAFE ? MSRC_UNREACHABLE : MSRC_REACHABLE;
  return answer->verdict == VERDICT_SAFE ? MSRC_SAFE : MSRC_UNSAFE;
}

const char *msrc_check_reason(const MsrcCheck *check, size_t property) {
  const Answer *answer = answer_of(check, property);
  if (answer->verdict != VERDICT_UNKNOWN)
    return program_doubt(check->handle, answer);
  if (answer->reason != nullptr)
    return answer->reason;
  return budget_stopped(&check->budget) ? stop_reason_text(check->budget.stop)
                                        : "it was not searched";
}

const MsrcTrace *msrc_check_trace(const MsrcCheck *check, size_t property) {
  const Answer *answer = answer_of(check, property);
  if (answer->verdict != VERDICT_UNSAFE || program_doubt(check->handle, answer) != nullptr)
    return nullptr;
  trace_complete(&(Solver){check->options.form, &(Budget){}}, answer->trace);
  check->traces[property] = (MsrcTrace){answer->trace, check->model};
  return &check->traces[property];
}

char *msrc_check_certificate(const MsrcCheck *check) {
  GString *text = g_string_new(nullptr);
  if (current(check)->certificate != nullptr)
    msr_append_certificate(text, current(check)->certificate, check->model);
  return g_string_free(text, FALSE);
}

char *msrc_check_invariants(const MsrcCheck *check, MsrcStyle style) {
  for (size_t i = 0; i < msrc_check_n_properties(check); i++)
    if (check->model->program == nullptr || msrc_check_verdict(check, i) != MSRC_SAFE)
      return nullptr;
  return program_invariants(check->model, current(check)->certificate, style);
}

char *msrc_check_growth(const MsrcCheck *check) {
  return watch_growth(check->watch);
}

char *msrc_check_advice(const MsrcCheck *check) {
  return watch_advice(check->watch, check->options.engine);
}

char *msrc_check_graph(const MsrcCheck *check) {
  return watch_graph(check->watch);
}

size_t msrc_check_n_dead_rules(const MsrcCheck *check) {
  return check->result->doubts.dead_rules->len;
}

MsrcDeadRule msrc_check_dead_rule(const MsrcCheck *check, size_t index) {
  g_assert(index < msrc_check_n_dead_rules(check));
  const Rule *rule = g_ptr_array_index(check->result->doubts.dead_rules, index);
  return (MsrcDeadRule){rule->name,
                        rule->span.source != nullptr ? span_position(rule->span).line : 0};
}

char **msrc_check_dead_atoms(const MsrcCheck *check, size_t property) {
  const GArray *atoms = check->result->doubts.dead_atoms;
  g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
  for (guint i = 0; i < atoms->len; i++) {
    const DeadAtom *atom = &g_array_index(atoms, DeadAtom, i);
    if (atom->property != answer_of(check, property)->property)
      continue;
    g_autoptr(GString) text = g_string_new(nullptr);
    append_lemma_pattern(text, atom->lemma, check->model);
    g_strv_builder_add(texts, text->str);
  }
  return g_strv_builder_end(texts);
}

static const struct {
  const char *name;
  const char *description;
  size_t offset;
} statistics[] = {
#define STATISTIC_ROW(name, description) {#name, description, offsetof(Statistics, name)},
    STATISTICS(STATISTIC_ROW)
#undef STATISTIC_ROW
};

size_t msrc_n_statistics() {
  return G_N_ELEMENTS(statistics);
}

const char *msrc_statistic_name(size_t statistic) {
  return statistics[statistic].name;
}

const char *msrc_statistic_description(size_t statistic) {
  return statistics[statistic].description;
}

uint64_t msrc_check_statistic(const MsrcCheck *check, size_t statistic) {
  Statistics counters = current(check)->statistics;
  counters.basis += watch_basis(check->watch);
  counters.work = MAX(counters.work, check->budget.work);
  return G_STRUCT_MEMBER(uint64_t, &counters, statistics[statistic].offset);
}

/* A search, and its answers. */
#include "api/program.h"
#include "write/msr.h"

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
  const Result *current; /* `result`, or during a run the search's own */
  MsrcTrace *traces;     /* by property */
};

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
  check->options.properties = (const Property *const *)properties->pdata;
  check->options.n_properties = properties->len;
  check->current = check->result = result_new(check->options.properties, properties->len);
  return check;
}

void msrc_check_free(MsrcCheck *check) {
  if (check == nullptr)
    return;
  result_free(check->result);
  g_ptr_array_unref(check->properties);
  g_free(check->traces);
  g_free(check);
}

static void relay_answer(Listener *listener, const Result *result, uint32_t index) {
  MsrcCheck *check = (MsrcCheck *)listener;
  check->current = result;
  check->answered(check, index, check->data);
}

void msrc_check_run(MsrcCheck *check, MsrcAnswered answered, void *data) {
  check->listener.answered = relay_answer;
  check->answered = answered;
  check->data = data;
  check->options.listener = answered != nullptr ? &check->listener : nullptr;
  result_free(check->result);
  check->current = check->result = check_model(check->model, &check->options, &check->budget);
}

size_t msrc_check_n_properties(const MsrcCheck *check) {
  return check->properties->len;
}

static const Answer *answer_of(const MsrcCheck *check, size_t property) {
  g_assert(property < check->current->n_answers);
  return &check->current->answers[property];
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
  if (check->current->certificate != nullptr)
    msr_append_certificate(text, check->current->certificate, check->model);
  return g_string_free(text, FALSE);
}

char *msrc_check_invariants(const MsrcCheck *check, MsrcStyle style) {
  for (size_t i = 0; i < msrc_check_n_properties(check); i++)
    if (check->model->program == nullptr || msrc_check_verdict(check, i) != MSRC_SAFE)
      return nullptr;
  return program_invariants(check->model, check->current->certificate, style);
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
  return G_STRUCT_MEMBER(uint64_t, &check->current->statistics, statistics[statistic].offset);
}

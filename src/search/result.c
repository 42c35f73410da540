#include "search/result.h"

Result *result_new(const Property *const *properties, uint32_t n_properties) {
  Result *result = g_new(Result, 1);
  *result = (Result){.answers = g_new0(Answer, n_properties),
                     .n_answers = n_properties,
                     .certificate = certificate_new(),
                     .doubts = {g_ptr_array_new(), g_array_new(false, false, sizeof(DeadAtom))}};
  for (uint32_t i = 0; i < n_properties; i++)
    result->answers[i].property = properties[i];
  return result;
}

void result_free(Result *result) {
  if (result == nullptr)
    return;
  for (uint32_t i = 0; i < result->n_answers; i++) {
    trace_free(result->answers[i].trace);
    g_free(result->answers[i].reason);
  }
  g_free(result->answers);
  certificate_free(result->certificate);
  g_ptr_array_unref(result->doubts.dead_rules);
  g_array_unref(result->doubts.dead_atoms);
  g_free(result);
}

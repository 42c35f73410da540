/* What is known of each property, with the evidence. */
#pragma once

#include "model/trace.h"
#include "search/statistics.h"

/* Whether the property's pattern (or the complement of its bound) can be reached. For a
 * `reachable` property, VERDICT_UNSAFE is therefore the good answer. */
typedef enum { VERDICT_UNKNOWN, VERDICT_SAFE, VERDICT_UNSAFE } Verdict;

typedef struct {
  const Property *property;
  Verdict verdict;
  Trace *trace;        /* for VERDICT_UNSAFE; it was replayed */
  char *reason;        /* for VERDICT_UNKNOWN, once the search has given up */
  bool internal_error; /* unknown because evidence failed its own check */
} Answer;

typedef struct {
  Answer *answers; /* for the selected properties, in their order */
  uint32_t n_answers;
  Certificate *certificate; /* checked; it excludes every property that is safe */
  Statistics statistics;
} Result;

Result *result_new(const Property *const *properties, uint32_t n_properties);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

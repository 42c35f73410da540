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

/* One atom of a safe property, which no reachable configuration has even on its own. */
typedef struct {
  const Property *property;
  const Property *lemma; /* `never` of that atom, with what the property says of it alone */
} DeadAtom;

/* Reasons to doubt that a safe model means what its author meant. Each has a checked proof. */
typedef struct {
  GPtrArray *dead_rules; /* of const Rule: those that can never fire, in the model's order */
  GArray *dead_atoms;    /* of DeadAtom, in the order of the answers */
} Doubts;

typedef struct {
  Answer *answers; /* for the selected properties, in their order */
  uint32_t n_answers;
  Certificate *certificate; /* checked; it excludes every property that is safe */
  Doubts doubts;            /* filled after the last answer */
  Statistics statistics;
} Result;

Result *result_new(const Property *const *properties, uint32_t n_properties);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

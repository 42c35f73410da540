/* The forward searches, for a model whose atoms have no arguments. Nothing that they report has
 * been checked. */
#pragma once

#include "base/budget.h"
#include "model/trace.h"
#include "search/statistics.h"

typedef struct Forward Forward;

/* All zeros is nothing. */
typedef struct {
  const Property *violated;
  Trace *trace; /* that violates it; the caller owns it */
  /* An inductive bound, which lives as long as the arena, and the properties that it excludes. */
  const Property *lemma;
  const GPtrArray *excluded;
} Finding;

/* Cheap. The array is copied. */
Forward *forward_new(const Model *model, const Property *const *properties, uint32_t n_properties,
                     Arena *arena, Budget *budget, Statistics *statistics);
void forward_free(Forward *forward);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forward, forward_free)

/* Searches until it has a finding, or for about that much work. */
Finding forward_search(Forward *forward, Work work);
/* The property has been answered. */
void forward_drop(Forward *forward, const Property *property);
/* Whether it will find nothing more, as is so from the start if the model has arguments. */
bool forward_is_over(const Forward *forward);

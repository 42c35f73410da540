/* The cone of influence of some properties in a net. */
#pragma once

#include "base/budget.h"
#include "invariant/liveness.h"

typedef enum {
  RELEVANCE_NONE,
  RELEVANCE_AT_LEAST, /* more atoms can only help to violate a property */
  RELEVANCE_EXACT,
} Relevance;

/* A rule that does not matter only removes atoms where more would help. Nothing dead matters. */
typedef struct {
  const Relevance *predicates;
  const bool *rules;
} Cone;

Cone cone_find(Arena *arena, const Model *model, const Liveness *liveness,
               const Property *const *properties, uint32_t n_properties, Budget *budget);

/* The predicates that may ever have an atom, and the rules that may ever fire, judged by the
 * predicates on each side alone. */
#pragma once

#include "model/model.h"

typedef struct {
  const bool *predicates;
  const bool *rules;
  uint32_t n_dead_predicates;
} Liveness;

/* Takes time linear in the model, which it adds to `*work`. */
Liveness liveness_find(Arena *arena, const Model *model, uint64_t *work);

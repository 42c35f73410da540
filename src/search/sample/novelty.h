/* How new a configuration is, by what a guess could tell apart. */
#pragma once

#include "base/budget.h"
#include "model/configuration.h"
#include "search/sample/quantity.h"

typedef struct Novelty Novelty;

Novelty *novelty_new(const Model *model, const Quantities *quantities, Budget *budget);
void novelty_free(Novelty *novelty);

typedef struct {
  uint32_t delay; /* the lower, the sooner it deserves to be explored */
  bool is_novel;
} Rank;

/* Records a configuration of the sample. `parent` may be null. Each family is counted on its own.
 */
Rank novelty_rank(Novelty *novelty, const Configuration *configuration, const Configuration *parent,
                  uint32_t family);

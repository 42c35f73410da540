/* Linear inequalities on measures, as lemmas. */
#pragma once

#include "model/property.h"

typedef struct {
  Measure measure;
  Number weight;
} Summand;

/* The lemma that an array of Summand, with distinct measures, adds up to at most the maximum. It is
 * all in the arena. */
const Property *inequality_lemma(Arena *arena, const GArray *summands, Number maximum);

/* The lemma that some count is below the multiset's, which has no atoms with arguments and is not
 * copied. */
const Property *counts_lemma(Arena *arena, Multiset multiset);

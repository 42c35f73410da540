/* For each place, a bit for each marking that has a token there. The markings that mark several
 * places are found by AND. */
#pragma once

#include "search/net/marking.h"

typedef struct {
  uint64_t *words; /* those past the end are zero */
  uint32_t size;
  uint32_t capacity;
} BitColumn;

typedef struct {
  const Petri *petri;
  BitColumn *marked; /* by place */
  BitColumn active;
  uint32_t n_markings;
} Columns;

Columns columns_new(const Petri *petri);
void columns_clear(Columns *columns);
/* It gets the next index. */
void columns_add(Columns *columns, const Marking *marking);
/* From now on it is not found. */
void columns_retire(Columns *columns, uint32_t index);

static inline uint64_t bit_column_word(const BitColumn *column, uint32_t index) {
  return index < column->size ? column->words[index] : 0;
}

static inline bool columns_is_active(const Columns *columns, uint32_t index) {
  return (columns->active.words[index / 64] >> (index % 64) & 1) != 0;
}

/* Of the markings from 64 times `word` on, the active ones that mark all the places. */
static inline uint64_t columns_select(const Columns *columns, uint32_t word, Tokens tokens) {
  uint64_t bits = columns->active.words[word];
  for (uint32_t i = 0; bits != 0 && i < tokens.size; i++)
    bits &= bit_column_word(&columns->marked[tokens.items[i].predicate], word);
  return bits;
}

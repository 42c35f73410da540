#include "search/net/columns.h"

Columns columns_new(const Petri *petri) {
  return (Columns){.petri = petri, .marked = g_new0(BitColumn, petri->n_places + 1)};
}

void columns_clear(Columns *columns) {
  for (Place place = 0; place < columns->petri->n_places; place++)
    g_free(columns->marked[place].words);
  g_free(columns->marked);
  g_free(columns->active.words);
}

static void set_bit(BitColumn *column, uint32_t index) {
  if (index / 64 >= column->capacity) {
    column->capacity = 2 + index / 64 * 2;
    column->words = g_renew(uint64_t, column->words, column->capacity);
  }
  while (column->size <= index / 64)
    column->words[column->size++] = 0;
  column->words[index / 64] |= UINT64_C(1) << (index % 64);
}

void columns_add(Columns *columns, const Marking *marking) {
  const uint32_t index = columns->n_markings++;
  set_bit(&columns->active, index);
  for (uint32_t i = 0; i < marking->finite.size; i++)
    set_bit(&columns->marked[marking->finite.items[i].predicate], index);
  for (uint32_t i = 0; marking->n_omegas > 0 && i < petri_words(columns->petri); i++)
    for (uint64_t bits = marking->omegas[i]; bits != 0; bits &= bits - 1)
      set_bit(&columns->marked[64 * i + (Place)__builtin_ctzll(bits)], index);
}

void columns_retire(Columns *columns, uint32_t index) {
  columns->active.words[index / 64] &= ~(UINT64_C(1) << (index % 64));
}

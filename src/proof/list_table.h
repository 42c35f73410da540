/* A GArray for each of some keys, made when it is first needed. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
  GArray **lists;
  uint32_t n_keys;
} ListTable;

static inline ListTable list_table_new(uint32_t n_keys) {
  return (ListTable){g_new0(GArray *, n_keys), n_keys};
}

static inline void list_table_clear(ListTable *table) {
  for (uint32_t key = 0; key < table->n_keys; key++)
    if (table->lists[key] != nullptr)
      g_array_unref(table->lists[key]);
  g_free(table->lists);
}

static inline GArray *list_table_open(ListTable *table, uint32_t key, guint element_size) {
  if (table->lists[key] == nullptr)
    table->lists[key] = g_array_new(FALSE, FALSE, element_size);
  return table->lists[key];
}

static inline uint32_t list_table_length(const ListTable *table, uint32_t key) {
  return table->lists[key] == nullptr ? 0 : table->lists[key]->len;
}

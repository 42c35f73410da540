/* A priority queue of indices. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
  uint64_t key;
  uint32_t index;
} HeapEntry;

/* All zeros is an empty one. */
typedef struct {
  HeapEntry *entries;
  uint32_t size;
  uint32_t capacity;
} Heap;

void heap_push(Heap *heap, uint64_t key, uint32_t index);
/* The entry with the least key, and among those the least index. The heap is not empty. */
HeapEntry heap_pop(Heap *heap);
void heap_clear(Heap *heap);

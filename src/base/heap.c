#include "base/heap.h"

static bool precedes(HeapEntry a, HeapEntry b) {
  return a.key != b.key ? a.key < b.key : a.index < b.index;
}

void heap_push(Heap *heap, uint64_t key, uint32_t index) {
  if (heap->size == heap->capacity) {
    heap->capacity = 2 * heap->capacity + 16;
    heap->entries = g_renew(HeapEntry, heap->entries, heap->capacity);
  }
  const HeapEntry entry = {key, index};
  uint32_t place = heap->size++;
  for (; place > 0 && precedes(entry, heap->entries[(place - 1) / 2]); place = (place - 1) / 2)
    heap->entries[place] = heap->entries[(place - 1) / 2];
  heap->entries[place] = entry;
}

HeapEntry heap_pop(Heap *heap) {
  HeapEntry *entries = heap->entries;
  const HeapEntry first = entries[0];
  const HeapEntry last = entries[--heap->size];
  uint32_t place = 0;
  for (uint32_t child = 1; child < heap->size; place = child, child = 2 * child + 1) {
    child += child + 1 < heap->size && precedes(entries[child + 1], entries[child]);
    if (!precedes(entries[child], last))
      break;
    entries[place] = entries[child];
  }
  entries[place] = last;
  return first;
}

void heap_clear(Heap *heap) {
  g_free(heap->entries);
  *heap = (Heap){};
}

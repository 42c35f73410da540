#include "base/arena.h"

#include <glib/gprintf.h>
#include <stdint.h>
#include <string.h>

constexpr size_t FIRST_BLOCK_SIZE = 960;
constexpr size_t LARGEST_BLOCK_SIZE = (size_t)1 << 20;

typedef struct Block {
  struct Block *previous;
  size_t size;
  char bytes[];
} Block;

struct Arena {
  Block *block;
  size_t used;
};

Arena *arena_new() {
  Arena *arena = g_new(Arena, 1);
  *arena = (Arena){};
  return arena;
}

static void free_blocks(Block *block) {
  while (block != nullptr) {
    Block *previous = block->previous;
    g_free(block);
    block = previous;
  }
}

void arena_free(Arena *arena) {
  if (arena == nullptr)
    return;
  free_blocks(arena->block);
  g_free(arena);
}

void arena_reset(Arena *arena) {
  if (arena->block == nullptr)
    return;
  free_blocks(g_steal_pointer(&arena->block->previous));
  arena->used = 0;
}

static void add_block(Arena *arena, size_t needed) {
  const size_t usual =
      arena->block == nullptr ? FIRST_BLOCK_SIZE : MIN(2 * arena->block->size, LARGEST_BLOCK_SIZE);
  const size_t size = MAX(usual, needed);
  Block *block = g_malloc(sizeof(Block) + size);
  block->previous = arena->block;
  block->size = size;
  arena->block = block;
  arena->used = 0;
}

static char *reserve(Arena *arena, size_t size) {
  const size_t aligned = (size + 7) & ~(size_t)7;
  if (arena->block == nullptr || aligned > arena->block->size - arena->used)
    add_block(arena, aligned);
  char *bytes = arena->block->bytes + arena->used;
  arena->used += aligned;
  return bytes;
}

void *arena_allocate(Arena *arena, size_t size) {
  return memset(reserve(arena, size), 0, size);
}

void *arena_duplicate(Arena *arena, const void *data, size_t size) {
  char *copy = reserve(arena, size);
  return size == 0 ? copy : memcpy(copy, data, size);
}

const char *arena_string(Arena *arena, const char *text, size_t length) {
  return memcpy(arena_allocate(arena, length + 1), text, length);
}

const char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return arena_string(arena, text, strlen(text));
}

/* Memory that is released all at once. */
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new();
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Invalidates all that was allocated, and keeps one block for reuse. */
void arena_reset(Arena *arena);

/* Zeroed and aligned to 8 bytes. */
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_duplicate(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
const char *arena_string(Arena *arena, const char *text, size_t length);
const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))
#define ARENA_COPY(arena, Type, items, count)                                                      \
  ((Type *)arena_duplicate(arena, items, sizeof(Type) * (count)))

/* The text of an input, and places in it. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Source {
  char *name; /* as messages show it */
  char *text; /* ends in a zero byte */
  size_t length;
} Source;

/* Bytes of a source. Something that no file states has none. */
typedef struct {
  const Source *source;
  uint32_t offset;
  uint32_t length;
} Span;

/* Both count from 1; a column is a character. */
typedef struct {
  uint32_t line;
  uint32_t column;
} Position;

/* Copies both strings. */
Source *source_new(const char *name, const char *text, size_t length);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

Position span_position(Span span);

/* The text of an input, and places in it. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Source {
  char *name; /* as messages show it */
  char *text; /* ends in a zero byte */
  size_t length;
  GArray *line_starts; /* of uint32_t; empty until a position is asked for */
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

/* A line ends in LF, CRLF or CR. A byte-order mark takes no column. */
Position span_position(Span span);
/* The line on which a span starts, without its line end. */
Span span_line(Span span);

/* In UTF-8. */
static inline bool byte_continues_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

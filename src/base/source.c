#include "base/source.h"

#include <string.h>

#define BYTE_ORDER_MARK "\uFEFF"

Source *source_new(const char *name, const char *text, size_t length) {
  Source *source = g_new0(Source, 1);
  source->name = g_strdup(name);
  source->text = g_string_free(g_string_new_len(text, (gssize)length), FALSE);
  source->length = length;
  source->line_starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  return source;
}

void source_free(Source *source) {
  if (source == nullptr)
    return;
  g_free(source->name);
  g_free(source->text);
  g_array_unref(source->line_starts);
  g_free(source);
}

static void index_lines(const Source *source) {
  const char *text = source->text;
  uint32_t start = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  g_array_append_val(source->line_starts, start);
  for (size_t i = 0; i < MIN(source->length, UINT32_MAX); i++) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
      start = (uint32_t)i + 1;
      g_array_append_val(source->line_starts, start);
    }
  }
}

static uint32_t line_start(const Source *source, uint32_t line) {
  return g_array_index(source->line_starts, uint32_t, line);
}

/* From 0. */
static uint32_t find_line(Span span) {
  if (span.source->line_starts->len == 0)
    index_lines(span.source);
  uint32_t low = 0;
  uint32_t high = span.source->line_starts->len;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    if (line_start(span.source, middle) <= span.offset)
      low = middle;
    else
      high = middle;
  }
  return low;
}

Position span_position(Span span) {
  uint32_t line = find_line(span);
  Position position = {.line = line + 1, .column = 1};
  for (uint32_t i = line_start(span.source, line); i < span.offset; i++)
    position.column += !byte_continues_character(span.source->text[i]);
  return position;
}

Span span_line(Span span) {
  const Source *source = span.source;
  uint32_t start = line_start(source, find_line(span));
  uint32_t end = start;
  while (end < source->length && source->text[end] != '\n' && source->text[end] != '\r')
    end++;
  return (Span){.source = source, .offset = start, .length = end - start};
}

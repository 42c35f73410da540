/* What the reports on C programs share. Their JSON is joined as text, from escaped strings. */
#pragma once

#include "read/c/paths.h"

/* Values with their names, to be written as `x = 1, y = 2` or as `{"x": "1", "y": "2"}`. */
typedef struct {
  GString *text;
  bool is_json;
  const char *separator; /* in text */
  uint32_t count;
} Listing;

Listing listing_open(GString *text, bool is_json, const char *separator);
/* A value without a name is left out. */
void listing_add_text(Listing *listing, const char *name, const char *value);
void listing_add(Listing *listing, const char *name, Number value);
void listing_close(const Listing *listing);

/* Appends `7, 8, 9`: the lines of some events, each once where it repeats. */
void append_lines(GString *text, const Event *events, uint32_t n_events);
/* The same for a path's. */
void append_path_lines(GString *text, const Path *path, Arena *arena);

static inline uint32_t line_of(Span span) {
  return span_position(span).line;
}

/* What the readers of all text formats share: white space, comments and stray characters. */
#pragma once

#include "base/diagnostics.h"

/* Starts as `(Scanner){.source = source}`. */
typedef struct {
  const Source *source;
  uint32_t offset;
} Scanner;

/* Reports a source that is too long to be scanned, or in UTF-16. */
bool source_is_scannable(const Source *source, Diagnostics *diagnostics);

/* Skips Unicode's white space, byte-order marks, and comments that run from one of the openers to
 * the end of the line. The list ends in null. */
void scanner_skip_blanks(Scanner *scanner, const char *const *comment_openers);
/* Skips one such character or comment, if it comes next. */
bool scanner_skip_blank(Scanner *scanner, const char *const *comment_openers);
/* Skips the text if it comes next. */
bool scanner_accept(Scanner *scanner, const char *text);
/* Skips one character, or one byte that starts none. */
void scanner_skip_character(Scanner *scanner);

/* Reports the character at which a span starts, or the byte if it is not UTF-8. */
void report_stray_character(Diagnostics *diagnostics, Span span);

static inline bool scanner_at_end(const Scanner *scanner) {
  return scanner->offset >= scanner->source->length;
}

/* The rest of the text. It ends in a zero byte, and may hold others. */
static inline const char *scanner_rest(const Scanner *scanner) {
  return scanner->source->text + scanner->offset;
}

/* From `start` up to the scanner. */
static inline Span scanner_span(const Scanner *scanner, uint32_t start) {
  return (Span){.source = scanner->source, .offset = start, .length = scanner->offset - start};
}

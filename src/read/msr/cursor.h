/* The parser's place among the tokens.
 *
 * After the first error in a statement no token matches any more. So every loop and recursion of
 * the parser ends by itself, and the tree that it returns is dropped. */
#pragma once

#include "base/budget.h"
#include "read/msr/syntax.h"

typedef struct {
  Lexer lexer;
  Arena *arena; /* for the tree */
  Budget *budget;
  Diagnostics *diagnostics;
  Token token;
  Token following;
  Span previous;
  GPtrArray *passed; /* the names of this statement so far */
  uint32_t n_tokens;
  uint32_t depth;
  bool has_failed;
} Cursor;

Cursor cursor_new(const Source *source, Names *names, Arena *arena, Budget *budget,
                  Diagnostics *diagnostics);
void cursor_clear(Cursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cursor, cursor_clear)

/* Returns the token that it passes. Once the budget is stopped, the text ends. */
Token cursor_advance(Cursor *cursor);
bool cursor_accept(Cursor *cursor, TokenKind kind);
bool cursor_at_keyword(const Cursor *cursor, const char *keyword);
bool cursor_accept_keyword(Cursor *cursor, const char *keyword);
/* `what` completes "expected ...". */
void cursor_expect(Cursor *cursor, TokenKind kind, const char *what);
Word cursor_take_word(Cursor *cursor);

/* These return whether they reported, as only the first in a statement does, and gave no advice. */
bool cursor_fail(Cursor *cursor, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool cursor_fail_expecting(Cursor *cursor, const char *what);

static inline bool cursor_at(const Cursor *cursor, TokenKind kind) {
  return cursor->token.kind == kind && !cursor->has_failed;
}

/* From the start of `first` to the end of the last token passed. */
static inline Span cursor_span_from(const Cursor *cursor, Span first) {
  first.length = cursor->previous.offset + cursor->previous.length - first.offset;
  return first;
}

#include "read/msr/cursor.h"

#include "read/msr/habits.h"

#include <string.h>

constexpr int TOKENS_PER_POLL = 4096;
constexpr int MAX_QUOTED_BYTES = 60;

Cursor cursor_new(const Source *source, Names *names, Arena *arena, Budget *budget,
                  Diagnostics *diagnostics) {
  Cursor cursor = {.lexer = lexer_new(source, names),
                   .arena = arena,
                   .budget = budget,
                   .diagnostics = diagnostics,
                   .previous = {.source = source},
                   .passed = g_ptr_array_new()};
  cursor.token = lexer_next(&cursor.lexer);
  cursor.following = lexer_next(&cursor.lexer);
  return cursor;
}

void cursor_clear(Cursor *cursor) {
  lexer_clear(&cursor->lexer);
  g_ptr_array_unref(cursor->passed);
}

Token cursor_advance(Cursor *cursor) {
  Token token = cursor->token;
  if (token.name != nullptr)
    g_ptr_array_add(cursor->passed, token.name);
  if (++cursor->n_tokens % TOKENS_PER_POLL == 0 && !budget_poll(cursor->budget))
    cursor->lexer.scanner.offset = (uint32_t)token.span.source->length;
  cursor->previous = token.span;
  cursor->token = cursor->following;
  cursor->following = lexer_next(&cursor->lexer);
  return token;
}

bool cursor_accept(Cursor *cursor, TokenKind kind) {
  if (!cursor_at(cursor, kind))
    return false;
  cursor_advance(cursor);
  return true;
}

bool cursor_at_keyword(const Cursor *cursor, const char *keyword) {
  return cursor_at(cursor, TOKEN_LOWER_NAME) && strcmp(cursor->token.name->text, keyword) == 0;
}

bool cursor_accept_keyword(Cursor *cursor, const char *keyword) {
  return cursor_at_keyword(cursor, keyword) && cursor_accept(cursor, TOKEN_LOWER_NAME);
}

void cursor_expect(Cursor *cursor, TokenKind kind, const char *what) {
  if (!cursor_accept(cursor, kind))
    cursor_fail_expecting(cursor, what);
}

Word cursor_take_word(Cursor *cursor) {
  Token token = cursor_advance(cursor);
  return (Word){.name = token.name, .span = token.span};
}

static bool begin_failure(Cursor *cursor) {
  bool is_first = !cursor->has_failed && !budget_stopped(cursor->budget);
  cursor->has_failed = true;
  return is_first;
}

bool cursor_fail(Cursor *cursor, Span span, const char *format, ...) {
  if (!begin_failure(cursor))
    return false;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(cursor->diagnostics, span, format, arguments);
  va_end(arguments);
  return true;
}

bool cursor_fail_expecting(Cursor *cursor, const char *what) {
  if (!begin_failure(cursor))
    return false;
  Span span = cursor->token.span;
  if (cursor->token.kind == TOKEN_INVALID) {
    report_invalid_token(cursor->diagnostics, cursor->token);
  } else if (cursor->token.kind == TOKEN_END) {
    span.offset = cursor->previous.offset + cursor->previous.length;
    diagnostics_error(cursor->diagnostics, span, "expected %s, but the text ends here", what);
  } else {
    diagnostics_error(cursor->diagnostics, span, "expected %s, but found '%.*s'", what,
                      (int)MIN(span.length, MAX_QUOTED_BYTES), span.source->text + span.offset);
  }
  const char *advice = advice_on_habit(cursor->previous, cursor->token.span);
  if (advice != nullptr)
    diagnostics_hint(cursor->diagnostics, "%s", advice);
  return advice == nullptr && cursor->token.kind != TOKEN_INVALID;
}

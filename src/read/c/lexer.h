/* The tokens of a C file, with those of its annotations in line. */
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"

typedef enum {
  C_TOKEN_END,
  C_TOKEN_NAME, /* also a keyword, and `\result` and its like */
  C_TOKEN_NUMBER,
  C_TOKEN_CHARACTER,
  C_TOKEN_STRING,
  C_TOKEN_PUNCTUATION,
  C_TOKEN_OPEN_ANNOTATION,
  C_TOKEN_CLOSE_ANNOTATION,
} CTokenKind;

typedef struct {
  CTokenKind kind;
  bool starts_line;
  const char *text;
  Span span;
  bool is_final; /* it named a macro within that macro, and is never expanded */
} CToken;

/* An array of CToken that ends in C_TOKEN_END; null after an error. A condition, as the command
 * line gives one, is read like the inside of an annotation. */
GArray *c_lex(const Source *source, bool is_condition, Arena *arena, Diagnostics *diagnostics);

static inline bool c_token_is(const CToken *token, const char *text) {
  return token->text[0] == text[0] && g_str_equal(token->text, text);
}

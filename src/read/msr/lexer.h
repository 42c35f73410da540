/* The tokens of `.msr` text. All spellings of a symbol give the same token. */
#pragma once

#include "base/number.h"
#include "read/msr/names.h"
#include "read/scanner.h"

typedef enum {
  TOKEN_END,
  TOKEN_INVALID,
  TOKEN_LOWER_NAME,
  TOKEN_UPPER_NAME,
  TOKEN_QUOTED_NAME,
  TOKEN_NUMBER,
  TOKEN_UNDERSCORE,
  TOKEN_EMPTY,
  TOKEN_TRUE,
  TOKEN_FALSE,
  TOKEN_AND,
  TOKEN_OR,
  TOKEN_NOT,
  TOKEN_EQUAL,
  TOKEN_UNEQUAL,
  TOKEN_BELOW,
  TOKEN_AT_MOST,
  TOKEN_ABOVE,
  TOKEN_AT_LEAST,
  TOKEN_PLUS,
  TOKEN_MINUS,
  TOKEN_STAR,
  TOKEN_SLASH,
  TOKEN_CARET,
  TOKEN_ARROW,
  TOKEN_BAR,
  TOKEN_COMMA,
  TOKEN_COLON,
  TOKEN_SEMICOLON,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_OPEN_BRACKET,
  TOKEN_CLOSE_BRACKET,
  TOKEN_OPEN_BRACE,
  TOKEN_CLOSE_BRACE,
} TokenKind;

typedef struct {
  TokenKind kind;
  Span span;
  Name *name; /* of any word, reserved or not */
  Number number;
} Token;

typedef struct {
  Scanner scanner;
  Names *names;
  GString *buffer;
} Lexer;

Lexer lexer_new(const Source *source, Names *names);
void lexer_clear(Lexer *lexer);
Token lexer_next(Lexer *lexer);

/* Says what is wrong with a TOKEN_INVALID. */
void report_invalid_token(Diagnostics *diagnostics, Token token);

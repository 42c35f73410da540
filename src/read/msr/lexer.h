/* From `.msr` text to tokens. */
#pragma once

#include "base/number.h"
#include "read/msr/names.h"
#include "read/scanner.h"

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

/* The tokens of a .spec file. */
#pragma once

#include "read/net/net.h"

/* Keywords come first, and symbols last. */
typedef enum {
  SPEC_VARS,
  SPEC_RULES,
  SPEC_INIT,
  SPEC_TARGET,
  SPEC_INVARIANTS,
  SPEC_TRUE,
  SPEC_IN,
  SPEC_NAME,
  SPEC_NUMBER,
  SPEC_END,
  SPEC_INVALID, /* it has been reported */
  SPEC_COMMA,
  SPEC_SEMICOLON,
  SPEC_PRIME,
  SPEC_EQUAL,
  SPEC_AT_LEAST,
  SPEC_ARROW,
  SPEC_PLUS,
  SPEC_MINUS,
  SPEC_OPEN,
  SPEC_CLOSE,
} SpecToken;

/* A name or a keyword, stored once. */
typedef struct {
  const char *text; /* need not end in a zero byte */
  uint32_t length;
  guint hash;
  SpecToken token;
  PredicateId counter; /* NO_PREDICATE until it is declared */
} SpecWord;

typedef struct {
  Scanner scanner;
  Diagnostics *diagnostics;
  Arena *arena;
  GHashTable *words;
  uint32_t previous_end;
  /* The next token. */
  SpecToken token;
  uint32_t start;
  SpecWord *word;
  Copies number;
} SpecLexer;

/* At the first token. The words go into the arena. */
SpecLexer spec_lexer_new(const Source *source, Arena *arena, Diagnostics *diagnostics);
void spec_lexer_clear(SpecLexer *lexer);
void spec_lexer_advance(SpecLexer *lexer);

/* Reports that the next token is not what was expected, and returns false. */
bool spec_lexer_reject(const SpecLexer *lexer, const char *expected);

static inline Span spec_token_span(const SpecLexer *lexer) {
  return scanner_span(&lexer->scanner, lexer->start);
}

/* From `start` to the end of the last token that was taken. */
static inline Span spec_span_since(const SpecLexer *lexer, uint32_t start) {
  return (Span){lexer->scanner.source, start, MAX(lexer->previous_end, start) - start};
}

static inline bool spec_accept(SpecLexer *lexer, SpecToken token) {
  if (lexer->token != token)
    return false;
  spec_lexer_advance(lexer);
  return true;
}

static inline bool spec_expect(SpecLexer *lexer, SpecToken token, const char *expected) {
  return spec_accept(lexer, token) || spec_lexer_reject(lexer, expected);
}

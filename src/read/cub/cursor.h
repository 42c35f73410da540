/* The tokens of a Cubicle file, one at a time. After the first error the file seems to end. */
#pragma once

#include "base/arena.h"
#include "read/cub/syntax.h"
#include "read/scanner.h"

typedef enum {
  CUB_TOKEN_END,
  CUB_TOKEN_FIXED, /* a keyword or a symbol */
  CUB_TOKEN_LOWER,
  CUB_TOKEN_UPPER,
  CUB_TOKEN_INTEGER,
  CUB_TOKEN_DECIMAL,
  CUB_TOKEN_PROCESS,
} CubTokenKind;

typedef struct {
  CubTokenKind kind;
  Span span;
  const char *text; /* of a name, a keyword or a symbol */
  Number number;
} CubToken;

/* The caller fills in the first group, and then advances to the first token. */
typedef struct {
  Scanner scanner;
  Arena *arena;
  Diagnostics *diagnostics;
  CubFile *file;

  CubToken token;
  uint32_t previous_end;
  uint32_t depth;
  bool has_failed;
} CubCursor;

/* Returns the token that it leaves. */
CubToken cub_advance(CubCursor *cursor);
bool cub_sees(const CubCursor *cursor, const char *fixed);
bool cub_accept(CubCursor *cursor, const char *fixed);
void cub_expect(CubCursor *cursor, const char *fixed);
/* `what` describes the name for the error. */
CubName cub_expect_name(CubCursor *cursor, CubTokenKind kind, const char *what);
/* One name or more. Without a separator they stand side by side. */
const CubName *cub_expect_names(CubCursor *cursor, CubTokenKind kind, const char *what,
                                const char *separator);

void cub_fail(CubCursor *cursor, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void cub_fail_expecting(CubCursor *cursor, const char *what);

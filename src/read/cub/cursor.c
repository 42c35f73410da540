#include "read/cub/cursor.h"

#include "read/cub/maxima.h"

#include <string.h>

/* A symbol comes before those that start it. */
static const char *const symbols[] = {"[",  "]", "&&", "=>", "=", ";",   ":=", ":",  "(",
                                      ")",  "{", "}",  "||", "|", "<=>", "<=", "<>", "<",
                                      ">=", ">", "_",  ".",  "?", ",",   "+",  "-",  "*"};

static const char *const keywords[] = {
    "array",     "case",       "const",        "else",         "exists",    "exists_other",
    "false",     "forall",     "forall_other", "if",           "in",        "init",
    "invariant", "let",        "not",          "number_procs", "predicate", "requires",
    "then",      "transition", "true",         "type",         "unsafe",    "var"};

static void stop(CubCursor *cursor) {
  cursor->has_failed = true;
  cursor->token.kind = CUB_TOKEN_END;
}

void cub_fail(CubCursor *cursor, Span span, const char *format, ...) {
  if (cursor->has_failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(cursor->diagnostics, span, format, arguments);
  va_end(arguments);
  stop(cursor);
}

void cub_fail_expecting(CubCursor *cursor, const char *what) {
  const Span span = cursor->token.span;
  if (cursor->token.kind == CUB_TOKEN_END)
    cub_fail(cursor, span, "expected %s, but the file ends", what);
  else
    cub_fail(cursor, span, "expected %s, but found '%.*s'", what, (int)MIN(span.length, 80),
             span.source->text + span.offset);
}

/* Comments nest. */
static void skip_blanks(CubCursor *cursor) {
  Scanner *scanner = &cursor->scanner;
  Span opening = {};
  for (uint32_t depth = 0;;) {
    if (depth == 0) {
      scanner_skip_blanks(scanner, (const char *const[]){nullptr});
      opening = (Span){scanner->source, scanner->offset, 2};
    }
    if (scanner_accept(scanner, "(*")) {
      depth++;
    } else if (depth == 0) {
      return;
    } else if (scanner_accept(scanner, "*)")) {
      depth--;
    } else if (scanner_at_end(scanner)) {
      cub_fail(cursor, opening, "this comment is never closed by '*)'");
      return;
    } else {
      scanner->offset++;
    }
  }
}

static void scan_word(CubCursor *cursor) {
  const char *start = scanner_rest(&cursor->scanner);
  uint32_t length = 0;
  while (g_ascii_isalnum(start[length]) || start[length] == '_')
    length++;
  cursor->scanner.offset += length;
  CubToken *token = &cursor->token;
  token->text = arena_string(cursor->arena, start, length);
  token->kind = g_ascii_isupper(*start) ? CUB_TOKEN_UPPER : CUB_TOKEN_LOWER;
  for (size_t i = 0; token->kind == CUB_TOKEN_LOWER && i < G_N_ELEMENTS(keywords); i++)
    if (strcmp(token->text, keywords[i]) == 0)
      token->kind = CUB_TOKEN_FIXED;
}

static void skip_digits(Scanner *scanner) {
  while (g_ascii_isdigit(*scanner_rest(scanner)))
    scanner->offset++;
}

/* `12`, `0.5` or `1.` */
static void scan_number(CubCursor *cursor) {
  Scanner *scanner = &cursor->scanner;
  const uint32_t start = scanner->offset;
  const char *digits = scanner_rest(scanner);
  const bool is_process = cursor->token.kind == CUB_TOKEN_PROCESS;
  skip_digits(scanner);
  if (!is_process)
    cursor->token.kind = scanner_accept(scanner, ".") ? CUB_TOKEN_DECIMAL : CUB_TOKEN_INTEGER;
  skip_digits(scanner);
  const Span span = scanner_span(scanner, start);
  if (span.length > MAX_DIGITS)
    cub_fail(cursor, span, "this number is longer than the limit of %d digits", MAX_DIGITS);
  else
    number_parse(digits, span.length - (digits[span.length - 1] == '.'), &cursor->token.number);
}

static void scan_symbol(CubCursor *cursor) {
  Scanner *scanner = &cursor->scanner;
  for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
    if (scanner_accept(scanner, symbols[i])) {
      cursor->token = (CubToken){.kind = CUB_TOKEN_FIXED, .text = symbols[i]};
      return;
    }
  }
  const uint32_t start = scanner->offset;
  scanner_skip_character(scanner);
  report_stray_character(cursor->diagnostics, scanner_span(scanner, start));
  stop(cursor);
}

CubToken cub_advance(CubCursor *cursor) {
  const CubToken left = cursor->token;
  Scanner *scanner = &cursor->scanner;
  cursor->previous_end = scanner->offset;
  skip_blanks(cursor);
  if (cursor->has_failed)
    return left;
  const uint32_t start = scanner->offset;
  const char *rest = scanner_rest(scanner);
  cursor->token = (CubToken){.kind = CUB_TOKEN_END};
  if (g_ascii_isalpha(*rest)) {
    scan_word(cursor);
  } else if (g_ascii_isdigit(*rest)) {
    scan_number(cursor);
  } else if (*rest == '#' && g_ascii_isdigit(rest[1])) {
    scanner->offset++;
    cursor->token.kind = CUB_TOKEN_PROCESS;
    scan_number(cursor);
  } else if (!scanner_at_end(scanner)) {
    scan_symbol(cursor);
  }
  cursor->token.span = scanner_span(scanner, start);
  return left;
}

bool cub_sees(const CubCursor *cursor, const char *fixed) {
  return cursor->token.kind == CUB_TOKEN_FIXED && strcmp(cursor->token.text, fixed) == 0;
}

bool cub_accept(CubCursor *cursor, const char *fixed) {
  const bool sees = cub_sees(cursor, fixed);
  if (sees)
    cub_advance(cursor);
  return sees;
}

void cub_expect(CubCursor *cursor, const char *fixed) {
  if (!cub_accept(cursor, fixed))
    cub_fail_expecting(cursor, arena_printf(cursor->arena, "'%s'", fixed));
}

CubName cub_expect_name(CubCursor *cursor, CubTokenKind kind, const char *what) {
  if (cursor->token.kind != kind)
    cub_fail_expecting(cursor, arena_printf(cursor->arena, "%s that starts in %s case", what,
                                            kind == CUB_TOKEN_UPPER ? "upper" : "lower"));
  const CubToken token = cub_advance(cursor);
  return (CubName){.text = token.text, .span = token.span};
}

const CubName *cub_expect_names(CubCursor *cursor, CubTokenKind kind, const char *what,
                                const char *separator) {
  const CubName *first = nullptr;
  const CubName **link = &first;
  do {
    CubName *name = ARENA_NEW(cursor->arena, CubName, 1);
    *name = cub_expect_name(cursor, kind, what);
    *link = name;
    link = &name->next;
  } while (separator == nullptr ? cursor->token.kind == kind : cub_accept(cursor, separator));
  return first;
}

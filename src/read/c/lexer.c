#include "read/c/lexer.h"

#include "read/scanner.h"

#include <string.h>

typedef struct {
  Scanner scanner;
  uint32_t end; /* of the annotation, or of the text */
  bool in_annotation;
  bool at_line_start;
  Arena *arena;
  GArray *tokens;
  Diagnostics *diagnostics;
} Lexer;

/* Each comes before its prefixes. */
static const char *const logic_marks[] = {"<==>", "==>", "<=>", "=>", "@pre", nullptr};
static const char *const marks[] = {"<<=", ">>=", "...", "++", "--", "->", "<<",   ">>",
                                    "<=",  ">=",  "==",  "!=", "&&", "||", "+=",   "-=",
                                    "*=",  "/=",  "%=",  "&=", "|=", "^=", nullptr};
static const char single_marks[] = "(){}[];,:?.+-*/%<>=!~&|^#";

static bool is_line_end(char byte) {
  return byte == '\n' || byte == '\r';
}

static bool is_name_byte(char byte) {
  return g_ascii_isalnum(byte) || byte == '_';
}

static bool accept_any(Scanner *scanner, const char *const *texts) {
  while (*texts != nullptr && !scanner_accept(scanner, *texts))
    texts++;
  return *texts != nullptr;
}

static bool skip_splice(Scanner *scanner) {
  return accept_any(scanner, (const char *const[]){"\\\r\n", "\\\n", "\\\r", nullptr});
}

static void add_token(Lexer *lexer, CTokenKind kind, uint32_t start) {
  const Span span = scanner_span(&lexer->scanner, start);
  const bool is_word = kind != C_TOKEN_OPEN_ANNOTATION && kind != C_TOKEN_CLOSE_ANNOTATION;
  const CToken token = {
      kind, lexer->at_line_start || kind == C_TOKEN_END,
      arena_string(lexer->arena, span.source->text + start, is_word ? span.length : 0),
      .span = span};
  g_array_append_val(lexer->tokens, token);
  lexer->at_line_start = false;
}

static uint32_t find_line_end(const Lexer *lexer) {
  Scanner ahead = lexer->scanner;
  while (ahead.offset < lexer->end && !is_line_end(*scanner_rest(&ahead)))
    ahead.offset += !skip_splice(&ahead);
  return MIN(ahead.offset, lexer->end);
}

static bool lex_range(Lexer *lexer);

/* The comment's text runs from the scanner to `end`, and its closer has that length. */
static bool lex_comment(Lexer *lexer, uint32_t start, uint32_t end, uint32_t closer_length) {
  if (!lexer->in_annotation && scanner_accept(&lexer->scanner, "@")) {
    add_token(lexer, C_TOKEN_OPEN_ANNOTATION, start);
    Lexer inner = *lexer;
    inner.end = end;
    inner.in_annotation = true;
    if (!lex_range(&inner))
      return false;
    lexer->scanner.offset = end + closer_length;
    add_token(lexer, C_TOKEN_CLOSE_ANNOTATION, end);
  }
  lexer->scanner.offset = end + closer_length;
  return true;
}

static bool lex_block_comment(Lexer *lexer, uint32_t start) {
  const Scanner *scanner = &lexer->scanner;
  const char *closer = memmem(scanner_rest(scanner), lexer->end - scanner->offset, "*/", 2);
  if (closer != nullptr)
    return lex_comment(lexer, start, (uint32_t)(closer - scanner->source->text), 2);
  diagnostics_error(lexer->diagnostics, scanner_span(scanner, start), "this comment never ends");
  return false;
}

static bool lex_quoted(Lexer *lexer, char quote) {
  Scanner *scanner = &lexer->scanner;
  const uint32_t start = scanner->offset++;
  const uint32_t end = find_line_end(lexer);
  while (scanner->offset < end && *scanner_rest(scanner) != quote)
    scanner->offset += *scanner_rest(scanner) == '\\' ? 2 : 1;
  if (scanner->offset++ >= end) {
    diagnostics_error(lexer->diagnostics, (Span){scanner->source, start, 1},
                      "this quotation never ends");
    return false;
  }
  add_token(lexer, quote == '"' ? C_TOKEN_STRING : C_TOKEN_CHARACTER, start);
  return true;
}

static bool continues_number(const char *text) {
  return text[0] == '.' || (text[0] == '\'' && g_ascii_isxdigit(text[1]));
}

static void lex_word(Lexer *lexer, bool is_number) {
  Scanner *scanner = &lexer->scanner;
  const uint32_t start = scanner->offset++;
  while (is_name_byte(*scanner_rest(scanner)) ||
         (is_number && continues_number(scanner_rest(scanner))))
    scanner->offset++;
  add_token(lexer, is_number ? C_TOKEN_NUMBER : C_TOKEN_NAME, start);
}

static bool lex_mark(Lexer *lexer) {
  Scanner *scanner = &lexer->scanner;
  const uint32_t start = scanner->offset;
  const char first = *scanner_rest(scanner);
  if (!(lexer->in_annotation && accept_any(scanner, logic_marks)) && !accept_any(scanner, marks)) {
    scanner_skip_character(scanner);
    if (first == '@' && lexer->in_annotation) /* ACSL's margin */
      return true;
    if (first == '\0' || strchr(single_marks, first) == nullptr) {
      report_stray_character(lexer->diagnostics, scanner_span(scanner, start));
      return false;
    }
  }
  add_token(lexer, C_TOKEN_PUNCTUATION, start);
  return true;
}

static bool lex_token(Lexer *lexer) {
  Scanner *scanner = &lexer->scanner;
  const uint32_t start = scanner->offset;
  const char *text = scanner_rest(scanner);
  if (skip_splice(scanner))
    return true;
  if (scanner_accept(scanner, "//"))
    return lex_comment(lexer, start, find_line_end(lexer), 0);
  if (start + 2 <= lexer->end && scanner_accept(scanner, "/*"))
    return lex_block_comment(lexer, start);
  if (text[0] == '"' || text[0] == '\'')
    return lex_quoted(lexer, text[0]);
  const bool is_number = g_ascii_isdigit(text[text[0] == '.']);
  if (!is_number && !is_name_byte(text[lexer->in_annotation && text[0] == '\\']))
    return lex_mark(lexer);
  lex_word(lexer, is_number);
  return true;
}

static bool lex_range(Lexer *lexer) {
  Scanner *scanner = &lexer->scanner;
  for (;;) {
    const uint32_t start = scanner->offset;
    scanner_skip_blanks(scanner, (const char *const[]){nullptr});
    for (uint32_t i = start; i < scanner->offset && !lexer->in_annotation; i++)
      lexer->at_line_start |= is_line_end(scanner->source->text[i]);
    if (scanner->offset >= lexer->end)
      return true;
    if (!lex_token(lexer))
      return false;
  }
}

GArray *c_lex(const Source *source, bool is_condition, Arena *arena, Diagnostics *diagnostics) {
  g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(CToken));
  Lexer lexer = {.scanner.source = source,
                 .end = (uint32_t)source->length,
                 .in_annotation = is_condition,
                 .at_line_start = !is_condition,
                 .arena = arena,
                 .tokens = tokens,
                 .diagnostics = diagnostics};
  if (!lex_range(&lexer))
    return nullptr;
  add_token(&lexer, C_TOKEN_END, lexer.scanner.offset);
  return g_steal_pointer(&tokens);
}

#include "read/msr/lexer.h"

#include "read/msr/maxima.h"

typedef struct {
  const char *text;
  TokenKind kind;
} Spelling;

/* A symbol comes before those that start it, and the common ones come first. */
static const Spelling symbols[] = {
    {"||", TOKEN_OR},          {"|", TOKEN_BAR},           {",", TOKEN_COMMA},
    {"(", TOKEN_OPEN},         {")", TOKEN_CLOSE},         {";", TOKEN_SEMICOLON},
    {"+", TOKEN_PLUS},         {"*", TOKEN_STAR},          {"->", TOKEN_ARROW},
    {"-", TOKEN_MINUS},        {":", TOKEN_COLON},         {"^", TOKEN_CARET},
    {"[", TOKEN_OPEN_BRACKET}, {"]", TOKEN_CLOSE_BRACKET}, {"==", TOKEN_EQUAL},
    {"=", TOKEN_EQUAL},        {"!=", TOKEN_UNEQUAL},      {"!", TOKEN_NOT},
    {"<=", TOKEN_AT_MOST},     {"<", TOKEN_BELOW},         {">=", TOKEN_AT_LEAST},
    {">", TOKEN_ABOVE},        {"/", TOKEN_SLASH},         {"&&", TOKEN_AND},
    {"{", TOKEN_OPEN_BRACE},   {"}", TOKEN_CLOSE_BRACE},   {"→", TOKEN_ARROW},
    {"⟶", TOKEN_ARROW},        {"≤", TOKEN_AT_MOST},       {"≥", TOKEN_AT_LEAST},
    {"≠", TOKEN_UNEQUAL},      {"∧", TOKEN_AND},           {"∨", TOKEN_OR},
    {"¬", TOKEN_NOT},          {"ε", TOKEN_EMPTY},         {"ϵ", TOKEN_EMPTY},
    {"−", TOKEN_MINUS},
};

static const char *const comment_openers[] = {"#", "//", nullptr};

Lexer lexer_new(const Source *source, Names *names) {
  return (Lexer){.scanner = {.source = source}, .names = names, .buffer = g_string_new(nullptr)};
}

void lexer_clear(Lexer *lexer) {
  g_string_free(lexer->buffer, TRUE);
}

/* Word processors turn a prime into a closing quotation mark. */
static bool accept_prime(Scanner *scanner) {
  return scanner_accept(scanner, "'") || scanner_accept(scanner, "′") ||
         scanner_accept(scanner, "’");
}

static TokenKind scan_word(Lexer *lexer, Token *token) {
  Scanner *scanner = &lexer->scanner;
  g_string_truncate(lexer->buffer, 0);
  for (; is_name_character(*scanner_rest(scanner)); scanner->offset++)
    g_string_append_c(lexer->buffer, *scanner_rest(scanner));
  while (accept_prime(scanner))
    g_string_append_c(lexer->buffer, '\'');
  token->name = names_intern(lexer->names, lexer->buffer->str);
  return token->name->kind;
}

static TokenKind scan_quoted_name(Lexer *lexer, Token *token) {
  const char *start = scanner_rest(&lexer->scanner) + 1;
  const char *end = start;
  while (*end != '"' && !g_ascii_iscntrl(*end))
    end += *end == '\\' && !g_ascii_iscntrl(end[1]) ? 2 : 1;
  lexer->scanner.offset += (uint32_t)(end - start) + 1;
  if (!scanner_accept(&lexer->scanner, "\""))
    return TOKEN_INVALID;
  g_autofree char *escaped = g_strndup(start, (gsize)(end - start));
  g_autofree char *text = g_strcompress(escaped);
  if (*text == '\0' || !g_utf8_validate(text, -1, nullptr))
    return TOKEN_INVALID;
  token->name = names_intern(lexer->names, text);
  return TOKEN_QUOTED_NAME;
}

static TokenKind scan_number(Scanner *scanner, Token *token) {
  const char *start = scanner_rest(scanner);
  const char *end = start;
  while (is_name_character(*end) || *end == '.')
    end++;
  size_t length = (size_t)(end - start);
  scanner->offset += (uint32_t)length;
  bool is_valid = length <= MAX_DIGITS && number_parse(start, length, &token->number);
  return is_valid ? TOKEN_NUMBER : TOKEN_INVALID;
}

static TokenKind scan_symbol(Scanner *scanner) {
  char first = *scanner_rest(scanner);
  for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
    if (symbols[i].text[0] == first && scanner_accept(scanner, symbols[i].text))
      return symbols[i].kind;
  }
  scanner_skip_character(scanner);
  return TOKEN_INVALID;
}

Token lexer_next(Lexer *lexer) {
  Scanner *scanner = &lexer->scanner;
  scanner_skip_blanks(scanner, comment_openers);
  uint32_t start = scanner->offset;
  char first = *scanner_rest(scanner);
  Token token = {};
  if (scanner_at_end(scanner))
    token.kind = TOKEN_END;
  else if (g_ascii_isdigit(first))
    token.kind = scan_number(scanner, &token);
  else if (is_name_character(first))
    token.kind = scan_word(lexer, &token);
  else if (first == '"')
    token.kind = scan_quoted_name(lexer, &token);
  else
    token.kind = scan_symbol(scanner);
  token.span = scanner_span(scanner, start);
  return token;
}

void report_invalid_token(Diagnostics *diagnostics, Token token) {
  char first = token.span.source->text[token.span.offset];
  if (first == '"')
    diagnostics_error(diagnostics, token.span,
                      "a quoted name must be UTF-8, not empty, and closed on its line");
  else if (!g_ascii_isdigit(first))
    report_stray_character(diagnostics, token.span);
  else if (token.span.length > MAX_DIGITS)
    diagnostics_error(diagnostics, token.span, "this number is longer than the limit of %d digits",
                      MAX_DIGITS);
  else
    diagnostics_error(diagnostics, token.span,
                      "malformed number; write numbers as '12' or '0.5', and products as '2 * x'");
}

#include "read/spec/lexer.h"

#include "read/msr/names.h"

#include <string.h>

constexpr int MAX_SHOWN_TOKEN = 60;

static const char *const keywords[] = {
    [SPEC_VARS] = "vars",     [SPEC_RULES] = "rules",           [SPEC_INIT] = "init",
    [SPEC_TARGET] = "target", [SPEC_INVARIANTS] = "invariants", [SPEC_TRUE] = "true",
    [SPEC_IN] = "in",
};

static const char *const comment_openers[] = {"#", nullptr};

static guint hash_word(gconstpointer word) {
  return ((const SpecWord *)word)->hash;
}

static gboolean equal_words(gconstpointer a, gconstpointer b) {
  const SpecWord *x = a;
  const SpecWord *y = b;
  return x->length == y->length && memcmp(x->text, y->text, x->length) == 0;
}

/* The word with which the text starts. */
static SpecWord *intern_word(SpecLexer *lexer, const char *text) {
  SpecWord key = {.text = text, .token = SPEC_NAME, .counter = NO_PREDICATE};
  for (; is_name_character(text[key.length]); key.length++)
    key.hash = key.hash * 33 + (guchar)text[key.length];
  /* Most updates name their counter twice in a row. */
  if (lexer->word != nullptr && lexer->word->hash == key.hash && equal_words(lexer->word, &key))
    return lexer->word;
  SpecWord *word = g_hash_table_lookup(lexer->words, &key);
  if (word == nullptr) {
    word = ARENA_COPY(lexer->arena, SpecWord, &key, 1);
    g_hash_table_add(lexer->words, word);
  }
  return word;
}

SpecLexer spec_lexer_new(const Source *source, Arena *arena, Diagnostics *diagnostics) {
  SpecLexer lexer = {.scanner = {.source = source},
                     .diagnostics = diagnostics,
                     .arena = arena,
                     .words = g_hash_table_new(hash_word, equal_words)};
  for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
    intern_word(&lexer, keywords[i])->token = (SpecToken)i;
  spec_lexer_advance(&lexer);
  return lexer;
}

void spec_lexer_clear(SpecLexer *lexer) {
  g_hash_table_unref(lexer->words);
}

static SpecToken take_symbol(Scanner *scanner, uint32_t length, SpecToken token) {
  scanner->offset += length;
  return token;
}

static SpecToken scan_other(SpecLexer *lexer) {
  if (scanner_at_end(&lexer->scanner))
    return SPEC_END;
  char first = *scanner_rest(&lexer->scanner);
  scanner_skip_character(&lexer->scanner);
  report_stray_character(lexer->diagnostics, spec_token_span(lexer));
  if (first == '<' || first == '>' || first == '!')
    diagnostics_hint(lexer->diagnostics, "a constraint is 'x >= n', 'x = n' or 'x in [m, n]'");
  return SPEC_INVALID;
}

static SpecToken scan_symbol(SpecLexer *lexer) {
  Scanner *scanner = &lexer->scanner;
  const char *rest = scanner_rest(scanner);
  switch (rest[0]) {
  case ',':
    return take_symbol(scanner, 1, SPEC_COMMA);
  case ';':
    return take_symbol(scanner, 1, SPEC_SEMICOLON);
  case '\'':
    return take_symbol(scanner, 1, SPEC_PRIME);
  case '=':
    return take_symbol(scanner, 1, SPEC_EQUAL);
  case '+':
    return take_symbol(scanner, 1, SPEC_PLUS);
  case '[':
    return take_symbol(scanner, 1, SPEC_OPEN);
  case ']':
    return take_symbol(scanner, 1, SPEC_CLOSE);
  case '-':
    return rest[1] == '>' ? take_symbol(scanner, 2, SPEC_ARROW)
                          : take_symbol(scanner, 1, SPEC_MINUS);
  case '>':
    return rest[1] == '=' ? take_symbol(scanner, 2, SPEC_AT_LEAST) : scan_other(lexer);
  default:
    return scan_other(lexer);
  }
}

void spec_lexer_advance(SpecLexer *lexer) {
  Scanner *scanner = &lexer->scanner;
  lexer->previous_end = scanner->offset;
  while (*scanner_rest(scanner) == ' ' || *scanner_rest(scanner) == '\n')
    scanner->offset++;
  if (!g_ascii_isgraph(*scanner_rest(scanner)) || *scanner_rest(scanner) == '#')
    scanner_skip_blanks(scanner, comment_openers);
  lexer->start = scanner->offset;
  const char *rest = scanner_rest(scanner);
  if (g_ascii_isdigit(*rest)) {
    bool is_valid = net_scan_number(scanner, &lexer->number, lexer->diagnostics);
    lexer->token = is_valid ? SPEC_NUMBER : SPEC_INVALID;
  } else if (is_name_character(*rest)) {
    lexer->word = intern_word(lexer, rest);
    lexer->token = take_symbol(scanner, lexer->word->length, lexer->word->token);
  } else {
    lexer->token = scan_symbol(lexer);
  }
}

bool spec_lexer_reject(const SpecLexer *lexer, const char *expected) {
  Span span = spec_token_span(lexer);
  if (lexer->token == SPEC_END)
    diagnostics_error(lexer->diagnostics, (Span){span.source, lexer->previous_end, 0},
                      "expected %s, but the file ends", expected);
  else if (lexer->token != SPEC_INVALID)
    diagnostics_error(lexer->diagnostics, span, "expected %s, not '%.*s'", expected,
                      (int)MIN(span.length, MAX_SHOWN_TOKEN), span.source->text + span.offset);
  return false;
}

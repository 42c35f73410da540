#include "read/scanner.h"

#include "read/read.h"

#define BYTE_ORDER_MARK 0xFEFF
#define ZERO_WIDTH_SPACE 0x200B

bool source_is_scannable(const Source *source, Diagnostics *diagnostics) {
  Span start = {.source = source};
  if (source->length > MAX_SOURCE_BYTES) {
    diagnostics_error(diagnostics, start, "the file is longer than the limit of %zu MiB",
                      MAX_SOURCE_BYTES >> 20);
    return false;
  }
  if (g_str_has_prefix(source->text, "\xFF\xFE") || g_str_has_prefix(source->text, "\xFE\xFF")) {
    diagnostics_error(diagnostics, start, "the file is in UTF-16; save it as UTF-8");
    return false;
  }
  return true;
}

bool scanner_accept(Scanner *scanner, const char *text) {
  const char *rest = scanner_rest(scanner);
  uint32_t length = 0;
  for (; text[length] != '\0'; length++) {
    if (rest[length] != text[length])
      return false;
  }
  scanner->offset += length;
  return true;
}

void scanner_skip_character(Scanner *scanner) {
  const char *rest = scanner_rest(scanner);
  bool is_valid = g_unichar_validate(g_utf8_get_char_validated(rest, -1));
  scanner->offset += is_valid ? (uint32_t)(g_utf8_next_char(rest) - rest) : 1;
}

static bool skip_space(Scanner *scanner) {
  const char *rest = scanner_rest(scanner);
  if ((unsigned char)*rest < 0x80) {
    bool is_space = g_ascii_isspace(*rest);
    scanner->offset += is_space;
    return is_space;
  }
  gunichar character = g_utf8_get_char_validated(rest, -1);
  if (character != BYTE_ORDER_MARK && character != ZERO_WIDTH_SPACE &&
      !g_unichar_isspace(character))
    return false;
  scanner_skip_character(scanner);
  return true;
}

static bool skip_comment(Scanner *scanner, const char *const *openers) {
  while (*openers != nullptr && !scanner_accept(scanner, *openers))
    openers++;
  if (*openers == nullptr)
    return false;
  while (!scanner_at_end(scanner) && *scanner_rest(scanner) != '\n' &&
         *scanner_rest(scanner) != '\r')
    scanner->offset++;
  return true;
}

bool scanner_skip_blank(Scanner *scanner, const char *const *comment_openers) {
  return skip_space(scanner) || skip_comment(scanner, comment_openers);
}

void scanner_skip_blanks(Scanner *scanner, const char *const *comment_openers) {
  while (scanner_skip_blank(scanner, comment_openers))
    continue;
}

void report_stray_character(Diagnostics *diagnostics, Span span) {
  const char *at = span.source->text + span.offset;
  gunichar character = g_utf8_get_char_validated(at, -1);
  if (*at == '\0' || !g_unichar_validate(character))
    diagnostics_error(diagnostics, span, "unexpected byte 0x%02X; save the file as UTF-8 text",
                      (unsigned char)*at);
  else if (!g_unichar_isgraph(character))
    diagnostics_error(diagnostics, span, "unexpected character U+%04X", character);
  else if (character < 0x80)
    diagnostics_error(diagnostics, span, "unexpected character '%c'", *at);
  else
    diagnostics_error(diagnostics, span, "unexpected character '%.*s' (U+%04X)",
                      (int)(g_utf8_next_char(at) - at), at, character);
}

#include "read/msr/fragment.h"

#include "read/msr/expression_parser.h"
#include "read/msr/parser.h"

bool msr_parses_as(Fragment kind, const Source *source, Diagnostics *diagnostics) {
  if (!source_is_scannable(source, diagnostics))
    return false;
  uint32_t n_errors = diagnostics_error_count(diagnostics);
  g_autoptr(Arena) arena = arena_new();
  Names names = names_new(arena);
  Budget unlimited = {};
  g_auto(Cursor) cursor = cursor_new(source, &names, arena, &unlimited, diagnostics);
  if (kind == FRAGMENT_STATEMENTS)
    parse_statements(&cursor);
  else if (kind == FRAGMENT_FORMULA)
    parse_formula(&cursor);
  else
    parse_term(&cursor);
  cursor_expect(&cursor, TOKEN_END,
                kind == FRAGMENT_TERM ? "the end of the term" : "the end of the formula");
  names_clear(&names);
  return diagnostics_error_count(diagnostics) == n_errors;
}

#include "read/msr/habits.h"

#include "read/msr/names.h"

#include <string.h>

static const struct {
  const char *spellings[5]; /* up to a null */
  const char *advice;
} habits[] = {
    {{":=", "++", "+=", "-="}, "a shared variable changes by a formula, such as X' = X + 1"},
    {{"=>", "==>", "⇒", "implies"}, "write 'a implies b' as 'not a or b'"},
    {{"<>", "/="}, "write '!='"},
    {{"=<"}, "write '<='"},
    {{"/*", "(*"}, "a comment starts with '#' or '//'"},
    {{"%", "mod"}, "write 'x % 2 = 1' as 'x = 2 * k + 1' with an integer k"},
    {{"if", "when", "where", "requires"}, "a condition follows ':'"},
    {{"var", "global"}, "'shared' declares a variable"},
    {{"invariant", "assert", "safe"}, "say what must not happen, with 'unsafe'"},
    {{"init"}, "the initial configurations follow 'initial'"},
    {{"forall"}, "'unless' says that no other atom matches a pattern"},
};

/* A word must be the whole token. Symbols may be several tokens, from the previous one on. */
static bool is_spelt(const char *spelling, Span previous, Span token) {
  const char *text = token.source->text;
  size_t length = strlen(spelling);
  if (is_name_character(spelling[0]))
    return token.length == length && strncmp(text + token.offset, spelling, length) == 0;
  return strncmp(text + token.offset, spelling, length) == 0 ||
         (previous.offset + length > token.offset &&
          strncmp(text + previous.offset, spelling, length) == 0);
}

const char *advice_on_habit(Span previous, Span token) {
  for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
    for (const char *const *spelling = habits[i].spellings; *spelling != nullptr; spelling++) {
      if (is_spelt(*spelling, previous, token))
        return habits[i].advice;
    }
  }
  return nullptr;
}

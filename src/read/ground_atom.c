/* Ground atoms as traces show them: the predicate's own name, never quoted, and its values. */
#include "read/checks.h"
#include "read/read.h"

#include <string.h>

static void report_unknown_predicate(const Model *model, const char *name,
                                     Diagnostics *diagnostics) {
  diagnostics_error(diagnostics, (Span){}, "unknown predicate '%s'", name);
  diagnostics_suggest(diagnostics, nearest_predicate(model, name));
}

static bool read_values(const Predicate *predicate, char **texts, Number *values,
                        Diagnostics *diagnostics) {
  uint32_t n_texts = g_strv_length(texts);
  if (n_texts != predicate->arity) {
    diagnostics_error(diagnostics, (Span){}, "'%s' takes %u argument%s, not %u", predicate->name,
                      predicate->arity, predicate->arity == 1 ? "" : "s", n_texts);
    return false;
  }
  for (uint32_t i = 0; i < n_texts; i++) {
    const Sort *sort = predicate->fields[i].sort;
    const char *text = g_strstrip(texts[i]);
    if (!sort_parse_value(sort, text, strlen(text), &values[i])) {
      diagnostics_error(diagnostics, (Span){}, "argument %u of '%s' has sort %s, but is '%s'",
                        i + 1, predicate->name, sort->name, text);
      return false;
    }
  }
  return true;
}

/* Cuts `name(a, b)` down to `name`, and returns `a, b`. No value holds a parenthesis. */
static const char *cut_arguments(char *text) {
  char *opening = strrchr(g_strstrip(text), '(');
  if (opening == nullptr || !g_str_has_suffix(opening, ")"))
    return "";
  opening[strlen(opening) - 1] = '\0';
  *opening = '\0';
  g_strchomp(text);
  return opening + 1;
}

bool read_ground_atom(const Model *model, const char *text, Arena *arena, GroundAtom *atom,
                      Diagnostics *diagnostics) {
  g_autofree char *name = g_strdup(text);
  const char *arguments = model_find_predicate(model, name) == nullptr ? cut_arguments(name) : "";
  const Predicate *predicate = model_find_predicate(model, name);
  if (predicate == nullptr) {
    report_unknown_predicate(model, name, diagnostics);
    return false;
  }
  g_auto(GStrv) texts = g_strsplit(arguments, ",", -1);
  Number *values = ARENA_NEW(arena, Number, predicate->arity);
  *atom = (GroundAtom){.predicate = predicate, .values = values};
  return read_values(predicate, texts, values, diagnostics);
}

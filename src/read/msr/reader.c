#include "read/msr/reader.h"

#include "base/suggest.h"
#include "read/checks.h"

#include <string.h>

static const Sort *const built_in_sorts[] = {&sort_int, &sort_nat, &sort_real, &sort_bool,
                                             &sort_id};

Reader reader_new(const Model *model, const Names *names, Diagnostics *diagnostics) {
  return (Reader){.model = model,
                  .arena = names->arena,
                  .scratch = arena_new(),
                  .diagnostics = diagnostics,
                  .names = names,
                  .meanings = g_new0(Meaning, names->all->len),
                  .domain = model->domain == nullptr ? &sort_int : model->domain};
}

void reader_clear(Reader *reader) {
  arena_free(reader->scratch);
  g_free(reader->meanings);
}

bool reader_fail(Reader *reader, Span span, const char *format, ...) {
  reader->has_failed = true;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(reader->diagnostics, span, format, arguments);
  va_end(arguments);
  if (reader->statement.source != nullptr && !span_contains(reader->statement, span))
    diagnostics_hint(reader->diagnostics, "line %u uses this",
                     span_position(reader->statement).line);
  return !diagnostics_dropped_last(reader->diagnostics);
}

bool reader_fail_in_doubt(Reader *reader, const Name *name, Doubt doubt) {
  reader->has_failed |= name->doubt >= doubt;
  return name->doubt >= doubt;
}

const Predicate *reader_find_predicate(Reader *reader, Word name) {
  const Predicate *predicate = reader_meaning(reader, name.name)->predicate;
  if (predicate != nullptr || reader_fail_in_doubt(reader, name.name, DOUBT_PRODUCED))
    return predicate;
  const char *text = name.name->text;
  bool is_shown =
      reader->is_certificate
          ? reader_fail(reader, name.span, "the specification has no predicate '%s'", text)
          : reader_fail(reader, name.span,
                        "unknown predicate '%s': no rule or 'initial' produces it", text);
  const char *nearest = is_shown ? nearest_predicate(reader->model, text) : nullptr;
  diagnostics_suggest(reader->diagnostics, nearest);
  if (nearest == nullptr && !reader->is_certificate)
    diagnostics_hint(reader->diagnostics, "if that is meant, declare it with 'pred'");
  return nullptr;
}

static void report_unknown_sort(Reader *reader, Word name) {
  if (!reader_fail(reader, name.span, "unknown sort '%s'", name.name->text))
    return;
  Suggestion suggestion = {.typed = name.name->text};
  for (size_t i = 0; i < G_N_ELEMENTS(built_in_sorts); i++)
    suggestion_consider(&suggestion, built_in_sorts[i]->name);
  for (guint i = 0; i < reader->model->enums->len; i++) {
    const Sort *sort = g_ptr_array_index(reader->model->enums, i);
    suggestion_consider(&suggestion, sort->name);
  }
  diagnostics_suggest(reader->diagnostics, suggestion.best);
  if (suggestion.best == nullptr)
    diagnostics_hint(reader->diagnostics, "a sort is int, nat, real, bool, id or an enum");
}

const Sort *reader_find_sort(Reader *reader, Word name) {
  for (size_t i = 0; i < G_N_ELEMENTS(built_in_sorts); i++) {
    if (strcmp(name.name->text, built_in_sorts[i]->name) == 0)
      return built_in_sorts[i];
  }
  const Sort *sort = reader_meaning(reader, name.name)->enumeration;
  if (sort == nullptr && !reader_fail_in_doubt(reader, name.name, DOUBT_DECLARED))
    report_unknown_sort(reader, name);
  return sort;
}

const char *reader_nearest_value(const Reader *reader, const Name *name) {
  Suggestion suggestion = {.typed = name->text};
  for (guint i = 0; i < reader->names->all->len; i++) {
    if (reader->meanings[i].state != VALUE_NONE)
      suggestion_consider(&suggestion, names_at(reader->names, i)->text);
  }
  suggestion_consider(&suggestion, "true");
  suggestion_consider(&suggestion, "false");
  return suggestion.best;
}

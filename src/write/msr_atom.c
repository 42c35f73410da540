#include "write/msr_atom.h"

#include "read/msr/names.h"

#include <string.h>

/* With more fields than this, names are clearer than positions even where they are longer. */
constexpr int MAX_POSITIONAL_ARITY = 3;

static void append_name(GString *text, const char *name, bool is_plain) {
  if (is_plain) {
    g_string_append(text, name);
    return;
  }
  g_string_append_c(text, '"');
  for (const char *at = name; *at != '\0'; at++) {
    if (g_ascii_iscntrl(*at))
      g_string_append_printf(text, "\\%03o", (unsigned)*at);
    else if (*at == '"' || *at == '\\')
      g_string_append_printf(text, "\\%c", *at);
    else
      g_string_append_c(text, *at);
  }
  g_string_append_c(text, '"');
}

void append_predicate_name(GString *text, const char *name) {
  append_name(text, name, is_plain_name(name));
}

void append_label(GString *text, const char *name) {
  append_name(text, name, is_label_name(name));
}

bool field_has_name(const Field *field) {
  return field->name != nullptr &&
         (g_ascii_isupper(field->name[0]) ? is_label_name : is_variable_name)(field->name);
}

bool is_record(const Predicate *predicate) {
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (!field_has_name(&predicate->fields[i]))
      return false;
  }
  return true;
}

void choose_omissions(const Predicate *predicate, bool *is_omitted, Saving saving) {
  uint32_t arity = predicate->arity;
  if (arity > 0 && memchr(is_omitted, false, arity) == nullptr)
    is_omitted[0] = false;
  size_t saved = 0;
  size_t spent = 0;
  bool has_names = true;
  for (uint32_t i = 0; i < arity && has_names; i++) {
    has_names = is_omitted[i] || field_has_name(&predicate->fields[i]);
    if (is_omitted[i])
      saved += saving;
    else if (has_names)
      spent += strlen(predicate->fields[i].name) + strlen(": ");
  }
  bool is_wide = arity > MAX_POSITIONAL_ARITY && is_record(predicate);
  if (!has_names || (spent >= saved && !is_wide))
    memset(is_omitted, false, arity);
}

void append_atom(GString *text, const Predicate *predicate, const bool *is_omitted,
                 const char *const *arguments) {
  append_predicate_name(text, predicate->name);
  if (predicate->arity == 0)
    return;
  bool is_named = memchr(is_omitted, true, predicate->arity) != nullptr;
  const char *separator = "(";
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (is_omitted[i])
      continue;
    g_string_append(text, separator);
    if (is_named)
      g_string_append(g_string_append(text, predicate->fields[i].name), ": ");
    g_string_append(text, arguments[i]);
    separator = ", ";
  }
  g_string_append_c(text, ')');
}

static bool is_restricted(Kind kind, uint32_t field) {
  const Sort *sort = kind.predicate->fields[field].sort;
  return sort_is_finite(sort) && kind_values(kind, field) != sort_all_values(sort);
}

bool kind_is_empty(Kind kind) {
  for (uint32_t i = 0; i < kind.predicate->arity; i++) {
    if (is_restricted(kind, i) && kind_values(kind, i) == 0)
      return true;
  }
  return false;
}

/* Steps through the combinations of values like an odometer; the least of `rests[i]` is current. */
static bool next_combination(Kind kind, ValueSet *rests) {
  for (uint32_t i = kind.predicate->arity; i-- > 0;) {
    if (!is_restricted(kind, i))
      continue;
    rests[i] &= rests[i] - 1;
    if (rests[i] != 0)
      return true;
    rests[i] = kind_values(kind, i);
  }
  return false;
}

void append_kind(GString *text, Kind kind, const char *separator, Arena *scratch) {
  const Predicate *predicate = kind.predicate;
  ValueSet *rests = ARENA_NEW(scratch, ValueSet, predicate->arity);
  bool *is_omitted = ARENA_NEW(scratch, bool, predicate->arity);
  const char **arguments = ARENA_NEW(scratch, const char *, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    is_omitted[i] = !is_restricted(kind, i);
    rests[i] = is_omitted[i] ? 0 : kind_values(kind, i);
  }
  choose_omissions(predicate, is_omitted, SAVING_ANY_VALUE);
  const char *before = "";
  do {
    for (uint32_t i = 0; i < predicate->arity; i++)
      arguments[i] =
          rests[i] == 0 ? "_" : predicate->fields[i].sort->value_names[__builtin_ctzll(rests[i])];
    append_atom(g_string_append(text, before), predicate, is_omitted, arguments);
    before = separator;
  } while (next_combination(kind, rests));
}

bool append_measure(GString *text, Measure measure, Arena *scratch) {
  const Predicate *predicate = measure.kind.predicate;
  bool is_whole = true;
  bool is_several = false;
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (is_restricted(measure.kind, i)) {
      is_whole = false;
      is_several |= !value_set_is_single(kind_values(measure.kind, i));
    }
  }
  if (measure.is_sum) {
    append_predicate_name(g_string_append(text, "sum("), predicate->name);
    const char *name = predicate->fields[measure.field].name;
    if (name != nullptr)
      g_string_append_printf(text, ", %s)", name);
    else
      g_string_append_printf(text, ", %u)", measure.field + 1);
  } else if (is_whole) {
    append_predicate_name(text, predicate->name);
  } else if (kind_is_empty(measure.kind)) {
    g_string_append_c(text, '0');
  } else {
    append_kind(text, measure.kind, " + ", scratch);
  }
  return is_several;
}

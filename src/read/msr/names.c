#include "read/msr/names.h"

#include <string.h>

/* All other keywords are known by where they stand, and may serve as names. */
static bool is_reserved(const char *text) {
  static const char *const words[] = {"_", "and", "empty", "false", "not", "or", "true"};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
    if (text[0] == words[i][0] && strcmp(text, words[i]) == 0)
      return true;
  }
  return false;
}

Names names_new(Arena *arena) {
  return (Names){.arena = arena,
                 .by_text = g_hash_table_new(g_str_hash, g_str_equal),
                 .all = g_ptr_array_new()};
}

void names_clear(Names *names) {
  g_hash_table_unref(names->by_text);
  g_ptr_array_unref(names->all);
}

Name *names_intern(Names *names, const char *text) {
  Name *name = g_hash_table_lookup(names->by_text, text);
  if (name != NULL)
    return name;
  name = ARENA_NEW(names->arena, Name, 1);
  *name = (Name){.text = arena_string(names->arena, text, strlen(text)),
                 .index = names->all->len,
                 .is_reserved = is_reserved(text),
                 .is_primed = g_str_has_suffix(text, "'")};
  g_hash_table_insert(names->by_text, (gpointer)name->text, name);
  g_ptr_array_add(names->all, name);
  return name;
}

void names_doubt(const Names *names, const Name *name, Doubt doubt) {
  Name *own = g_ptr_array_index(names->all, name->index);
  own->doubt = MAX(own->doubt, doubt);
}

bool is_label_name(const char *text) {
  if ((!g_ascii_isalpha(*text) && *text != '_') || is_reserved(text))
    return false;
  while (is_name_character(*text))
    text++;
  while (*text == '\'')
    text++;
  return *text == '\0';
}

bool is_variable_name(const char *text) {
  return !g_ascii_isupper(*text) && is_label_name(text);
}

bool is_plain_name(const char *text) {
  return is_variable_name(text) && strchr(text, '\'') == NULL;
}

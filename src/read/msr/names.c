#include "read/msr/names.h"

#include <string.h>

/* All other keywords are known by where they stand, and may serve as names. */
static const struct {
  const char *text;
  TokenKind kind;
} reserved_words[] = {
    {"_", TOKEN_UNDERSCORE}, {"and", TOKEN_AND}, {"empty", TOKEN_EMPTY}, {"false", TOKEN_FALSE},
    {"not", TOKEN_NOT},      {"or", TOKEN_OR},   {"true", TOKEN_TRUE},
};

static TokenKind kind_of_word(const char *text) {
  for (size_t i = 0; i < G_N_ELEMENTS(reserved_words); i++) {
    if (text[0] == reserved_words[i].text[0] && strcmp(text, reserved_words[i].text) == 0)
      return reserved_words[i].kind;
  }
  return g_ascii_isupper(text[0]) ? TOKEN_UPPER_NAME : TOKEN_LOWER_NAME;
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
  if (name != nullptr)
    return name;
  name = ARENA_NEW(names->arena, Name, 1);
  *name = (Name){.text = arena_string(names->arena, text, strlen(text)),
                 .index = names->all->len,
                 .kind = kind_of_word(text),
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
  if (!g_ascii_isalpha(*text) && *text != '_')
    return false;
  while (is_name_character(*text))
    text++;
  while (*text == '\'')
    text++;
  return *text == '\0';
}

bool is_variable_name(const char *text) {
  return kind_of_word(text) == TOKEN_LOWER_NAME && is_label_name(text);
}

bool is_plain_name(const char *text) {
  return is_variable_name(text) && strchr(text, '\'') == nullptr;
}

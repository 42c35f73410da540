/* The names in a text, each stored once, and what makes a name. */
#pragma once

#include "base/arena.h"
#include "read/msr/token_kind.h"

#include <stdint.h>

/* Whether a name stands in a faulty statement, which may have given it a meaning. */
typedef enum { DOUBT_NONE, DOUBT_PRODUCED, DOUBT_DECLARED } Doubt;

typedef struct {
  const char *text;
  uint32_t index; /* in `Names.all` */
  Doubt doubt;
  TokenKind kind; /* when it is written without quotes */
  bool is_primed;
} Name;

typedef struct {
  Arena *arena; /* holds the names and their texts */
  GHashTable *by_text;
  GPtrArray *all;
} Names;

Names names_new(Arena *arena);
void names_clear(Names *names);
Name *names_intern(Names *names, const char *text);
/* Doubt only grows. */
void names_doubt(const Names *names, const Name *name, Doubt doubt);

static inline const Name *names_at(const Names *names, uint32_t index) {
  return g_ptr_array_index(names->all, index);
}

static inline bool is_name_character(char character) {
  return g_ascii_isalnum(character) || character == '_';
}

/* Whether a predicate or a field can have this name without quotes. */
bool is_plain_name(const char *text);
/* The same, perhaps followed by primes. */
bool is_variable_name(const char *text);
/* Any word at all. */
bool is_label_name(const char *text);

/* The table of macros, and their expansion. */
#pragma once

#include "read/c/lexer.h"

typedef struct {
  const CToken *items;
  uint32_t size;
} CTokens;

typedef struct {
  const CToken *name;
  CTokens body;
  CTokens parameters;
  bool takes_arguments;
  bool is_override; /* it comes from -D */
  bool is_mentioned;
  bool is_expanding;
} Macro;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  GHashTable *by_name;
  uint32_t n_expansions;
} Macros;

/* Copies the macro with its tokens, and replaces any of that name. */
Macro *macros_define(const Macros *macros, Macro macro);
/* null if the token names none. */
Macro *macros_find(const Macros *macros, const CToken *token);
/* Appends to an array of CToken. False after an error. */
bool macros_expand(Macros *macros, CTokens tokens, GArray *output);

static inline CTokens c_tokens_of(const GArray *array) {
  return (CTokens){(const CToken *)array->data, array->len};
}

static inline GArray *c_token_array_new() {
  return g_array_new(false, false, sizeof(CToken));
}

/* The variables of one statement or clause. */
#pragma once

#include "constraint/sort.h"
#include "constraint/term.h"

typedef struct {
  const char *name; /* null for `_`, and for a variable that stands for a term */
  const Sort *sort;
  const Term *definition; /* that term, over undefined variables; else null */
} VariableInfo;

/* `(Scope){.arena = arena}` is an empty scope. */
typedef struct {
  Arena *arena;
  VariableInfo *variables;
  uint32_t size;
  uint32_t capacity;
} Scope;

/* The name is not copied. */
Variable scope_add(Scope *scope, const char *name, const Sort *sort);

/* The variable to put at an argument position of the given sort that holds `term`: the term itself
 * if it is a lone variable, unless one of the two is real and the other is not; otherwise a new
 * variable of that sort, defined as the term. */
Variable scope_argument(Scope *scope, Term term, const Sort *sort);

/* A scope in `arena` that starts with the variables of `outer`. */
Scope scope_extend(Arena *arena, const Scope *outer);

/* Whether its value is an integer whatever its variables are. */
bool scope_term_is_integer(const Scope *scope, Term term);

/* The sort of each variable. */
const Sort **scope_sorts(Arena *arena, const Scope *scope);

static inline const Sort *scope_sort(const Scope *scope, Variable variable) {
  return scope->variables[variable].sort;
}

#include "constraint/scope.h"

#include <string.h>

static void reserve(Scope *scope, uint32_t capacity) {
  VariableInfo *variables = ARENA_NEW(scope->arena, VariableInfo, capacity);
  if (scope->size > 0)
    memcpy(variables, scope->variables, scope->size * sizeof(VariableInfo));
  scope->variables = variables;
  scope->capacity = capacity;
}

Variable scope_add(Scope *scope, const char *name, const Sort *sort) {
  if (scope->size == scope->capacity)
    reserve(scope, MAX(4, 2 * scope->size));
  scope->variables[scope->size] = (VariableInfo){.name = name, .sort = sort};
  return scope->size++;
}

Variable scope_argument(Scope *scope, Term term, const Sort *sort) {
  const Variable lone = term_as_variable(term);
  if (lone != NO_VARIABLE &&
      (scope_sort(scope, lone)->kind == SORT_REAL) == (sort->kind == SORT_REAL))
    return lone;
  const Variable variable = scope_add(scope, nullptr, sort);
  scope->variables[variable].definition = ARENA_COPY(scope->arena, Term, &term, 1);
  return variable;
}

Scope scope_extend(Arena *arena, const Scope *outer) {
  Scope scope = *outer;
  scope.arena = arena;
  reserve(&scope, scope.size);
  return scope;
}

bool scope_term_is_integer(const Scope *scope, Term term) {
  for (uint32_t i = 0; i < term.size; i++)
    if (scope_sort(scope, term.monomials[i].variable)->kind == SORT_REAL ||
        !number_is_integer(term.monomials[i].coefficient))
      return false;
  return number_is_integer(term.constant);
}

const Sort **scope_sorts(Arena *arena, const Scope *scope) {
  const Sort **sorts = ARENA_NEW(arena, const Sort *, scope->size);
  for (Variable v = 0; v < scope->size; v++)
    sorts[v] = scope_sort(scope, v);
  return sorts;
}

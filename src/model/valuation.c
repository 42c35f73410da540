#include "model/valuation.h"

#include "constraint/cases.h"

Valuation valuation_new(Arena *arena, const Scope *scope) {
  return (Valuation){scope, ARENA_NEW(arena, Number, scope->size),
                     ARENA_NEW(arena, bool, scope->size)};
}

bool valuation_allows(const Valuation *valuation, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL) {
    for (uint32_t i = 0; i < literal_size(&formula->literal); i++)
      if (!valuation->is_bound[literal_variable(&formula->literal, i)])
        return true;
    return literal_holds(&formula->literal, valuation->values);
  }
  const bool decisive = formula->kind == FORMULA_OR;
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (valuation_allows(valuation, formula->children[i]) == decisive)
      return decisive;
  return !decisive;
}

Term valuation_term(const Valuation *valuation, Variable variable, Scope *target) {
  if (valuation->is_bound[variable])
    return term_of_constant(valuation->values[variable]);
  return term_of_variable(target->arena,
                          scope_add(target, nullptr, scope_sort(valuation->scope, variable)));
}

Term *valuation_terms(const Valuation *valuation, Scope *target) {
  Term *terms = ARENA_NEW(target->arena, Term, valuation->scope->size);
  for (Variable v = 0; v < valuation->scope->size; v++)
    terms[v] = valuation_term(valuation, v, target);
  return terms;
}

bool valuation_complete(const Solver *solver, Valuation *valuation, const Formula *formula) {
  const uint32_t size = valuation->scope->size;
  Variable first_unbound = 0;
  while (first_unbound < size && valuation->is_bound[first_unbound])
    first_unbound++;
  if (first_unbound == size)
    return formula_holds(formula, valuation->values);

  g_autoptr(Arena) arena = arena_new();
  Scope unknowns = {.arena = arena};
  const Term *terms = valuation_terms(valuation, &unknowns);
  Number *solution = ARENA_NEW(arena, Number, unknowns.size);
  if (!formula_satisfy(solver, &unknowns, formula_substitute(&unknowns, formula, terms), solution))
    return false;
  for (Variable v = 0; v < size; v++)
    valuation->values[v] = term_value(terms[v], solution);
  return true;
}

#include "read/equalities.h"

#include "read/msr/inference.h"

Term *identity_terms(const Scope *scope) {
  Term *terms = ARENA_NEW(scope->arena, Term, scope->size);
  Monomial *monomials = ARENA_NEW(scope->arena, Monomial, scope->size);
  for (Variable v = 0; v < scope->size; v++) {
    monomials[v] = (Monomial){NUMBER_ONE, v};
    terms[v] = (Term){.monomials = &monomials[v], .size = 1};
  }
  return terms;
}

/* Follows the replacements from a variable to a constant, or to a variable that stays. */
static Term resolve(const Term *replacements, Variable variable) {
  Variable next = term_as_variable(replacements[variable]);
  while (next != variable && next != NO_VARIABLE) {
    variable = next;
    next = term_as_variable(replacements[variable]);
  }
  return replacements[variable];
}

/* Whether the conjunct says that two terms, each a variable or a constant, are equal. */
static bool read_equality(const Formula *conjunct, const Term *replacements, Term *a, Term *b) {
  const EnumComparison *comparison = conjunct->comparison;
  const Literal *literal = &conjunct->literal;
  if (comparison != nullptr) {
    *a = resolve(replacements, comparison->x);
    *b = resolve(replacements, comparison->y);
    return comparison->relation == RELATION_EQUAL;
  }
  if (conjunct->kind != FORMULA_LITERAL || literal->kind == LITERAL_LINEAR)
    return false;
  *a = resolve(replacements, literal_variable(literal, 0));
  if (literal->kind == LITERAL_MEMBER) {
    *b = term_of_constant(value_set_first(literal->values));
    return value_set_is_single(literal->values);
  }
  if (literal_size(literal) == 2) {
    *b = resolve(replacements, literal->y);
    return literal->relation == RELATION_EQUAL && number_is_zero(literal->constant);
  }
  *b = term_of_constant(literal->x == NO_VARIABLE ? number_negate(literal->constant)
                                                  : literal->constant);
  return literal->relation == RELATION_EQUAL;
}

/* Of two equal variables, the one of the narrower sort stays; else a named one, else the first. */
static bool gives_way(const Scope *scope, Variable x, Variable y) {
  const VariableInfo *a = &scope->variables[x];
  const VariableInfo *b = &scope->variables[y];
  if (a->sort != b->sort)
    return sort_is_narrower(b->sort, a->sort);
  return (a->name == nullptr) != (b->name == nullptr) ? a->name == nullptr : x > y;
}

/* Returns whether it replaced a variable. */
static bool equate(const Scope *scope, const bool *is_fixed, Term *replacements, Term a, Term b) {
  const Variable x = term_as_variable(a);
  const Variable y = term_as_variable(b);
  const bool x_is_free = x != NO_VARIABLE && (is_fixed == nullptr || !is_fixed[x]);
  const bool y_is_free = y != NO_VARIABLE && (is_fixed == nullptr || !is_fixed[y]);
  if (x == y || (!x_is_free && !y_is_free))
    return false;
  const bool replaces_x = !y_is_free || (x_is_free && gives_way(scope, x, y));
  const Variable replaced = replaces_x ? x : y;
  const Term term = replaces_x ? b : a;
  if (term.size == 0 && !sort_contains(scope_sort(scope, replaced), term.constant))
    return false;
  replacements[replaced] = term;
  return true;
}

/* What to put for each variable, or null if every variable stays. */
static const Term *solve_equalities(const Scope *scope, const Formula *formula,
                                    const bool *is_fixed) {
  const bool is_conjunction = formula->kind == FORMULA_AND;
  const uint32_t n_conjuncts = is_conjunction ? formula->n_children : 1;
  if (n_conjuncts == 0)
    return nullptr;
  Term *replacements = identity_terms(scope);
  bool has_changed = false;
  for (uint32_t i = 0; i < n_conjuncts; i++) {
    Term a;
    Term b;
    if (read_equality(is_conjunction ? formula->children[i] : formula, replacements, &a, &b))
      has_changed |= equate(scope, is_fixed, replacements, a, b);
  }
  for (Variable v = 0; v < scope->size; v++)
    replacements[v] = resolve(replacements, v);
  return has_changed ? replacements : nullptr;
}

/* Each round may bare further equalities. */
const Formula *inline_equalities(const Scope *scope, const Formula *formula, const bool *is_fixed,
                                 Term *terms) {
  for (const Term *solved = nullptr;
       (solved = solve_equalities(scope, formula, is_fixed)) != nullptr;) {
    for (Variable v = 0; v < scope->size; v++) {
      const Variable lone = term_as_variable(terms[v]);
      terms[v] =
          lone != NO_VARIABLE ? solved[lone] : term_substitute(scope->arena, terms[v], solved);
    }
    formula = formula_substitute(scope, formula, solved);
  }
  return formula;
}

bool terms_are_equal(Term a, Term b) {
  bool are_equal = a.size == b.size && number_equal(a.constant, b.constant);
  for (uint32_t i = 0; are_equal && i < a.size; i++)
    are_equal = a.monomials[i].variable == b.monomials[i].variable &&
                number_equal(a.monomials[i].coefficient, b.monomials[i].coefficient);
  return are_equal;
}

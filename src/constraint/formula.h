/* Quantifier-free formulas in negation normal form. They live in an arena and never change. */
#pragma once

#include "constraint/interval.h"
#include "constraint/literal.h"
#include "constraint/scope.h"

typedef enum { FORMULA_LITERAL, FORMULA_AND, FORMULA_OR } FormulaKind;

/* `x = y` or `x != y` between two variables of an enum. */
typedef struct {
  Variable x, y;
  Relation relation;
  const Sort *sort;
} EnumComparison;

typedef struct Formula Formula;
struct Formula {
  FormulaKind kind;
  uint32_t n_children;
  const Formula *const *children;
  Literal literal;
  /* Set on the FORMULA_OR that spells this comparison out value by value. */
  const EnumComparison *comparison;
};

/* The empty conjunction and disjunction. The constructors fold constants to these addresses. */
extern const Formula formula_true;
extern const Formula formula_false;

const Formula *formula_literal(Arena *arena, Literal literal);
/* `left RELATION right`, in the scope's arena. Terms of an enum have only = and !=. */
const Formula *formula_compare(const Scope *scope, Term left, Relation relation, Term right);
/* That a numeric term lies in the interval, likewise. */
const Formula *formula_within(const Scope *scope, Term term, Interval range);
/* These copy the array, flatten, and merge the value sets of one variable. */
const Formula *formula_all(Arena *arena, const Formula *const *children, uint32_t n_children);
const Formula *formula_any(Arena *arena, const Formula *const *children, uint32_t n_children);
const Formula *formula_and(Arena *arena, const Formula *a, const Formula *b);
const Formula *formula_or(Arena *arena, const Formula *a, const Formula *b);
const Formula *formula_not(Arena *arena, const Formula *formula);
/* Their conjunction, copied into the arena. */
const Formula *formula_of_literals(Arena *arena, Literals literals);

/* Puts `replacements[v]`, a term over `target`, in the place of each variable v. The result is in
 * the target's arena. */
const Formula *formula_substitute(const Scope *target, const Formula *formula,
                                  const Term *replacements);
/* That each defined variable from `first` on equals its term. */
const Formula *formula_of_definitions(const Scope *scope, Variable first);

uint32_t formula_count_literals(const Formula *formula);
bool formula_holds(const Formula *formula, const Number *values);
/* Sets `mentioned[v]` for each of its variables. */
void formula_mark_variables(const Formula *formula, bool *mentioned);

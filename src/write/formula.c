#include "write/formula.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const Symbol *symbol;
  Number coefficient; /* positive */
} Summand;

/* A sum without subtractions. */
typedef struct {
  Summand *summands;
  uint32_t size;
  Number constant;
} Side;

int symbol_compare(const Symbol *a, const Symbol *b) {
  return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : strcmp(a->text, b->text);
}

static int summand_compare(const void *a, const void *b) {
  return symbol_compare(((const Summand *)a)->symbol, ((const Summand *)b)->symbol);
}

/* The parts of a term that have the given sign, without it. */
static Side side_of(Term term, int sign, const Notation *notation) {
  Side side = {.summands = ARENA_NEW(notation->scratch, Summand, term.size)};
  for (uint32_t i = 0; i < term.size; i++) {
    Monomial monomial = term.monomials[i];
    if (number_sign(monomial.coefficient) == sign)
      side.summands[side.size++] =
          (Summand){notation->symbols[monomial.variable], number_abs(monomial.coefficient)};
  }
  qsort(side.summands, side.size, sizeof(Summand), summand_compare);
  if (number_sign(term.constant) == sign)
    side.constant = number_abs(term.constant);
  return side;
}

static void append_summand(GString *text, Summand summand, bool is_subtracted) {
  bool is_scaled = !number_equal(summand.coefficient, NUMBER_ONE);
  if (is_scaled) {
    number_append(text, summand.coefficient);
    g_string_append(text, " * ");
  }
  if (summand.symbol->is_sum && (is_scaled || is_subtracted))
    g_string_append_printf(text, "(%s)", summand.symbol->text);
  else
    g_string_append(text, summand.symbol->text);
}

/* Continues the term that began at `start`. */
static void append_side(GString *text, size_t start, Side side, bool is_subtracted) {
  for (uint32_t i = 0; i < side.size + !number_is_zero(side.constant); i++) {
    if (text->len > start)
      g_string_append(text, is_subtracted ? " - " : " + ");
    else if (is_subtracted)
      g_string_append_c(text, '-');
    if (i < side.size)
      append_summand(text, side.summands[i], is_subtracted);
    else
      number_append(text, side.constant);
  }
}

static void append_difference(GString *text, Side added, Side subtracted) {
  size_t start = text->len;
  append_side(text, start, added, false);
  append_side(text, start, subtracted, true);
  if (text->len == start)
    g_string_append_c(text, '0');
}

void append_term(GString *text, Term term, const Sort *sort, const Notation *notation) {
  Variable lone = term_as_variable(term);
  if (term.size == 0)
    sort_append_value(text, sort, term.constant);
  else if (lone != NO_VARIABLE)
    g_string_append(text, notation->symbols[lone]->text);
  else
    append_difference(text, side_of(term, 1, notation), side_of(term, -1, notation));
}

/* Whether `low RELATION high` reads better from right to left. */
static bool is_backward(Side low, Relation relation, Side high) {
  if (low.size == 0 || high.size == 0)
    return low.size == 0;
  if (relation == RELATION_AT_MOST || relation == RELATION_BELOW)
    return false;
  if (!number_equal(low.constant, high.constant))
    return !number_is_zero(low.constant);
  if (low.size != high.size)
    return low.size > high.size;
  return summand_compare(low.summands, high.summands) > 0;
}

static void append_numeric(GString *text, const Literal *literal, const Notation *notation) {
  static const char *const operators[][2] = {
      [RELATION_AT_MOST] = {" <= ", " >= "},
      [RELATION_BELOW] = {" < ", " > "},
      [RELATION_EQUAL] = {" = ", " = "},
      [RELATION_UNEQUAL] = {" != ", " != "},
  };
  Term term = literal_term(notation->scratch, literal);
  Relation relation = literal->relation;
  if (literal->is_integral && relation == RELATION_AT_MOST &&
      number_equal(term.constant, NUMBER_ONE)) {
    term.constant = NUMBER_ZERO;
    relation = RELATION_BELOW;
  }
  Side low = side_of(term, 1, notation);
  Side high = side_of(term, -1, notation);
  bool backward = is_backward(low, relation, high);
  Side left = backward ? high : low;
  Side right = backward ? low : high;
  /* `x = -3`, not `x + 3 = 0`. */
  Side moved = {};
  if (right.size == 0) {
    moved.constant = left.constant;
    left.constant = NUMBER_ZERO;
  }
  append_difference(text, left, (Side){});
  g_string_append(text, operators[relation][backward]);
  append_difference(text, right, moved);
}

static const char *separator_of(FormulaKind kind) {
  return kind == FORMULA_AND ? ", " : " or ";
}

/* Whether a set of values is shorter to write by those that it leaves out. */
static bool lists_others(const Literal *literal) {
  return __builtin_popcountll(literal->other_values) < __builtin_popcountll(literal->values);
}

/* The connective that its text has at the top, if any. */
static FormulaKind shown_kind(const Formula *formula) {
  if (formula->kind != FORMULA_LITERAL)
    return formula->comparison != nullptr || formula->n_children == 0 ? FORMULA_LITERAL
                                                                      : formula->kind;
  const Literal *literal = &formula->literal;
  if (literal->kind != LITERAL_MEMBER || value_set_is_single(literal->values) ||
      value_set_is_single(literal->other_values))
    return FORMULA_LITERAL;
  return lists_others(literal) ? FORMULA_AND : FORMULA_OR;
}

static void append_member(GString *text, const Literal *literal, const Notation *notation) {
  bool is_negative = lists_others(literal);
  for (ValueSet rest = is_negative ? literal->other_values : literal->values; rest != 0;) {
    g_string_append(text, notation->symbols[literal->x]->text);
    g_string_append(text, is_negative ? " != " : " = ");
    sort_append_value(text, scope_sort(notation->scope, literal->x), value_set_first(rest));
    rest &= rest - 1;
    if (rest != 0)
      g_string_append(text, separator_of(is_negative ? FORMULA_AND : FORMULA_OR));
  }
}

static void append_child(GString *text, const Formula *child, FormulaKind parent,
                         const Notation *notation) {
  FormulaKind kind = shown_kind(child);
  bool is_enclosed = kind != FORMULA_LITERAL && kind != parent;
  if (is_enclosed)
    g_string_append_c(text, '(');
  append_formula(text, child, notation);
  if (is_enclosed)
    g_string_append_c(text, ')');
}

void append_conjunct(GString *text, const Formula *formula, const Notation *notation) {
  append_child(text, formula, FORMULA_AND, notation);
}

void append_formula(GString *text, const Formula *formula, const Notation *notation) {
  const EnumComparison *comparison = formula->comparison;
  if (comparison != nullptr) {
    g_string_append_printf(text, "%s %s %s", notation->symbols[comparison->x]->text,
                           comparison->relation == RELATION_EQUAL ? "=" : "!=",
                           notation->symbols[comparison->y]->text);
  } else if (formula->kind == FORMULA_LITERAL && formula->literal.kind == LITERAL_MEMBER) {
    append_member(text, &formula->literal, notation);
  } else if (formula->kind == FORMULA_LITERAL) {
    append_numeric(text, &formula->literal, notation);
  } else if (formula->n_children == 0) {
    g_string_append(text, formula->kind == FORMULA_AND ? "true" : "false");
  } else {
    for (uint32_t i = 0; i < formula->n_children; i++) {
      if (i > 0)
        g_string_append(text, separator_of(formula->kind));
      append_child(text, formula->children[i], formula->kind, notation);
    }
  }
}

#include "write/c_expression.h"

/* A term is written over the variables v, and the remainders `size + v` of the quotients. */

CNotation c_notation(const Scope *scope, const Division *divisions, Arena *arena) {
  const char **names = ARENA_NEW(arena, const char *, scope->size);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (Variable v = 0; v < scope->size; v++) {
    if (division_exists(divisions[v]))
      continue;
    const char *own = scope->variables[v].name;
    const char *stem = own != nullptr && own[0] != '\0' ? own : "value";
    names[v] = stem;
    for (uint32_t n = 2; g_hash_table_contains(taken, names[v]); n++)
      names[v] = arena_printf(arena, "%s_%u", stem, n);
    g_hash_table_add(taken, (char *)names[v]);
  }
  return (CNotation){names, divisions, scope->size, arena};
}

static void append_sum(GString *text, Term term, const CNotation *notation);

static uint32_t count_parts(Term term) {
  return term.size + !number_is_zero(term.constant);
}

/* Writes d * (t / d) as t - t % d wherever that is shorter. */
static Term with_remainders(Term term, const CNotation *notation) {
  Arena *arena = notation->arena;
  for (uint32_t i = term.size; i-- > 0;) {
    const Monomial monomial = term.monomials[i];
    if (monomial.variable >= notation->size || notation->names[monomial.variable] != nullptr)
      continue;
    const Division division = notation->divisions[monomial.variable];
    const Number factor = number_divide(monomial.coefficient, division.divisor);
    const Monomial change[] = {{number_negate(monomial.coefficient), monomial.variable},
                               {number_negate(factor), notation->size + monomial.variable}};
    const Term other =
        term_add_multiple(arena, term_add_multiple(arena, term, factor, division.dividend),
                          NUMBER_ONE, (Term){change, 2, NUMBER_ZERO});
    if (number_is_integer(factor) && other.size < term.size)
      return with_remainders(other, notation);
  }
  return term;
}

static char *operand_text(Term term, const CNotation *notation) {
  GString *text = g_string_new(nullptr);
  term = with_remainders(term, notation);
  const Variable lone = term_as_variable(term);
  const bool is_name = lone < notation->size && notation->names[lone] != nullptr;
  append_sum(g_string_append(text, is_name ? "" : "("), term, notation);
  return g_string_free(g_string_append(text, is_name ? "" : ")"), false);
}

/* C's operators truncate, so rounding down takes a few more of them. */
static void append_division(GString *text, Division division, bool is_remainder,
                            const CNotation *notation) {
  g_autofree char *dividend = operand_text(division.dividend, notation);
  g_autoptr(GString) divisor = g_string_new(nullptr);
  number_append(divisor, division.divisor);
  const char *d = divisor->str;
  if (division.truncates)
    g_string_append_printf(text, "%s %c %s", dividend, is_remainder ? '%' : '/', d);
  else if (is_remainder)
    g_string_append_printf(text, "(%s %% %s + %s) %% %s", dividend, d, d, d);
  else
    g_string_append_printf(text, "(%s - (%s %% %s + %s) %% %s) / %s", dividend, dividend, d, d, d,
                           d);
}

static void append_monomial(GString *text, Monomial monomial, const CNotation *notation) {
  const Number factor = number_abs(monomial.coefficient);
  const bool is_scaled = !number_equal(factor, NUMBER_ONE);
  if (is_scaled) {
    number_append(text, factor);
    g_string_append(text, " * ");
  }
  const Variable variable = monomial.variable % notation->size;
  if (notation->names[variable] != nullptr) {
    g_string_append(text, notation->names[variable]);
    return;
  }
  const bool is_enclosed = is_scaled || (text->len > 0 && text->str[text->len - 1] == '-');
  append_division(g_string_append(text, is_enclosed ? "(" : ""), notation->divisions[variable],
                  monomial.variable != variable, notation);
  g_string_append(text, is_enclosed ? ")" : "");
}

/* What is added comes before what is subtracted. */
static void append_sum(GString *text, Term term, const CNotation *notation) {
  if (count_parts(term) == 0)
    g_string_append_c(text, '0');
  bool is_first = true;
  for (int sign = 1; sign >= -1; sign -= 2) {
    for (uint32_t i = 0; i <= term.size; i++) {
      if (number_sign(i < term.size ? term.monomials[i].coefficient : term.constant) != sign)
        continue;
      g_string_append(text, is_first ? (sign > 0 ? "" : "-") : (sign > 0 ? " + " : " - "));
      is_first = false;
      if (i < term.size)
        append_monomial(text, term.monomials[i], notation);
      else
        number_append(text, number_abs(term.constant));
    }
  }
}

void c_append_term(GString *text, Term term, const CNotation *notation) {
  append_sum(text, with_remainders(term, notation), notation);
}

/* The monomials of `sign * term` that are positive. */
static Term positive_part(Arena *arena, Term term, int sign) {
  Monomial *monomials = ARENA_NEW(arena, Monomial, term.size);
  uint32_t size = 0;
  for (uint32_t i = 0; i < term.size; i++)
    if (number_sign(term.monomials[i].coefficient) == sign)
      monomials[size++] =
          (Monomial){number_abs(term.monomials[i].coefficient), term.monomials[i].variable};
  return (Term){monomials, size, NUMBER_ZERO};
}

/* `left RELATION right`, where the relation is `<=` or, if the sign is negative, `>=`. */
typedef struct {
  Term left, right;
  Relation relation;
  int sign;
} Comparison;

/* A remainder is r, or for a divisor of 2 has a bound, exactly if the dividend less r is a
 * multiple. That is the same whichever way the division rounds. */
static bool append_divisibility(GString *text, Comparison comparison, const CNotation *notation) {
  const Variable lone = term_as_variable(comparison.left);
  if (lone == NO_VARIABLE || lone < notation->size || comparison.right.size > 0)
    return false;
  Division division = notation->divisions[lone - notation->size];
  const Number rest = comparison.right.constant;
  const Number last = number_subtract(division.divisor, NUMBER_ONE);
  const bool is_multiple_test = comparison.relation != RELATION_AT_MOST && number_is_zero(rest);
  if ((division.truncates && !is_multiple_test) || number_sign(rest) < 0 ||
      number_compare(rest, last) > 0)
    return false;
  Relation relation = comparison.relation;
  Number residue = rest;
  if (relation == RELATION_AT_MOST) {
    const Number near = comparison.sign > 0 ? NUMBER_ZERO : last;
    const Number far = number_subtract(last, near);
    if (!number_equal(rest, near) &&
        !number_equal(number_add(rest, number_from_int(comparison.sign)), far))
      return false;
    relation = number_equal(rest, near) ? RELATION_EQUAL : RELATION_UNEQUAL;
    residue = number_equal(rest, near) ? near : far;
  }
  Number offset = number_subtract(division.dividend.constant, residue);
  offset = number_subtract(
      offset,
      number_multiply(division.divisor, number_floor(number_divide(offset, division.divisor))));
  const bool flips = number_equal(last, NUMBER_ONE) && number_equal(offset, NUMBER_ONE);
  division.dividend.constant = flips ? NUMBER_ZERO : offset;
  division.truncates = true;
  append_division(text, division, true, notation);
  g_string_append(text, (relation == RELATION_EQUAL) != flips ? " == 0" : " != 0");
  return true;
}

static void append_literal(GString *text, const Literal *literal, const CNotation *notation) {
  Arena *arena = notation->arena;
  const Term term = with_remainders(literal_term(arena, literal), notation);
  const int sign = number_sign(term.monomials[0].coefficient);
  Comparison comparison = {positive_part(arena, term, sign), positive_part(arena, term, -sign),
                           literal->relation, sign};
  comparison.right.constant = sign > 0 ? number_negate(term.constant) : term.constant;
  if (append_divisibility(text, comparison, notation))
    return;
  const char *mark = literal->relation == RELATION_EQUAL     ? " == "
                     : literal->relation == RELATION_UNEQUAL ? " != "
                     : sign > 0                              ? " <= "
                                                             : " >= ";
  if (literal->relation == RELATION_AT_MOST && number_equal(term.constant, NUMBER_ONE)) {
    comparison.right.constant = NUMBER_ZERO;
    mark = sign > 0 ? " < " : " > ";
  }
  append_sum(text, comparison.left, notation);
  append_sum(g_string_append(text, mark), comparison.right, notation);
}

void c_append_formula(GString *text, const Formula *formula, const CNotation *notation) {
  if (formula->kind == FORMULA_LITERAL)
    append_literal(text, &formula->literal, notation);
  else if (formula->n_children == 0)
    g_string_append(text, formula->kind == FORMULA_AND ? "1" : "0");
  for (uint32_t i = 0; i < formula->n_children; i++) {
    const bool is_nested = formula->children[i]->kind != FORMULA_LITERAL;
    g_string_append(text, i == 0 ? "" : formula->kind == FORMULA_AND ? " && " : " || ");
    c_append_formula(g_string_append(text, is_nested ? "(" : ""), formula->children[i], notation);
    g_string_append(text, is_nested ? ")" : "");
  }
}

char *c_condition_text(Condition condition) {
  g_autoptr(Arena) arena = arena_new();
  const CNotation notation = c_notation(&condition.scope, condition.divisions, arena);
  GString *text = g_string_new(nullptr);
  c_append_formula(text, condition.formula, &notation);
  return g_string_free(text, false);
}

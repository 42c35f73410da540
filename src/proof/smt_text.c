#include "proof/smt_text.h"

#include "proof/smtlib.h"

/* The letters and digits of its name, and its index, which no word of SMT-LIB has. */
void smt_append_variable(const SmtText *out, Variable variable) {
  const char *name = out->scope->variables[variable].name;
  if (name == nullptr || !g_ascii_isalpha(*name))
    name = "v";
  for (const char *c = name; *c != '\0'; c++)
    if (g_ascii_isalnum(*c) || *c == '_')
      g_string_append_c(out->text, *c);
  g_string_append_printf(out->text, "!%u", variable);
}

static void append_number(GString *text, Number number, bool is_real) {
  Number denominator = number_denominator(number);
  bool is_negative = number_sign(number) < 0;
  bool is_fraction = !number_is_integer(number);
  g_string_append(text, is_negative ? "(- " : "");
  g_string_append(text, is_fraction ? "(/ " : "");
  number_append(text, number_multiply(number_abs(number), denominator));
  g_string_append(text, is_real ? ".0" : "");
  if (is_fraction) {
    g_string_append_c(text, ' ');
    number_append(text, denominator);
    g_string_append(text, ".0)");
  }
  g_string_append(text, is_negative ? ")" : "");
}

static void append_monomial(const SmtText *out, Monomial monomial, bool is_real) {
  GString *text = out->text;
  bool is_scaled = !number_equal(monomial.coefficient, NUMBER_ONE);
  bool is_cast = is_real && scope_sort(out->scope, monomial.variable)->kind != SORT_REAL;
  if (is_scaled) {
    g_string_append(text, "(* ");
    append_number(text, monomial.coefficient, is_real);
    g_string_append_c(text, ' ');
  }
  g_string_append(text, is_cast ? "(to_real " : "");
  smt_append_variable(out, monomial.variable);
  g_string_append(text, is_cast ? ")" : "");
  g_string_append(text, is_scaled ? ")" : "");
}

/* The parts of `sign * term` that are positive. */
static void append_side(const SmtText *out, Term term, int sign, bool is_real) {
  GString *text = out->text;
  bool has_constant = number_sign(term.constant) == sign;
  uint32_t n_parts = has_constant;
  for (uint32_t i = 0; i < term.size; i++)
    n_parts += number_sign(term.monomials[i].coefficient) == sign;
  g_string_append(text, n_parts > 1 ? " (+" : "");
  for (uint32_t i = 0; i < term.size; i++) {
    Monomial monomial = term.monomials[i];
    if (number_sign(monomial.coefficient) != sign)
      continue;
    g_string_append_c(text, ' ');
    append_monomial(out, (Monomial){number_abs(monomial.coefficient), monomial.variable}, is_real);
  }
  if (has_constant || n_parts == 0) {
    g_string_append_c(text, ' ');
    append_number(text, has_constant ? number_abs(term.constant) : NUMBER_ZERO, is_real);
  }
  g_string_append(text, n_parts > 1 ? ")" : "");
}

static void append_membership(const SmtText *out, const Literal *literal) {
  GString *text = out->text;
  bool is_single = value_set_is_single(literal->values);
  g_string_append(text, is_single ? "" : "(or");
  for (ValueSet values = literal->values; values != 0; values &= values - 1) {
    g_string_append(text, is_single ? "(= " : " (= ");
    smt_append_variable(out, literal->x);
    g_string_append_printf(text, " %d)", __builtin_ctzll(values));
  }
  g_string_append(text, is_single ? "" : ")");
}

static void append_comparison(const SmtText *out, const Literal *literal) {
  static const char *const operators[] = {[RELATION_AT_MOST] = "(<=",
                                          [RELATION_BELOW] = "(<",
                                          [RELATION_EQUAL] = "(=",
                                          [RELATION_UNEQUAL] = "(distinct"};
  Term term = literal_term(out->scope->arena, literal);
  bool is_real = !scope_term_is_integer(out->scope, term);
  g_string_append(out->text, operators[literal->relation]);
  append_side(out, term, 1, is_real);
  append_side(out, term, -1, is_real);
  g_string_append_c(out->text, ')');
}

void smt_append_formula(const SmtText *out, const Formula *formula) {
  GString *text = out->text;
  if (formula->kind == FORMULA_LITERAL) {
    if (formula->literal.kind == LITERAL_MEMBER)
      append_membership(out, &formula->literal);
    else
      append_comparison(out, &formula->literal);
  } else if (formula->n_children == 0) {
    g_string_append(text, formula->kind == FORMULA_AND ? "true" : "false");
  } else {
    g_string_append(text, formula->kind == FORMULA_AND ? "(and" : "(or");
    for (uint32_t i = 0; i < formula->n_children; i++) {
      g_string_append_c(text, ' ');
      smt_append_formula(out, formula->children[i]);
    }
    g_string_append_c(text, ')');
  }
}

static void append_declaration(const SmtText *out, Variable variable) {
  GString *text = out->text;
  const Sort *sort = scope_sort(out->scope, variable);
  g_string_append(text, "(declare-const ");
  smt_append_variable(out, variable);
  g_string_append(text, sort->kind == SORT_REAL ? " Real)" : " Int)");
  if (sort->kind == SORT_NAT || sort_is_finite(sort)) {
    g_string_append(text, " (assert (<= 0 ");
    smt_append_variable(out, variable);
    if (sort_is_finite(sort))
      g_string_append_printf(text, " %u", sort->n_values - 1);
    g_string_append(text, "))");
  }
  g_string_append_c(text, '\n');
}

void smt_begin_query(const SmtText *out) {
  g_string_append(out->text, "(push 1)\n");
  for (Variable v = 0; v < out->scope->size; v++)
    append_declaration(out, v);
}

void smt_end_query(const SmtText *out) {
  g_string_append(out->text, "(check-sat)\n(pop 1)\n");
}

void smtlib_append_query(GString *text, const Scope *scope, const Formula *formula) {
  g_autoptr(Arena) scratch = arena_new();
  const Scope own = scope_extend(scratch, scope);
  const SmtText out = {text, &own};
  smt_begin_query(&out);
  g_string_append(text, "(assert ");
  smt_append_formula(&out, formula);
  g_string_append(text, ")\n");
  smt_end_query(&out);
}

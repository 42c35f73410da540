#include "proof/script.h"

struct Script {
  GString *text;
  GHashTable *places; /* from a lemma to its number, from 1 */
  Obligation *obligation;
};

Script *script_new(GString *text, const Certificate *certificate) {
  Script *script = g_new(Script, 1);
  *script = (Script){.text = text, .places = g_hash_table_new(NULL, NULL)};
  for (uint32_t i = 0; i < certificate->lemmas->len; i++)
    g_hash_table_insert(script->places, g_ptr_array_index(certificate->lemmas, i),
                        GUINT_TO_POINTER(i + 1));
  g_string_append(text, "; The certificate is valid if every answer is unsat.\n"
                        "; The values of an enum are numbered from 0.\n"
                        "(set-logic ALL)\n");
  return script;
}

void script_free(Script *script) {
  g_hash_table_unref(script->places);
  g_free(script);
}

/* A name from the user's file, which cannot end the comment that it is in. */
static void append_in_comment(GString *text, const char *name) {
  for (const char *c = name; *c != '\0'; c++)
    g_string_append_c(text, g_ascii_isprint(*c) ? *c : '?');
}

static void append_property(const Script *script, const Property *property) {
  if (property->name != NULL)
    append_in_comment(script->text, property->name);
  else
    g_string_append_printf(script->text, "lemma %u",
                           GPOINTER_TO_UINT(g_hash_table_lookup(script->places, property)));
}

/* The letters and digits of its name, and its index, which no word of SMT-LIB has. */
static void append_variable(const Script *script, Variable variable) {
  const char *name = script->obligation->scope.variables[variable].name;
  if (name == NULL || !g_ascii_isalpha(*name))
    name = "v";
  for (const char *c = name; *c != '\0'; c++)
    if (g_ascii_isalnum(*c) || *c == '_')
      g_string_append_c(script->text, *c);
  g_string_append_printf(script->text, "!%u", variable);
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

static void append_monomial(const Script *script, Monomial monomial, bool is_real) {
  GString *text = script->text;
  bool is_scaled = !number_equal(monomial.coefficient, NUMBER_ONE);
  bool is_cast =
      is_real && scope_sort(&script->obligation->scope, monomial.variable)->kind != SORT_REAL;
  if (is_scaled) {
    g_string_append(text, "(* ");
    append_number(text, monomial.coefficient, is_real);
    g_string_append_c(text, ' ');
  }
  g_string_append(text, is_cast ? "(to_real " : "");
  append_variable(script, monomial.variable);
  g_string_append(text, is_cast ? ")" : "");
  g_string_append(text, is_scaled ? ")" : "");
}

/* The parts of `sign * term` that are positive. */
static void append_side(const Script *script, Term term, int sign, bool is_real) {
  GString *text = script->text;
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
    append_monomial(script, (Monomial){number_abs(monomial.coefficient), monomial.variable},
                    is_real);
  }
  if (has_constant || n_parts == 0) {
    g_string_append_c(text, ' ');
    append_number(text, has_constant ? number_abs(term.constant) : NUMBER_ZERO, is_real);
  }
  g_string_append(text, n_parts > 1 ? ")" : "");
}

static void append_membership(const Script *script, const Literal *literal) {
  GString *text = script->text;
  bool is_single = value_set_is_single(literal->values);
  g_string_append(text, is_single ? "" : "(or");
  for (ValueSet values = literal->values; values != 0; values &= values - 1) {
    g_string_append(text, is_single ? "(= " : " (= ");
    append_variable(script, literal->x);
    g_string_append_printf(text, " %d)", __builtin_ctzll(values));
  }
  g_string_append(text, is_single ? "" : ")");
}

static void append_comparison(const Script *script, const Literal *literal) {
  static const char *const operators[] = {[RELATION_AT_MOST] = "(<=",
                                          [RELATION_BELOW] = "(<",
                                          [RELATION_EQUAL] = "(=",
                                          [RELATION_UNEQUAL] = "(distinct"};
  Term term = literal_term(script->obligation->arena, literal);
  bool is_real = !scope_term_is_integer(&script->obligation->scope, term);
  g_string_append(script->text, operators[literal->relation]);
  append_side(script, term, 1, is_real);
  append_side(script, term, -1, is_real);
  g_string_append_c(script->text, ')');
}

static void append_formula(const Script *script, const Formula *formula) {
  GString *text = script->text;
  if (formula->kind == FORMULA_LITERAL) {
    if (formula->literal.kind == LITERAL_MEMBER)
      append_membership(script, &formula->literal);
    else
      append_comparison(script, &formula->literal);
  } else if (formula->n_children == 0) {
    g_string_append(text, formula->kind == FORMULA_AND ? "true" : "false");
  } else {
    g_string_append(text, formula->kind == FORMULA_AND ? "(and" : "(or");
    for (uint32_t i = 0; i < formula->n_children; i++) {
      g_string_append_c(text, ' ');
      append_formula(script, formula->children[i]);
    }
    g_string_append_c(text, ')');
  }
}

static void append_declaration(const Script *script, Variable variable) {
  GString *text = script->text;
  const Sort *sort = scope_sort(&script->obligation->scope, variable);
  g_string_append(text, "(declare-const ");
  append_variable(script, variable);
  g_string_append(text, sort->kind == SORT_REAL ? " Real)" : " Int)");
  if (sort->kind == SORT_NAT || sort_is_finite(sort)) {
    g_string_append(text, " (assert (<= 0 ");
    append_variable(script, variable);
    if (sort_is_finite(sort))
      g_string_append_printf(text, " %u", sort->n_values - 1);
    g_string_append(text, "))");
  }
  g_string_append_c(text, '\n');
}

static void append_core(const Script *script) {
  const Obligation *obligation = script->obligation;
  GString *text = script->text;
  g_string_append(text, "; named:");
  for (uint32_t i = 0; i < obligation->n_tally; i++) {
    const Predicate *predicate = model_predicate(obligation->model, obligation->tally[i].predicate);
    if (predicate->arity > 0)
      continue;
    g_string_append_c(text, ' ');
    append_in_comment(text, predicate->name);
    g_string_append_printf(text, "^%" G_GINT64_FORMAT, obligation->tally[i].copies);
  }
  for (uint32_t i = 0; i < obligation->atoms->len; i++) {
    Atom atom = obligation_atom(obligation, i).atom;
    g_string_append(text, i < obligation->n_core ? " " : " perhaps ");
    append_in_comment(text, atom.predicate->name);
    for (uint32_t f = 0; f < atom.predicate->arity; f++) {
      g_string_append(text, f == 0 ? "(" : ", ");
      append_variable(script, atom.arguments[f]);
    }
    g_string_append_c(text, ')');
  }
  g_string_append_c(text, '\n');
}

static void append_title(const Script *script, const Property *goal) {
  const Transition *transition = script->obligation->transition;
  g_string_append(script->text, "\n; ");
  append_property(script, goal);
  if (transition->rule != NULL) {
    g_string_append(script->text, " is kept by ");
    append_in_comment(script->text, transition->rule->name);
  } else {
    g_string_append(script->text,
                    transition->initial != NULL ? " holds initially" : " follows from the lemmas");
  }
  g_string_append_c(script->text, '\n');
  if (transition->initial == NULL)
    append_core(script);
}

void script_add(Script *script, Obligation *obligation, const Property *goal) {
  GString *text = script->text;
  size_t start = text->len;
  script->obligation = obligation;
  append_title(script, goal);
  g_string_append(text, "(push 1)\n");
  for (Variable v = 0; v < obligation->scope.size; v++)
    append_declaration(script, v);
  for (uint32_t i = 0; i < obligation->facts->len; i++) {
    Fact fact = g_array_index(obligation->facts, Fact, i);
    if (fact.formula == &formula_true)
      continue;
    g_string_append(text, "(assert ");
    append_formula(script, obligation_fact_formula(obligation, fact));
    g_string_append(text, ") ; ");
    if (fact.lemma != NULL) {
      append_property(script, fact.lemma);
      g_string_append_c(text, ' ');
    }
    g_string_append(text, fact.reason);
    g_string_append_c(text, '\n');
  }
  g_string_append(text, "(check-sat)\n(pop 1)\n");
  budget_spend(obligation->budget, text->len - start);
}

#include "proof/script.h"

#include "proof/smt_text.h"

struct Script {
  GString *text;
  GHashTable *places; /* from a lemma to its number, from 1 */
  Obligation *obligation;
};

Script *script_new(GString *text, const Certificate *certificate) {
  Script *script = g_new(Script, 1);
  *script = (Script){.text = text, .places = g_hash_table_new(nullptr, nullptr)};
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
  if (property->name != nullptr)
    append_in_comment(script->text, property->name);
  else
    g_string_append_printf(script->text, "lemma %u",
                           GPOINTER_TO_UINT(g_hash_table_lookup(script->places, property)));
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
      smt_append_variable(&(SmtText){text, &obligation->scope}, atom.arguments[f]);
    }
    g_string_append_c(text, ')');
  }
  g_string_append_c(text, '\n');
}

static void append_title(const Script *script, const Property *goal) {
  const Transition *transition = script->obligation->transition;
  g_string_append(script->text, "\n; ");
  append_property(script, goal);
  if (transition->rule != nullptr) {
    g_string_append(script->text, " is kept by ");
    append_in_comment(script->text, transition->rule->name);
  } else {
    g_string_append(script->text, transition->initial != nullptr ? " holds initially"
                                                                 : " follows from the lemmas");
  }
  g_string_append_c(script->text, '\n');
  if (transition->initial == nullptr)
    append_core(script);
}

void script_add(Script *script, Obligation *obligation, const Property *goal) {
  GString *text = script->text;
  size_t start = text->len;
  script->obligation = obligation;
  append_title(script, goal);
  const SmtText out = {text, &obligation->scope};
  smt_begin_query(&out);
  for (uint32_t i = 0; i < obligation->facts->len; i++) {
    Fact fact = g_array_index(obligation->facts, Fact, i);
    if (fact.formula == &formula_true)
      continue;
    g_string_append(text, "(assert ");
    smt_append_formula(&out, obligation_fact_formula(obligation, fact));
    g_string_append(text, ") ; ");
    if (fact.lemma != nullptr) {
      append_property(script, fact.lemma);
      g_string_append_c(text, ' ');
    }
    g_string_append(text, fact.reason);
    g_string_append_c(text, '\n');
  }
  smt_end_query(&out);
  budget_spend(obligation->budget, text->len - start);
}

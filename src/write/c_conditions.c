#include "write/c_conditions.h"

#include "proof/smtlib.h"
#include "write/c_common.h"
#include "write/c_expression.h"
#include "write/json.h"

static const char *const validity_names[] = {
    [VALIDITY_UNKNOWN] = "unknown", [VALIDITY_VALID] = "valid", [VALIDITY_INVALID] = "invalid"};

static CNotation notation_of(const Exploration *exploration, Arena *arena) {
  return c_notation(&exploration->scope, exploration->divisions, arena);
}

/* `facts ==> claim`, with the separator before the arrow. */
static void append_implication(GString *text, const Implication *implication,
                               const char *separator) {
  g_autoptr(Arena) arena = arena_new();
  const CNotation notation = notation_of(implication->exploration, arena);
  const Formula *facts = facts_essence(arena, implication->path->facts);
  if (facts != &formula_true) {
    c_append_formula(text, facts, &notation);
    g_string_append_printf(text, "%s==> ", separator);
  }
  c_append_formula(text, implication->path->claim, &notation);
}

static void append_witness(GString *text, const Vc *vc, bool is_json) {
  g_autoptr(Arena) arena = arena_new();
  const Exploration *exploration = vc->refuted->exploration;
  const CNotation notation = notation_of(exploration, arena);
  bool *is_mentioned = ARENA_NEW(arena, bool, notation.size);
  formula_mark_variables(facts_formula(arena, vc->refuted->path->facts), is_mentioned);
  formula_mark_variables(vc->refuted->path->claim, is_mentioned);
  Listing listing = listing_open(text, is_json, ", ");
  for (Variable v = 0; v < notation.size; v++)
    if (v < exploration->state.size || is_mentioned[v])
      listing_add(&listing, notation.names[v], vc->witness[v]);
  listing_close(&listing);
  g_string_append(text, !is_json && listing.count == 0 ? "any state" : "");
}

static void append_text_vc(GString *text, const Vc *vc) {
  const Span span = vc->site->span;
  g_string_append_printf(text, "%s:%u: %s: %s\n", span.source->name, line_of(span),
                         site_claim(vc->site), validity_names[vc->validity]);
  for (uint32_t i = 0; i < vc->n_implications; i++) {
    append_implication(g_string_append(text, "  "), &vc->implications[i], "\n    ");
    g_string_append_c(text, '\n');
  }
  if (vc->n_implications == 0)
    g_string_append(text, "  no path leads here\n");
  if (vc->refuted == nullptr)
    return;
  const Loop *loop = vc->refuted->start->loop;
  if (loop != nullptr)
    g_string_append_printf(text, "  false from line %u with ", line_of(loop->statement->span));
  else
    g_string_append(text, "  false from the start with ");
  append_witness(text, vc, false);
  g_string_append_c(text, '\n');
}

static void append_json_vc(GString *text, const Vc *vc) {
  g_string_append_printf(text, "{\"name\": \"%s\", \"line\": %u, \"verdict\": \"%s\", ",
                         vc->site->name, line_of(vc->site->span), validity_names[vc->validity]);
  g_string_append(text, "\"implications\": [");
  for (uint32_t i = 0; i < vc->n_implications; i++) {
    g_autoptr(GString) formula = g_string_new(nullptr);
    append_implication(formula, &vc->implications[i], " ");
    json_append_string(g_string_append(text, i > 0 ? ", " : ""), formula->str);
  }
  g_string_append_c(text, ']');
  if (vc->refuted != nullptr)
    append_witness(g_string_append(text, ", \"state\": "), vc, true);
  g_string_append_c(text, '}');
}

void c_append_vcs(GString *text, const Vc *vcs, uint32_t n_vcs, bool is_json) {
  g_string_append(text, is_json ? "\"conditions\": [" : "");
  for (uint32_t i = 0; i < n_vcs; i++) {
    if (is_json)
      append_json_vc(g_string_append(text, i > 0 ? ", " : ""), &vcs[i]);
    else
      append_text_vc(text, &vcs[i]);
  }
  g_string_append(text, is_json ? "]" : "");
}

/* Implications of one exploration, which are neighbours, share their variables. */
static void append_query(GString *text, const Vc *vc) {
  g_autoptr(Arena) arena = arena_new();
  Scope scope = {.arena = arena};
  const Formula *any = &formula_false;
  Term *places = nullptr;
  for (uint32_t i = 0; i < vc->n_implications; i++) {
    const Implication *implication = &vc->implications[i];
    const Scope *own = &implication->exploration->scope;
    if (i == 0 || implication->exploration != implication[-1].exploration) {
      places = ARENA_NEW(arena, Term, own->size);
      for (Variable v = 0; v < own->size; v++)
        places[v] = term_of_variable(arena, scope_add(&scope, own->variables[v].name, &sort_int));
    }
    any = formula_or(arena, any,
                     formula_substitute(&scope, implication_negation(implication, arena), places));
  }
  smtlib_append_query(text, &scope, any);
}

void c_append_vcs_smtlib(GString *text, const Vc *vcs, uint32_t n_vcs) {
  g_string_append(text, "; A condition holds if the answer to its query is unsat.\n"
                        "(set-logic QF_LIA)\n");
  for (uint32_t i = 0; i < n_vcs; i++) {
    g_string_append_printf(text, "\n; line %u: %s\n", line_of(vcs[i].site->span),
                           site_claim(vcs[i].site));
    append_query(text, &vcs[i]);
  }
}

void c_append_run(GString *text, const Routine *routine, const Run *run, bool is_json) {
  Listing listing =
      listing_open(g_string_append(text, is_json ? "\"state\": " : ""), is_json, "\n");
  for (uint32_t i = 0; i < routine->outputs.size; i++) {
    const Named *output = &routine->outputs.items[i];
    if (run->has_value[output->variable])
      listing_add(&listing, output->name, run->values[output->variable]);
  }
  listing_close(&listing);
  g_string_append(text, !is_json && listing.count > 0 ? "\n" : "");
}

static void append_values(GString *text, const Routine *routine, const Path *path,
                          const CNotation *notation, bool is_json) {
  Listing listing = listing_open(text, is_json, "\n  ");
  for (uint32_t i = 0; i < routine->outputs.size; i++) {
    const Named *output = &routine->outputs.items[i];
    g_autoptr(GString) term = g_string_new(nullptr);
    c_append_term(term, path->values[output->variable], notation);
    if (path_has_value(path, output->variable))
      listing_add_text(&listing, output->name, term->str);
  }
  listing_close(&listing);
}

static void append_symbolic_path(GString *text, const Routine *routine, const Path *path,
                                 const CNotation *notation, bool is_json) {
  Arena *arena = notation->arena;
  const Formula *constraint = facts_essence(arena, path->facts);
  if (path->claim != nullptr)
    constraint = formula_and(arena, constraint, formula_not(arena, path->claim));
  g_autoptr(GString) lines = g_string_new(nullptr);
  append_path_lines(lines, path, arena);
  g_string_append(text, is_json                              ? "{\"lines\": ["
                        : lines->len == 0                    ? "no line"
                        : strchr(lines->str, ',') != nullptr ? "lines "
                                                             : "line ");
  g_string_append(text, lines->str);
  if (is_json || constraint != &formula_true)
    c_append_formula(g_string_append(text, is_json ? "], \"constraint\": \"" : ", if "), constraint,
                     notation);
  g_string_append(text, is_json ? "\", " : ":\n  ");
  const Site *site = path->node->site;
  if (site == nullptr)
    append_values(g_string_append(text, is_json ? "\"state\": " : ""), routine, path, notation,
                  is_json);
  else if (is_json)
    g_string_append_printf(text, "\"line\": %u, \"failure\": \"%s\"", line_of(site->span),
                           site_failure(site));
  else
    g_string_append_printf(text, "fails at line %u: %s", line_of(site->span), site_failure(site));
  g_string_append(text, is_json ? "}" : "\n");
}

void c_append_symbolic_run(GString *text, const Routine *routine, const Exploration *paths,
                           bool is_json) {
  g_autoptr(Arena) arena = arena_new();
  const CNotation notation = notation_of(paths, arena);
  g_string_append(text, is_json ? "\"paths\": [" : paths->n_paths == 0 ? "no run ends\n" : "");
  for (uint32_t i = 0; i < paths->n_paths; i++)
    append_symbolic_path(g_string_append(text, is_json && i > 0 ? ", " : ""), routine,
                         &paths->paths[i], &notation, is_json);
  g_string_append(text, is_json ? "]" : "");
}

/* Certificates, ground atoms and configurations. */
#include "support.h"

static const char *const specification =
    "domain real; const N = 3; enum C { R, G, B }; pred a, t(C, bool, int), \"P (1)\";"
    "initial a | r(0); never [mine] a^2;\n";

static Certificate *certificate_of(Model *model, const char *text, char **messages) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Certificate *certificate =
      read_certificate(model, source_new("t.inv", text, strlen(text)), &(Budget){}, diagnostics);
  *messages = diagnostics_render(diagnostics);
  return certificate;
}

static void check_certificate(const char *written, const char *shown) {
  g_autoptr(Model) model = model_of(specification);
  g_autofree char *messages = nullptr;
  g_autoptr(Certificate) certificate = certificate_of(model, written, &messages);
  g_assert_cmpstr(messages, ==, "");
  g_autoptr(GString) text = g_string_new(nullptr);
  msr_append_certificate(text, certificate, model);
  g_assert_cmpstr(text->str, ==, shown);
}

static void test_certificates() {
  check_certificate("# Nothing.", "");
  check_certificate("bound [mine] a + \"P (1)\" <= N;", "bound a + \"P (1)\" <= 3;\n");
  check_certificate("never t(G, _, x) : x < x;", "never t(G, _, _) : false;\n");
  check_certificate("never t(_, _, x) : x < z, z < 1;",
                    "never t(_, _, x) : x < z, z < 1 with z: real;\n");
  check_certificate("never r(x) : x < z < 1 with z: int;",
                    "never r(x) : x < z, z <= 0 with z: int;\n");
}

static void check_refused(const char *text, const char *message) {
  g_autoptr(Model) model = model_of(specification);
  g_autofree char *messages = nullptr;
  g_assert_null(certificate_of(model, text, &messages));
  assert_contains(messages, message);
}

static void test_bad_certificates() {
  check_refused("never a; rule a -> a;", "t.inv:1:10: error: a certificate has only");
  check_refused("never tt(_, _, _);", "has no predicate 'tt'; did you mean 't'?");
  check_refused("never t(GG, _, _);", "did you mean 'G'?");
  check_refused("never t;", "it is 't(C, bool, int)'");
}

/* As the search makes them: a variable for each argument, names that clash, and sets of values. */
static void test_found_lemmas() {
  g_autoptr(Model) model = model_of(specification);
  const Predicate *t = model_find_predicate(model, "t");
  Arena *arena = model->arena;
  Scope scope = {.arena = arena};
  const char *names[] = {nullptr, "f", "k", "not", "f", "k"};
  Variable v[6];
  for (uint32_t i = 0; i < 6; i++)
    v[i] = scope_add(&scope, names[i], t->fields[i % 3].sort);
  const Formula *literals[] = {
      formula_literal(arena, literal_member(v[0], t->fields[0].sort, 3)),
      formula_literal(arena, literal_member(v[3], t->fields[0].sort, 6)),
      formula_literal(arena, literal_member(v[1], &sort_bool, 2)),
      formula_literal(arena,
                      literal_difference(v[5], v[2], RELATION_AT_MOST, NUMBER_MINUS_ONE, true)),
  };
  const Atom atoms[] = {{t, v}, {t, v + 3}};
  const Kind kind = {.predicate = t, .values = (ValueSet[]){5, 3, 0}};
  Property never = {.kind = PROPERTY_NEVER,
                    .pattern = pattern_new(scope, multiset_new(arena, nullptr, 0, atoms, 2),
                                           formula_all(arena, literals, 4), &kind, 1)};
  Property bound = {.kind = PROPERTY_BOUND, .bound.scope.arena = arena};
  bound.bound.measures = (Measure[]){{.kind = kind}, {.kind.predicate = t}};
  Term part = term_of_variable(arena, scope_add(&bound.bound.scope, nullptr, &sort_nat));
  Term all = term_of_variable(arena, scope_add(&bound.bound.scope, nullptr, &sort_nat));
  bound.bound.formula = formula_compare(
      &bound.bound.scope, term_scale(arena, part, number_from_int(2)), RELATION_AT_MOST, all);

  g_autoptr(GString) text = g_string_new(nullptr);
  msr_append_property(text, &never, model);
  msr_append_property(text, &bound, model);
  g_assert_cmpstr(text->str, ==,
                  "never t(x, true, k) | t(y, _, k2) : x != B, y != R, k2 < k"
                  " unless t(R, _, _) unless t(B, _, _);"
                  "bound 2 * (t(R, _, _) + t(B, _, _)) <= t;");
  model_free(model_of(g_string_prepend(text, specification)->str));

  msr_append_formula(g_string_truncate(text, 0), never.pattern.formula, &scope);
  g_assert_cmpstr(text->str, ==, "x != B, y != R, f = true, k2 < k");
}

static void test_ground_atoms() {
  static const char *const good[] = {"t(G, true, -3)", "r(1/3)", "r(1/3)", "a", "P (1)"};
  static const char *const bad[] = {"",   "b", "t", "a(1)", "r(1, 2)", "r(x)", "t(G, true, 1/2)",
                                    "r(1"};
  g_autoptr(Model) model = model_of(specification);
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  g_autoptr(GString) text = g_string_new(nullptr);
  GroundAtom atoms[G_N_ELEMENTS(good)];
  for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
    g_assert_true(read_ground_atom(model, good[i], model->arena, &atoms[i], diagnostics));
    msr_append_ground_atom(g_string_truncate(text, 0), atoms[i]);
    g_assert_cmpstr(text->str, ==, good[i]);
  }
  g_autoptr(Configuration) some = configuration_new(&(Count){0, 5}, 1, atoms, 3);
  msr_append_configuration(g_string_truncate(text, 0), some, model);
  g_assert_cmpstr(text->str, ==, "a^5 | t(G, true, -3) | r(1/3)^2");
  g_autoptr(Configuration) none = configuration_new(nullptr, 0, nullptr, 0);
  msr_append_configuration(g_string_truncate(text, 0), none, model);
  g_assert_cmpstr(text->str, ==, "empty");

  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(read_ground_atom(model, bad[i], model->arena, atoms, diagnostics));
  g_assert_cmpuint(diagnostics_error_count(diagnostics), ==, G_N_ELEMENTS(bad));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/evidence/certificates", test_certificates);
  g_test_add_func("/evidence/bad-certificates", test_bad_certificates);
  g_test_add_func("/evidence/found-lemmas", test_found_lemmas);
  g_test_add_func("/evidence/ground-atoms", test_ground_atoms);
  return g_test_run();
}

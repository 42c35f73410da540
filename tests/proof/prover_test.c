/* The prover as an oracle, its limits, and certificates at full size. */
#include "support.h"

#include "proof/smtlib.h"

#include <string.h>

#define LOCK                                                                                       \
  "initial free(0) | idle*; rule idle | free(x) -> use(x + 1); rule use(x) -> idle | free(x);"     \
  "unsafe use(_)^2;"
#define LOCK_LEMMAS                                                                                \
  "never use(_)^2; never free(x) : x < 0; never use(_) | free(_); never free(_)^2;"                \
  "never use(x) : x < 1;"

typedef struct {
  Budget budget;
  Solver solver;
  Model *model;
  Certificate *certificate;
  Prover *prover;
} Fixture;

static void set_up(Fixture *fixture, [[maybe_unused]] gconstpointer data) {
  *fixture = (Fixture){.solver = {FORM_AUTO, &fixture->budget}, .model = try_model(LOCK)};
  fixture->certificate = try_certificate(fixture->model, LOCK_LEMMAS);
  const GPtrArray *lemmas = fixture->certificate->lemmas;
  fixture->prover = prover_new(&fixture->solver, fixture->model,
                               (const Property *const *)lemmas->pdata, lemmas->len);
}

static void tear_down(Fixture *fixture, [[maybe_unused]] gconstpointer data) {
  prover_free(fixture->prover);
  certificate_free(fixture->certificate);
  model_free(fixture->model);
}

static ProofStatus check_lemma(Fixture *fixture, uint32_t index) {
  g_auto(ProofOutcome) outcome =
      prover_check_lemma(fixture->prover, g_ptr_array_index(fixture->certificate->lemmas, index));
  return outcome.status;
}

static void assert_relied_on(const Fixture *fixture, uint32_t index) {
  const GArray *used = prover_used_lemmas(fixture->prover);
  g_assert_cmpuint(used->len, ==, 1);
  g_assert_cmpuint(g_array_index(used, uint32_t, 0), ==, index);
}

static void test_used_lemmas(Fixture *fixture, [[maybe_unused]] gconstpointer data) {
  g_assert_cmpint(check_lemma(fixture, 0), ==, PROOF_VALID);
  assert_relied_on(fixture, 2);
  g_assert_cmpint(check_lemma(fixture, 1), ==, PROOF_VALID);
  assert_relied_on(fixture, 4);
  g_auto(ProofOutcome) outcome =
      prover_check_excludes(fixture->prover, model_property(fixture->model, 0));
  g_assert_cmpint(outcome.status, ==, PROOF_VALID);
  assert_relied_on(fixture, 0);
}

static void test_set_assumed(Fixture *fixture, [[maybe_unused]] gconstpointer data) {
  prover_set_assumed(fixture->prover, 2, false);
  g_assert_cmpint(check_lemma(fixture, 0), ==, PROOF_NOT_INDUCTIVE);
  g_assert_cmpint(check_lemma(fixture, 2), ==, PROOF_VALID);
  prover_set_assumed(fixture->prover, 2, true);
  g_assert_cmpint(check_lemma(fixture, 0), ==, PROOF_VALID);
}

/* Wherever the work runs out, a false lemma is not accepted, and the prover can go on. */
static void test_work_limit(Fixture *fixture, [[maybe_unused]] gconstpointer data) {
  prover_set_assumed(fixture->prover, 4, false);
  ProofStatus status = PROOF_STOPPED;
  Work limit = 0;
  while (status == PROOF_STOPPED) {
    fixture->budget = (Budget){.work_limit = ++limit};
    status = check_lemma(fixture, 1);
  }
  g_assert_cmpuint(limit, >, 1);
  g_assert_cmpint(status, ==, PROOF_NOT_INDUCTIVE);
}

static void test_names_stay_text(Fixture *fixture, [[maybe_unused]] gconstpointer data) {
  const char *name = "x|\r\n (assert false)";
  ((Rule *)model_rule(fixture->model, 0))->name = name;
  ((Predicate *)model_find_predicate(fixture->model, "use"))->name = name;
  ((Property *)g_ptr_array_index(fixture->certificate->lemmas, 1))->name = name;
  g_autoptr(GString) script = g_string_new(nullptr);
  g_assert_true(smtlib_append_obligations(script, &fixture->solver, fixture->model,
                                          fixture->certificate, nullptr, 0));
  g_assert_nonnull(strstr(script->str, "; x|?? (assert false) is kept by"));
  g_auto(GStrv) lines = g_strsplit_set(script->str, "\r\n", 0);
  for (char **line = lines; *line != nullptr; line++)
    g_assert_true(strcspn(*line, "|") >= strcspn(*line, ";"));
}

/* Rings of places with one token each: a lemma for each pair of places in a ring, and a bound over
 * all places. Returns the counted work. */
static Work certify_rings(uint32_t n_rings) {
  g_autoptr(GString) net = g_string_new("unsafe p0_1 | p0_2; initial token");
  g_autoptr(GString) lemmas = g_string_new("bound token");
  for (uint32_t r = 0; r < n_rings; r++) {
    g_string_append_printf(net, " | p%u_0", r);
    g_string_append_printf(lemmas, " + p%u_0 + p%u_1 + p%u_2", r, r, r);
  }
  g_string_append(net, ";");
  g_string_append_printf(lemmas, " = %u;", n_rings + 1);
  for (uint32_t r = 0; r < n_rings; r++)
    for (uint32_t i = 0; i < 3; i++) {
      g_string_append_printf(net, "rule p%u_%u -> p%u_%u each p%u_2 -> p%u_0;\n", r, i, r,
                             (i + 1) % 3, r, r);
      for (uint32_t j = 0; j <= i; j++)
        g_string_append_printf(lemmas, "never p%u_%u | p%u_%u;\n", r, i, r, j);
    }
  g_autoptr(Model) model = try_model(net->str);
  g_autoptr(Certificate) certificate = try_certificate(model, lemmas->str);
  Budget budget = {};
  g_auto(ProofOutcome) outcome = certify_model(&(Solver){FORM_AUTO, &budget}, model, certificate);
  g_assert_cmpint(outcome.status, ==, PROOF_VALID);
  return budget.work;
}

static void test_work_is_linear() {
  g_assert_cmpuint(certify_rings(1000), <, 11 * certify_rings(100));
}

static char *read_shared(const char *name, const char *extension) {
  g_autofree char *file = g_strconcat(name, extension, nullptr);
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "..", "shared", "models", "harder", file, nullptr);
  char *text = nullptr;
  g_file_get_contents(path, &text, nullptr, nullptr);
  return text;
}

/* Each is accepted, and without any one of its lemmas gets the same answer from Z3. */
static void test_shared_certificate(gconstpointer name) {
  g_autofree char *model_text = read_shared(name, ".msr");
  g_autofree char *lemma_text = read_shared(name, ".inv");
  if (model_text == nullptr || lemma_text == nullptr) {
    g_test_skip("the shared models are not here");
    return;
  }
  g_autoptr(Model) model = try_model(model_text);
  g_autoptr(Certificate) certificate = try_certificate(model, lemma_text);
  Budget budget = {};
  Solver solver = {FORM_AUTO, &budget};
  g_auto(ProofOutcome) outcome = certify_model(&solver, model, certificate);
  g_assert_cmpint(outcome.status, ==, PROOF_VALID);
  Referee *referee = referee_new();
  referee_add(referee, name, &solver, model, certificate, true);
  uint32_t n_needed = 0;
  for (uint32_t i = 0; i < certificate->lemmas->len; i++) {
    gpointer lemma = g_ptr_array_remove_index(certificate->lemmas, 0);
    g_auto(ProofOutcome) without = certify_model(&solver, model, certificate);
    referee_add(referee, name, &solver, model, certificate, without.status == PROOF_VALID);
    n_needed += without.status != PROOF_VALID;
    g_ptr_array_add(certificate->lemmas, lemma);
  }
  g_assert_cmpuint(2 * n_needed, >, certificate->lemmas->len);
  referee_finish(referee);
}

/* In every order, the atoms of one lemma could be matched in 30! ways. */
static void test_equal_numeric_atoms() {
  constexpr int n = 30;
  g_autofree char *text = g_strdup_printf("initial p(0)* | t^%d; rule p(0) | t -> p(1);"
                                          "rule p(1) -> p(0) | t; unsafe p(1)^%d;",
                                          n - 1, n);
  g_autoptr(Model) model = try_model(text);
  g_autoptr(GString) lemmas = g_string_new(nullptr);
  for (int i = 0; i <= n; i++)
    g_string_append_printf(lemmas, "never t^%d | p(0)^%d | p(1)^%d;", i, i, n - i);
  g_autoptr(Certificate) certificate = try_certificate(model, lemmas->str);
  Budget budget = {.work_limit = 50'000'000};
  g_auto(ProofOutcome) outcome = certify_model(&(Solver){.budget = &budget}, model, certificate);
  g_assert_cmpint(outcome.status, ==, PROOF_VALID);
}

int main(int argc, char **argv) {
  static const char *const shared[] = {"barrier_split", "futex", "german", "mcs", "treiber"};
  g_test_init(&argc, &argv, nullptr);
  g_test_add("/proof/used-lemmas", Fixture, nullptr, set_up, test_used_lemmas, tear_down);
  g_test_add("/proof/set-assumed", Fixture, nullptr, set_up, test_set_assumed, tear_down);
  g_test_add("/proof/work-limit", Fixture, nullptr, set_up, test_work_limit, tear_down);
  g_test_add("/proof/names-stay-text", Fixture, nullptr, set_up, test_names_stay_text, tear_down);
  g_test_add_func("/proof/equal-numeric-atoms", test_equal_numeric_atoms);
  g_test_add_func("/proof/work-is-linear", test_work_is_linear);
  for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
    g_autofree char *path = g_strconcat("/proof/shared/", shared[i], nullptr);
    g_test_add_data_func(path, shared[i], test_shared_certificate);
  }
  return g_test_run();
}

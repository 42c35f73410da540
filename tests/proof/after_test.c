/* What is done with a verdict once it is found: polish, shorter traces, and doubts. */
#include "support.h"

#include "constraint/cases.h"
#include "model/image.h"
#include "proof/polish.h"
#include "search/after/identities.h"
#include "search/after/shortening.h"
#include "search/ledger.h"
#include "write/msr.h"

#include <string.h>

static Model *model_of(const char *text) {
  Model *model = try_model(text);
  g_assert_nonnull(model);
  return model;
}

static Result *check_all(const Model *model, CheckOptions options) {
  options.properties = (const Property *const *)model->properties->pdata;
  options.n_properties = model->properties->len;
  Budget budget = {};
  return check_model(model, &options, &budget);
}

static const char ticket_lock[] = "rule [start] init -> count(t) | turn(t);"
                                  "rule [join]  empty -> think;"
                                  "rule [take]  think | count(t) -> wait(t) | count(t + 1);"
                                  "rule [enter] wait(a) | turn(a) -> use(a) | turn(a);"
                                  "rule [leave] use(a) | turn(s) -> think | turn(s + 1);"
                                  "unsafe [mutex] use(x) | use(y);";

/* The text of the polished certificate, which certifies once it is read again. */
static char *polished(const char *model_text, const char *lemmas, Work work_limit) {
  g_autoptr(Model) model = model_of(model_text);
  g_autoptr(Certificate) certificate = try_certificate(model, lemmas);
  Budget budget = {.work_limit = work_limit};
  certificate_polish(certificate, &(Solver){.budget = &budget}, model, model->properties);
  GString *text = g_string_new(nullptr);
  msr_append_certificate(text, certificate, model);
  g_autoptr(Certificate) again = try_certificate(model, text->str);
  g_auto(ProofOutcome) outcome = certify_model(&(Solver){.budget = &(Budget){}}, model, again);
  g_assert_cmpint(outcome.status, ==, PROOF_VALID);
  return g_string_free(text, FALSE);
}

static void assert_polished(const char *model, const char *lemmas, const char *expected) {
  g_autofree char *text = polished(model, lemmas, 0);
  g_assert_cmpstr(text, ==, expected);
}

static const char lock[] = "initial free | idle*;"
                           "rule idle | free -> use; rule use -> idle | free;"
                           "unsafe use^2;";
static const char wordy_lock_proof[] = "never use^2; never use | free; never free^2;"
                                       "never use^2 | idle; never use^3; bound idle >= 0;";

static void test_polish_drops_lemmas() {
  assert_polished(lock, wordy_lock_proof, "never use^2;\nnever free^2;\nnever free | use;\n");
}

static void test_polish_drops_atoms_and_conjuncts() {
  assert_polished("initial p(0) | q(0); rule p(n) -> p(n + 1); unsafe p(n) | q(m) : n < 0, m = 0;",
                  "never p(n) | q(m) : n < 0, m = 0;", "never p(n) : n < 0;\n");
}

static void test_polish_merges_cases() {
  assert_polished("initial p(1, 0); rule p(a, b) -> p(a + 1, b); unsafe p(a, b) : a <= b;",
                  "never p(a, b) : a < b; never p(a, a);", "never p(a, b) : a <= b;\n");
  assert_polished("enum E { A, B, C, D, F }; pred p(E); initial p(A);"
                  "rule p(A) -> p(B); rule p(B) -> p(F); rule p(C) -> p(D); unsafe p(D);",
                  "never p(C); never p(D);", "never p(x) : x = C or x = D;\n");
}

static void test_polish_splits_choices_into_boxes() {
  assert_polished(
      "pred p(bool, bool, bool); initial p(false, false, _);"
      "rule p(false, _, c) -> p(true, true, c); rule p(true, false, _) -> bad;"
      "unsafe bad;",
      "never bad; never p(a, b, c) : (a or b or c), (a or b or not c), (not a or not b);",
      "never bad;\nnever p(true, false, _);\n");
}

static void test_polish_can_be_stopped_anywhere() {
  for (Work limit = 1; limit < 6000; limit += 37)
    g_free(polished(lock, wordy_lock_proof, limit));
}

static void test_polish_uses_the_names_of_the_model() {
  g_autoptr(Model) model = model_of(ticket_lock);
  g_autoptr(Result) result = check_all(model, (CheckOptions){.polish_certificate = true});
  g_autoptr(GString) text = g_string_new(nullptr);
  msr_append_certificate(text, result->certificate, model);
  g_assert_nonnull(strstr(text->str, "never count(t) | turn(a) : t < a;"));
}

/* Offers the lemmas as a proof of the model's first property. */
static Result *offer(const Model *model, const Certificate *lemmas) {
  Budget budget = {};
  const Solver solver = {.budget = &budget};
  const CheckOptions options = {};
  Result *result = result_new((const Property *const *)model->properties->pdata, 1);
  g_autoptr(Producers) producers = producers_new(&solver, model);
  g_autoptr(Ledger) ledger = ledger_new(&solver, producers, &options, result);
  const bool is_proved = ledger_prove(ledger, &ledger->claims[0], lemmas->lemmas);
  g_assert_true(is_proved == (result->answers[0].verdict == VERDICT_SAFE));
  return result;
}

/* The first lemma is false and the last is idle, but the proof needs neither. */
static void test_a_certificate_has_only_what_is_needed() {
  g_autoptr(Model) model = model_of(lock);
  g_autoptr(Certificate) lemmas =
      try_certificate(model, "never idle^5; bound use + free <= 1; never idle | use^7;");
  g_autoptr(Result) result = offer(model, lemmas);
  g_assert_cmpuint(result->certificate->lemmas->len, ==, 1);
  g_assert_true(result->certificate->lemmas->pdata[0] == lemmas->lemmas->pdata[1]);
}

static void test_a_false_lemma_that_is_needed_is_caught() {
  g_autoptr(Model) model = model_of("initial a; rule a -> b; rule b -> c; rule c -> d; unsafe d;");
  g_autoptr(Certificate) lemmas = try_certificate(model, "never d; never c; never b;");
  g_autoptr(Result) result = offer(model, lemmas);
  g_assert_cmpint(result->answers[0].verdict, ==, VERDICT_UNKNOWN);
  g_assert_true(result->answers[0].internal_error);
  g_assert_cmpuint(result->certificate->lemmas->len, ==, 0);
}

static const Rule *rule_named(const Model *model, const char *name) {
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (g_str_equal(model_rule(model, i)->name, name))
      return model_rule(model, i);
  g_assert_not_reached();
}

/* A ground multiset, read as a lemma. */
static Configuration *configuration_of(Model *model, const char *multiset) {
  g_autofree char *text = g_strdup_printf("never %s;", multiset);
  g_autoptr(Certificate) certificate = try_certificate(model, text);
  const Pattern *pattern = &((const Property *)certificate->lemmas->pdata[0])->pattern;
  Number *values = ARENA_NEW(certificate->arena, Number, pattern->scope.size);
  g_assert_true(formula_satisfy(&(Solver){.budget = &(Budget){}}, &pattern->scope,
                                pattern->constraint, values));
  g_autoptr(Image) image = image_new();
  g_array_append_vals(image->counts, pattern->multiset.counts, pattern->multiset.n_counts);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++)
    image_add_instance(image, &pattern->multiset.atoms[i], values);
  return image_configuration(image);
}

/* From `configuration / rule / configuration / ...`. */
static Trace *trace_of(Model *model, const char *text) {
  g_auto(GStrv) parts = g_strsplit(text, " / ", 0);
  Trace *trace = trace_new();
  for (guint i = 0; i < g_strv_length(parts); i += 2)
    trace_append(trace, i == 0 ? nullptr : rule_named(model, parts[i - 1]),
                 configuration_of(model, parts[i]), nullptr, 0);
  return trace;
}

static void assert_trace_is(const Model *model, const Trace *trace, const char *expected) {
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < trace->steps->len; i++) {
    if (i > 0)
      g_string_append_printf(text, " / %s / ", trace_step(trace, i)->rule->name);
    msr_append_configuration(text, trace_step(trace, i)->configuration, model);
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void assert_shortened(const char *model_text, const char *run, const char *expected) {
  g_autoptr(Model) model = model_of(model_text);
  Budget budget = {};
  const Solver solver = {.budget = &budget};
  g_autoptr(Producers) producers = producers_new(&solver, model);
  const Property *property = model_property(model, 0);
  Trace *found = trace_of(model, run);
  g_assert_cmpint(trace_replay(&solver, model, property, found).status, ==, REPLAY_VALID);
  g_autoptr(Trace) trace = trace_shorten(&solver, producers, property, found);
  assert_trace_is(model, trace, expected);
}

static void test_idle_steps_and_processes_go() {
  assert_shortened(
      "initial a*; rule [go] a -> b; rule [back] b -> a; rule [on] b -> c; unsafe c;",
      "a^3 / go / a^2 | b / go / a | b^2 / back / a^2 | b / on / a^2 | c / go / a | b | c",
      "a / go / b / on / c");
}

static void test_short_cuts_are_taken() {
  assert_shortened("initial a; rule [one] a -> b; rule [two] b -> c; rule [three] c -> d;"
                   "rule [leap] a -> c; unsafe d;",
                   "a / one / b / two / c / three / d", "a / leap / c / three / d");
}

static void test_values_become_small() {
  assert_shortened("initial p(_); rule [up] p(x) -> q(x, y) : y > x; unsafe q(x, _) : x >= 2;",
                   "p(170) / up / q(170, 4000)", "p(2) / up / q(2, 3)");
}

static void test_a_step_that_unblocks_stays() {
  assert_shortened("initial a | guard | c*; rule [open] guard -> empty; rule [idle] c -> d;"
                   "rule [go] a -> b unless guard; unsafe b;",
                   "a | guard | c / idle / a | guard | d / open / a | d / go / b | d",
                   "a | guard / open / a / go / b");
}

static void test_identities_keep_their_order() {
  g_autoptr(Model) model = model_of("pred p(id, id, int); initial p(_, _, _); unsafe p(_, _, _);");
  const Number values[] = {number_from_int(7), number_divide(NUMBER_MINUS_ONE, number_from_int(2)),
                           number_from_int(7)};
  g_autoptr(Trace) trace = trace_new();
  const GroundAtom atom = {model_predicate(model, 0), values};
  trace_append(trace, nullptr, configuration_new(nullptr, 0, &atom, 1), nullptr, 0);
  g_autoptr(Trace) plain = trace_with_plain_identities(trace);
  assert_trace_is(model, plain, "p(1, 0, 7)");
  g_assert_null(trace_with_plain_identities(plain));
}

/* The names of the dead rules, and then the lemmas of the dead atoms. */
static void assert_doubts(const char *model_text, CheckOptions options, const char *expected) {
  g_autoptr(Model) model = model_of(model_text);
  g_autoptr(Result) result = check_all(model, options);
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < result->doubts.dead_rules->len; i++)
    g_string_append_printf(text, "%s ", ((const Rule *)result->doubts.dead_rules->pdata[i])->name);
  for (guint i = 0; i < result->doubts.dead_atoms->len; i++)
    msr_append_property(text, g_array_index(result->doubts.dead_atoms, DeadAtom, i).lemma, model);
  g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static const char stuck_lock[] = "initial idle* | free(0);"
                                 "rule [ask] idle -> wait;"
                                 "rule [take] wait | free(1) -> use;"
                                 "rule [give] use -> idle | free(1);"
                                 "unsafe use^2;";

static void test_doubts() {
  const CheckOptions usual = {};
  assert_doubts(ticket_lock, usual, "");
  assert_doubts(stuck_lock, usual, "take give never use;");
  /* By its guard, by `unless`, and by a lemma that the proof did not need. */
  assert_doubts("initial p(0); rule [r] p(x) -> p(y) : y > x, y < x; unsafe p(1);", usual, "r");
  assert_doubts("initial a | wall; rule [r] a -> b unless wall; unsafe a^2;", usual, "r");
  assert_doubts("initial p(0) | q(0); rule [up] p(x) | q(y) -> p(x + 1) | q(y + 1);"
                "rule [r] p(x) | q(y) -> p(x) | q(x) : x > y; unsafe p(x) : x < 0;",
                usual, "r");
  assert_doubts("enum E { A, B, C }; pred p(E); initial p(A)*; rule p(A) -> p(B);"
                "unsafe p(C) | p(C) | p(B);",
                usual, "never p(C);");
}

static void test_what_is_no_doubt() {
  const CheckOptions usual = {};
  /* The rule that raises the error, and the error itself. */
  assert_doubts("initial p(0); rule p(x) -> p(x + 1); rule p(x) -> error : x < 0; unsafe error;",
                usual, "");
  /* A rule that fires, but only far away. */
  assert_doubts("initial p(0); rule p(x) -> p(x + 1); rule p(100000) -> q; unsafe p(x) : x < 0;",
                usual, "");
  assert_doubts(stuck_lock, (CheckOptions){.skips_doubts = true}, "");
  assert_doubts(stuck_lock, (CheckOptions){.engine = ENGINE_PLAIN}, "");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/polish/drops-lemmas", test_polish_drops_lemmas);
  g_test_add_func("/polish/drops-atoms-and-conjuncts", test_polish_drops_atoms_and_conjuncts);
  g_test_add_func("/polish/merges-cases", test_polish_merges_cases);
  g_test_add_func("/polish/boxes", test_polish_splits_choices_into_boxes);
  g_test_add_func("/polish/can-be-stopped-anywhere", test_polish_can_be_stopped_anywhere);
  g_test_add_func("/polish/names", test_polish_uses_the_names_of_the_model);
  g_test_add_func("/ledger/only-what-is-needed", test_a_certificate_has_only_what_is_needed);
  g_test_add_func("/ledger/false-lemma", test_a_false_lemma_that_is_needed_is_caught);
  g_test_add_func("/traces/idle-steps", test_idle_steps_and_processes_go);
  g_test_add_func("/traces/short-cuts", test_short_cuts_are_taken);
  g_test_add_func("/traces/small-values", test_values_become_small);
  g_test_add_func("/traces/unblocking", test_a_step_that_unblocks_stays);
  g_test_add_func("/traces/identities", test_identities_keep_their_order);
  g_test_add_func("/doubts/found", test_doubts);
  g_test_add_func("/doubts/none", test_what_is_no_doubt);
  return g_test_run();
}

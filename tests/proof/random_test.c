/* Random specifications and lemmas. Lemmas are dropped until the rest are accepted. Each refusal
 * must show a real step, and the rest must be kept by ground steps, and confirmed by Z3. */
#include "support.h"

#include "model/initial.h"
#include "model/step.h"

#define PICK(random, ...)                                                                          \
  pick(random, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

#define DECLARATIONS                                                                               \
  "enum Colour { Red, Green, Blue }; pred a, b, c, p(nat), q(Colour), r(bool, int);\n"

typedef struct {
  GRand *random;
  GString *text;
  bool is_net;
} Writer;

static uint32_t below(GRand *random, size_t limit) {
  return (uint32_t)g_rand_int_range(random, 0, (gint32)limit);
}

static const char *pick(GRand *random, const char *const *choices, size_t size) {
  return choices[below(random, size)];
}

static void put(const Writer *writer, const char *text) {
  g_string_append(writer->text, text);
}

static void put_atom(const Writer *writer) {
  GRand *random = writer->random;
  if (writer->is_net || below(random, 3) == 0)
    put(writer, PICK(random, "a", "b", "c", "a", "b", "c^2"));
  else
    put(writer, PICK(random, "p(x)", "p(y)", "p(0)", "p(_)", "p(x + 1)", "q(Red)", "q(Green)",
                     "q(Blue)", "q(k)", "q(_)", "q(Green)^2", "p(_)^2", "r(true, x)", "r(false, y)",
                     "r(f, x)", "r(f, 1)"));
}

static void put_multiset(const Writer *writer, uint32_t size) {
  put(writer, size == 0 ? "empty" : "");
  for (uint32_t i = 0; i < size; i++) {
    put(writer, i > 0 ? " | " : "");
    put_atom(writer);
  }
}

static void put_condition(const Writer *writer) {
  if (!writer->is_net && below(writer->random, 3) == 0)
    put(writer, PICK(writer->random, " : x < y", " : x > 0", " : x != y", " : x = 0 or y > 1",
                     " : x + y = 2", " : x <= 1", " : x = 2 * y"));
}

static void put_clause(const Writer *writer) {
  GRand *random = writer->random;
  if (writer->is_net || below(random, 3) == 0)
    put(writer, PICK(random, " unless a", " unless b^2", " unless a | c", " each a -> b",
                     " each b -> c", " each c -> empty", " each b -> a"));
  else
    put(writer,
        PICK(random, " unless p(_)", " unless p(u) : u > 0", " unless q(Red)",
             " unless p(u) | p(u)", " unless q(l) : l != Red", " unless a | r(true, _)",
             " each p(u) -> p(u + 1)", " each p(u) -> a : u > 0", " each q(Red) -> q(Green)",
             " each q(_) -> q(Blue)", " each r(true, u) -> p(u)", " each r(g, u) -> r(false, u)",
             " each a -> q(Red)", " each q(Green) -> empty", " each p(u) -> r(true, u)",
             " each q(Blue) -> b"));
}

static void put_model(const Writer *writer) {
  GRand *random = writer->random;
  put(writer, DECLARATIONS "initial ");
  put(writer, writer->is_net ? PICK(random, "a", "a | b", "a | c*", "b^2")
                             : PICK(random, "a | p(0)", "q(Red) | b*", "p(1) | q(Red)*",
                                    "r(true, 0) | q(Blue) | a", "p(0)* | q(Green) | c"));
  put(writer, ";\n");
  for (uint32_t n = 1 + below(random, 3); n > 0; n--) {
    put(writer, "rule ");
    put_multiset(writer, below(random, 3));
    put(writer, " -> ");
    put_multiset(writer, below(random, 3));
    put_condition(writer);
    while (below(random, 5) < 2)
      put_clause(writer);
    put(writer, ";\n");
  }
  put(writer, "unsafe ");
  put_multiset(writer, 2);
  put(writer, ";\n");
}

static void put_comparison(const Writer *writer) {
  GRand *random = writer->random;
  for (uint32_t i = 0, size = 1 + below(random, 3); i < size; i++) {
    put(writer, i > 0 ? PICK(random, " + ", " + ", " + ", " - ", " + 2 * ") : "");
    put(writer, writer->is_net ? PICK(random, "a", "b", "c")
                               : PICK(random, "a", "b", "c", "p", "q", "r", "q(Red)", "q(Green)",
                                      "q(Blue)", "r(true, _)", "sum(p, 1)", "sum(r, 2)"));
  }
  put(writer, PICK(random, " <= 0", " <= 1", " <= 2", " = 1", " = 0", " >= 1", " != 2"));
}

static void put_lemma(const Writer *writer) {
  GRand *random = writer->random;
  if (below(random, 3) == 0) {
    put(writer, "bound ");
    put_comparison(writer);
    while (below(random, 4) == 0) {
      put(writer, PICK(random, " or ", ", "));
      put_comparison(writer);
    }
  } else {
    put(writer, "never ");
    put_multiset(writer, below(random, 4));
    put_condition(writer);
    while (below(random, 4) == 0)
      put(writer, writer->is_net ? PICK(random, " unless a", " unless b", " unless c")
                                 : PICK(random, " unless a", " unless p(_)", " unless q(Red)",
                                        " unless q(_)", " unless r(true, _)"));
  }
  put(writer, ";\n");
}

/* Lemmas that the reader refuses are left out. */
static Certificate *random_certificate(const Writer *writer, Model *model) {
  gsize start = writer->text->len;
  for (uint32_t n = 1 + below(writer->random, 8); n > 0; n--) {
    gsize length = writer->text->len;
    put_lemma(writer);
    g_autoptr(Certificate) single = try_certificate(model, writer->text->str + length);
    if (single == nullptr)
      g_string_truncate(writer->text, length);
  }
  return try_certificate(model, writer->text->str + start);
}

static Number random_value(GRand *random, const Sort *sort) {
  if (sort_is_finite(sort))
    return number_from_int(below(random, sort->n_values));
  return number_from_int((int64_t)below(random, 3) - (sort == &sort_int && below(random, 4) == 0));
}

static Configuration *random_configuration(GRand *random, const Model *model, bool is_net) {
  Count counts[6];
  GroundAtom atoms[6];
  Number values[6][2];
  uint32_t n_counts = 0;
  uint32_t n_atoms = 0;
  for (uint32_t i = below(random, 7); i-- > 0;) {
    const Predicate *predicate = model_predicate(model, below(random, model->predicates->len));
    for (uint32_t f = 0; f < predicate->arity; f++)
      values[i][f] = random_value(random, predicate->fields[f].sort);
    if (predicate->arity == 0)
      counts[n_counts++] = (Count){predicate->id, 1};
    else if (!is_net)
      atoms[n_atoms++] = (GroundAtom){predicate, values[i]};
  }
  return configuration_new(counts, n_counts, atoms, n_atoms);
}

static bool is_within(const Solver *solver, const Certificate *certificate,
                      const Configuration *configuration) {
  for (uint32_t i = 0; i < certificate->lemmas->len; i++)
    if (property_is_violated(solver, g_ptr_array_index(certificate->lemmas, i), configuration))
      return false;
  return true;
}

/* Takes one step for each match of the rule, and returns their number. */
static uint32_t assert_steps_stay_within(const Solver *solver, const Certificate *certificate,
                                         const Rule *rule, const Configuration *before) {
  if (!counts_include(before->counts, before->n_counts, rule->left.counts, rule->left.n_counts))
    return 0;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Image) image = image_new();
  Valuation valuation = valuation_new(arena, &rule->scope);
  Matches matches = rule_matches(arena, rule, before, &valuation, solver->budget);
  Firing firing = {rule, before, matches.is_taken, valuation.values};
  uint32_t n_steps = 0;
  for (matches_start(&matches, arena); matches_next(&matches);) {
    if (!valuation_complete(solver, &valuation, rule->guard) ||
        firing_blocker(&firing, arena, solver->budget) != nullptr)
      continue;
    firing_apply(&firing, image, solver->budget);
    g_autoptr(Configuration) after = image_configuration(image);
    g_assert_true(is_within(solver, certificate, after));
    n_steps++;
  }
  return n_steps;
}

typedef struct {
  uint32_t n_accepted;
  uint32_t n_refused;
  uint32_t n_steps;
} Totals;

/* The proof rule names one of the atoms that a bound counts. It does not know what the others add
 * to a sum, or that two of them block a rule, so it may refuse a bound without a real step. */
static bool rule_is_exact(const Certificate *certificate, const Rule *rule) {
  bool blocks_pairs = false;
  for (uint32_t i = 0; rule != nullptr && i < rule->n_unless; i++)
    blocks_pairs |= rule->unless[i].pattern.n_atoms > 1;
  for (uint32_t i = 0; i < certificate->lemmas->len; i++) {
    const Property *lemma = g_ptr_array_index(certificate->lemmas, i);
    for (Variable v = 0; lemma->kind == PROPERTY_BOUND && v < lemma->bound.scope.size; v++)
      if (lemma->bound.measures[v].is_sum || blocks_pairs)
        return false;
  }
  return true;
}

/* Returns whether what is left excludes the property. */
static bool weed(const Solver *solver, const Model *model, Certificate *certificate,
                 Totals *totals) {
  for (;;) {
    g_auto(ProofOutcome) outcome = certify_model(solver, model, certificate);
    g_assert_cmpint(outcome.status, !=, PROOF_STOPPED);
    if (outcome.status != PROOF_VALID && rule_is_exact(certificate, outcome.rule))
      assert_failure_is_real(solver, model, &outcome);
    if (outcome.status == PROOF_VALID || outcome.status == PROOF_NOT_EXCLUDED)
      return outcome.status == PROOF_VALID;
    g_ptr_array_remove(certificate->lemmas, (gpointer)outcome.lemma);
    totals->n_refused++;
  }
}

static void check_seed(uint32_t seed, Referee *referee, Totals *totals) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) text = g_string_new(nullptr);
  Writer writer = {random, text, seed % 4 == 0};
  put_model(&writer);
  g_autoptr(Model) model = try_model(text->str);
  if (model == nullptr)
    return;
  g_autoptr(Certificate) certificate = random_certificate(&writer, model);
  if (g_test_verbose())
    g_test_message("seed %u:\n%s", seed, text->str);
  Budget budget = {};
  Solver solver = {FORM_AUTO, &budget};
  if (seed % 8 == 1) {
    g_auto(ProofOutcome) outcome = certify_model(&solver, model, certificate);
    referee_add(referee, text->str, &solver, model, certificate, outcome.status == PROOF_VALID);
  }
  bool is_excluded = weed(&solver, model, certificate, totals);
  totals->n_accepted += certificate->lemmas->len;
  referee_add(referee, text->str, &solver, model, certificate, is_excluded);
  for (uint32_t i = 0; certificate->lemmas->len > 0 && i < 100; i++) {
    g_autoptr(Configuration) before = random_configuration(random, model, writer.is_net);
    if (!is_within(&solver, certificate, before)) {
      g_assert_false(model_starts_in(&solver, model, before));
      continue;
    }
    g_assert_false(is_excluded && property_is_violated(&solver, model_property(model, 0), before));
    for (uint32_t r = 0; r < model->rules->len; r++)
      totals->n_steps +=
          assert_steps_stay_within(&solver, certificate, model_rule(model, r), before);
  }
}

static void test_random_lemmas() {
  uint32_t n_seeds = g_test_thorough() ? 10000 : 400;
  Referee *referee = referee_new();
  Totals totals = {};
  for (uint32_t seed = 0; seed < n_seeds; seed++)
    check_seed(seed, referee, &totals);
  g_test_message("%u lemmas accepted, %u refused, %u steps taken", totals.n_accepted,
                 totals.n_refused, totals.n_steps);
  g_assert_cmpuint(totals.n_accepted, >, n_seeds / 2);
  g_assert_cmpuint(totals.n_refused, >, n_seeds / 2);
  g_assert_cmpuint(totals.n_steps, >, 10 * n_seeds);
  referee_finish(referee);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/proof/random-lemmas", test_random_lemmas);
  return g_test_run();
}

/* Evidence that is found on a fused net must pass its check on the original. */
#include "../proof/support.h"

#include "search/net/fused_strategy.h"
#include "search/net/fusion.h"

constexpr int MOST_WORK = 3'000'000;

static void put_locals(GString *text, GRand *random, int n_locals, int most) {
  for (int n = g_rand_int_range(random, 0, most + 1); n > 0; n--)
    g_string_append_printf(text, " | l%d", g_rand_int_range(random, 0, n_locals));
}

/* Chains of up to four rules lead from hub to hub. The hubs are the first shared states. */
static char *random_system(uint32_t seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  const int n_hubs = g_rand_int_range(random, 1, 4);
  const int n_locals = g_rand_int_range(random, 3, 9);
  int n_shared = n_hubs;
  g_autoptr(GString) rules = g_string_new(nullptr);
  for (int n_chains = g_rand_int_range(random, 3, 12); n_chains > 0; n_chains--) {
    int from = g_rand_int_range(random, 0, n_hubs);
    for (int n_steps = g_rand_int_range(random, 1, 5); n_steps > 0; n_steps--) {
      const int to = n_steps > 1 ? n_shared++ : g_rand_int_range(random, 0, n_hubs);
      g_string_append_printf(rules, "rule s%d", from);
      put_locals(rules, random, n_locals, 1 + (int)seed % 2);
      g_string_append_printf(rules, " -> s%d", to);
      put_locals(rules, random, n_locals, 1 + (int)seed % 2);
      g_string_append(rules, ";\n");
      from = to;
    }
  }
  GString *text = g_string_new(nullptr);
  for (int i = 0; i < n_shared + n_locals; i++)
    g_string_append_printf(text, i < n_shared ? "pred s%d;" : "pred l%d;",
                           i < n_shared ? i : i - n_shared);
  g_string_append(text, "\ninitial s0 | l1");
  put_locals(text, random, n_locals, 3);
  g_string_append_printf(text, "%s;\n%sunsafe s%d", seed % 3 == 0 ? "" : " | l0*", rules->str,
                         g_rand_int_range(random, 0, seed % 4 == 0 ? n_shared : n_hubs));
  put_locals(text, random, n_locals, 3);
  g_string_append(text, ";\n");
  return g_string_free(text, FALSE);
}

/* Nothing but the fused search runs. */
static Verdict decide_by_fusing(const Model *model) {
  const CheckOptions options = {.properties = (const Property *const *)model->properties->pdata,
                                .n_properties = 1};
  Budget budget = {.work_limit = MOST_WORK};
  const Solver solver = {.budget = &budget};
  g_autoptr(Result) result = result_new(options.properties, 1);
  g_autoptr(Producers) producers = producers_new(&solver, model);
  g_autoptr(Ledger) ledger = ledger_new(&solver, producers, &options, result);
  Job job = {model, &solver, &budget, ledger, &result->statistics, .producers = producers};
  Strategy *strategy = fused_strategy_new(&job);
  for (bool goes_on = true; goes_on && !budget_stopped(&budget);)
    goes_on = strategy->advance(strategy, budget.work + 10000);
  strategy->free(strategy);
  g_assert_false(result->answers->internal_error);
  if (result->answers->verdict == VERDICT_SAFE) {
    g_auto(ProofOutcome) outcome = certify_model(&solver, model, result->certificate);
    g_assert_cmpint(outcome.status, ==, PROOF_VALID);
  }
  return result->answers->verdict;
}

static Fusion *fuse(const Model *model) {
  return fusion_new(model, model_property(model, 0), &(Budget){});
}

static void test_random() {
  const uint32_t n_systems = g_test_thorough() ? 20000 : 400;
  uint32_t n_verdicts[3] = {};
  for (uint32_t seed = 0; seed < n_systems; seed++) {
    g_autofree char *text = random_system(seed);
    g_autoptr(Model) model = try_model(text);
    g_assert_nonnull(model);
    if (g_test_verbose())
      g_test_message("%s", text);
    n_verdicts[decide_by_fusing(model)]++;
  }
  g_assert_cmpuint(n_verdicts[VERDICT_SAFE], >, n_systems / 4);
  g_assert_cmpuint(n_verdicts[VERDICT_UNSAFE], >, n_systems / 4);
  g_assert_cmpuint(n_verdicts[VERDICT_UNKNOWN], <, n_systems / 10);
}

#define PLACES "pred s, t, u, a, b, c;"
#define CHAIN "rule s | a -> t | b; rule t | c -> u; rule u | b -> s | c^2;"

/* What the chain gives before it takes it is not needed at its start. */
static void test_chain() {
  g_autoptr(Model) model = try_model(PLACES "initial s | a | c;" CHAIN "unsafe s | c^2;");
  g_autoptr(Fusion) fusion = fuse(model);
  g_autoptr(Model) expected =
      try_model("pred s, a, b, c; initial s; rule s | a | c -> s | c^2; unsafe b;");
  g_assert_cmpuint(fusion->model->rules->len, ==, 1);
  const Rule *rules[] = {model_rule(fusion->model, 0), model_rule(expected, 0)};
  for (int i = 0; i < 2; i++) {
    const Rule *own = rules[i];
    const Rule *other = rules[1 - i];
    g_assert_true(counts_include(own->left.counts, own->left.n_counts, other->left.counts,
                                 other->left.n_counts));
    g_assert_true(counts_include(own->right.counts, own->right.n_counts, other->right.counts,
                                 other->right.n_counts));
  }
  g_assert_cmpint(decide_by_fusing(model), ==, VERDICT_UNSAFE);
}

/* In each of these, something may happen or be seen within the chain. */
static void test_refusals() {
  const char *const texts[] = {
      PLACES "initial s | a;" CHAIN "unsafe b;",
      PLACES "initial s^2 | a;" CHAIN "unsafe s | c;",
      PLACES "initial s | t* | a;" CHAIN "unsafe s | c;",
      PLACES "initial s | a;" CHAIN "rule b -> c; unsafe s | c;",
      PLACES "initial s | a;" CHAIN "rule s -> s | t; unsafe s | c;",
      PLACES "initial s | a;" CHAIN "rule s -> s unless a; unsafe s | c;",
      PLACES "initial s | a;" CHAIN "unsafe s | c unless b;",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(Model) model = try_model(texts[i]);
    g_assert_nonnull(model);
    g_assert_null(fuse(model));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/fusion/random", test_random);
  g_test_add_func("/fusion/chain", test_chain);
  g_test_add_func("/fusion/refusals", test_refusals);
  return g_test_run();
}

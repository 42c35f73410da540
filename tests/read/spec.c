/* mist's .spec files. */
#include "nets.h"

constexpr int N_COUNTERS = 3;
constexpr int MAX_VALUE = 4;

static Reading reading_of_spec(const char *text) {
  return reading_of_net("t.spec", text, (ReadOptions){});
}

static void assert_spec(const char *text, const char *expected) {
  g_autoptr(Model) model = net_of("t.spec", text, (ReadOptions){});
  assert_net_text(model, expected);
}

static void test_net() {
  assert_spec("vars Idle empty x rules\n"
              "Idle >= 1, x >= 2 -> Idle' = Idle - 1, empty' = empty + 3;\n"
              "-> x' = x - 1; true, x >= 0 -> ;\n"
              "x = 0, Idle in [1, 3] -> empty' = empty + Idle, Idle' = 1;\n"
              "-> x' = x + Idle - 1, Idle' = 0;\n"
              "x = 0 -> x' = x - 1;\n"
              "init Idle >= 1, empty = 0, x = 2 target empty >= 2,\n\n x = 1",
              "initial \"Idle\" | x^2 | \"Idle\"*;\n"
              "rule [rule1] \"Idle\" | x^2 -> \"empty\"^3 | x^2;\n"
              "rule [rule2] x -> empty;\n"
              "rule [rule3] empty -> empty;\n"
              "rule [rule4] \"Idle\" -> \"Idle\" | \"empty\" unless x unless \"Idle\"^3"
              " each \"Idle\" -> \"empty\";\n"
              "rule [rule5_1] x -> empty each \"Idle\" -> x;\n"
              "rule [rule5_2] \"Idle\" -> empty each \"Idle\" -> x;\n"
              "unsafe [target] \"empty\"^2 | x unless x;\n");
}

static void test_unions() {
  assert_spec("vars a b rules init a in [1, 2], b = 0 target a >= 2 b in [1, 2], a = 0",
              "initial a;\ninitial a^2;\n"
              "rule [target1] a^2 -> a^2 | target;\n"
              "rule [target2] b -> b | target unless b^2 unless a;\n"
              "unsafe [target] target;\n");
}

static void test_counter_system() {
  assert_spec("vars a b rules a >= 3 -> b' = b + a - 2; init a >= 2, b = 0 target b = 7 a >= 9",
              "initial counters(a, b) : a >= 2, b = 0;\n"
              "rule [rule1] counters(a, b) -> counters(b: a + b - 2) : a >= 3;\n"
              "unsafe [target] counters(a, b) : b = 7 or a >= 9;\n");
  g_autoptr(Model) wide =
      net_of("t.spec", "vars a rules init a in [1, 99999] target a = 0", (ReadOptions){});
  g_assert_cmpuint(wide->initials->len, ==, 1);
  g_assert_cmpuint(model_predicate(wide, 0)->arity, ==, 1);
}

typedef struct {
  const char *text;
  const char *message;
} Remark;

static void test_warnings() {
  static const Remark remarks[] = {
      {"vars a b rules init a = 0 target a >= 1", "1:16: warning: 'init' leaves out 'b',"},
      {"vars a b rules -> a' = 0; init a = 0, b = 0 target a >= 1",
       "1:19: warning: this drops the old value of 'a'"},
      {"vars a b rules -> a' = a + b; init a = 0, b = 0 target a >= 1",
       "1:19: warning: this rule copies the value of 'b'"},
      {"vars a rules -> a' = a + 1, a' = a + 2; init a = 0 target a >= 1",
       "1:29: warning: this rule has already updated 'a'"},
      {"vars a b rules\n-> a' = a - 1, b' = b + 2;\ninit a = 1, b = 0 target b >= 1\n"
       "invariants a = 2, b = 1\na = 1, b = 1",
       "5:1: warning: the rule on line 2 changes this sum"},
      {"vars a b rules\n-> b' = b + a, a' = 0;\ninit a = 1, b = 0 target b >= 1\n"
       "invariants a = 3, b = 3\na = 1, b = 2",
       "5:1: warning: the rule on line 2 changes this sum"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
    g_auto(Reading) reading = reading_of_spec(remarks[i].text);
    g_assert_nonnull(reading.model);
    assert_contains(reading.messages, remarks[i].message);
    g_assert_true(strstr(reading.messages, "warning:") == g_strrstr(reading.messages, "warning:"));
    g_assert_cmpuint(reading.model->properties->len, ==, 1);
  }
  assert_spec(remarks[0].text, "initial b*;\nunsafe [target] a;\n");
  assert_spec(remarks[3].text, "initial empty;\nrule [rule1] empty -> a^2;\nunsafe [target] a;\n");
}

static void test_errors() {
  static const Remark remarks[] = {
      {"", "1:1: error: expected 'vars', but the file ends"},
      {"vars a a", "1:8: error: 'a' is declared twice"},
      {"vars a, b", "1:7: error: expected a variable or 'rules', not ','"},
      {"vars lock rules lcok >= 1", "1:17: error: 'lcok' is not declared in 'vars'; did you mean"},
      {"vars a rules a > 1", "1:16: error: unexpected character '>'; a constraint is"},
      {"vars a rules a >= 1, a = 2", "1:22: error: 'a' occurs twice"},
      {"vars a rules a in [2, 1]", "1:19: error: this interval is empty"},
      {"vars a rules a >= 100000000000", "1:19: error: this number is above the limit"},
      {"vars a rules a >= 99999999999999999999999999", "1:19: error: this number is above"},
      {"vars a rules -> a = a + 1;", "1:19: error: expected a prime"},
      {"vars a rules -> a' = a - a;", "1:26: error: expected a number, not 'a'"},
      {"vars a rules -> a' = a + 1 init", "1:28: error: expected ',' or ';', not 'init'"},
      {"vars a b rules init a = 0 b = 0", "1:27: error: expected ',' or 'target', not 'b'"},
      {"vars a rules init a = 0 target", "1:31: error: expected a constraint"},
      {"vars a rules init a = 0 target a >= 1,", "1:39: error: expected a variable, but the file"},
      {"vars a rules init a = 0 target a >= 1;",
       "1:38: error: expected ',', a variable or the end"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
    g_auto(Reading) reading = reading_of_spec(remarks[i].text);
    g_assert_null(reading.model);
    assert_contains(reading.messages, remarks[i].message);
  }
}

static void test_foreign_options() {
  const char *text = "vars a rules init a = 0 target a >= 1";
  g_auto(Reading) targeted = reading_of_net("t.spec", text, (ReadOptions){.inputs = {"a"}});
  assert_contains(targeted.messages, "takes no --target");
  const char *definition = "N=1";
  g_auto(Reading) defined =
      reading_of_net("t.spec", text, (ReadOptions){.definitions = &definition, .n_definitions = 1});
  assert_contains(defined.messages, "has no constants");
}

static void test_as_saved() {
  assert_spec("\uFEFF# caf\xE9\r\nvars\ta\r\nrules a\u00A0>=1->a'=a+1;\rinit a=1 target a>=2 # end",
              "initial a;\nrule [rule1] a -> a^2;\nunsafe [target] a^2;\n");
}

/* One rule, as the format defines it. */
typedef struct {
  int least[N_COUNTERS];
  int most[N_COUNTERS];
  int factors[N_COUNTERS][N_COUNTERS];
  int constants[N_COUNTERS];
} Affine;

static void append_random_guard(GString *text, GRand *random, Affine *rule, int i) {
  rule->least[i] = g_rand_int_range(random, 0, 2);
  rule->most[i] =
      g_rand_boolean(random) ? G_MAXINT : rule->least[i] + g_rand_int_range(random, 0, 3);
  if (rule->most[i] == G_MAXINT)
    g_string_append_printf(text, ", x%d >= %d", i, rule->least[i]);
  else
    g_string_append_printf(text, ", x%d in [%d, %d]", i, rule->least[i], rule->most[i]);
}

static void append_random_update(GString *text, GRand *random, Affine *rule, int i) {
  g_string_append_printf(text, "%s x%d' =", g_str_has_suffix(text->str, "->") ? "" : ",", i);
  bool has_source = false;
  for (int j = 0; j < N_COUNTERS; j++) {
    for (int k = 0; k < rule->factors[i][j]; k++, has_source = true)
      g_string_append_printf(text, "%s x%d", has_source ? " +" : "", j);
  }
  int constant = rule->constants[i] = g_rand_int_range(random, has_source ? -4 : 0, 3);
  g_string_append_printf(text, has_source ? " %+d" : " %d", constant);
}

static char *random_spec(GRand *random, Affine *rule) {
  GString *text = g_string_new("vars x0 x1 x2 rules true");
  for (int j = 0; j < N_COUNTERS; j++) {
    append_random_guard(text, random, rule, j);
    static const int uses[] = {0, 1, 1, 1, 1, 1, 1, 2};
    for (int k = uses[g_rand_int_range(random, 0, G_N_ELEMENTS(uses))]; k > 0; k--)
      rule->factors[g_rand_int_range(random, 0, N_COUNTERS)][j]++;
  }
  g_string_append(text, " ->");
  for (int i = 0; i < N_COUNTERS; i++)
    append_random_update(text, random, rule, i);
  g_string_append(text, "; init x0 = 0, x1 = 0, x2 = 0 target x0 >= 1");
  return g_string_free(text, FALSE);
}

static Configuration *state_of(const Model *model, const int *values) {
  Count counts[N_COUNTERS];
  Number numbers[N_COUNTERS];
  for (PredicateId i = 0; i < N_COUNTERS; i++) {
    counts[i] = (Count){i, values[i]};
    numbers[i] = number_from_int(values[i]);
  }
  GroundAtom atom = {model_predicate(model, 0), numbers};
  return atom.predicate->arity > 0 ? configuration_new(nullptr, 0, &atom, 1)
                                   : configuration_new(counts, N_COUNTERS, nullptr, 0);
}

static void assert_step(const Model *model, const Affine *rule, const int *before) {
  int after[N_COUNTERS];
  bool fires = true;
  for (int i = 0; i < N_COUNTERS; i++) {
    after[i] = rule->constants[i];
    for (int j = 0; j < N_COUNTERS; j++)
      after[i] += rule->factors[i][j] * before[j];
    fires = fires && after[i] >= 0 && before[i] >= rule->least[i] && before[i] <= rule->most[i];
  }
  g_autoptr(Configuration) start = state_of(model, before);
  g_autoptr(GPtrArray) successors = successors_of(model, start);
  g_assert_cmpint(successors->len > 0, ==, fires);
  for (guint i = 0; i < successors->len; i++) {
    g_autoptr(Configuration) expected = state_of(model, after);
    g_assert_true(configuration_equal(successors->pdata[i], expected));
  }
}

static void test_updates_mean_what_they_say() {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  int n_counter_systems = 0;
  int n_split = 0;
  for (int round = 0; round < 600; round++) {
    Affine rule = {};
    g_autofree char *text = random_spec(random, &rule);
    g_autoptr(Model) model = net_of("t.spec", text, (ReadOptions){});
    n_counter_systems += model->predicates->len == 1;
    n_split += model->rules->len > 1;
    const int base = MAX_VALUE + 1;
    for (int code = 0; code < base * base * base; code++)
      assert_step(model, &rule, (int[]){code % base, code / base % base, code / base / base});
  }
  g_assert_cmpint(n_counter_systems, >, 20);
  g_assert_cmpint(n_split, >, 20);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/spec/net", test_net);
  g_test_add_func("/spec/unions", test_unions);
  g_test_add_func("/spec/counter-system", test_counter_system);
  g_test_add_func("/spec/warnings", test_warnings);
  g_test_add_func("/spec/errors", test_errors);
  g_test_add_func("/spec/foreign-options", test_foreign_options);
  g_test_add_func("/spec/as-saved", test_as_saved);
  g_test_add_func("/spec/updates-mean-what-they-say", test_updates_mean_what_they_say);
  return g_test_run();
}

/* Bfc's .tts files. */
#include "nets.h"

static ReadOptions states(const char *initial, const char *target) {
  return (ReadOptions){.inputs = {[INPUT_INITIAL] = initial, [INPUT_TARGET] = target}};
}

static void assert_tts(const char *name, const char *text, ReadOptions options,
                       const char *expected) {
  g_autoptr(Model) model = net_of(name, text, options);
  assert_net_text(model, expected);
}

static void test_transitions() {
  assert_tts("t.tts", "2 4\n0 0 -> 1 1\n\n1 1 +> 0 2\n0 2 ~> 0 3\n0 0 -> 1 0 1 ~> 2 2 ~> 1 3 ~> 3",
             states(nullptr, "1|3,1,3"),
             "initial s0 | l0*;\n"
             "rule [line2] s0 | l0 -> s1 | l1;\n"
             "rule [line4] s1 | l1 -> s0 | l1 | l2;\n"
             "rule [line5] s0 -> s0 each l2 -> l3;\n"
             "rule [line6] s0 | l0 -> s1 | l0 each l1 -> l2 each l2 -> l1;\n"
             "unsafe [target] s1 | l1 | l3^2;\n");
}

static bool covers(const char *text, const char *initial, const char *target) {
  g_autoptr(Model) model = net_of("t.tts", text, states(initial, target));
  g_autoptr(GHashTable) markings = reachable_markings(model);
  return some_marking_violates(markings, model_property(model, 0));
}

static void test_each_thread_chooses() {
  const char *text = "3 5\n0 0 -> 1 4 1 ~> 2 1 ~> 3 1 ~> 2 2 ~> 1\n1 2 ~> 2 3";
  g_assert_true(covers(text, "0|0,1,1", "1|2,3,4"));
  g_assert_true(covers(text, "0|0,1,1", "1|2,2"));
  g_assert_true(covers(text, "0|0,1,1,2", "1|1,3,3"));
  g_assert_false(covers(text, "0|0,1,1", "1|1"));
  g_assert_false(covers(text, "0|0,1,1", "1|2,3,3"));
  /* No thread puts off its choice until the broadcast has passed. */
  g_assert_false(covers(text, "0|0,1,1", "2|2"));
}

static void test_repetitions() {
  g_auto(Reading) reading = reading_of_net(
      "t.tts", "2 3\n0 0 -> 1 1 1 ~> 2\n0 0 -> 1 1\n0 0 -> 1 1\n0 0 ~> 1 1\n0 1 ~> 1 2",
      states("0|0", "1|2"));
  assert_contains(reading.messages, "t.tts:3:1: warning: this replaces the step on line 2");
  assert_contains(reading.messages,
                  "t.tts:6:1: warning: this broadcast is a transition of its own");
  assert_net_text(reading.model, "initial s0 | l0;\n"
                                 "rule [line3] s0 | l0 -> s1 | l1;\n"
                                 "rule [line5] s0 -> s1 each l0 -> l1;\n"
                                 "rule [line6] s0 -> s1 each l1 -> l2;\n"
                                 "unsafe [target] s1 | l2;\n");
}

static void test_initial_states() {
  static const char *const pairs[][2] = {
      {"1|0,0", "s1 | l0^2"}, {"1/0,2", "s1 | l0* | l2*"},    {"0|1,2/2", "s0 | l1 | l2 | l2*"},
      {"0BU1", "s0 | l1*"},   {" 0 | 1 , 1 / ", "s0 | l1^2"}, {"1|", "s1"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(Model) model = net_of("t.tts", "2 3", states(pairs[i][0], "0B0"));
    g_autofree char *text = text_of(model);
    g_autofree char *expected = g_strdup_printf("initial %s;", pairs[i][1]);
    assert_contains(text, expected);
  }
}

static void test_files_beside() {
  g_autoptr(Folder) folder = folder_new();
  g_autofree char *name = g_build_filename(folder, "a.1.TTS", nullptr);
  const char *text = "1 4\n0|1";
  assert_tts(name, text, states(nullptr, nullptr), "initial s0 | l0*;\nunsafe [target] s0 | l1;\n");
  g_free(folder_add(folder, "a.1.prop", "\uFEFF0|2 \r\n"));
  g_free(folder_add(folder, "a.1.INIT", "0|3"));
  assert_tts(name, text, states(nullptr, nullptr), "initial s0 | l3;\nunsafe [target] s0 | l2;\n");
  g_autofree char *other = folder_add(folder, "other", "0|1,1");
  assert_tts(name, text, states("0/2", other), "initial s0 | l2*;\nunsafe [target] s0 | l1^2;\n");

  g_autofree char *beyond = folder_add(folder, "beyond", "0|4\n0|0");
  g_auto(Reading) reading = reading_of_net(name, text, states(nullptr, beyond));
  g_assert_nonnull(reading.model);
  assert_contains(reading.messages, "beyond:1:3: warning: expected a local state from 0 to 3");
  assert_contains(reading.messages, "beyond:2:1: warning: only the first line counts");
}

static void test_as_saved() {
  assert_tts("t.tts", "\uFEFF# \xFF\r\n2\t4000000000 #\r\n\r0\u00A00->1 3999999999#x",
             states("0|0", "1|0"),
             "initial s0 | l0;\nrule [line4] s0 | l0 -> s1 | l3999999999;\n"
             "unsafe [target] s1 | l0;\n");
}

static void test_errors() {
  static const struct {
    const char *text;
    const char *initial;
    const char *target;
    const char *message;
  } slips[] = {
      {"", nullptr, "0|0", "t.tts:1:1: error: expected the number of shared states"},
      {"1 0", nullptr, "0|0", "1:3: error: expected the number of local states from 1"},
      {"2 2\n2 0 -> 0 0", nullptr, "0|0", "2:1: error: expected a shared state from 0 to 1, not 2"},
      {"2 2\n0 0 -> 1\n1", nullptr, "0|0", "2:9: error: expected a local state, but the line ends"},
      {"2 2\n0 0 => 1 1", nullptr, "0|0", "2:5: error: expected '->', '+>' or '~>', not '='"},
      {"2 2\n0 0 +> 1 1 0 ~> 1", nullptr, "0|0", "2:12: error: expected the end of the line"},
      {"2 2\n0 0 -> 1 1 0 -> 1", nullptr, "0|0", "2:14: error: expected '~>'"},
      {"2 2\n0 0 -> 0 0 0 ~> 1", nullptr, "0|0", "2:12: error: expected no transfers"},
      {"2 2\n0|0\n1|1", nullptr, nullptr, "3:1: error: the file already has a target"},
      {"2 2", nullptr, nullptr, "t.tts:1:1: error: there is no target"},
      {"2 2", nullptr, "0|2", "--target:1:3: error: expected a local state from 0 to 1, not 2"},
      {"2 2", nullptr, "0|", "--target:1:3: error: expected a local state"},
      {"2 2", nullptr, "0/1", "--target:1:2: error: expected '|'"},
      {"2 2", nullptr, "0|1;1", "--target:1:4: error: expected ','"},
      {"2 2", nullptr, "no.prop", "cannot read 'no.prop'"},
      {"2 2", "0", "0|1", "--initial:1:2: error: expected '|' or '/'"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
    g_auto(Reading) reading =
        reading_of_net("t.tts", slips[i].text, states(slips[i].initial, slips[i].target));
    g_assert_null(reading.model);
    assert_contains(reading.messages, slips[i].message);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/tts/transitions", test_transitions);
  g_test_add_func("/tts/each-thread-chooses", test_each_thread_chooses);
  g_test_add_func("/tts/repetitions", test_repetitions);
  g_test_add_func("/tts/initial-states", test_initial_states);
  g_test_add_func("/tts/files-beside", test_files_beside);
  g_test_add_func("/tts/as-saved", test_as_saved);
  g_test_add_func("/tts/errors", test_errors);
  return g_test_run();
}

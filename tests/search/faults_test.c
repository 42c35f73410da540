/* A fault in the search ends as an internal error, and never as a wrong verdict. This also puts
 * many nearly right proofs of false claims before the checker. */
#include "../common/exploration.h"

static const char *const faults[] = {
    "pre-loses-a-cube",        "pre-is-too-narrow", "entailment-ignores-constraints",
    "bounds-exclude-too-much", "bounds-are-false",  "withdrawal-reopens-nothing",
};

/* By fault, the properties that are violated, and whose proof was refused. */
static uint64_t n_caught[G_N_ELEMENTS(faults)];

static Result *check_with(const Trial *trial, const char *fault) {
  g_setenv("PLANTED_FAULT", fault, true);
  return check_briefly(trial->model, (CheckOptions){.skips_doubts = true, .keeps_traces = true});
}

static void plant_faults(const Trial *trial) {
  g_autoptr(Result) sound = check_with(trial, "");
  for (size_t f = 0; f < G_N_ELEMENTS(faults); f++) {
    g_autoptr(Result) faulty = check_with(trial, faults[f]);
    for (uint32_t i = 0; i < sound->n_answers; i++) {
      const Verdict truth = sound->answers[i].verdict;
      const Answer *answer = &faulty->answers[i];
      n_caught[f] += answer->internal_error && truth == VERDICT_UNSAFE;
      if (answer->verdict != VERDICT_UNKNOWN && truth != VERDICT_UNKNOWN &&
          answer->verdict != truth)
        trial_fail(trial, "%s, %s: WRONG VERDICT", faults[f], answer->property->name);
    }
  }
}

static void test_faults() {
  trials_run(150, plant_faults);
  for (size_t f = 0; f < G_N_ELEMENTS(faults); f++)
    assert_often(faults[f], n_caught[f], 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/faults/random-systems", test_faults);
  return g_test_run();
}

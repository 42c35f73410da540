/* A client of the installed library. It prints nothing unless an assertion fails. */
#include <msrc/msrc.h>

#include <string.h>

static const char counter[] = "const LIMIT = 1;\n"
                              "initial at(0);\n"
                              "rule [move] at(x) -> at(x + 1) : x < LIMIT;\n"
                              "unsafe [two] at(2);\n"
                              "unsafe [twins] at(_) | at(_);\n";

static MsrcModel *read_text(const char *text, const MsrcOptions *options, GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_new("counter.msr", text, strlen(text));
  return msrc_model_read(source, options, error);
}

static void count_answer(const MsrcCheck *check, size_t property, void *n_answers) {
  g_assert_cmpint(msrc_check_verdict(check, property), !=, MSRC_UNKNOWN);
  ++*(int *)n_answers;
}

static void walk_trace(const MsrcTrace *trace) {
  g_assert_cmpuint(msrc_trace_length(trace), ==, 2);
  g_assert_null(msrc_trace_rule(trace, 0));
  g_assert_cmpstr(msrc_trace_rule(trace, 2), ==, "move");
  g_autofree char *x = msrc_trace_binding(trace, 2, "x");
  g_assert_cmpstr(x, ==, "1");
  g_autofree char *last = msrc_trace_configuration(trace, 2);
  g_assert_cmpstr(last, ==, "at(2)");
}

static void certify_twins(MsrcModel *model, const char *lemmas) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_select_property(options, "twins");
  g_autoptr(MsrcSource) certificate = msrc_source_new("proof", lemmas, strlen(lemmas));
  bool valid = false;
  g_autofree char *account = msrc_certify(model, certificate, options, &valid, NULL);
  g_assert_nonnull(account);
  g_assert_true(valid);
}

static void check_with_evidence(void) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_define(options, "LIMIT=2");
  g_autoptr(MsrcModel) model = read_text(counter, options, NULL);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, NULL);
  int n_answers = 0;
  msrc_check_run(check, count_answer, &n_answers);
  g_assert_cmpint(n_answers, ==, 2);
  g_assert_cmpint(msrc_check_verdict(check, 0), ==, MSRC_UNSAFE);
  g_assert_cmpint(msrc_check_verdict(check, 1), ==, MSRC_SAFE);
  walk_trace(msrc_check_trace(check, 0));
  g_autofree char *lemmas = msrc_check_certificate(check);
  certify_twins(model, lemmas);
}

static void check_with_interrupt(void) {
  static const volatile sig_atomic_t interrupt = 1;
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(MsrcModel) model = read_text(counter, options, NULL);
  msrc_options_set_interrupt(options, &interrupt);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, NULL);
  msrc_check_run(check, NULL, NULL);
  g_assert_cmpint(msrc_check_verdict(check, 0), ==, MSRC_UNKNOWN);
  g_assert_cmpstr(msrc_check_reason(check, 0), ==, msrc_stop_text(MSRC_STOP_INTERRUPT));
}

static void read_bad_input(void) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(GError) error = NULL;
  g_assert_null(read_text("rule init -> ;", options, &error));
  g_assert_error(error, MSRC_ERROR, MSRC_ERROR_INPUT);
  g_assert_true(g_str_has_prefix(error->message, "counter.msr:1:14: error:"));
}

int main(void) {
  check_with_evidence();
  check_with_interrupt();
  read_bad_input();
  return 0;
}

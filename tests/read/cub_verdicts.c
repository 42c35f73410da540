/* The meaning of Cubicle's constructs, by the verdicts that the files in cubicle/ state. */
#include <msrc/msrc.h>
#include <string.h>

static MsrcModel *model_of_source(const MsrcSource *source, const MsrcOptions *options) {
  g_autoptr(GError) error = nullptr;
  MsrcModel *model = msrc_model_read(source, options, &error);
  g_assert_no_error(error);
  return model;
}

static MsrcSource *source_of(const char *name, const char *text) {
  return msrc_source_new(name, text, strlen(text));
}

static void assert_replays(const MsrcSource *file, const MsrcCheck *check, size_t property,
                           const MsrcOptions *options) {
  g_autofree char *trace = msrc_trace_render(msrc_check_trace(check, property), MSRC_STYLE_JSON);
  g_autofree char *json = g_strdup_printf(
      "{\"properties\": [{\"name\": \"%s\", \"verdict\": \"unsafe\", \"trace\": %s}]}",
      msrc_check_property_name(check, property), trace);
  g_autoptr(MsrcSource) report = source_of("result.json", json);
  g_autoptr(GError) error = nullptr;
  bool is_valid = false;
  g_free(msrc_replay(file, report, options, &is_valid, &error));
  g_assert_no_error(error);
  g_assert_true(is_valid);
}

static void assert_certifies(const MsrcSource *file, const MsrcCheck *check, size_t property) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_select_property(options, msrc_check_property_name(check, property));
  g_autoptr(MsrcModel) model = model_of_source(file, options);
  g_autofree char *text = msrc_check_certificate(check);
  g_autoptr(MsrcSource) certificate = source_of("proof.inv", text);
  g_autoptr(GError) error = nullptr;
  bool is_valid = false;
  g_free(msrc_certify(model, certificate, options, &is_valid, &error));
  g_assert_no_error(error);
  g_assert_true(is_valid);
}

/* Checks the source, and its evidence against the Cubicle file. Returns the source as `.msr`. */
static char *assert_verdicts(const MsrcSource *source, const MsrcSource *file,
                             const char *expected) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(MsrcModel) model = model_of_source(source, options);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, nullptr);
  msrc_check_run(check, nullptr, nullptr);
  g_autoptr(GString) verdicts = g_string_new(nullptr);
  for (size_t i = 0; i < msrc_check_n_properties(check); i++) {
    const MsrcVerdict verdict = msrc_check_verdict(check, i);
    g_string_append_printf(verdicts, "%s%s %s", i == 0 ? "" : ", ",
                           msrc_check_property_name(check, i), msrc_verdict_name(verdict));
    if (verdict == MSRC_SAFE)
      assert_certifies(file, check, i);
    else if (verdict == MSRC_UNSAFE && source == file)
      assert_replays(file, check, i, options);
  }
  g_assert_cmpstr(verdicts->str, ==, expected);
  return msrc_model_to_msr(model);
}

static void test_file(gconstpointer path) {
  g_autofree char *text = nullptr;
  g_assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
  const char *start = strstr(text, "expect: ") + strlen("expect: ");
  g_autofree char *expected = g_strchomp(g_strndup(start, strcspn(start, "*")));
  g_autoptr(MsrcSource) file = source_of(path, text);
  g_autofree char *converted = assert_verdicts(file, file, expected);
  g_autoptr(MsrcSource) source = source_of("converted.msr", converted);
  g_free(assert_verdicts(source, file, expected));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "tests", "read", "cubicle", nullptr);
  g_autoptr(GDir) directory = g_dir_open(folder, 0, nullptr);
  g_assert_nonnull(directory);
  for (const char *name = nullptr; (name = g_dir_read_name(directory)) != nullptr;) {
    g_autofree char *test = g_strconcat("/cub/verdicts/", name, nullptr);
    g_test_add_data_func_full(test, g_build_filename(folder, name, nullptr), test_file, g_free);
  }
  return g_test_run();
}

/* The readers of nets on the coverability corpus, if it lies in `shared` beside the checkout. */
#include "nets.h"

#include <stdlib.h>

/* Larger files only repeat the shape of smaller ones. */
constexpr int MAX_BYTES = 300'000;

enum { COLUMN_SUITE, COLUMN_FILE, COLUMN_BYTES, COLUMN_PLACES, COLUMN_RULES, COLUMN_EVIDENCE = 6 };
enum { ANSWER_FILE, ANSWER_PROPERTY, ANSWER_TRUTH };

static char *corpus_path(const char *name) {
  return g_test_build_filename(G_TEST_DIST, "..", "shared", "corpus", "coverability", name,
                               nullptr);
}

static char *contents_of(const char *path) {
  char *text = nullptr;
  g_assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
  return text;
}

static GStrv lines_of(const char *name) {
  g_autofree char *path = corpus_path(name);
  g_autofree char *text = contents_of(path);
  return g_strsplit(g_strchomp(text), "\n", -1);
}

/* null, and the test is skipped, without the corpus. */
static Folder *unpack(const char *suite) {
  g_autofree char *name = g_strconcat(suite, ".tar.xz", nullptr);
  g_autofree char *archive = corpus_path(name);
  if (!g_file_test(archive, G_FILE_TEST_EXISTS)) {
    g_test_skip("the coverability corpus is missing");
    return nullptr;
  }
  Folder *folder = folder_new();
  const char *arguments[] = {"tar",  "--exclude=bug_tracking", "-xf", archive, "-C", folder,
                             nullptr};
  int status = -1;
  g_spawn_sync(nullptr, (char **)arguments, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, nullptr,
               nullptr, &status, nullptr);
  g_assert_cmpint(status, ==, 0);
  return folder;
}

static Model *load(const Folder *folder, const char *file, ReadOptions options) {
  g_autofree char *path = g_build_filename(folder, file, nullptr);
  g_autofree char *text = contents_of(path);
  return net_of(path, text, options);
}

static guint number_of(const char *text) {
  return (guint)strtoul(text, nullptr, 10);
}

static void assert_pnml_row(const Model *model, char **row) {
  g_assert_cmpuint(model->predicates->len, ==, number_of(row[COLUMN_PLACES]));
  g_assert_cmpuint(model->rules->len, ==, number_of(row[COLUMN_RULES]));
  const char *measured = strstr(row[COLUMN_EVIDENCE], "measured: ");
  if (measured == nullptr)
    return;
  g_autoptr(GHashTable) markings = reachable_markings(model);
  g_assert_cmpuint(g_hash_table_size(markings), ==, number_of(measured + strlen("measured: ")));
}

/* Each file is read, and what it converts to is read back. */
static void test_suite(gconstpointer suite) {
  g_autoptr(Folder) folder = unpack(suite);
  if (folder == nullptr)
    return;
  bool is_pnml = g_str_equal(suite, "pnml");
  g_auto(GStrv) lines = lines_of("index.tsv");
  guint n_files = 0;
  for (char **line = lines + 1; *line != nullptr; line++) {
    g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
    if (!g_str_equal(row[COLUMN_SUITE], suite) || number_of(row[COLUMN_BYTES]) > MAX_BYTES)
      continue;
    ReadOptions options = {.inputs = {[INPUT_TARGET] = is_pnml ? "empty" : nullptr}};
    g_autoptr(Model) model = load(folder, row[COLUMN_FILE], options);
    g_autoptr(GString) text = g_string_new(nullptr);
    msr_append_model(text, model);
    g_autoptr(Model) again = model_of(text->str);
    g_assert_cmpuint(again->rules->len, ==, model->rules->len);
    g_assert_cmpuint(model->properties->len, ==, 1);
    if (is_pnml)
      assert_pnml_row(model, row);
    n_files++;
  }
  g_assert_cmpuint(n_files, >, 0);
}

/* The corpus found its answers by enumerating all markings, and so does this. */
static guint check_answers(const Folder *folder, const char *file, char **lines) {
  g_autofree char *query = g_build_filename(folder, file, nullptr);
  g_autofree char *queries = contents_of(query);
  g_autofree char *net = g_strdup_printf("%.*s.pnml", (int)strcspn(file, "."), file);
  g_autoptr(Model) model = load(folder, net, (ReadOptions){.inputs = {[INPUT_QUERY] = query}});
  g_autoptr(GHashTable) markings = reachable_markings(model);
  for (guint i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    g_auto(GStrv) row = g_strsplit(lines[i], "\t", -1);
    g_assert_cmpstr(property->name, ==, row[ANSWER_PROPERTY]);
    bool is_possibility = g_str_has_prefix(
        strstr(queries + property->span.offset, "-path") - strlen("exists"), "exists");
    bool is_true = some_marking_violates(markings, property) == is_possibility;
    g_assert_cmpstr(is_true ? "true" : "false", ==, row[ANSWER_TRUTH]);
  }
  return model->properties->len;
}

static void test_answers() {
  g_autoptr(Folder) folder = unpack("pnml");
  if (folder == nullptr)
    return;
  g_auto(GStrv) lines = lines_of("pnml-answers.tsv");
  for (char **line = lines + 1; *line != nullptr;) {
    g_auto(GStrv) row = g_strsplit(*line, "\t", -1);
    if (g_str_equal(row[ANSWER_TRUTH], "unknown"))
      line++;
    else
      line += check_answers(folder, row[ANSWER_FILE], line);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  static const char *const suites[] = {"mist", "bfc", "soter", "extended", "tts", "pnml"};
  for (size_t i = 0; i < G_N_ELEMENTS(suites); i++) {
    g_autofree char *path = g_strconcat("/net-corpus/", suites[i], nullptr);
    g_test_add_data_func(path, suites[i], test_suite);
  }
  g_test_add_func("/net-corpus/answers", test_answers);
  return g_test_run();
}

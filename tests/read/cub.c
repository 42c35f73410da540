/* The text that Cubicle's files convert to, and the errors in them. */
#include "support.h"

#define DECLARATIONS                                                                               \
  "type t = X | Y | Z type data var G : t var T : proc var N : int const K : int var D : data "    \
  "array A[proc] : t array B[proc] : bool\n"
#define STATES "init (z) { A[z] = X } unsafe (z) { A[z] = Z }\n"

static Reading reading_of_cub(const char *text, size_t length) {
  return reading_of_bytes(text, length, &(ReadOptions){.format = "cub"});
}

static char *converted(const char *text) {
  g_auto(Reading) reading = reading_of_cub(text, strlen(text));
  if (reading.model == nullptr)
    g_error("%.2000s\n%s", text, reading.messages);
  return text_of(reading.model);
}

typedef struct {
  const char *cub;
  const char *msr;
} Conversion;

static void test_transitions() {
  static const Conversion conversions[] = {
      {"t (i) requires { A[i] = X } { A[i] := Y }", "rule [t] proc(A: X) -> proc(A: Y);\n\n"},
      {"t (i k) { A[j] := case | j = i : Y | k = j : Z | _ : A[j] }",
       "rule [t] proc(id: _) | proc(id: _) -> proc(A: Y) | proc(A: Z);\n\n"},
      {"t () { N := N - 2 * K + -1; G := ? }",
       "globals(N: n, K: k) -> globals(G: _, N: n - 2 * k - 1);"},
      {"t (i) { let v = A[i] in let k = i in A[k] := G; G := v }",
       "globals(G: g) | proc(A: a) -> globals(G: a) | proc(A: g);"},
      {"t (i) requires { forall j. B[j] = True } { A[i] := Y }",
       "proc(B: true) -> proc(A: Y)\n    unless proc(B: false);"},
      {"t () requires { G = X || forall_other j. B[j] = True } { G := Y }",
       "globals(G: g) -> globals(G: Y)\n    unless proc(B: false) : g != X;\n\n"},
      {"t (i) requires { exists j. B[j] = True } { A[i] := Y }",
       "rule [t] proc(B: true) -> proc(A: Y);\nrule [t_2] proc(id: _) | proc("},
      {"t () { A[j] := case | B[j] = True : Y }",
       "each proc(B: true) -> proc(A: Y)\n    each proc(id: _) -> proc(A: _);"},
      {"t () { G := X } transition t () { G := Y } transition t_2 () { G := Z }",
       "[t_3] globals(G: _) -> globals(G: Y);\nrule [t_2] "},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(conversions); i++) {
    g_autofree char *file =
        g_strconcat(DECLARATIONS STATES "transition ", conversions[i].cub, nullptr);
    g_autofree char *text = converted(file);
    assert_contains(text, conversions[i].msr);
  }
}

/* What a transition does not write is one variable on both sides, so the engine can skip it. */
static void test_untouched_fields() {
  const char *text =
      DECLARATIONS STATES "transition t (i) requires { G = X && B[i] = True } { N := 0; G := X;"
                          "A[j] := case | j = T && B[j] = True : Y | _ : A[j] }";
  g_auto(Reading) reading = reading_of_cub(text, strlen(text));
  const Rule *rule = model_rule(reading.model, 0);
  for (uint32_t atom = 0; atom < 2; atom++)
    for (uint32_t i = 0; i < rule->left.atoms[atom].predicate->arity; i++)
      g_assert_cmpint(rule->left.atoms[atom].arguments[i] != rule->right.atoms[atom].arguments[i],
                      ==, i == (atom == 0 ? 2 : 1));
  const Broadcast *broadcast = rule->broadcasts;
  for (uint32_t i = 0; i < 3; i++)
    g_assert_cmpint(broadcast->from.arguments[i] != broadcast->outcomes->to.arguments[i], ==,
                    i == 1);
  g_assert_cmpuint(rule->n_unless, ==, 0);
}

/* The line follows the declarations, and `^` marks the place of the error. */
static void assert_error(const char *line, const char *message) {
  g_autoptr(GString) text = g_string_new(DECLARATIONS);
  const size_t column = strcspn(line, "^");
  g_string_append_printf(text, "%.*s%s", (int)column, line, line + column + 1);
  g_auto(Reading) reading = reading_of_cub(text->str, text->len);
  g_assert_null(reading.model);
  g_autofree char *start = g_strdup_printf(":2:%zu: error: ", column + 1);
  assert_contains(reading.messages, start);
  assert_contains(strstr(reading.messages, start), message);
}

static void test_errors() {
  static const char *const errors[][2] = {
      {"array ^M[proc, proc] : t", "'M' has more than one index"},
      {"array M[^int] : t", "the index of an array has the type 'proc'"},
      {"var V : ^dtaa", "unknown type 'dtaa'; did you mean 'data'?"},
      {"var ^X : t", "'X' is already declared"},
      {"var ^v : t", "upper case"},
      {"^(* a (* b *)", "never closed"},
      {"unsafe { G ^!= X }", "unexpected character '!'"},
      {"unsafe { G = X^", "expected '}', but the file ends"},
      {"unsafe { G = ^W }", "unknown name 'W'"},
      {"unsafe { G = ^1 }", "the type 'int', but 't' is expected"},
      {"unsafe { T = ^D }", "the type 'data', but 'proc' is expected"},
      {"unsafe { N = ^0.5 }", "the type 'real'"},
      {"unsafe { ^G < X }", "has no order"},
      {"unsafe { ^T + 1 = T }", "has no arithmetic"},
      {"unsafe { ^N * K = 1 }", "not linear"},
      {"unsafe { A[^T] = X }", "must be a process variable"},
      {"unsafe { A[^#1] = X }", "needs 'number_procs'"},
      {"unsafe { ^A = X }", "takes one index"},
      {"unsafe (x) { ^G[x] = X }", "not an array"},
      {"unsafe (x) { A[^y] = X }", "unknown variable 'y'"},
      {"unsafe (x) { ^B[x] }", "expected a formula"},
      {"unsafe (x ^x) { A[x] = X }", "'x' is already declared"},
      {"^unsafe (x y) { x = y }", "unsatisfiable"},
      {"unsafe { ^forall x. A[x] = X }", "a universal quantifier in 'unsafe'"},
      {"predicate p (x) { ^p(x) } unsafe (x) { p(x) }", "no predicate 'p' is defined before"},
      {"predicate p (x) { A[x] = X } unsafe { ^p() }", "takes 1 argument, not 0"},
      {"^init (x y) { x = y || A[x] <> A[y] }", "relates two processes"},
      {"^init (x) { T < x && x < T }", "no process can satisfy"},
      {"^init { N < 0 && 0 < N }", "empty"},
      {"init { N = 0 } ^init { N = 1 }", "only one 'init'"},
      {"transition t () requires { forall x. ^exists y. x < y } {}", "within a universal"},
      {"transition t () { G := case | ^exists x. A[x] = X : X | _ : Y }", "of a 'case'"},
      {"transition t () { ^K := 1 }", "'K' is a constant"},
      {"transition t (i k) { A[i] := X; ^A[k] := Y }", "assigned twice"},
      {"transition t (i) { A[^i] := case | _ : X }", "must be a new variable"},
      {"transition t () { A[^j] := X }", "unknown variable 'j'"},
      {"transition t () { N := 1 ^G := X }", "expected ';' or '}'"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
    assert_error(errors[i][0], errors[i][1]);
  g_auto(Reading) empty = reading_of_cub("", 0);
  assert_contains(empty.messages, "no 'init'");
  assert_contains(empty.messages, "no 'unsafe'");
}

static void assert_refused(const char *before, const char *repeated, uint32_t n_copies,
                           const char *after) {
  g_autoptr(GString) text = g_string_append(g_string_new(DECLARATIONS STATES), before);
  for (uint32_t i = 0; i < n_copies; i++)
    g_string_append(text, repeated);
  g_string_append(text, after);
  g_auto(Reading) reading = reading_of_cub(text->str, text->len);
  assert_contains(reading.messages, "the limit of");
}

static void test_limits() {
  assert_refused("unsafe { ", "(", 100000, "");
  assert_refused("unsafe { ", "not ", 100000, "");
  assert_refused("unsafe { ", "N = 0 => ", 100000, "");
  assert_refused("unsafe { ", "N = 0 <=> ", 100, "N = 1 }");
  assert_refused("unsafe { ", "N = 0 && ", 100000, "N = 1 }");
  assert_refused("unsafe { N = ", "9", 20000, "}");
  assert_refused("unsafe { ", "exists x. ", 100, "N = 1 }");
  assert_refused("unsafe { ", "exists x. ", 30, "N = 1 }");
  assert_refused("transition t () requires { ", "forall x. ", 30, "N = 1 } {}");
}

static char *manual_example(const char *fence) {
  g_autofree char *page = nullptr;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "docs", "cubicle.md", nullptr),
                                    &page, nullptr, nullptr));
  const char *start = strstr(page, fence) + strlen(fence);
  return g_strndup(start, strcspn(start, "`"));
}

static void test_manual() {
  g_autofree char *file = manual_example("```cub\n");
  g_autofree char *expected = manual_example("```msr\n");
  g_autofree char *text = converted(file);
  g_assert_cmpstr(text, ==, expected);

  g_autoptr(GString) saved = g_string_new(file);
  g_string_replace(saved, "\n", "(* caf\xE9 (* nested *) *)\r\n\t\xC2\xA0", 0);
  g_autofree char *same = converted(g_string_prepend(saved, "\xEF\xBB\xBF")->str);
  g_assert_cmpstr(same, ==, expected);
}

/* Whatever is cut out of a file, it is read or refused with a message. */
static void test_damage() {
  g_autofree char *file = manual_example("```cub\n");
  const gint length = (gint)strlen(file);
  for (int i = 0; i < 2000; i++) {
    const gint start = g_test_rand_int_range(0, length);
    const gint size = g_test_rand_int_range(1, 20);
    g_autoptr(GString) text = g_string_erase(g_string_new(file), start, MIN(size, length - start));
    g_auto(Reading) reading = reading_of_cub(text->str, text->len);
    g_assert_cmpint(reading.model == nullptr, ==, strstr(reading.messages, ": error: ") != nullptr);
  }
}

static void read_from_corpus(const char *archive, const char *name, bool has_one_index) {
  const char *command[] = {"tar", "-xOf", archive, "--wildcards", "--no-anchored", name, nullptr};
  g_autofree char *file = nullptr;
  g_assert_true(g_spawn_sync(nullptr, (char **)command, nullptr, G_SPAWN_SEARCH_PATH, nullptr,
                             nullptr, &file, nullptr, nullptr, nullptr));
  g_auto(Reading) reading = reading_of_cub(file, strlen(file));
  if (has_one_index) {
    g_assert_cmpstr(reading.messages, ==, "");
    g_free(text_of(reading.model));
  } else {
    assert_contains(reading.messages, "has more than one index");
  }
}

static void test_corpus() {
  const char *folder =
      g_test_get_filename(G_TEST_DIST, "..", "shared", "corpus", "cubicle", nullptr);
  g_autofree char *index_path = g_build_filename(folder, "index.tsv", nullptr);
  g_autofree char *archive = g_build_filename(folder, "examples.tar.xz", nullptr);
  g_autofree char *index = nullptr;
  if (!g_file_get_contents(index_path, &index, nullptr, nullptr)) {
    g_test_skip("Cubicle's examples are not in ../shared/corpus");
    return;
  }
  g_auto(GStrv) lines = g_strsplit(g_strstrip(index), "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), >, 1);
  for (char **line = lines + 1; *line != nullptr; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
    read_from_corpus(archive, cells[0], strcmp(cells[1], "1") == 0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/cub/transitions", test_transitions);
  g_test_add_func("/cub/untouched-fields", test_untouched_fields);
  g_test_add_func("/cub/errors", test_errors);
  g_test_add_func("/cub/limits", test_limits);
  g_test_add_func("/cub/manual", test_manual);
  g_test_add_func("/cub/damage", test_damage);
  g_test_add_func("/cub/corpus", test_corpus);
  return g_test_run();
}

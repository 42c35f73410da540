/* Files as people save them, large files, and the limits. */
#include "read/msr/maxima.h"
#include "support.h"

static const char *const clean = "# A lock.\n"
                                 "initial idle* | lock(0); // free\n"
                                 "rule idle | lock(0) -> use | lock(1);\n"
                                 "unsafe use^2;\n";

static char *converted(const char *source) {
  g_autoptr(Model) model = model_of(source);
  return text_of(model);
}

static void test_variants() {
  static const char *const changes[][2] = {
      {"\n", "\r\n"},       {"\n", "\r"},         {" ", "\t"},        {" ", "\u00A0"},
      {" ", "\u202F"},      {"#", "\uFEFF#"},     {"2;\n", "2;"},     {"lock.", "\xE9\xFF\x01"},
      {"2;\n", "2; # end"}, {"un", "\uFEFF\fun"}, {"|", "\u200B|\n"},
  };
  g_autofree char *expected = converted(clean);
  for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(GString) text = g_string_new(clean);
    g_assert_cmpuint(g_string_replace(text, changes[i][0], changes[i][1], 0), >, 0);
    g_autofree char *found = converted(text->str);
    g_assert_cmpstr(found, ==, expected);
  }
}

static void check_message(const char *text, size_t length, const char *message) {
  g_auto(Reading) reading = reading_of_bytes(text, length, nullptr);
  g_assert_null(reading.model);
  assert_contains(reading.messages, message);
}
#define CHECK_MESSAGE(text, message) check_message(text, sizeof(text) - 1, message)

static void test_positions() {
  CHECK_MESSAGE("\uFEFFunsafe ?;", "t.msr:1:8: ");
  CHECK_MESSAGE("\r\n\r\nrule ε → ?;", "t.msr:3:10: ");
  CHECK_MESSAGE("\r\rrule ?;", "t.msr:3:6: ");
  CHECK_MESSAGE("initial a; # \0\nunsafe a;\0unsafe a;", "t.msr:2:10: error: unexpected byte 0x00");
  CHECK_MESSAGE("\xFF\xFEr\0u\0", "UTF-16");
}

static void test_extensions() {
  static const char *const names[] = {"a b/LOCK.MSR", "-", "lock.txt", "v1.2/lock"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Model) model =
        read_model(source_new(names[i], clean, strlen(clean)), &(ReadOptions){}, diagnostics);
    g_assert_nonnull(model);
  }
}

/* The text is `before`, `opening` so many times, `middle`, `closing` as often, and `after`. */
typedef struct {
  const char *before, *opening, *middle, *closing, *after;
  int most;
  const char *message;
} InputLimit;

static const InputLimit limits[] = {
    {"unsafe a : ", "(", "true", ")", ";", MAX_NESTING, "nested deeper"},
    {"unsafe a : ", "not not ", "true", "", ";", MAX_NESTING / 2, "nested deeper"},
    {"unsafe a : 2 > ", "-", "1", "", ";", MAX_NESTING, "nested deeper"},
    {"unsafe p(", "9", "", "", ");", MAX_DIGITS, "limit of 10000 digits"},
    {"unsafe p(", "100 * ", "1", "", ");", MAX_DIGITS / 2, "limit of 10000 digits"},
    {"rule a -> q(", "0, ", "0", "", ");", MAX_ARITY - 1, "at most 1000 arguments"},
    {"pred q(", "int, ", "int", "", ");", MAX_ARITY - 1, "at most 1000 fields"},
    {"unsafe ", "p(_) | ", "a", "", ";", MAX_ATOMS, "limit of 2000 atoms"},
    {"pred q(int, int, int, int); unsafe ", "q(_, _, _, _) | ", "a", "", ";", MAX_VARIABLES / 4,
     "limit of 4000 variables"},
    {"unsafe a^1", "0", "", "", ";", 11, "100000000000 copies"},
    {"unsafe ", "a^50000000000 | ", "p(_)", "", ";", 2, "100000000000 copies"},
    {"unsafe p(_)^2", "0", "", "", ";", 3, "2000 copies"},
};

static char *text_at(const InputLimit *limit, int times) {
  GString *text = g_string_new("initial a | p(_); reachable a;");
  g_string_append(text, limit->before);
  for (int i = 0; i < times; i++)
    g_string_append(text, limit->opening);
  g_string_append(text, limit->middle);
  for (int i = 0; i < times; i++)
    g_string_append(text, limit->closing);
  return g_string_free(g_string_append(text, limit->after), FALSE);
}

static void test_limits() {
  for (const InputLimit *limit = limits; limit < limits + G_N_ELEMENTS(limits); limit++) {
    g_autofree char *within = text_at(limit, limit->most);
    model_free(model_of(within));
    g_autofree char *past = text_at(limit, limit->most + 1);
    check_message(past, strlen(past), limit->message);
    g_autofree char *far_past = text_at(limit, 50000);
    check_message(far_past, strlen(far_past), "error");
  }
}

static void test_long_declarations() {
  g_autoptr(GString) chain = g_string_new(clean);
  g_autoptr(GString) values = g_string_new("initial a; unsafe a; enum E { V");
  for (int i = 0; i < 50000; i++)
    g_string_append_printf(chain, "const N%d = N%d + 1;", i, i + 1);
  g_string_append(chain, "const N50000 = 0;");
  check_message(chain->str, chain->len, "declare it before them");
  for (int i = 1; i < MAX_ENUM_VALUES; i++)
    g_string_append_printf(values, ", V%d", i);
  g_autofree char *within =
      g_strconcat(values->str, "}; pred p(E); never p(x) : x != V63;", nullptr);
  g_autofree char *text = converted(within);
  assert_contains(text, "x != V63;");
  g_string_append(values, ", V64 };");
  check_message(values->str, values->len, "the limit is 64");
}

static GString *net_of(int n_places) {
  GString *text = g_string_new("initial p0; bound p0");
  for (int i = 1; i <= n_places; i++)
    g_string_append_printf(text, " + %d * p%d", i, i);
  g_string_append(text, " >= 1;\n");
  for (int i = 0; i < n_places; i++)
    g_string_append_printf(text, "rule p%d | p%d -> p%d^2;\n", i, i / 2, i + 1);
  return text;
}

static void test_large_net() {
  g_autoptr(GString) net = net_of(25000);
  g_autofree char *text = converted(net->str);
  assert_contains(text, "rule [rule25000] p12499 | p24999 -> p25000^2;");
  assert_contains(text, " + 25000 * p25000 > 0;");
}

static void test_stopped() {
  g_autoptr(GString) net = net_of(5000);
  const sig_atomic_t interrupt = 1;
  Budget budget = {.interrupt = &interrupt};
  g_auto(Reading) reading = reading_of_bytes(net->str, net->len, &(ReadOptions){.budget = &budget});
  g_assert_null(reading.model);
  g_assert_cmpstr(reading.messages, ==, "");
  g_assert_cmpint(budget.stop, ==, STOP_INTERRUPT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/files/variants", test_variants);
  g_test_add_func("/files/positions", test_positions);
  g_test_add_func("/files/extensions", test_extensions);
  g_test_add_func("/files/limits", test_limits);
  g_test_add_func("/files/long-declarations", test_long_declarations);
  g_test_add_func("/files/large-net", test_large_net);
  g_test_add_func("/files/stopped", test_stopped);
  return g_test_run();
}

/* Slips are reported where they stand, once, with advice. */
#include "support.h"

static const char *const prelude =
    "enum Lock { Free, Held }; const LIMIT = 2; initial idle | wait(0); reachable idle; "
    "pred lock(Lock), n(nat), node(cache: Lock, ack: bool);\n";

typedef struct {
  const char *text;
  uint32_t column;
  const char *message;
} Slip;

static const Slip slips[] = {
    {"unsafe wiat(_);", 8, "no rule or 'initial' produces it; did you mean 'wait'?"},
    {"rule idle -> idle unless zzzzzz;", 26, "declare it with 'pred'"},
    {"bound idel = 0;", 7, "did you mean 'idle'?"},
    {"unsafe wait(_, _);", 8, "'wait' takes 1 argument, not 2; line 1 makes it 'wait(int)'"},
    {"unsafe wait;", 8, "takes 1 argument, not 0"},
    {"unsafe idle(1);", 8, "takes 0 arguments, not 1"},
    {"unsafe wait(Free);", 13, "argument 1 of 'wait' is of sort int, but this is of sort Lock"},
    {"unsafe lock(0);", 13, "is of sort Lock, but this is a number"},
    {"unsafe n(-1);", 10, "is of sort nat"},
    {"rule idle -> wait(1/2);", 19, "is of sort int"},
    {"unsafe lock(x) | wait(x);", 23, "wrong sort"},
    {"unsafe lock(x) : x = true;", 18, "of sort Lock, but the right side is of sort bool"},
    {"unsafe lock(x) : x < Held;", 18, "has no order"},
    {"unsafe lock(x) : x + 1 = 0;", 18, "no arithmetic"},
    {"unsafe lock(Hled);", 13, "unknown constant 'Hled'; did you mean 'Held'?"},
    {"unsafe node(ack: True);", 18, "did you mean 'true'?"},
    {"unsafe idle^limit;", 13, "did you mean 'LIMIT'?"},
    {"unsafe idle^(1 - LIMIT);", 13, "natural number"},
    {"unsafe n(x) : x < 0;", 1, "'unsafe1' is unsatisfiable"},
    {"never [gap] wait(x) : 0 < x < 1;", 1, "'gap' is unsatisfiable"},
    {"reachable wait(x) | wait(y) : 2 * x = 2 * y + 1;", 1, "unsatisfiable"},
    {"unsafe wait(x) : x * x > 0;", 22, "linear"},
    {"unsafe wait(x) : 1 / x > 0;", 22, "linear"},
    {"unsafe wait(x) : x / (LIMIT - 2) > 0;", 22, "division by zero"},
    {"unsafe wait(x) : x;", 18, "expected a formula"},
    {"unsafe wait(x) : (x > 0) < 1;", 18, "expected a term"},
    {"unsafe wait(_ + 1);", 13, "whole argument"},
    {"unsafe wait(x) : idle(x) > 0;", 18, "only a 'bound'"},
    {"unsafe wait(2x);", 13, "'2 * x'"},
    {"unsafe node(akc: true);", 13, "did you mean 'ack'?"},
    {"unsafe node(ack: true, ack: false);", 24, "twice"},
    {"unsafe node(ack: true, Free);", 24, "all must be named"},
    {"rule idle -> node(ack: true);", 14, "the field 'cache' of 'node' is left out"},
    {"rule node(_, _) -> node(ack: true)^2;", 20, "left out"},
    {"rule idle -> idle each wait(x) -> wait(x') ;", 40, "new in this clause"},
    {"rule idle -> idle unless wait(x + 1);", 31, "new in this clause"},
    {"rule idle -> idle each idle -> idle | idle;", 37, "one atom"},
    {"rule idle* -> idle;", 10, "only in 'initial'"},
    {"unsafe idle unless wait(0);", 25, "an argument is '_'"},
    {"unsafe lock(x) unless lock(x);", 28, "an argument is '_'"},
    {"unsafe idle unless wait(_) : true;", 28, "an absence is one atom"},
    {"bound sum(wait, 2) = 0;", 17, "no such argument"},
    {"bound sum(lock, 1) = 0;", 7, "no sums"},
    {"bound sum(wait) = 0;", 7, "a predicate and a position"},
    {"unsafe wait(x) with y: int;", 21, "no variable 'y'"},
    {"unsafe [a] idle; never [a] idle;", 25, "already labelled"},
    {"rule [a] idle -> idle; rule [a] idle -> idle;", 30, "already labelled"},
    {"enum Other { Free };", 14, "already a value"},
    {"const LIMIT = 3;", 7, "already a constant"},
    {"const A = B; const B = A + 1;", 24, "in terms of itself"},
    {"pred n(int);", 6, "declared twice; see line 1"},
    {"pred p(Lcok); unsafe p(Free);", 8, "did you mean 'Lock'?"},
    {"pred p(a: int, a: int);", 16, "two fields"},
    {"domain id;", 8, "the domain is int, nat or real"},
    {"pred p(id); rule p(x) -> p(0);", 28, "is of sort id, but this is a number"},
    {"pred p(id); rule p(x) -> p(x + 1);", 28, "of sort id, which has no arithmetic"},
    {"pred p(id), q(real); unsafe p(x) | q(y) : x < y;", 43, "the left side is of sort id"},
    {"pred p(id); bound sum(p, 1) = 0;", 19, "of sort id, which has no sums"},
    {"pred p(key id); rule empty -> empty each p(x) -> p(_);", 52, "cannot give a key the value"},
    {"shared Turn: nat; unsafe : Trun > 0;", 28, "did you mean 'Turn'?"},
    {"shared Turn: nat; rule : Trun' = 0;", 26, "did you mean 'Turn''?"},
    {"shared X: nat; unsafe : X' > 0;", 25, "only a rule has a next value"},
    {"shared X: nat = -1;", 17, "is of sort nat"},
    {"shared X: nat = y;", 17, "'y' is not a parameter of 'X'"},
    {"shared X: Lcok; rule : X' = X;", 11, "did you mean 'Lock'?"},
    {"shared x: nat;", 8, "upper case"},
    {"shared X: nat; shared X: nat;", 23, "already declared with 'shared'"},
    {"shared Node: nat; unsafe : Node > 0;", 8, "is called 'node', but line 1 takes that name"},
    {"shared X: nat; rule idle -> x(1);", 29, "the atom of the shared variable 'X'"},
    {"shared X: nat; unsafe x(1) : X = 1;", 23, "the atom of the shared variable 'X'"},
    {"shared X: nat; const A = X;", 26, "'X' is a shared variable, not a constant"},
    {"shared X: bool; bound X = 0;", 23, "no sums"},
    {"define F(count) = cuont > 0; unsafe : F(1);", 19, "did you mean 'count'?"},
    {"define F(x, x) = x;", 13, "two parameters"},
    {"define F = wait(_) > 0;", 12, "no atoms"},
    {"define F(x) = x > 0; unsafe : F;", 31, "'F' takes 1 argument, not 0"},
    {"define F(x) = G(x); define G(x) = F(x); unsafe : F(1);", 35, "in terms of itself"},
    {"define F(x) = x > 0; unsafe lock(y) : F(y);", 15, "is a number; line 2 uses this"},
    {"define F = Nope > 0; unsafe : F;", 12, "line 2 uses this"},
    {"unsafe wait(LIMIT(2));", 13, "a constant has no arguments"},
    {"define D(x) = x + x; define E(x) = D(D(D(D(D(x))))); unsafe : E(E(E(E(E(E(1)))))) > 0;", 54,
     "limit of 100000 parts"},
    {"rule idle -> wait(nonce) fresh nocne;", 32, "does not use the fresh variable"},
    {"rule wait(x) -> idle fresh x;", 28, "the left side holds 'x'"},
    {"rule idle -> lock(x) fresh x;", 28, "no fresh values"},
    {"rule idle -> wait(x) fresh x, x;", 31, "fresh twice"},
    {"shared X: int; rule : X := 1;", 25, "such as X' = X + 1"},
    {"unsafe wait(x) : x > 0 => x > 1;", 25, "'not a or b'"},
    {"unsafe wait(x) : x <> 1;", 21, "write '!='"},
    {"unsafe wait(x) : x % 2 = 1;", 20, "with an integer k"},
    {"rule idle -> idle when true;", 19, "a condition follows ':'"},
    {"rule -> idle;", 6, "are 'empty'"},
    {"rule go: idle -> idle;", 8, "a label goes in brackets"},
    {"unsafe LIMIT > 3;", 8, "a formula follows ':'"},
    {"unsafe wait(x) : x = (x > 0);", 18, "expected a formula"},
    {"unsafe : true = (true = (true = (true = (true = (1 < 2)))));", 41, "limit of 4"},
    {"domain bool;", 8, "int, nat or real"},
    {"domain int; domain real;", 20, "already int"},
    {"unsfae idle;", 1, "did you mean 'unsafe'?"},
    {"rule idle -> idle unles idle;", 19, "did you mean 'unless'?"},
    {"unsafe idle, idle;", 12, "'|' between atoms"},
    {"unsafe Idle;", 8, "lower case"},
    {"unsafe idle", 12, "the text ends here"},
    {"rule idle -> use\nunsafe use;", 17, "expected ';'"},
    {"unsafe idle; é", 14, "'é' (U+00E9)"},
    {"unsafe idle; \xE9", 14, "byte 0xE9"},
    {"unsafe \"idle;", 8, "quoted name"},
};

static uint32_t count_errors(const char *messages) {
  g_auto(GStrv) pieces = g_strsplit(messages, ": error: ", -1);
  return g_strv_length(pieces) - 1;
}

static void test_slips() {
  for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
    g_autofree char *text = g_strconcat(prelude, slips[i].text, nullptr);
    g_auto(Reading) reading = reading_of(text);
    g_autofree char *place = g_strdup_printf("t.msr:2:%u: error: ", slips[i].column);
    if (reading.model != nullptr || count_errors(reading.messages) != 1)
      g_error("%s\n%s", slips[i].text, reading.messages);
    assert_contains(reading.messages, place);
    assert_contains(reading.messages, slips[i].message);
  }
}

static void check_refused(const char *text, const ReadOptions *options, const char *message) {
  g_auto(Reading) reading = reading_of_bytes(text, strlen(text), options);
  g_assert_null(reading.model);
  assert_contains(reading.messages, message);
}

static void test_whole_file() {
  check_refused("", nullptr, "t.msr:1:1: error: the file has no property");
  check_refused("initial a;\n", nullptr, "t.msr:1:11: error: the file has no property");
  check_refused("\nrule empty -> a; unsafe a;", nullptr, "t.msr:2:1: error: with no 'initial'");
  check_refused("initial p(x) : x < x; unsafe p(_);", nullptr,
                "t.msr:1:1: error: the set of initial");
  check_refused("initial a; rule init -> a; unsafe a;", nullptr, "unknown predicate 'init'");
  check_refused("initial a; unsafe a;", &(ReadOptions){.format = "pdf"}, "unknown format 'pdf'");
  model_free(model_of("initial a : false; initial b; unsafe a;"));
}

static void check_definition(const char *definition, const char *message) {
  check_refused("const LOWE = 0; initial a; unsafe a;",
                &(ReadOptions){.definitions = &definition, .n_definitions = 1}, message);
}

static void test_definitions() {
  check_definition("LOW=1", "-D:1:1: error: unknown constant 'LOW'; did you mean 'LOWE'?");
  check_definition("lowe=1", "did you mean 'LOWE'?");
  check_definition("LOWE", "expected '='");
  check_definition("LOWE=x", "expected a constant");
  check_definition("LOWE=1;", "the end of NAME=VALUE");
}

static void test_several() {
  g_auto(Reading) reading = reading_of("unsafe\tuse(é) | ;\n"
                                       "unsafe usr | made;\n"
                                       "initial use;\n"
                                       "rule use -> -> made;");
  g_assert_cmpstr(
      reading.messages, ==,
      "t.msr:1:12: error: unexpected character 'é' (U+00E9)\n"
      "    1 | unsafe use(é) | ;\n"
      "      |            ^\n"
      "t.msr:2:8: error: unknown predicate 'usr': no rule or 'initial' produces it; "
      "did you mean 'use'?\n"
      "    2 | unsafe usr | made;\n"
      "      |        ^~~\n"
      "t.msr:4:13: error: expected a predicate, but found '->'; no atoms at all are 'empty'\n"
      "    4 | rule use -> -> made;\n"
      "      |             ^~\n");
}

static void test_flood() {
  g_autoptr(GString) text = g_string_new("initial a;");
  for (int i = 0; i < 5000; i++)
    g_string_append_printf(text, "unsafe \033b%d;", i);
  g_auto(Reading) reading = reading_of(text->str);
  g_assert_cmpuint(count_errors(reading.messages), ==, MAX_DIAGNOSTICS);
  g_assert_cmpuint(strlen(reading.messages), <, 20000);
  g_assert_null(strchr(reading.messages, '\033'));
  assert_contains(reading.messages, "20 of 5000 errors");
}

static void check_warning(const char *statement, const char *warning) {
  g_autofree char *text = g_strconcat(prelude, statement, nullptr);
  g_auto(Reading) reading = reading_of(text);
  g_assert_nonnull(reading.model);
  if (warning == nullptr)
    g_assert_cmpstr(reading.messages, ==, "");
  else
    assert_contains(reading.messages, warning);
}

static void test_lonely_variables() {
  check_warning("rule idle -> wait(t);", "t.msr:2:19: warning: 't' occurs only once");
  check_warning("unsafe wait(next) : nxet > 0;", "did you mean 'next'?");
  check_warning("rule idle -> lock(free);", "did you mean 'Free'?");
  check_warning("rule idle -> wait(_t);", nullptr);
  check_warning("rule wait(t) -> idle unless wait(u);", nullptr);
  check_warning("rule idle -> wait(t)^2;", nullptr);
  check_warning("rule idle -> wait(t) unless wait(t);", nullptr);
  check_warning("initial wait(t);", nullptr);
  check_warning("rule idle -> wait(t) fresh t;", nullptr);
  check_warning("shared X: int; rule : X' > 0;", nullptr);
  check_warning("define F(x) = 0 < x, x < 9; unsafe wait(next) : F(nxet);", "did you mean 'next'?");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/errors/slips", test_slips);
  g_test_add_func("/errors/whole-file", test_whole_file);
  g_test_add_func("/errors/definitions", test_definitions);
  g_test_add_func("/errors/several", test_several);
  g_test_add_func("/errors/flood", test_flood);
  g_test_add_func("/errors/lonely-variables", test_lonely_variables);
  return g_test_run();
}

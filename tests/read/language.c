/* What each construct means, as shown by the text that it is converted to. */
#include "support.h"

static const char *const prelude = "enum C { R, G, B, Y, W };\n"
                                   "pred a, b, i(int), n(nat), r(real), c(C), t(bool, C, int),\n"
                                   "  node(cache: C, ack: bool, data: int, next: nat, own: bool);\n"
                                   "initial a; reachable [sane] a;\n";

typedef struct {
  const char *written;
  const char *shown; /* null if it is the same */
} Case;

static void test_cases(gconstpointer data) {
  for (const Case *cases = data; cases->written != nullptr; cases++) {
    g_autofree char *source = g_strconcat(prelude, cases->written, nullptr);
    g_autoptr(Model) model = model_of(source);
    g_autofree char *text = text_of(model);
    assert_contains(text, cases->shown == nullptr ? cases->written : cases->shown);
  }
}

static const Case terms[] = {
    {"rule i(x) -> r(2 * (x - 1/4) - -x / 2);", "i(x) -> r(5/2 * x - 1/2);"},
    {"rule i(x) -> i(3 - x) | i(-x) | r(0.25);", "i(3 - x) | i(-x) | r(1/4);"},
    {"rule a -> i(9223372036854775807 * 4 + 4);", "i(36893488147419103232);"},
    {"const N = M + 1; const M = 2; rule a^N | a -> b^(N - 3);", "a^4 -> empty;"},
    {"const START = G; const ON = true; rule a -> t(ON, START, 0) : ON;", "t(true, G, 0);"},
    {"rule i(_)^2 -> a;", "i(_) | i(_) -> a;"},
    {"const N = 0; rule a -> n(N - 1);", "a -> n(0) : false;"},
    {},
};

static const Case formulas[] = {
    {"never i(x) | i(y) : x - y <= -1;", ": x < y;"},
    {"never r(x) | r(y) : x - y <= -1;", ": x + 1 <= y;"},
    {"never i(x) | i(y) : y = x - 1;", ": x = y + 1;"},
    {"never i(x) : 2 * x <= -3;", ": x <= -2;"},
    {"never i(x) | i(y) : 0 < x <= y != 7;", ": x > 0, x <= y, y != 7;"},
    {"never i(x) | i(y) : x > 0, y > 0 or x < y;", ": (x > 0, y > 0) or x < y;"},
    {"never i(x) | i(y) : !(x > 0 && y == 0 || not x < y);", ": (x <= 0 or y != 0), x < y;"},
    {"never i(x) : not 0 < x < 5;", ": x <= 0 or x >= 5;"},
    {"never c(x) : x = R or x = G or x = B;", ": x != Y, x != W;"},
    {"never c(x) : x != R, x != G, x != B;", ": x = Y or x = W;"},
    {"never c(x) | c(y) : not x = y;", ": x != y;"},
    {"never t(f, _, x) : not f or x > 0;", ": f = false or x > 0;"},
    {"rule ε ⟶ i(x′) | i(y) : x′ ≥ −2 ∧ ¬(y ≠ 0 ∨ x′ ≤ y);",
     "empty -> i(x') | i(y) : x' >= -2, y = 0, y < x';"},
    {},
};

static const Case patterns[] = {
    {"never i(x) | n(y) | c(z) : x = y, z = G;", "i(y) | n(y) | c(G);"},
    {"never i(x) | i(y) | i(z) : x + y = z, y = 2, z = 5;", "i(3) | i(2) | i(5);"},
    {"never c(x) | t(_, y, z) : x = y;", "c(x) | t(_, x, _);"},
    {"unsafe [u] a unless b unless t(true, _, _) unless node(ack: true);", nullptr},
    {"reachable empty;", "reachable [reachable1] empty;"},
    {"bound a + 2 * t(true, R, _) - b <= sum(node, 3) + a, i = i(_);",
     "2 * t(true, R, _) <= b + sum(node, data);"},
    {"bound sum(node, 4) = 1;", "sum(node, next) = 1;"},
    {"pred g(Count: int); bound sum(g, Count) = 1;", "sum(g, Count) = 1;"},
    {"pred sum(bool, int); bound sum(true, _) + sum(sum, 2) < sum;",
     "sum(sum, 2) + sum(true, _) < sum;"},
    {},
};

static const Case sorts[] = {
    {"never i(2 * h);", "never [never1] i(2 * h);"},
    {"never r(x) | r(y) : x < z < y;", ": x < z, z < y;"},
    {"domain real; never i(x) | i(y) : x < z < y;", ": x < z, z < y with z: real;"},
    {"never r(2 * h) with h: int;", "r(2 * h) with h: int;"},
    {"rule r(x) -> i(x) : x < 1;", ": x <= 0;"},
    {"rule r(x) -> a : x < 1 each i(_) -> i(x);", ": x < 1\n"},
    {"rule a -> b : x < 1 each r(_) -> r(x);", ": x < 1\n"},
    {"const Z = 0; rule i(x) -> n(x + Z);", "i(x) -> n(x) with x: int;"},
    {"rule a -> b : k != R each c(_) -> c(k);", ": k != R\n"},
    {},
};

static const Case scopes[] = {
    {"initial i(x) | (t(_, _, y) : x < y)* | b*;", nullptr},
    {"initial i(x)* | n(x)*;", nullptr},
    {"initial i(x)*;", "initial i(_)*;"},
    {"initial i(x)* : x = x;", nullptr},
    {"rule a -> b unless i(u) : u > 0 unless c(u) : u = R;",
     "unless i(u) : u > 0\n    unless c(u) : u = R;"},
    {"rule a -> b : x = x each i(_) -> i(x) each n(_) -> n(_) each a -> empty;",
     ": x = x\n    each i(_) -> i(x)\n    each n(_) -> n(_)\n    each a -> empty;"},
    {},
};

static const Case fields[] = {
    {"rule [f] node(ack: true) -> node(cache: G);", nullptr},
    {"rule node(R, ack: true) -> node(_, _, 0, 0, _);",
     "node(cache: R, ack: true) -> node(_, _, 0, 0, _);"},
    {"rule node(x, _, _, _, _) -> node(x, true, 0, 0, true);",
     "-> node(ack: true, data: 0, next: 0, own: true);"},
    {"rule node(ack: true) -> node(cache: R, ack: false, data: 0, own: true);",
     "node(ack: true) -> node(cache: R, ack: false, data: 0, own: true);"},
    {"rule node(data: 1) | node(data: 2) -> node(ack: true) | node(ack: true, data: 2);",
     "node(data: 1) | node(data: 2) -> node(ack: true) | node(ack: true);"},
    {"rule a -> b each node(ack: true) -> node(own: false);",
     "each node(ack: true) -> node(own: false);"},
    {"never node(_, _, _, _, _);", "node(cache: _);"},
    {},
};

static const Case shared[] = {
    {"shared X: nat = 1, MaxID: C; initial b*;",
     "initial a | x(1) | max_id(_);\ninitial x(1) | max_id(_) | b*;"},
    {"shared X: int = 0, Y2: int = X + 1;", "initial a | x(x) | y2(x + 1) : x = 0;"},
    {"shared X: int; initial i(y)* : y < X;", "initial x(x) | i(y)* : y < x;"},
    {"shared X: int; rule a -> i(X) : X' = X + 1;", "a | x(x) -> i(x) | x(x + 1);"},
    {"shared X: int; rule a -> b : X > 0;", "a | x(x) -> b | x(x) : x > 0;"},
    {"shared X: int; rule : X' > X;", "x(x) -> x(x') : x < x';"},
    {"shared X: int; rule : X' = _;", "x(_) -> x(_);"},
    {"shared X: int; rule : X' = 1 or X' = 5;", "x(_) -> x(x') : x' = 1 or x' = 5;"},
    {"shared X: int; rule a -> i(X') : X' = 1;", "a | x(_) -> i(x') | x(x') : x' = 1;"},
    {"shared X: int, Z: int; rule : X' = Z, Z' = X;", "x(x) | z(z) -> x(z) | z(x);"},
    {"shared X: int; rule i(x) -> a : x < X;", "i(x) | x(x1) -> a | x(x1) : x < x1;"},
    {"shared X: int; rule a -> b each i(X) -> a;", "a | x(x) -> b | x(x)\n    each i(x) -> a;"},
    {"shared On: bool; rule : On' = not On;",
     ": (on' = true, on = false) or (on' = false, on = true);"},
    {"shared On: bool; rule i(x) -> a : not On' != (x > 0);",
     ": (on' = true, x > 0) or (on' = false, x <= 0);"},
    {"shared On: bool; unsafe : On;", "unsafe [unsafe1] on(true);"},
    {"shared X: nat; bound X = a, x = 1;", "a = sum(x, 1), x = 1;"},
    {"shared X: nat; never x(_) | x(_);", "x(_) | x(_);"},
    {"shared Not: nat; rule : Not' > Not;", "\"not\"(not1) -> \"not\"(not1')"},
    {},
};

static const Case named_formulas[] = {
    {"define In(x, y) = 0 < x, x < y; never i(y) | i(x) : not In(y, x + 1);", ": y <= 0 or x < y;"},
    {"define Next(x) = x + 1; rule i(x) -> i(2 * Next(Next(x)));", "i(x) -> i(2 * x + 4);"},
    {"define Two = One + One; define One = 1; rule a^Two -> b;", "a^2 -> b;"},
    {"define Implies(p, q) = not p or q; never i(x) : Implies((x > 0), (x > 5));",
     ": x <= 0 or x >= 6;"},
    {"shared X: int; define Add(k) = X' = X + k; rule i(k) -> a : k > 0, Add(2 * k);",
     "i(k) | x(x) -> a | x(2 * k + x) : k > 0;"},
    {"define Few(k) = k <= 2; bound Few(a + b);", "a + b <= 2;"},
    {},
};

static const Case fresh[] = {
    {"pred p(id), q(id, bool, id); rule p(x) -> p(y) fresh y;",
     "p(x) -> p(y) : x != y\n    unless p(z) : y = z\n    unless q(u, _, v) : y = u or y = v;"},
    {"pred p(id); rule a -> p(x) | p(y) unless b fresh x, y;",
     ": x != y\n    unless b\n    unless p(z) : x = z or y = z;"},
    {"rule i(x + 1) -> n(y) fresh y;",
     ": y != x + 1\n    unless i(z) : y = z\n    unless n(u) : y = u\n    unless r("},
    {},
};

static const Case names[] = {
    {"rule shared | define -> fresh(fresh) | i(fresh) | shared | define;",
     "shared | define -> shared | define | fresh(fresh) | i(fresh);"},
    {"rule a -> b; rule [rule1] b -> a; rule b -> b;",
     "[rule2] a -> b;\nrule [rule1] b -> a;\nrule [rule3] b -> b;"},
    {"rule [with] a -> rule | each | unless(with) | i(with);", nullptr},
    {"rule [\"t 1\"] a -> \"<b>\\\"é\\\\\" | \"empty\" | \"P1\"(1);", nullptr},
    {"pred \"P\"; bound [B] \"P\" < \"a\";", "bound [B] \"P\" < a;"},
    {},
};

static void test_definitions() {
  const char *source = "const N = 1; const M = 2 * N; initial a^M | r(N); unsafe a; domain real;";
  const char *definitions[] = {"N=7", "N = 3/2"};
  ReadOptions options = {.definitions = definitions, .n_definitions = 2};
  g_auto(Reading) reading = reading_of_bytes(source, strlen(source), &options);
  g_autofree char *text = text_of(reading.model);
  assert_contains(text, "initial a^3 | r(3/2);");
}

static void test_narrowest_sort() {
  g_autoptr(Model) model = model_of("pred i(int), n(nat), r(real); initial empty; unsafe i(_);"
                                    "rule r(u) | i(u) | i(v) | n(v + 1) | r(w + 1) | n(2 * w) |"
                                    "  r(x) -> empty : y > 0 unless n(x) each n(_) -> n(u);");
  const Scope *scope = &model_rule(model, 0)->scope;
  g_autoptr(GString) found = g_string_new(nullptr);
  for (Variable v = 0; v < scope->size; v++) {
    if (scope->variables[v].name != nullptr)
      g_string_append_printf(found, "%s:%s ", scope->variables[v].name, scope_sort(scope, v)->name);
  }
  g_assert_cmpstr(found->str, ==, "u:int v:int w:nat x:real y:int ");
}

/* Each block marked `msr` is a whole file. */
static void test_manual() {
  const char *path = g_test_get_filename(G_TEST_DIST, "docs", "language.md", nullptr);
  g_autofree char *page = nullptr;
  if (!g_file_get_contents(path, &page, nullptr, nullptr))
    g_error("cannot read %s", path);
  g_auto(GStrv) pieces = g_strsplit(page, "```msr\n", -1);
  g_assert_cmpuint(g_strv_length(pieces), >, 3);
  for (char **piece = pieces + 1; *piece != nullptr; piece++) {
    g_auto(Reading) reading = reading_of_bytes(*piece, strcspn(*piece, "`"), nullptr);
    g_assert_cmpstr(reading.messages, ==, "");
    g_free(text_of(reading.model));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_data_func("/language/terms", terms, test_cases);
  g_test_add_data_func("/language/formulas", formulas, test_cases);
  g_test_add_data_func("/language/patterns", patterns, test_cases);
  g_test_add_data_func("/language/sorts", sorts, test_cases);
  g_test_add_data_func("/language/scopes", scopes, test_cases);
  g_test_add_data_func("/language/fields", fields, test_cases);
  g_test_add_data_func("/language/shared", shared, test_cases);
  g_test_add_data_func("/language/named-formulas", named_formulas, test_cases);
  g_test_add_data_func("/language/fresh", fresh, test_cases);
  g_test_add_data_func("/language/names", names, test_cases);
  g_test_add_func("/language/definitions", test_definitions);
  g_test_add_func("/language/narrowest-sort", test_narrowest_sort);
  g_test_add_func("/language/manual", test_manual);
  return g_test_run();
}

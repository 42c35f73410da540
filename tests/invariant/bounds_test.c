/* Whatever the bounds exclude, the checker of certificates must exclude with their lemmas. */
#include "../proof/support.h"

#include "invariant/bounds.h"

#define PICK(random, ...)                                                                          \
  pick(random, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

typedef struct {
  Budget budget;
  Solver solver;
  Model *model;
  Arena *arena;
  Bounds *bounds;
} Subject;

static void subject_open(Subject *subject, Model *model) {
  g_assert_nonnull(model);
  *subject =
      (Subject){.solver = {.budget = &subject->budget}, .model = model, .arena = arena_new()};
  subject->bounds = bounds_new(&subject->solver, model, subject->arena);
}

static void subject_close(Subject *subject) {
  bounds_free(subject->bounds);
  arena_free(subject->arena);
  model_free(subject->model);
}

static bool separates(Subject *subject, const Property *property) {
  g_autoptr(GPtrArray) cubes = cubes_new();
  cubes_of_pattern(&subject->solver, &property->pattern, PROJECT_EXACT, cubes);
  bool has_separated = true;
  for (uint32_t i = 0; i < cubes->len; i++) {
    subject->budget.work += 1000000; /* the search that pays for the attempt */
    has_separated &= bounds_separate(subject->bounds, g_ptr_array_index(cubes, i));
  }
  return has_separated;
}

/* Returns a character for each property: `x` if it was excluded, else `-`. */
static char *separate_and_certify(Subject *subject) {
  GString *marks = g_string_new(nullptr);
  g_autoptr(GPtrArray) excluded = g_ptr_array_new();
  for (uint32_t i = 0; i < subject->model->properties->len; i++) {
    const Property *property = model_property(subject->model, i);
    const bool is_excluded = separates(subject, property);
    g_string_append_c(marks, is_excluded ? 'x' : '-');
    if (is_excluded)
      g_ptr_array_add(excluded, (gpointer)property);
  }
  const Certificate certificate = {subject->arena, (GPtrArray *)bounds_lemmas(subject->bounds)};
  g_auto(ProofOutcome) outcome = certify(&subject->solver, subject->model, &certificate,
                                         (const Property *const *)excluded->pdata, excluded->len);
  g_assert_cmpint(outcome.status, ==, PROOF_VALID);
  return g_string_free(marks, FALSE);
}

static void assert_excludes(const char *text, const char *expected) {
  Subject subject;
  subject_open(&subject, try_model(text));
  g_autofree char *marks = separate_and_certify(&subject);
  g_assert_cmpstr(marks, ==, expected);
  subject_close(&subject);
}

static Copies limit_of(Subject *subject, const char *name) {
  return bounds_limits(subject->bounds)[model_find_predicate(subject->model, name)->id];
}

static void test_limits() {
  Subject subject;
  subject_open(&subject, try_model("pred ghost(int), echo;"
                                   "rule init -> count(t) | turn(t);"
                                   "rule empty -> think;"
                                   "rule think | count(t) -> wait(t) | count(t + 1);"
                                   "rule wait(a) | turn(a) -> use(a) | turn(a);"
                                   "rule use(_) | turn(s) -> think | turn(s + 1);"
                                   "rule ghost(t) -> echo | count(t);"
                                   "unsafe count(_) | count(_); unsafe echo;"));
  g_assert_cmpint(limit_of(&subject, "count"), ==, 1);
  g_assert_cmpint(limit_of(&subject, "turn"), ==, 1);
  g_assert_cmpint(limit_of(&subject, "init"), ==, 1);
  g_assert_cmpint(limit_of(&subject, "echo"), ==, 0);
  g_assert_cmpint(limit_of(&subject, "wait"), ==, NO_LIMIT);
  g_assert_cmpuint(subject.budget.work, <, 3000);
  g_autofree char *marks = separate_and_certify(&subject);
  g_assert_cmpstr(marks, ==, "xx");
  subject_close(&subject);
}

#define SEMAPHORE "initial idle* | permit^3; rule idle | permit -> use; rule use -> idle | permit;"

static void test_counts() {
  assert_excludes(SEMAPHORE "unsafe use^4; unsafe use^3; unsafe use^2 | permit^2;"
                            "unsafe use^2 unless use unless permit;",
                  "x-xx");
  assert_excludes("initial a^7; initial b^2; rule a^3 -> b^2; rule b^5 -> c^7;"
                  "unsafe b^5; unsafe b^4; unsafe c^7;",
                  "x-x");
  assert_excludes("initial a^4000000000; rule a^2 -> b; unsafe b^2000001000; unsafe b^2000000000;",
                  "x-");
}

static void test_sums() {
  assert_excludes("enum Lock { Free, Read, Write }; pred state(Lock, nat);"
                  "initial idle* | state(Free, 0);"
                  "rule idle | state(Free, n) -> reading | state(Read, n + 1);"
                  "rule idle | state(Read, n) -> reading | state(Read, m) : m = n + 1;"
                  "rule reading | state(l, n) -> idle | state(l, n - 1) : n > 1;"
                  "rule reading | state(_, 1) -> idle | state(Free, 0);"
                  "unsafe reading | state(_, 0); unsafe state(_, 2) unless reading;"
                  "unsafe reading^2 | state(Read, 2);",
                  "xx-");
  assert_excludes("initial p(0); rule p(x) -> p(y) | q : y > x; unsafe q^3 | p(x) : x < 3;", "x");
  assert_excludes("initial p(0); rule empty -> q each p(x) -> p(x - 1); unsafe p(x) : x < 0;", "-");
}

static void test_kinds() {
  assert_excludes("enum Pc { Idle, Crit }; pred t(Pc), lock(bool); initial t(Idle)* | lock(false);"
                  "rule t(Idle) | lock(false) -> t(Crit) | lock(true);"
                  "rule t(Crit) | lock(_) -> t(Idle) | lock(false);"
                  "rule empty -> empty each t(Crit) -> t(Idle);"
                  "unsafe t(Crit)^2; unsafe t(Crit) | lock(false); unsafe t(Crit) | lock(true);",
                  "xx-");
}

static void test_traps() {
  assert_excludes("initial a; rule a -> b^2; rule b^2 -> b; rule b | a -> a | c;"
                  "unsafe empty unless a unless b; unsafe empty unless a;",
                  "x-");
  assert_excludes("initial a; rule a^2 -> a; rule empty -> a | c; rule c -> empty each a -> b;"
                  "unsafe empty unless a;",
                  "-");
}

/* The state equation does not see that `x` needs both, and gives them back. */
static void test_pairs() {
  assert_excludes("initial a | s*; rule a -> b; rule b -> a; rule a | b -> a | b | x;"
                  "rule s | a -> c | a; rule b -> b | d each c -> e; rule x -> x | y;"
                  "unsafe y; unsafe d | e | a; unsafe a | b | c;",
                  "x-x");
}

static void test_assumed() {
  Subject subject;
  subject_open(&subject, try_model("pred word(nat); initial word(0);"
                                   "rule word(_) -> word(_) | a; rule empty -> b; rule a -> empty;"
                                   "unsafe a | word(w) : w != 2 unless b; unsafe a | word(1);"));
  g_autoptr(Certificate) assumed =
      try_certificate(subject.model, "bound a = 0 or sum(word, 1) = 2 or b > 0;");
  g_assert_false(separates(&subject, model_property(subject.model, 0)));
  bounds_assume(subject.bounds, g_ptr_array_index(assumed->lemmas, 0));
  g_assert_true(separates(&subject, model_property(subject.model, 0)));
  g_assert_false(separates(&subject, model_property(subject.model, 1)));
  subject_close(&subject);
}

/* The solver has to go all round the ring. */
static void test_paused() {
  const int size = 1000;
  g_autoptr(GString) text = g_string_new("initial p0^2; unsafe p0^2 | p1;");
  for (int i = 0; i < size; i++)
    g_string_append_printf(text, "rule p%d -> p%d;", i, (i + 1) % size);
  Subject subject;
  subject_open(&subject, try_model(text->str));
  bounds_pause_at(subject.bounds, 0);
  uint32_t n_pauses = 0;
  for (; !separates(&subject, model_property(subject.model, 0)); n_pauses++) {
    g_assert_true(bounds_are_paused(subject.bounds));
    g_assert_false(budget_stopped(&subject.budget));
    g_assert_cmpuint(n_pauses, <, size);
  }
  g_assert_cmpuint(n_pauses, >, 0);
  g_autofree char *marks = separate_and_certify(&subject);
  g_assert_cmpstr(marks, ==, "x");
  subject_close(&subject);
}

static void test_interrupted() {
  for (Work work = 1; work < 20000; work += work / 4 + 1) {
    Subject subject;
    subject_open(&subject, try_model(SEMAPHORE "unsafe use^4; unsafe use^3;"));
    g_autoptr(GPtrArray) cubes = cubes_new();
    cubes_of_pattern(&subject.solver, &model_property(subject.model, 0)->pattern, PROJECT_EXACT,
                     cubes);
    const Allowance allowance = allowance_begin(&subject.budget, work);
    bounds_separate(subject.bounds, g_ptr_array_index(cubes, 0));
    allowance_end(allowance);
    g_autofree char *marks = separate_and_certify(&subject);
    g_assert_cmpstr(marks, ==, "x-");
    subject_close(&subject);
  }
}

static const char *pick(GRand *random, const char *const *choices, size_t size) {
  return choices[g_rand_int_range(random, 0, (gint32)size)];
}

static void put_atoms(GString *text, GRand *random, int size) {
  for (int i = 0; i < size; i++) {
    g_string_append(text, i > 0 ? " | " : " ");
    g_string_append(text, PICK(random, "a", "b", "c", "a^2", "p(x)", "p(y)", "p(0)", "p(x + 1)",
                               "q(Red)", "q(Green)", "q(Blue)", "q(k)", "r(true, x)", "r(false, 2)",
                               "r(f, x - 1)"));
  }
}

static GString *random_model(GRand *random) {
  GString *text = g_string_new(
      "enum Colour { Red, Green, Blue }; pred a, b, c, p(nat), q(Colour), r(bool, int);\n");
  g_string_append(text,
                  PICK(random, "initial a | p(0) | r(true, 1);", "initial a* | q(Red) | p(1);",
                       "initial b^2 | q(Red)* | r(false, x) : x >= 0;",
                       "initial a | p(1)*; initial c^2 | r(_, 0) | q(Blue);"));
  for (int n_rules = g_rand_int_range(random, 2, 7); n_rules > 0; n_rules--) {
    const int size = g_rand_int_range(random, 1, 3);
    g_string_append(text, "\nrule");
    put_atoms(text, random, size);
    g_string_append(text, " ->");
    put_atoms(text, random, size);
    g_string_append(text, PICK(random, "", "", "", "", " : y = x + 1", " : y <= x", " : x < 2",
                               " each a -> b", " each q(Red) -> q(Blue)", " each p(_) -> c",
                               " each r(true, z) -> r(false, z)", " unless b"));
    g_string_append(text, ";");
  }
  for (int n_properties = 0; n_properties < 6; n_properties++) {
    g_string_append(text, "\nunsafe");
    put_atoms(text, random, g_rand_int_range(random, 1, 4));
    g_string_append(text, PICK(random, ";", ";", " : x > 2;", " unless a;", " unless p(_);",
                               " unless q(Red) unless b;"));
  }
  return text;
}

static GString *random_net(GRand *random) {
  GString *text = g_string_new("pred a, b, c, d, e, f;");
  g_string_append(text,
                  PICK(random, "initial a | b;", "initial a | c*;", "initial a^2; initial d;"));
  for (int i = 0; i < 14; i++) {
    g_string_append(text, i < 8 ? "\nrule " : "\nunsafe ");
    for (int side = i < 8 ? 0 : 1; side < 2; side++) {
      g_string_append(text, PICK(random, "a", "b", "c", "d", "e", "f"));
      g_string_append(text, PICK(random, "", "", "", " | a", " | b", " | d", " | e", " | f"));
      g_string_append(text, side == 0 ? " -> " : "");
    }
    g_string_append(text, i >= 8
                              ? ";"
                              : PICK(random, ";", ";", ";", " unless b;", " each a -> e;",
                                     " each c -> f each f -> c;", " each d -> empty each b -> d;"));
  }
  return text;
}

static void test_random() {
  uint32_t n_excluded = 0;
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 20000 : 400); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = seed % 3 == 0 ? random_net(random) : random_model(random);
    Model *model = try_model(text->str);
    if (model == nullptr)
      continue;
    if (g_test_verbose())
      g_test_message("%s", text->str);
    Subject subject;
    subject_open(&subject, model);
    g_autofree char *marks = separate_and_certify(&subject);
    for (const char *mark = marks; *mark != '\0'; mark++)
      n_excluded += *mark == 'x';
    subject_close(&subject);
  }
  g_assert_cmpuint(n_excluded, >, 500);
}

static void test_chain() {
  const int length = 500;
  g_autoptr(GString) text = g_string_new("initial p0(0);");
  for (int i = 0; i < length; i++)
    g_string_append_printf(text, "rule p%d(x) -> p%d(x + 1);\n", i, i + 1);
  g_string_append_printf(text, "unsafe p0(x) | p%d(y);", length);
  Subject subject;
  subject_open(&subject, try_model(text->str));
  g_autofree char *marks = separate_and_certify(&subject);
  g_assert_cmpstr(marks, ==, "x");
  g_assert_cmpuint(bounds_lemmas(subject.bounds)->len, <, 100);
  subject_close(&subject);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/bounds/limits", test_limits);
  g_test_add_func("/bounds/chain", test_chain);
  g_test_add_func("/bounds/counts", test_counts);
  g_test_add_func("/bounds/sums", test_sums);
  g_test_add_func("/bounds/kinds", test_kinds);
  g_test_add_func("/bounds/traps", test_traps);
  g_test_add_func("/bounds/pairs", test_pairs);
  g_test_add_func("/bounds/assumed", test_assumed);
  g_test_add_func("/bounds/paused", test_paused);
  g_test_add_func("/bounds/interrupted", test_interrupted);
  g_test_add_func("/bounds/random", test_random);
  return g_test_run();
}

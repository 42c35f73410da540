/* Valid and corrupted certificates for each feature of the language. */
#include "support.h"

typedef struct {
  const char *name;
  const char *model;
  const char *certificate;
  ProofStatus status;
} Example;

#define LOCK "initial free | idle*; rule idle | free -> use; rule use -> idle | free; unsafe use^2;"

#define TICKET                                                                                     \
  "rule init -> count(t) | turn(t); rule empty -> think;"                                          \
  "rule think | count(t) -> wait(t) | count(t + 1);"                                               \
  "rule wait(a) | turn(a) -> use(a) | turn(a); rule use(a) | turn(s) -> think | turn(s + 1);"      \
  "unsafe use(_) | use(_);"
#define TICKET_LEMMAS                                                                              \
  "bound init + count = 1, init + turn = 1; never init | wait(_); never init | use(_);"            \
  "never use(_) | use(_); never wait(a) | wait(a); never wait(a) | use(a);"                        \
  "never count(t) | wait(a) : a >= t; never count(t) | use(a) : a >= t;"

#define BAKERY                                                                                     \
  "domain nat; initial idle*;"                                                                     \
  "rule idle -> wait(t) : t > 0 unless wait(u) : u >= t unless use(u) : u >= t;"                   \
  "rule wait(t) -> use(t) unless wait(u) : u < t unless use(u) : u < t;"                           \
  "rule use(_) -> idle; unsafe use(_) | use(_);"

#define READERS                                                                                    \
  "enum Lock { Free, Read, Write }; pred state(Lock, nat); initial idle* | state(Free, 0);"        \
  "rule idle | state(Free, n) -> reading | state(Read, n + 1);"                                    \
  "rule idle | state(Read, n) -> reading | state(Read, n + 1);"                                    \
  "rule reading | state(l, n) -> idle | state(l, n - 1) : n > 1;"                                  \
  "rule reading | state(_, 1) -> idle | state(Free, 0);"                                           \
  "rule idle | state(Free, n) -> writing | state(Write, n);"                                       \
  "rule writing | state(_, n) -> idle | state(Free, n); unsafe reading | writing;"
#define READERS_LEMMAS                                                                             \
  "bound state = 1; bound writing = state(Write, _); never state(l, n) : l != Read, n > 0;"

#define FUTEX                                                                                      \
  "pred word(nat); initial word(0) | idle*; rule idle | word(0) -> crit | word(1);"                \
  "rule idle | word(w) -> slow | word(w) : w > 0; rule slow | word(0) -> crit | word(2);"          \
  "rule slow | word(w) -> call_wait | word(2) : w > 0;"                                            \
  "rule call_wait | word(2) -> asleep | word(2);"                                                  \
  "rule call_wait | word(w) -> slow | word(w) : w != 2; rule crit | word(1) -> idle | word(0);"    \
  "rule crit | word(2) -> call_wake | word(0); rule call_wake | asleep -> idle | slow;"            \
  "rule call_wake -> idle unless asleep; unsafe crit | crit;"                                      \
  "unsafe asleep unless crit unless slow unless call_wait unless call_wake;"
#define FUTEX_LEMMAS                                                                               \
  "bound word = 1, sum(word, 1) <= 2;"                                                             \
  "bound crit = 0, sum(word, 1) = 0 or crit = 1, sum(word, 1) > 0;"

#define CACHES                                                                                     \
  "initial invalid^3; rule invalid -> shared(_) each modified(v) -> shared(v);"                    \
  "rule invalid -> modified(_) each shared(_) -> invalid each modified(_) -> invalid;"

#define TURNS(key)                                                                                 \
  "pred p(" key " id, bool), turn(id); initial turn(_) | p(_, false)*;"                            \
  "rule empty -> p(_, false); rule turn(i) | p(i, _) -> turn(i) | p(i, true);"                     \
  "unsafe p(_, true) | p(_, true);"
#define TURNS_LEMMAS                                                                               \
  "bound turn = 1; never turn(i) | p(j, true) : i != j; never p(i, _) | p(i, _);"                  \
  "never p(_, true) | p(_, true);"

#define COLOURS "enum Colour { Red, Green, Blue }; pred p(Colour), q(Colour, nat);"

#define INTEGERS                                                                                   \
  "initial low(0) | high(1); rule low(x) | high(y) -> mid(z) : x < z < y;"                         \
  "rule high(2 * h) -> half(h); unsafe mid(_); unsafe half(_);"

#define GUARDED "initial a | p(0); rule p(x) -> p(x + 1); rule a -> bad unless p(x) : x >= 0;"

static const Example examples[] = {
    {"bound-from-never", "initial m(_)^3; rule m(x) -> m(x + 1); bound m <= 3;", "never m(_)^4;",
     PROOF_VALID},
    {"bound-from-weak-never", "initial m(_)^3; rule m(x) -> m(x + 1); bound m <= 3;",
     "never m(_)^5;", PROOF_NOT_EXCLUDED},
    {"keys", TURNS("key"), TURNS_LEMMAS, PROOF_VALID},
    {"no-keys", TURNS(""), TURNS_LEMMAS, PROOF_NOT_INITIAL},
    {"counts", LOCK, "never use^2; never use | free; never free^2;", PROOF_VALID},
    {"counts/weak", LOCK, "never use^2; never use | free;", PROOF_NOT_INDUCTIVE},
    {"counts/initial", LOCK, "never idle^1000000;", PROOF_NOT_INITIAL},
    {"counts/none", LOCK, "", PROOF_NOT_EXCLUDED},
    {"counts/inequality", LOCK, "bound use + free <= 1;", PROOF_VALID},
    {"counts/equation", LOCK, "bound use + free = 1;", PROOF_VALID},
    {"counts/loose", LOCK, "bound use + free <= 2;", PROOF_NOT_EXCLUDED},
    {"counts/weights", LOCK, "bound 2 * use + free <= 2;", PROOF_NOT_INDUCTIVE},
    {"counts/star", LOCK, "bound idle + use <= 5;", PROOF_NOT_INITIAL},
    {"counts/large", "initial a^1000000; rule a^2 -> b; unsafe b^500001;",
     "bound a + 2 * b = 1000000;", PROOF_VALID},
    {"counts/large/tight", "initial a^1000000; rule a^2 -> b; unsafe b^500000;",
     "bound a + 2 * b = 1000000;", PROOF_NOT_EXCLUDED},
    {"counts/union", "initial a; rule a -> b; rule b -> a; rule c -> bad; pred c; unsafe bad;",
     "bound a + b >= 1; never a | c; never b | c; never bad;", PROOF_VALID},
    {"trap",
     "initial a; rule a -> b^2; rule b^2 -> a; rule empty -> bad unless a unless b;"
     "unsafe bad;",
     "bound a + b >= 1; never bad;", PROOF_VALID},
    {"trap/leaks", "initial a; rule a -> b^2; rule b^2 -> empty; unsafe a^2;", "bound a + b >= 1;",
     PROOF_NOT_INDUCTIVE},
    {"trap/drained", "initial a; rule empty -> c each a -> c; unsafe a^2;", "bound a >= 1;",
     PROOF_NOT_INDUCTIVE},
    {"siphon", "initial c; rule a -> b^2; rule b -> a; rule c -> c each a -> b; unsafe a;",
     "bound a + b = 0;", PROOF_VALID},
    {"transfer", "initial a^2 | go; rule go -> go each a -> b; unsafe b^3;",
     "never b^3; never a | b^2; never a^2 | b; never a^3;", PROOF_VALID},
    {"transfer/weak", "initial a^2 | go; rule go -> go each a -> b; unsafe b^3;",
     "never b^3; never a^2 | b; never a^3;", PROOF_NOT_INDUCTIVE},
    {"transfer/gains", "initial a^2 | go; rule go -> go each a -> b; unsafe b^3;",
     "bound a + 2 * b <= 4;", PROOF_NOT_INDUCTIVE},
    {"transfer/empty", "pred a; initial b | go; rule go -> go each a -> b; unsafe b^2;",
     "bound b <= 1; never a;", PROOF_VALID},
    {"zero-test", "initial a; rule a -> a^2; rule empty -> bad unless a; unsafe bad;",
     "never bad; never empty unless a;", PROOF_VALID},
    {"zero-test/left", "initial a; rule a -> a^2; rule a -> a | bad unless a; unsafe bad;",
     "never bad; never empty unless a;", PROOF_NOT_INDUCTIVE},
    {"interval", "initial empty; rule empty -> a unless a^3; unsafe a^4;", "never a^4;",
     PROOF_VALID},
    {"interval/inexact", "initial a; rule empty -> bad unless a^2; unsafe bad;",
     "never bad; never empty unless a;", PROOF_NOT_INDUCTIVE},
    {"interval/tight", "initial empty; rule empty -> a unless a^3; unsafe a^3;", "never a^3;",
     PROOF_NOT_INDUCTIVE},

    {"ticket", TICKET, TICKET_LEMMAS "never turn(s) | use(a) : a != s;", PROOF_VALID},
    {"ticket/weak", TICKET, TICKET_LEMMAS, PROOF_NOT_INDUCTIVE},
    {"ticket/false", TICKET, TICKET_LEMMAS "never turn(s) | use(a) : a >= s;", PROOF_NOT_INDUCTIVE},
    {"unless", BAKERY,
     "never use(_) | use(_); never wait(a) | wait(a); never use(u) | wait(t) : t <= u;",
     PROOF_VALID},
    {"unless/weak", BAKERY, "never use(_) | use(_); never use(u) | wait(t) : t <= u;",
     PROOF_NOT_INDUCTIVE},
    {"unless/pair", "initial empty; rule empty -> p(_) unless p(_) | p(_); unsafe p(_)^3;",
     "never p(_)^3;", PROOF_VALID},
    {"unless/pair/distinct", "initial empty; rule empty -> p(_) unless p(x) | p(x); unsafe p(_)^3;",
     "never p(_)^3;", PROOF_NOT_INDUCTIVE},
    {"twins",
     COLOURS "initial p(Red)^15; rule empty -> empty each p(Red) -> p(Green);"
             "unsafe p(Green)^16;",
     "never p(_)^16;", PROOF_VALID},
    {"twins/mixed",
     COLOURS "initial p(Red) | p(Green); rule empty -> empty each p(Red) -> p(Green);"
             "unsafe p(Green)^2;",
     "never p(Green)^2; never p(Red)^2;", PROOF_NOT_INDUCTIVE},
    {"union", "initial p(0); rule p(x) -> p(x) | q(x); unsafe q(x) : x != 0;",
     "never p(x) : x < 0; never p(x) : x > 0; never q(x) : x != 0;", PROOF_VALID},
    {"union/injections", "initial p(0); rule p(x) -> p(x)^2; unsafe p(x) | p(y) : x != y;",
     "never p(x) | p(y) : x < y;", PROOF_VALID},
    {"sorts",
     "pred n(nat), i(int); initial i(-1) | n(0); rule i(x) | n(y) -> bad;"
     "unsafe bad;",
     "never bad; never i(x) | n(x);", PROOF_NOT_INDUCTIVE},
    {"huge",
     "initial p(9223372036854775807); rule p(x) -> p(x + 1);"
     "unsafe p(x) : x < 9223372036854775807;",
     "never p(x) : x < 9223372036854775807;", PROOF_VALID},

    {"star", "initial top(m) | (p(x) : x < m)*; unsafe top(m) | p(m);", "never top(m) | p(m);",
     PROOF_VALID},
    {"star/per-copy", "initial p(_)*; unsafe p(x) | p(y) : x < y;", "never p(x) | p(y) : x < y;",
     PROOF_NOT_INITIAL},
    {"star/shared", "initial q(v) | p(v)*; unsafe p(x) | p(y) : x < y;",
     "never p(x) | p(y) : x < y;", PROOF_VALID},
    {"star/sum", "initial p(2)*; bound sum(p, 1) >= 0;", "bound sum(p, 1) = 2 * p;", PROOF_VALID},
    {"star/kinds", COLOURS "initial (p(c) : c != Red)*; unsafe p(Red);", "bound p(Red) = 0;",
     PROOF_VALID},
    {"star/kinds/met", COLOURS "initial (p(c) : c != Red)*; unsafe p(Red);",
     "bound p(Red) + p(Blue) = 0;", PROOF_NOT_INITIAL},
    {"star/absence", "initial a | p(_)*; unsafe a unless p(_);", "never a unless p(_);",
     PROOF_NOT_INITIAL},

    {"absence", GUARDED "unsafe bad;", "never bad; never p(x) : x < 0; never a unless p(_);",
     PROOF_VALID},
    {"absence/passes", GUARDED "unsafe bad;", "never bad; never a unless p(_);",
     PROOF_NOT_INDUCTIVE},
    {"absence/consumed", GUARDED "rule p(3) -> empty; unsafe bad;", "never a unless p(_);",
     PROOF_NOT_INDUCTIVE},
    {"absence/each", GUARDED "rule a -> a each p(x) -> empty : x > 2; unsafe bad;",
     "never a unless p(_);", PROOF_NOT_INDUCTIVE},
    {"absence/each/kept", GUARDED "rule a -> a each p(x) -> p(x + 2); unsafe a unless p(_);",
     "never a unless p(_);", PROOF_VALID},
    {"absence/kinds",
     COLOURS "initial p(Red); rule empty -> bad unless p(c) : c != Blue; rule p(Green) -> p(Blue);"
             "unsafe bad;",
     "never bad; never empty unless p(Red);", PROOF_VALID},
    {"absence/kinds/left",
     COLOURS "initial p(Red); rule p(_) -> p(Blue); unsafe empty unless p(Red);",
     "never empty unless p(Red);", PROOF_NOT_INDUCTIVE},
    {"absence/missing/blocker",
     "pred p(int); initial n(1); rule n(_) -> bad unless p(_); unsafe bad;",
     "never bad; never n(0) unless p(_);", PROOF_NOT_INDUCTIVE},
    {"absence/missing/lemma", "pred p(int); initial n(1); rule n(_) -> bad; unsafe bad;",
     "never bad; never n(0) unless p(_); never p(_);", PROOF_NOT_INDUCTIVE},
    {"absence/beside", "initial p(0)^2; rule p(x) -> bad | p(x) unless p(_); unsafe bad;",
     "never bad; never p(_) unless p(_);", PROOF_VALID},

    {"sum", READERS, READERS_LEMMAS "bound reading = sum(state, 2);", PROOF_VALID},
    {"sum/missing", READERS, READERS_LEMMAS, PROOF_NOT_EXCLUDED},
    {"sum/wrong", READERS, "bound state = 1; bound reading >= 2 * sum(state, 2);",
     PROOF_NOT_INDUCTIVE},
    {"sum/two-atoms", "pred p(nat); initial a | p(1) | p(2); unsafe a;",
     "bound p = 2, sum(p, 1) = 3; never p(3);", PROOF_NOT_EXCLUDED},
    {"sum/int", "initial p(3) | p(-3); rule p(x) -> bad | p(x) : x > 0; unsafe bad;",
     "bound sum(p, 1) = 0; never bad;", PROOF_NOT_INDUCTIVE},
    {"sum/nat", "pred p(nat); initial p(0)^2; rule p(x) -> bad | p(x) : x > 0; unsafe bad;",
     "bound sum(p, 1) = 0; never bad;", PROOF_VALID},
    {"disjunction", FUTEX,
     FUTEX_LEMMAS "bound asleep = 0 or sum(word, 1) = 2 or slow + call_wake > 0;", PROOF_VALID},
    {"disjunction/weak", FUTEX, FUTEX_LEMMAS, PROOF_NOT_EXCLUDED},
    {"disjunction/false", FUTEX, FUTEX_LEMMAS "bound asleep = 0 or sum(word, 1) = 2 or slow > 0;",
     PROOF_NOT_INDUCTIVE},

    {"each", CACHES "unsafe modified(_)^2;", "never modified(_)^2;", PROOF_VALID},
    {"each/total", CACHES "bound shared <= 3;", "bound shared + invalid + modified = 3;",
     PROOF_VALID},
    {"each/total/part", CACHES "bound shared <= 3;", "bound shared + invalid = 3;",
     PROOF_NOT_INDUCTIVE},
    {"each/guarded", "initial p(_)^2; rule empty -> empty each p(x) -> q : x > 0; bound q <= 2;",
     "bound p + q = 2;", PROOF_VALID},
    {"each/guarded/moves", "initial p(1); rule empty -> empty each p(x) -> q : x > 0; unsafe q;",
     "bound q = 0;", PROOF_NOT_INDUCTIVE},
    {"each/guarded/still", "initial p(0); rule empty -> empty each p(x) -> q : x > 0; unsafe q;",
     "bound q = 0; never p(x) : x > 0;", PROOF_VALID},
    {"each/kinds",
     COLOURS "initial p(Red)^2 | p(Blue)*; rule empty -> empty each p(Red) -> p(Green);"
             "unsafe p(Green)^3;",
     "bound p(Red) + p(Green) <= 2;", PROOF_VALID},
    {"each/kinds/any",
     COLOURS "initial p(Red)^2 | p(Blue)*; rule empty -> empty each p(Blue) -> p(_);"
             "unsafe p(Green)^3;",
     "bound p(Red) + p(Green) <= 2;", PROOF_NOT_INDUCTIVE},
    {"each/sum/copied",
     COLOURS "initial q(Red, 5); rule empty -> empty each q(Red, n) -> q(Blue, n);"
             "unsafe q(_, 6);",
     "bound sum(q, 2) = 5;", PROOF_VALID},
    {"each/sum/moved",
     "domain nat; initial a(5); rule empty -> empty each a(n) -> b(n) : n > 1;"
     "unsafe b(6);",
     "bound sum(a, 1) + sum(b, 1) = 5;", PROOF_VALID},
    {"each/sum/changed",
     COLOURS "initial q(Red, 5); rule empty -> empty each q(Red, n) -> q(Blue, n + 1);"
             "unsafe q(_, 6);",
     "bound sum(q, 2) = 5;", PROOF_NOT_INDUCTIVE},

    {"existential", INTEGERS,
     "never mid(_); never half(_); never high(2 * h); never low(x) | high(y) : x < z < y;",
     PROOF_VALID},
    {"existential/odd", INTEGERS,
     "never mid(_); never half(_); never high(4 * h); never low(x) | high(y) : x < z < y;",
     PROOF_NOT_INDUCTIVE},
    {"existential/nat",
     "domain nat; pred p(int), q(int); initial p(-2) | q(-1); rule p(2 * y) | q(y) -> bad; unsafe "
     "bad;",
     "never bad; never p(x) : x = 2 * z;", PROOF_NOT_INDUCTIVE},
    {"existential/real", "domain real; initial p(0, 0); rule p(x, y) -> bad : x < y; unsafe bad;",
     "never bad; never p(x, y) : x < z < y;", PROOF_VALID},
    {"existential/between-reals",
     "pred gap(real, real), mid(int); initial gap(1/3, 2/3); rule gap(x, y) -> mid(z) : x < z < y;"
     "unsafe mid(_);",
     "never mid(_); never gap(x, y) : x < z < y;", PROOF_VALID},
    {"existential/two", "initial p(1); rule p(4 * a + 6 * b) -> bad; unsafe bad;",
     "never bad; never p(4 * c + 6 * d);", PROOF_VALID},
};

static void check_example(const Example *example, ConstraintForm form, Referee *referee) {
  g_test_message("%s", example->name);
  Budget budget = {};
  Solver solver = {form, &budget};
  g_autoptr(Model) model = try_model(example->model);
  g_assert_nonnull(model);
  g_autoptr(Certificate) certificate = try_certificate(model, example->certificate);
  g_assert_nonnull(certificate);
  g_auto(ProofOutcome) outcome = certify_model(&solver, model, certificate);
  g_assert_cmpint(outcome.status, ==, example->status);
  if (outcome.status != PROOF_VALID)
    assert_failure_is_real(&solver, model, &outcome);
  if (referee != nullptr)
    referee_add(referee, example->name, &solver, model, certificate,
                example->status == PROOF_VALID);
}

static void test_example(gconstpointer example) {
  check_example(example, FORM_AUTO, nullptr);
  check_example(example, FORM_POLYHEDRA, nullptr);
}

static void test_z3_agrees() {
  Referee *referee = referee_new();
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
    check_example(&examples[i], FORM_AUTO, referee);
  referee_finish(referee);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *path = g_strconcat("/proof/examples/", examples[i].name, nullptr);
    g_test_add_data_func(path, &examples[i], test_example);
  }
  g_test_add_func("/proof/z3-agrees", test_z3_agrees);
  return g_test_run();
}

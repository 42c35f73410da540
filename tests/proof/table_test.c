/* Random tables of boxes. The short cut for them must never accept what the obligations refuse. */
#include "support.h"

#include "proof/table.h"

#define PICK(random, ...)                                                                          \
  pick(random, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

static const char *pick(GRand *random, const char *const *choices, size_t size) {
  return choices[g_rand_int_range(random, 0, (gint32)size)];
}

static const char *any_side(GRand *random) {
  return PICK(random, "a", "b", "c", "a", "b", "a | b", "b^2", "a | c", "d", "empty");
}

static Model *random_model(GRand *random) {
  g_autoptr(GString) text = g_string_new("pred a, b, c, d;");
  g_string_append(text, PICK(random, "initial a;", "initial a | c*;", "initial b; initial a | d;"));
  for (int n_rules = g_rand_int_range(random, 1, 4); n_rules > 0; n_rules--) {
    g_string_append_printf(text, "rule %s", any_side(random));
    g_string_append_printf(text, " -> %s", any_side(random));
    g_string_append(text, PICK(random, ";", ";", ";", " unless b;", " unless a | c;",
                               " each a -> b;", " each c -> a;", " each d -> c each b -> empty;"));
  }
  g_string_append(text, PICK(random, "unsafe a | b;", "unsafe b^2;", "unsafe a unless b;",
                             "unsafe a unless a;", "bound a + b != 2;", "bound a <= b + 1;"));
  return try_model(text->str);
}

static GString *random_table(GRand *random) {
  GString *text = g_string_new(PICK(random, "bound (", "bound d = 0, (", "bound c + d <= 0, ("));
  for (int n_rows = g_rand_int_range(random, 2, 6); n_rows > 0; n_rows--) {
    g_string_append(text, PICK(random, "a = 0", "a = 1", "a <= 1", "a >= 1", "a <= 2"));
    g_string_append(text, PICK(random, ", b = 0", ", b = 1", ", b <= 1", ", b <= 2", ""));
    g_string_append(text, PICK(random, ", c = 0", ", c <= 1", ", c + d = 0", "", ""));
    g_string_append(text, n_rows > 1 ? " or " : ");");
  }
  return text;
}

/* The same bound in a form that is no table. */
static const Property *disguise(Arena *arena, const Property *lemma) {
  Property *copy = ARENA_COPY(arena, Property, lemma, 1);
  const Formula nested = {.kind = FORMULA_OR, .n_children = 1, .children = &lemma->bound.formula};
  const Formula *inner = ARENA_COPY(arena, Formula, &nested, 1);
  const Formula outer = {.kind = FORMULA_OR,
                         .n_children = 1,
                         .children = ARENA_COPY(arena, const Formula *, &inner, 1)};
  copy->bound.formula = ARENA_COPY(arena, Formula, &outer, 1);
  return copy;
}

static void test_random() {
  uint32_t n_inductive = 0;
  uint32_t n_excluded = 0;
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 100000 : 3000); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Model) model = random_model(random);
    g_autoptr(GString) text = random_table(random);
    g_assert_nonnull(model);
    g_autoptr(Certificate) certificate = try_certificate(model, text->str);
    const Property *lemma = g_ptr_array_index(certificate->lemmas, 0);
    Budget budget = {};
    const Table *table = table_of_bound(certificate->arena, model, &lemma->bound, &budget);
    if (table == nullptr)
      continue;
    const Property *disguised = disguise(certificate->arena, lemma);
    g_assert_null(table_of_bound(certificate->arena, model, &disguised->bound, &budget));
    g_autoptr(Prover) prover = prover_new(&(Solver){.budget = &budget}, model, &disguised, 1);
    if (table_is_inductive(table, model, &budget)) {
      g_assert_cmpint(prover_check_lemma(prover, disguised).status, ==, PROOF_VALID);
      n_inductive++;
    }
    if (table_excludes(table, model_property(model, 0), &budget)) {
      g_assert_cmpint(prover_check_excludes(prover, model_property(model, 0)).status, ==,
                      PROOF_VALID);
      n_excluded++;
    }
  }
  g_assert_cmpuint(n_inductive, >, 100);
  g_assert_cmpuint(n_excluded, >, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/table/random", test_random);
  return g_test_run();
}

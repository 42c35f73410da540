/* A rule on predicates with keys fires exactly when it does without them and leaves keys unique. */
#include "model/initial.h"
#include "model/key.h"
#include "model/step.h"
#include "support.h"

constexpr int MAX_GROUND_ATOMS = 16;

static Model *model_with(const char *key, const char *rule) {
  g_autofree char *text =
      g_strdup_printf("enum K { A, B, C }; pred p(%s K, bool), q(%s K, %s bool), r(K), idle;"
                      "initial empty; unsafe idle; rule %s;",
                      key, key, key, rule);
  return model_of(text);
}

/* Steps through all values of finite sorts like an odometer. */
static bool next_values(const Sort *const *sorts, uint32_t size, Number *values) {
  for (uint32_t i = 0; i < size; i++) {
    values[i] = number_add(values[i], NUMBER_ONE);
    if (sort_contains(sorts[i], values[i]))
      return true;
    values[i] = NUMBER_ZERO;
  }
  return false;
}

/* The model's atoms with arguments, followed by `idle`. */
static uint32_t list_atoms(const Model *model, Arena *arena, GroundAtom *atoms) {
  uint32_t size = 0;
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Predicate *predicate = model_predicate(model, id);
    const Sort *sorts[2] = {};
    Number values[2] = {};
    for (uint32_t i = 0; i < predicate->arity; i++)
      sorts[i] = predicate->fields[i].sort;
    do
      atoms[size++] = (GroundAtom){predicate, ARENA_COPY(arena, Number, values, 2)};
    while (next_values(sorts, predicate->arity, values));
  }
  return size;
}

typedef enum { NOT_APPLICABLE, STOPPED, CLASHES, FIRES } Attempt;

/* Fires the first rule of `actor`. The bystanders, and so the keys, are those of `keyed`. */
static Attempt attempt(const Model *actor, const Model *keyed, const Number *values,
                       const GroundAtom *bystanders) {
  g_autoptr(Arena) arena = arena_new();
  const Rule *rule = model_rule(actor, 0);
  GroundAtom atoms[4];
  Count idle = {model_find_predicate(actor, "idle")->id, 0};
  uint32_t size = 0;
  for (; size < rule->left.n_atoms; size++)
    atoms[size] = (GroundAtom){model_predicate(keyed, rule->left.atoms[size].predicate->id),
                               atom_values(arena, &rule->left.atoms[size], values)};
  for (uint32_t i = 0; i < 2; i++) {
    if (bystanders[i].predicate->arity == 0)
      idle.copies++;
    else
      atoms[size++] = bystanders[i];
  }
  g_autoptr(Configuration) with_keys = configuration_new(&idle, 1, atoms, size);
  if (!configuration_has_unique_keys(with_keys))
    return NOT_APPLICABLE;
  for (uint32_t i = 0; i < size; i++)
    atoms[i].predicate = model_predicate(actor, atoms[i].predicate->id);
  g_autoptr(Configuration) before = configuration_new(&idle, 1, atoms, size);
  bool is_consumed[4] = {};
  for (uint32_t i = 0; i < rule->left.n_atoms; i++) {
    uint32_t place = 0;
    while (is_consumed[place] || ground_atom_compare(&before->atoms[place], &atoms[i]) != 0)
      place++;
    is_consumed[place] = true;
  }
  Budget budget = {};
  const Firing firing = {rule, before, is_consumed, values};
  if (!formula_holds(rule->guard, values) || firing_blocker(&firing, arena, &budget) != nullptr)
    return STOPPED;
  g_autoptr(Image) image = image_new();
  firing_apply(&firing, image, &budget);
  for (guint i = 0; i < image->atoms->len; i++) {
    GroundAtom *atom = &g_array_index(image->atoms, GroundAtom, i);
    atom->predicate = model_predicate(keyed, atom->predicate->id);
  }
  g_autoptr(Configuration) after = image_configuration(image);
  return configuration_has_unique_keys(after) ? FIRES : CLASHES;
}

/* Returns how many steps the keys stop. */
static uint32_t compare_steps(const char *rule) {
  g_autoptr(Model) keyed = model_with("key", rule);
  g_autoptr(Model) plain = model_with("", rule);
  g_free(text_of(keyed));
  g_autoptr(Arena) arena = arena_new();
  GroundAtom atoms[MAX_GROUND_ATOMS];
  const uint32_t n_atoms = list_atoms(keyed, arena, atoms);
  const Scope *scope = &model_rule(keyed, 0)->scope;
  Number *values = ARENA_NEW(arena, Number, scope->size);
  uint32_t n_stopped = 0;
  do {
    for (uint32_t i = 0; i < n_atoms * n_atoms; i++) {
      const GroundAtom bystanders[] = {atoms[i / n_atoms], atoms[i % n_atoms]};
      const Attempt expected = attempt(plain, keyed, values, bystanders);
      n_stopped += expected == CLASHES;
      if (attempt(keyed, keyed, values, bystanders) != (expected == CLASHES ? STOPPED : expected))
        g_error("the keys change the meaning of: %s", rule);
    }
  } while (next_values(scope_sorts(arena, scope), scope->size, values));
  return n_stopped;
}

static void test_new_keys() {
  static const char *const rules[] = {
      "empty -> p(_, true)",
      "p(x, b) -> p(x, b) | p(_, b)",
      "p(x, _) -> p(x, true) | p(x, false)",
      "r(x) | r(y) -> p(x, true) | p(y, true)",
      "q(x, _) -> q(x, true)",
      "r(x) -> p(x, true) each p(y, false) -> empty",
      "r(x) -> p(x, true) unless r(x) each p(A, b) -> p(B, b)",
      "p(x, b) -> p(x, b) each r(y) -> p(y, b)",
      "r(x) -> empty each idle -> p(x, true)",
      "empty -> empty each p(x, b) -> q(x, b) each q(x, true) -> p(x, true)",
      "empty -> empty each q(x, _) -> q(x, false)",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
    g_assert_cmpuint(compare_steps(rules[i]), >, 0);
}

static void test_carried_keys() {
  static const char *const rules[] = {
      "p(x, _) | p(y, b) -> p(y, true) | p(x, b)",
      "p(x, true) -> p(x, false) each p(y, _) -> p(y, true)",
      "q(x, b) -> q(x, b) | r(x) each p(y, true) -> r(y)",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
    g_assert_cmpuint(compare_steps(rules[i]), ==, 0);
    g_autoptr(Model) model = model_with("key", rules[i]);
    g_assert_cmpuint(model_rule(model, 0)->n_unless, ==, 0);
  }
}

static bool starts_in(const Model *model, const char *first, const char *second) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  GroundAtom atoms[2];
  g_assert_true(read_ground_atom(model, first, arena, &atoms[0], diagnostics));
  g_assert_true(read_ground_atom(model, second, arena, &atoms[1], diagnostics));
  g_autoptr(Configuration) configuration = configuration_new(nullptr, 0, atoms, 2);
  return model_starts_in(&(Solver){.budget = &(Budget){}}, model, configuration);
}

static void test_initial() {
  static const char *const initials[] = {"p(_, _)*", "p(_, 0) | p(_, _)*", "p(_, _)^2"};
  for (size_t i = 0; i < G_N_ELEMENTS(initials); i++) {
    g_autofree char *text =
        g_strdup_printf("pred p(key id, int); initial %s; unsafe p(_, 2);", initials[i]);
    g_autoptr(Model) model = model_of(text);
    g_assert_true(starts_in(model, "p(5, 0)", "p(1/2, 1)"));
    g_assert_false(starts_in(model, "p(5, 0)", "p(5, 1)"));
  }
  g_auto(Reading) clash = reading_of("pred p(key int); initial p(1) | p(1); unsafe p(2);");
  assert_contains(clash.messages, "the set of initial configurations is empty");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/keys/new", test_new_keys);
  g_test_add_func("/keys/carried", test_carried_keys);
  g_test_add_func("/keys/initial", test_initial);
  return g_test_run();
}

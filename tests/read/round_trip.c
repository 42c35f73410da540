/* A random specification and its conversion agree on random ground configurations and steps. */
#include "../common/random_text.h"
#include "model/initial.h"
#include "model/step.h"
#include "model/trace.h"
#include "support.h"

constexpr int N_SPECIFICATIONS = 1000;
constexpr int N_SAMPLES = 8;

typedef struct {
  GRand *random;
  Arena *arena;
  Solver solver;
  const char *source;
  const char *converted;
  uint32_t n_initial, n_violated, n_steps, n_refused_steps;
} Trial;

static Number random_value(Trial *trial, const Sort *sort) {
  if (sort_is_finite(sort))
    return number_from_int(g_rand_int_range(trial->random, 0, (gint32)sort->n_values));
  Number value = number_from_int(g_rand_int_range(trial->random, sort == &sort_nat ? 0 : -1, 3));
  bool is_halved = sort == &sort_real && g_rand_boolean(trial->random);
  return is_halved ? number_divide(value, number_from_int(2)) : value;
}

/* For the variables from `first` on. The defined ones may leave their sorts. */
static Number *random_values(Trial *trial, const Scope *scope, const Number *outer,
                             Variable first) {
  Number *values = ARENA_NEW(trial->arena, Number, scope->size);
  for (Variable v = 0; v < scope->size; v++)
    values[v] = v < first ? outer[v] : random_value(trial, scope_sort(scope, v));
  for (Variable v = first; v < scope->size; v++) {
    if (scope->variables[v].definition != nullptr)
      values[v] = term_value(*scope->variables[v].definition, values);
    if (!sort_contains(scope_sort(scope, v), values[v]))
      values[v] = NUMBER_ZERO;
  }
  return values;
}

static void add_atom(Trial *trial, Image *image, const Predicate *predicate, const Atom *atom,
                     const Number *values) {
  Number *arguments = ARENA_NEW(trial->arena, Number, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    const Sort *sort = predicate->fields[i].sort;
    bool fits = atom != nullptr && sort_contains(sort, values[atom->arguments[i]]);
    arguments[i] = fits ? values[atom->arguments[i]] : random_value(trial, sort);
  }
  if (predicate->arity == 0)
    g_array_append_vals(image->counts, &(Count){predicate->id, 1}, 1);
  else
    g_array_append_vals(image->atoms, &(GroundAtom){predicate, arguments}, 1);
}

static void add_multiset(Trial *trial, Image *image, Multiset multiset, const Number *values) {
  g_array_append_vals(image->counts, multiset.counts, multiset.n_counts);
  for (uint32_t i = 0; i < multiset.n_atoms; i++)
    add_atom(trial, image, multiset.atoms[i].predicate, &multiset.atoms[i], values);
}

static void add_noise(Trial *trial, Image *image, const Model *model) {
  while (g_rand_boolean(trial->random)) {
    gint32 id = g_rand_int_range(trial->random, 0, (gint32)model->predicates->len);
    add_atom(trial, image, model_predicate(model, (PredicateId)id), nullptr, nullptr);
  }
}

/* The same configuration over another model's predicates. */
static Configuration *carry(Trial *trial, const Configuration *configuration, const Model *model) {
  GroundAtom *atoms =
      ARENA_COPY(trial->arena, GroundAtom, configuration->atoms, configuration->n_atoms);
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    atoms[i].predicate = model_predicate(model, atoms[i].predicate->id);
  return configuration_new(configuration->counts, configuration->n_counts, atoms,
                           configuration->n_atoms);
}

static bool agree(const Trial *trial, bool a, bool b, const char *what) {
  if (a != b)
    g_error("%s differs between\n%s\nand\n%s", what, trial->source, trial->converted);
  return a;
}

/* By the random `initial` statement alone. */
static bool starts_in(Trial *trial, const Model *model, const Configuration *configuration) {
  g_autoptr(Configuration) own = carry(trial, configuration, model);
  g_autoptr(GPtrArray) initials = g_ptr_array_new();
  g_ptr_array_add(initials, g_ptr_array_index(model->initials, 1));
  Model narrowed = *model;
  narrowed.initials = initials;
  return model_starts_in(&trial->solver, &narrowed, own);
}

static void compare_initial(Trial *trial, const Model *model, const Model *other) {
  const Initial *initial = model_initial(model, 1);
  g_autoptr(Image) image = image_new();
  Number *values = random_values(trial, &initial->scope, nullptr, 0);
  add_multiset(trial, image, initial->multiset, values);
  for (const Star *star = initial->stars; star < initial->stars + initial->n_stars; star++) {
    for (int copies = g_rand_int_range(trial->random, 0, 3); copies > 0; copies--)
      add_atom(trial, image, star->atom.predicate, &star->atom,
               random_values(trial, &star->scope, values, initial->scope.size));
  }
  g_autoptr(Configuration) start = image_configuration(image);
  trial->n_initial +=
      agree(trial, starts_in(trial, model, start), starts_in(trial, other, start), "initial");
}

static void compare_properties(Trial *trial, const Model *model, const Model *other) {
  const Pattern *pattern = &model_property(model, 1)->pattern;
  g_autoptr(Image) image = image_new();
  add_multiset(trial, image, pattern->multiset, random_values(trial, &pattern->scope, nullptr, 0));
  add_noise(trial, image, model);
  g_autoptr(Configuration) own = image_configuration(image);
  g_autoptr(Configuration) carried = carry(trial, own, other);
  for (uint32_t i = 1; i < model->properties->len; i++)
    trial->n_violated +=
        agree(trial, property_is_violated(&trial->solver, model_property(model, i), own),
              property_is_violated(&trial->solver, model_property(other, i), carried), "property");
}

static Variable find_variable(const Scope *scope, const char *name) {
  for (Variable v = 0; name != nullptr && v < scope->size; v++) {
    if (g_strcmp0(scope->variables[v].name, name) == 0)
      return v;
  }
  return NO_VARIABLE;
}

/* Binds the variables that both rules name, since only those can matter to a clause. */
static bool is_step(Trial *trial, const Model *model, const Firing *firing, const Rule *twin,
                    const Configuration *after) {
  const Rule *rule = model_rule(model, 0);
  Binding *bindings = ARENA_NEW(trial->arena, Binding, firing->rule->scope.size);
  uint32_t n_bindings = 0;
  for (Variable v = 0; v < firing->rule->scope.size; v++) {
    const char *name = firing->rule->scope.variables[v].name;
    if (find_variable(&twin->scope, name) != NO_VARIABLE)
      bindings[n_bindings++] = (Binding){find_variable(&rule->scope, name), firing->values[v]};
  }
  g_autoptr(Trace) trace = trace_new();
  trace_append(trace, nullptr, carry(trial, firing->before, model), nullptr, 0);
  trace_append(trace, rule, carry(trial, after, model), bindings, n_bindings);
  return trace_replay(&trial->solver, model, model_property(model, 0), trace).status ==
         REPLAY_VALID;
}

/* Fires the rule on a random instance of its left side, whether or not it is enabled there. */
static void compare_step(Trial *trial, const Model *model, const Model *other) {
  const Rule *rule = model_rule(model, 0);
  const Number *values = random_values(trial, &rule->scope, nullptr, 0);
  g_autoptr(Image) image = image_new();
  add_multiset(trial, image, rule->left, values);
  add_noise(trial, image, model);
  for (const UnlessClause *clause = rule->unless; clause < rule->unless + rule_written_unless(rule);
       clause++)
    add_multiset(trial, image, clause->pattern,
                 random_values(trial, &clause->scope, values, rule->scope.size));
  for (const EachClause *clause = rule->each; clause < rule->each + rule->n_each; clause++)
    add_atom(trial, image, clause->from.predicate, &clause->from,
             random_values(trial, &clause->scope, values, rule->scope.size));
  g_autoptr(Configuration) before = image_configuration(image);

  g_autoptr(Image) left = image_new();
  add_multiset(trial, left, rule->left, values);
  bool *is_consumed = ARENA_NEW(trial->arena, bool, before->n_atoms);
  for (guint i = 0; i < left->atoms->len; i++) {
    uint32_t k = 0;
    while (is_consumed[k] ||
           ground_atom_compare(&before->atoms[k], &g_array_index(left->atoms, GroundAtom, i)) != 0)
      k++;
    is_consumed[k] = true;
  }
  const Firing firing = {rule, before, is_consumed, values};
  const Rule *twin = model_rule(other, 0);
  firing_apply(&firing, image, trial->solver.budget);
  g_autoptr(Configuration) after = image_configuration(image);
  bool is_valid = agree(trial, is_step(trial, model, &firing, twin, after),
                        is_step(trial, other, &firing, twin, after), "rule");
  trial->n_steps += is_valid;
  trial->n_refused_steps += !is_valid;
}

static void compare(Trial *trial, const Model *model, const Model *other) {
  for (int i = 0; i < N_SAMPLES; i++) {
    compare_initial(trial, model, other);
    compare_properties(trial, model, other);
    compare_step(trial, model, other);
  }
  arena_reset(trial->arena);
}

static void test_round_trip() {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(Arena) arena = arena_new();
  Budget budget = {};
  Trial trial = {.random = random, .arena = arena, .solver = {.budget = &budget}};
  uint32_t n_read = 0;
  for (int i = 0; i < N_SPECIFICATIONS * (g_test_thorough() ? 30 : 1); i++) {
    g_autoptr(GString) source = random_specification(random);
    g_auto(Reading) reading = reading_of(source->str);
    if (reading.model == nullptr)
      continue;
    n_read++;
    g_autofree char *converted = text_of(reading.model);
    g_autoptr(Model) again = model_of(converted);
    trial.source = source->str;
    trial.converted = converted;
    compare(&trial, reading.model, again);
    compare(&trial, again, reading.model);
  }
  g_test_message("%u read, %u initial, %u violated, %u steps, %u refused", n_read, trial.n_initial,
                 trial.n_violated, trial.n_steps, trial.n_refused_steps);
  g_assert_cmpuint(n_read, >, N_SPECIFICATIONS / 2);
  g_assert_cmpuint(MIN(trial.n_initial, trial.n_violated), >, n_read);
  g_assert_cmpuint(MIN(trial.n_steps, trial.n_refused_steps), >, n_read);
}

/* Whatever is cut out of a file or put into it, there is a model that converts, or an error. */
static void test_damaged_text() {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int i = 0; i < 3 * N_SPECIFICATIONS * (g_test_thorough() ? 30 : 1); i++) {
    g_autoptr(GString) text = random_specification(random);
    gint32 length = (gint32)text->len - 8;
    g_autofree char *piece = g_strndup(text->str + g_rand_int_range(random, 0, length),
                                       (gsize)g_rand_int_range(random, 0, 8));
    gssize place = g_rand_int_range(random, 0, length);
    g_string_insert(g_string_erase(text, place, g_rand_int_range(random, 0, 8)), place, piece);
    g_auto(Reading) reading = reading_of(text->str);
    if (reading.model == nullptr)
      assert_contains(reading.messages, ": error: ");
    else
      g_free(text_of(reading.model));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/round-trip/meaning", test_round_trip);
  g_test_add_func("/round-trip/damaged-text", test_damaged_text);
  return g_test_run();
}

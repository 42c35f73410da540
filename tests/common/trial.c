#include "trial.h"

#include "../read/support.h"
#include "random_text.h"

/* Where numbers leave an int, a zone's edge, a Number's word and an int64_t, and far beyond. */
static const char *const origins[] = {"2147483647",
                                      "-2147483648",
                                      "1152921504606846975",
                                      "4611686018427387903",
                                      "-4611686018427387904",
                                      "9223372036854775807",
                                      "1000000000000000000000000000000000000000"};

static uint32_t number_in_environment(const char *name, uint32_t otherwise) {
  const char *text = g_getenv(name);
  guint64 value = otherwise;
  if (text != nullptr && !g_ascii_string_to_unsigned(text, 10, 0, INT32_MAX, &value, nullptr))
    g_error("%s is not a number", name);
  return (uint32_t)value;
}

Seeds seeds_to_try(uint32_t n_quick) {
  const uint32_t first = number_in_environment("FIRST_SEED", 0);
  return (Seeds){first, first + number_in_environment("N_SEEDS", n_quick)};
}

void assert_often(const char *what, uint64_t count, uint64_t least) {
  g_test_message("%s: %" G_GUINT64_FORMAT, what, count);
  if (g_getenv("FIRST_SEED") == nullptr && g_getenv("N_SEEDS") == nullptr)
    g_assert_cmpuint(count, >=, least);
}

Number origin_choose(GRand *random) {
  const char *text = origins[below(random, G_N_ELEMENTS(origins))];
  Number origin;
  g_assert_true(number_parse(text, strlen(text), &origin));
  return origin;
}

Model *trial_model_at(const Trial *trial, const char *text, Number origin) {
  g_autoptr(GString) definition = g_string_new("ORIGIN=");
  number_append(definition, origin);
  const ReadOptions options = {.definitions = (const char *[]){definition->str},
                               .n_definitions = 1};
  g_auto(Reading) reading = reading_of_bytes(text, strlen(text), &options);
  if (reading.model == nullptr)
    g_error("seed %u:\n%s\n%s", trial->seed, text, reading.messages);
  return g_steal_pointer(&reading.model);
}

static void run_trial(uint32_t seed, void (*test)(const Trial *trial)) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(Arena) arena = arena_new();
  SystemStyle style = {.is_net = below(random, 10) == 0};
  style.has_clauses = below(random, 3) != 0;
  style.has_origin = below(random, 4) == 0;
  g_autoptr(GString) text = random_system(random, style);
  Budget budget = {};
  Trial trial = {seed,
                 random,
                 arena,
                 text->str,
                 .origin = style.has_origin ? origin_choose(random) : NUMBER_ZERO,
                 .solver = {seed % 4 == 3 ? FORM_POLYHEDRA : FORM_AUTO, &budget}};
  if (g_test_verbose())
    g_test_message("seed %u:\n%s", seed, text->str);
  g_autoptr(Model) model = trial_model_at(&trial, text->str, trial.origin);
  trial.model = model;
  trial.grid = grid_around(arena, trial.origin);
  test(&trial);
}

void trials_run(uint32_t n_quick, void (*test)(const Trial *trial)) {
  const Seeds seeds = seeds_to_try(n_quick);
  for (uint32_t seed = seeds.first; seed < seeds.end; seed++)
    run_trial(seed, test);
  g_test_message("systems: %u", seeds.end - seeds.first);
}

void trial_fail(const Trial *trial, const char *format, ...) {
  static uint32_t last_seed = UINT32_MAX;
  g_test_fail();
  if (last_seed == trial->seed)
    return;
  last_seed = trial->seed;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(GString) origin = g_string_new(nullptr);
  number_append(origin, trial->origin);
  g_test_message("seed %u fails: %s\nwith -D ORIGIN=%s\n%s", trial->seed, message, origin->str,
                 trial->text);
}

const char *trial_show(const Trial *trial, const Configuration *configuration) {
  g_autoptr(GString) text = g_string_new(nullptr);
  msr_append_configuration(text, configuration, trial->model);
  return arena_string(trial->arena, text->str, text->len);
}

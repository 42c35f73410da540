#include "nets.h"

#include "model/step.h"

#include <ftw.h>
#include <stdio.h>

constexpr int MAX_MARKINGS = 100'000;
constexpr int MAX_OPEN_FOLDERS = 8;

Reading reading_of_net(const char *name, const char *text, ReadOptions options) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Model *model = read_model(source_new(name, text, strlen(text)), &options, diagnostics);
  return (Reading){.model = model, .messages = diagnostics_render(diagnostics)};
}

Model *net_of(const char *name, const char *text, ReadOptions options) {
  g_auto(Reading) reading = reading_of_net(name, text, options);
  if (reading.model == nullptr)
    g_error("%.2000s\n%s", text, reading.messages);
  return g_steal_pointer(&reading.model);
}

void assert_net_text(const Model *model, const char *expected) {
  g_autofree char *text = text_of(model);
  g_autoptr(GString) rest = g_string_new(strstr(text, "initial"));
  g_string_replace(rest, "\n\n", "\n", 0);
  g_string_replace(rest, "\n    ", " ", 0);
  g_assert_cmpstr(rest->str, ==, expected);
}

/* null if the guard or a sort forbids the step. */
static const Number *values_of(const Rule *rule, const Configuration *before, Arena *arena) {
  Number *values = ARENA_NEW(arena, Number, rule->scope.size + 1);
  uint32_t arity = rule->left.n_atoms == 0 ? 0 : rule->left.atoms->predicate->arity;
  for (uint32_t i = 0; i < arity; i++)
    values[i] = before->atoms->values[i];
  clause_complete(&rule->scope, arity, values);
  for (Variable v = 0; v < rule->scope.size; v++) {
    if (!sort_contains(scope_sort(&rule->scope, v), values[v]))
      return nullptr;
  }
  return formula_holds(rule->guard, values) ? values : nullptr;
}

GPtrArray *successors_of(const Model *model, const Configuration *before) {
  GPtrArray *successors = g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free);
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Image) image = image_new();
  Budget budget = {};
  bool is_consumed = true;
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    if (!counts_include(before->counts, before->n_counts, rule->left.counts, rule->left.n_counts))
      continue;
    Firing firing = {rule, before, &is_consumed, values_of(rule, before, arena)};
    if (firing.values == nullptr || firing_blocker(&firing, arena, &budget) != nullptr)
      continue;
    firing_apply(&firing, image, &budget);
    g_ptr_array_add(successors, image_configuration(image));
  }
  return successors;
}

static gboolean equal_markings(gconstpointer a, gconstpointer b) {
  return configuration_equal(a, b);
}

GHashTable *reachable_markings(const Model *model) {
  GHashTable *seen = g_hash_table_new_full((GHashFunc)configuration_hash, equal_markings,
                                           (GDestroyNotify)configuration_free, nullptr);
  Multiset start = model_initial(model, 0)->multiset;
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  g_ptr_array_add(queue, configuration_new(start.counts, start.n_counts, nullptr, 0));
  g_hash_table_add(seen, queue->pdata[0]);
  for (guint i = 0; i < queue->len; i++) {
    g_assert_cmpuint(i, <, MAX_MARKINGS);
    g_autoptr(GPtrArray) successors = successors_of(model, queue->pdata[i]);
    for (guint j = 0; j < successors->len; j++) {
      if (g_hash_table_contains(seen, successors->pdata[j]))
        continue;
      g_hash_table_add(seen, successors->pdata[j]);
      g_ptr_array_add(queue, g_steal_pointer(&successors->pdata[j]));
    }
  }
  return seen;
}

bool some_marking_violates(GHashTable *markings, const Property *property) {
  Budget budget = {};
  Solver solver = {.budget = &budget};
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, markings);
  for (gpointer marking; g_hash_table_iter_next(&iterator, &marking, nullptr);) {
    if (property_is_violated(&solver, property, marking))
      return true;
  }
  return false;
}

Folder *folder_new() {
  Folder *folder = g_dir_make_tmp("msrc nets XXXXXX", nullptr);
  g_assert_nonnull(folder);
  return folder;
}

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int type, [[maybe_unused]] struct FTW *position) {
  return remove(path);
}

void folder_free(Folder *folder) {
  g_assert_cmpint(nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS), ==, 0);
  g_free(folder);
}

char *folder_add(const Folder *folder, const char *name, const char *text) {
  char *path = g_build_filename(folder, name, nullptr);
  g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr));
  return path;
}

/* Each fuzz target accepts one of its seeds, and survives all of them, whole and cut short. */
#include "targets.h"

#include <glib.h>

constexpr int N_CUTS = 20;

static void test_seeds(gconstpointer data) {
  const FuzzTarget *target = data;
  g_autofree char *folder =
      g_test_build_filename(G_TEST_DIST, "tests", "fuzz", "seeds", target->name, nullptr);
  g_autoptr(GDir) seeds = g_dir_open(folder, 0, nullptr);
  g_assert_nonnull(seeds);
  bool accepts_one = false;
  for (const char *name = nullptr; (name = g_dir_read_name(seeds)) != nullptr;) {
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    g_autofree char *text = nullptr;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &text, &size, nullptr));
    accepts_one |= target->run(target, text, size);
    for (gsize i = 0; i < N_CUTS; i++)
      target->run(target, text, size * i / N_CUTS);
  }
  g_assert_true(accepts_one);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  for (size_t i = 0; fuzz_target(i) != nullptr; i++) {
    g_autofree char *name = g_strconcat("/fuzz/", fuzz_target(i)->name, nullptr);
    g_test_add_data_func(name, fuzz_target(i), test_seeds);
  }
  return g_test_run();
}

#include "search/seed.h"

#include "search/complement.h"
#include "upward/witness.h"

constexpr int MOST_LITERALS = 32;

/* In the cube's atoms under another constraint. */
static Configuration *find_start(Producers *producers, const Cube *cube,
                                 const Conjunction *constraint) {
  g_autoptr(Cube) relaxed = cube_with_constraint(cube, conjunction_copy(constraint));
  cube_prepare(relaxed);
  g_autoptr(GPtrArray) starts = g_ptr_array_new();
  cube_find_initial(producers, relaxed, 1, starts);
  return starts->len == 0 ? nullptr : starts->pdata[0];
}

Trace *seed_near(Producers *producers, const Solver *solver, const Property *property) {
  g_autoptr(GPtrArray) cubes = cubes_new();
  if (property->kind == PROPERTY_BOUND ||
      !cubes_of_violations(solver, property, PROJECT_SHADOW, cubes) || cubes->len == 0)
    return nullptr;
  Cube *cube = cubes->pdata[0];
  cube_prepare(cube);
  g_autoptr(Arena) arena = arena_new();
  const Pattern pattern = cube_pattern(cube, arena);
  g_autoptr(Conjunction) kept = conjunction_of_scope(solver, &pattern.scope);
  g_autoptr(Configuration) best = nullptr;
  bool is_wired = false;
  for (uint32_t i = 0; i < MIN(cube->literals.size, MOST_LITERALS); i++) {
    const Literal *literal = &cube->literals.items[i];
    g_autoptr(Conjunction) tighter = conjunction_copy(kept);
    Configuration *start =
        conjunction_add(tighter, literal, nullptr) ? find_start(producers, cube, tighter) : nullptr;
    if (start == nullptr)
      continue;
    is_wired |= literal_size(literal) > 1 && literal->relation == RELATION_EQUAL;
    configuration_free(best);
    best = start;
    conjunction_free(kept);
    kept = g_steal_pointer(&tighter);
  }
  if (!is_wired)
    return nullptr;
  Trace *run = trace_new();
  trace_append(run, nullptr, g_steal_pointer(&best), nullptr, 0);
  return run;
}

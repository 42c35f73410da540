#include "search/sample/seed.h"

#include "model/initial.h"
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

static Configuration *start_near(Producers *producers, const Solver *solver,
                                 const Property *property) {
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
  return is_wired ? g_steal_pointer(&best) : nullptr;
}

/* A number that nothing fixes comes out as zero, which is a poor rate or capacity. */
static Configuration *without_zeros(const Solver *solver, const Model *model,
                                    const Configuration *start) {
  g_autoptr(Arena) arena = arena_new();
  GroundAtom *atoms = ARENA_COPY(arena, GroundAtom, start->atoms, start->n_atoms);
  for (uint32_t i = 0; i < start->n_atoms; i++) {
    const Predicate *predicate = atoms[i].predicate;
    Number *values = ARENA_COPY(arena, Number, atoms[i].values, predicate->arity);
    atoms[i].values = values;
    for (uint32_t j = 0; j < predicate->arity; j++) {
      if (!sort_is_numeric(predicate->fields[j].sort) || !number_is_zero(values[j]))
        continue;
      values[j] = NUMBER_ONE;
      g_autoptr(Configuration) changed =
          configuration_new(start->counts, start->n_counts, atoms, start->n_atoms);
      if (!model_starts_in(solver, model, changed))
        values[j] = NUMBER_ZERO;
    }
  }
  return configuration_new(start->counts, start->n_counts, atoms, start->n_atoms);
}

void seed_near(const Job *job, const Property *property, Sample *sample) {
  Configuration *start = start_near(job->producers, job->solver, property);
  if (start == nullptr)
    return;
  sample_add_start(sample, without_zeros(job->solver, job->model, start));
  sample_add_start(sample, start);
}

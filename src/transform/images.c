#include "transform/images.h"

#include "constraint/cases.h"
#include "upward/basis.h"
#include "upward/post.h"
#include "upward/pre.h"

/* Without a time limit, a saturation gives up after about three seconds or so many cubes. */
constexpr int DEFAULT_WORK = 300'000'000;
constexpr int DEFAULT_CUBES = 5000;
/* Merging looks at all pairs. */
constexpr int MAX_MERGED_CUBES = 300;

/* A member's level says whether it is exact, so that an exact one never gives way to another. */
enum { LEVEL_EXACT, LEVEL_TOO_LARGE };

typedef struct {
  Basis *basis;
  GPtrArray *members; /* owned, in the order of their arrival */
} Layer;

static void member_free(gpointer data) {
  cube_free(((Member *)data)->cube);
  g_free(data);
}

static Layer layer_new(Budget *budget) {
  return (Layer){basis_new(budget), g_ptr_array_new_with_free_func(member_free)};
}

static void layer_clear(Layer *layer) {
  basis_free(layer->basis);
  g_ptr_array_unref(layer->members);
}

static bool has_instance(const Cube *cube) {
  g_autofree Number *values = g_new(Number, conjunction_size(cube->constraint) + 1);
  g_autoptr(Cases) cases = cases_new(conjunction_copy(cube->constraint));
  return cases_next_point(cases, values);
}

/* Takes the cubes out of the array. */
static void layer_add(Layer *layer, GPtrArray *cubes, uint32_t level, const Budget *budget) {
  for (guint i = 0; i < cubes->len; i++) {
    Cube *cube = cubes->pdata[i];
    if (basis_find_cover(layer->basis, cube, level) != nullptr || !has_instance(cube))
      continue;
    cube_prepare(cube);
    if (budget_stopped(budget))
      break;
    Member *member = g_new(Member, 1);
    *member = (Member){g_steal_pointer(&cubes->pdata[i]), level};
    g_ptr_array_add(layer->members, member);
    basis_add(layer->basis, member);
  }
  g_ptr_array_set_size(cubes, 0);
}

typedef struct {
  const Solver *solver;
  const Model *model;
  Runs runs;
  Pre *pre;
} Stepper;

static void expand(const Stepper *stepper, const Member *member, Layer *target) {
  const Runs *runs = &stepper->runs;
  const PreOptions options = {PROJECT_EXACT, .keeps_idle_steps = runs->n_steps != ALL_STEPS};
  g_autoptr(GPtrArray) cubes = cubes_new();
  for (uint32_t i = 0; i < runs->n_rules && !budget_stopped(stepper->solver->budget); i++) {
    const Rule *rule = runs->rules[i];
    if (runs->is_forward)
      post_compute(stepper->model, member->cube, rule, cubes);
    else
      pre_compute(stepper->pre, &options, member->cube, rule, cubes);
    const bool is_exact = rule->n_unless == 0 && member->cube->n_absences == 0 &&
                          !(runs->is_forward && rule->n_each > 0);
    layer_add(target, cubes, is_exact ? member->level : LEVEL_TOO_LARGE, stepper->solver->budget);
  }
}

static void expand_all(const Stepper *stepper, const Layer *source, Layer *target) {
  Budget *budget = stepper->solver->budget;
  for (guint i = 0; i < source->members->len && !budget_stopped(budget); i++) {
    const Member *member = source->members->pdata[i];
    if (source == target && budget->deadline == 0 && source->members->len > DEFAULT_CUBES)
      budget_stop(budget, STOP_WORK);
    else if (basis_find_cover(source->basis, member->cube, member->level) == nullptr)
      expand(stepper, member, target);
  }
}

static bool have_same_atoms(const Cube *a, const Cube *b) {
  bool is_same = a->n_atoms == b->n_atoms && a->n_absences + b->n_absences == 0 &&
                 conjunction_size(a->constraint) == a->n_arguments &&
                 conjunction_size(b->constraint) == b->n_arguments &&
                 cube_size(a) == cube_size(b) &&
                 counts_include(a->counts, a->n_counts, b->counts, b->n_counts);
  for (uint32_t i = 0; is_same && i < a->n_atoms; i++)
    is_same = a->atoms[i].predicate == b->atoms[i].predicate;
  return is_same;
}

/* Those of a cube's literals, and of the halves of its equalities, that the other entails. */
static const Formula *shared_literals(const Cube *cube, const Cube *other, Arena *arena) {
  const Formula *all = &formula_true;
  for (uint32_t i = 0; i < cube->literals.size; i++) {
    Literal parts[] = {cube->literals.items[i], cube->literals.items[i]};
    if (parts[0].kind == LITERAL_MEMBER) {
      const Sort *sort = conjunction_sort(cube->constraint, parts[0].x);
      parts[0] = literal_member(
          parts[0].x, sort, parts[0].values | conjunction_values(other->constraint, parts[0].x));
    }
    for (int j = 0; j < 2; j++) {
      if (parts[j].kind != LITERAL_MEMBER && parts[j].relation == RELATION_EQUAL) {
        const Literal side = literal_side(arena, &parts[j], j == 0);
        parts[j] = literal_negate(arena, &side);
      }
      if (conjunction_entails(other->constraint, &parts[j], nullptr))
        all = formula_and(arena, all, formula_literal(arena, parts[j]));
    }
  }
  return all;
}

/* Appends one cube for two if what both entail allows nothing else. */
static void merge(const Solver *solver, const Cube *a, const Cube *b, GPtrArray *cubes) {
  g_autoptr(Arena) arena = arena_new();
  Pattern pattern = cube_pattern(a, arena);
  const Formula *either =
      formula_or(arena, pattern.formula, formula_of_literals(arena, b->literals));
  pattern.constraint =
      formula_and(arena, shared_literals(a, b, arena), shared_literals(b, a, arena));
  if (!formula_satisfy(solver, &pattern.scope,
                       formula_and(arena, pattern.constraint, formula_not(arena, either)), nullptr))
    cubes_of_pattern(solver, &pattern, PROJECT_EXACT, cubes);
}

static bool is_needed(const Layer *layer, const Member *member) {
  return basis_find_cover(layer->basis, member->cube, member->level) == nullptr;
}

static void merge_members(const Solver *solver, Layer *layer) {
  g_autoptr(GPtrArray) cubes = cubes_new();
  for (guint i = 1; i < layer->members->len && layer->members->len <= MAX_MERGED_CUBES; i++) {
    const Member *member = layer->members->pdata[i];
    for (guint j = 0; j < i; j++) {
      const Member *other = layer->members->pdata[j];
      if (other->level != member->level || !have_same_atoms(member->cube, other->cube) ||
          !is_needed(layer, other) || !is_needed(layer, member))
        continue;
      merge(solver, member->cube, other->cube, cubes);
      layer_add(layer, cubes, member->level, solver->budget);
    }
  }
}

/* Takes the layer. */
static GPtrArray *finish(const Solver *solver, Layer *layer, Accuracy *accuracy) {
  merge_members(solver, layer);
  GPtrArray *cubes = cubes_new();
  for (guint i = 0; i < layer->members->len; i++) {
    Member *member = layer->members->pdata[i];
    if (member->level != LEVEL_EXACT && is_needed(layer, member))
      accuracy->may_exceed = "'unless' or 'each' makes the set one that is not upward closed";
  }
  g_autoptr(GPtrArray) kept = g_ptr_array_new();
  for (guint i = 0; i < layer->members->len; i++) {
    Member *member = layer->members->pdata[i];
    if (basis_find_cover(layer->basis, member->cube, ANY_LEVEL) != nullptr)
      basis_remove(layer->basis, member);
    else
      g_ptr_array_add(kept, member);
  }
  for (guint i = 0; i < kept->len; i++)
    g_ptr_array_add(cubes, g_steal_pointer(&((Member *)kept->pdata[i])->cube));
  layer_clear(layer);
  return cubes;
}

GPtrArray *images_compute(const Solver *solver, const Model *model, Runs runs,
                          const Certificate *patterns, Accuracy *accuracy) {
  Budget *budget = solver->budget;
  g_autoptr(Producers) producers = producers_new(solver, model);
  g_autoptr(Pre) pre = pre_new(producers);
  const Stepper stepper = {solver, model, runs, pre};
  Layer layer = layer_new(budget);
  g_autoptr(GPtrArray) cubes = cubes_new();
  for (guint i = 0; i < patterns->lemmas->len; i++)
    cubes_of_pattern(solver, &((const Property *)patterns->lemmas->pdata[i])->pattern,
                     PROJECT_EXACT, cubes);
  layer_add(&layer, cubes, LEVEL_EXACT, budget);
  if (budget->deadline == 0)
    allowance_begin(budget, DEFAULT_WORK);
  if (runs.n_steps == ALL_STEPS)
    expand_all(&stepper, &layer, &layer);
  for (uint32_t i = 0; runs.n_steps != ALL_STEPS && i < runs.n_steps && layer.members->len > 0;
       i++) {
    Layer next = layer_new(budget);
    expand_all(&stepper, &layer, &next);
    layer_clear(&layer);
    layer = next;
  }
  *accuracy = (Accuracy){};
  if (budget_stopped(budget))
    accuracy->may_lack = budget->stop == STOP_WORK ? "it was not complete within the default limit"
                                                   : stop_reason_text(budget->stop);
  *budget = (Budget){};
  return finish(solver, &layer, accuracy);
}

#include "invariant/bounds.h"

#include "invariant/caps.h"
#include "invariant/exclusion.h"
#include "invariant/extent.h"
#include "invariant/inequality.h"
#include "invariant/pair_lemmas.h"
#include "invariant/state_equation.h"
#include "invariant/traps.h"

/* Attempts to separate may fail for so much work, plus a share of all other work, plus a multiple
 * of what the successful ones took. */
constexpr int FREE_WASTE = 15000;
constexpr int OTHER_WORK_PER_WASTE = 8;
constexpr int WASTE_PER_SUCCESS = 4;
/* No attempt pauses sooner. */
constexpr int SHORTEST_ATTEMPT = 100'000;
#define NEVER (UINT64_MAX / 2)

struct Bounds {
  const Model *model;
  const Solver *solver;
  Budget *budget;
  Arena *arena;
  GPtrArray *lemmas;
  Exclusions *exclusions;
  bool has_begun;
  Liveness liveness;
  PairLemmas *pairs; /* may be null */
  Effects *effects;
  StateEquation *equation;
  Work fruitful;
  Work wasted;
  Work undecided; /* of attempts that have paused */
  Work pause;
  bool is_paused;
  bool pairs_are_slow; /* their last attempt paused */
};

Bounds *bounds_new(const Solver *solver, const Model *model, Arena *arena) {
  Bounds *bounds = g_new(Bounds, 1);
  *bounds = (Bounds){.model = model,
                     .solver = solver,
                     .budget = solver->budget,
                     .arena = arena,
                     .pause = NEVER,
                     .lemmas = g_ptr_array_new(),
                     .exclusions = exclusions_new(model, solver->budget)};
  return bounds;
}

void bounds_free(Bounds *bounds) {
  if (bounds == nullptr)
    return;
  pair_lemmas_free(bounds->pairs);
  state_equation_free(bounds->equation);
  effects_free(bounds->effects);
  exclusions_free(bounds->exclusions);
  g_ptr_array_unref(bounds->lemmas);
  g_free(bounds);
}

static const Property *dead_lemma(const Bounds *bounds) {
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (PredicateId id = 0; id < bounds->model->predicates->len; id++) {
    const Summand summand = {{.kind = {model_predicate(bounds->model, id), nullptr}}, NUMBER_ONE};
    if (!bounds->liveness.predicates[id])
      g_array_append_val(summands, summand);
  }
  return inequality_lemma(bounds->arena, summands, NUMBER_ZERO);
}

static bool has_arguments(const Model *model) {
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (model_predicate(model, id)->arity > 0)
      return true;
  return false;
}

/* Finds the lemmas that need no solver. It runs to its end even if the budget stops. */
static void begin(Bounds *bounds) {
  if (bounds->has_begun)
    return;
  bounds->has_begun = true;
  Work work = 0;
  bounds->liveness = liveness_find(bounds->arena, bounds->model, &work);
  if (bounds->liveness.n_dead_predicates > 0)
    g_ptr_array_add(bounds->lemmas, (gpointer)dead_lemma(bounds));
  if (has_arguments(bounds->model)) {
    g_autoptr(Effects) counts = effects_new(bounds->model, &bounds->liveness, DETAIL_COUNTS, &work);
    caps_find_singles(counts, bounds->arena, bounds->lemmas, &work);
  }
  bounds->pairs = pair_lemmas_new(bounds->solver, bounds->model, &bounds->liveness, bounds->arena);
  for (uint32_t i = 0; i < bounds->lemmas->len; i++)
    bounds_assume(bounds, g_ptr_array_index(bounds->lemmas, i));
  budget_spend(bounds->budget, work);
}

const Copies *bounds_limits(Bounds *bounds) {
  begin(bounds);
  return exclusions_limits(bounds->exclusions);
}

bool bounds_exclude(Bounds *bounds, const Cube *cube) {
  begin(bounds);
  const bool is_excluded = exclusions_rule_out(bounds->exclusions, cube) ||
                           (bounds->pairs != nullptr && pair_lemmas_exclude(bounds->pairs, cube));
  return is_excluded && !budget_stopped(bounds->budget);
}

/* null if it finds none. */
static const Property *propose_lemma(Bounds *bounds, const Cube *cube, const Copies *limits) {
  const Property *trap =
      trap_avoided_by(cube, bounds->model, &bounds->liveness, bounds->arena, bounds->budget);
  if (trap != nullptr)
    return trap;
  if (bounds->equation == nullptr) {
    Work work = 0;
    bounds->effects = effects_new(bounds->model, &bounds->liveness, DETAIL_FIELDS, &work);
    bounds->equation = state_equation_new(bounds->effects, bounds->budget);
    budget_spend(bounds->budget, work);
  }
  return state_equation_separate(bounds->equation, cube, limits, bounds->arena);
}

static bool separate(Bounds *bounds, const Cube *cube) {
  const Copies *limits = exclusions_limits(bounds->exclusions);
  const Property *lemma = propose_lemma(bounds, cube, limits);
  if (lemma == nullptr)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  if (!bound_fails_throughout(&lemma->bound, cube, limits, scratch))
    return false;
  g_ptr_array_add(bounds->lemmas, (gpointer)lemma);
  bounds_assume(bounds, lemma);
  return true;
}

static bool may_try(const Bounds *bounds) {
  const Work other = bounds->budget->work - bounds->wasted - bounds->fruitful;
  return bounds->wasted <=
         FREE_WASTE + other / OTHER_WORK_PER_WASTE + WASTE_PER_SUCCESS * bounds->fruitful;
}

static bool try_pairs(Bounds *bounds, const Cube *cube) {
  if (bounds->pairs == nullptr || budget_stopped(bounds->budget))
    return false;
  const bool has_separated = pair_lemmas_separate(bounds->pairs, cube, bounds->lemmas);
  bounds->pairs_are_slow = budget_stopped(bounds->budget);
  return has_separated;
}

static bool try_inequality(Bounds *bounds, const Cube *cube) {
  if (budget_stopped(bounds->budget) || !may_try(bounds))
    return false;
  const Work start = bounds->budget->work;
  const bool has_separated = separate(bounds, cube);
  bounds->undecided += bounds->budget->work - start;
  if (has_separated || !budget_stopped(bounds->budget)) {
    *(has_separated ? &bounds->fruitful : &bounds->wasted) += bounds->undecided;
    bounds->undecided = 0;
  }
  return has_separated;
}

/* The pairs go first, unless they have paused: one inequality may spare thousands of them. */
static bool attempt(Bounds *bounds, const Cube *cube) {
  if (bounds->pairs_are_slow || bounds->undecided > 0)
    return try_inequality(bounds, cube) || try_pairs(bounds, cube);
  return try_pairs(bounds, cube) || try_inequality(bounds, cube);
}

bool bounds_separate(Bounds *bounds, const Cube *cube) {
  Budget *budget = bounds->budget;
  bounds->is_paused = false;
  if (bounds_exclude(bounds, cube))
    return true;
  if (budget_stopped(budget))
    return false;
  const Work left = MAX(bounds->pause, budget->work + SHORTEST_ATTEMPT) - budget->work;
  const Allowance allowance = allowance_begin(budget, left);
  const bool has_separated = attempt(bounds, cube);
  bounds->is_paused = !allowance_end(allowance) && !has_separated;
  return has_separated && !budget_stopped(budget);
}

void bounds_pause_at(Bounds *bounds, Work until) {
  bounds->pause = until;
}

bool bounds_are_paused(const Bounds *bounds) {
  return bounds->is_paused;
}

void bounds_assume(Bounds *bounds, const Property *lemma) {
  exclusions_add(bounds->exclusions, &lemma->bound);
}

const GPtrArray *bounds_lemmas(const Bounds *bounds) {
  return bounds->lemmas;
}

#include "invariant/polyhedra.h"

#include "constraint/cases.h"
#include "invariant/polyhedra_flow.h"
#include "invariant/rates.h"

enum {
  ANALYSIS_PLAIN,
  ANALYSIS_OF_RATES, /* keeps the rates that the first one shows, if there are any */
  ANALYSIS_BY_RULE,  /* also keeps apart what different rules made */
  N_ANALYSES,
};

struct Polyhedra {
  const Solver *solver;
  const Model *model;
  Arena *arena;
  Flow *flows[N_ANALYSES]; /* null for one that was skipped */
  const Terms *rates;      /* by predicate; null if there are none */
  bool is_relied_on[N_ANALYSES];
  uint32_t n_ended;
  bool is_pointless;
  GPtrArray *lemmas;
};

static bool has_numbers(const Model *model) {
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Predicate *predicate = model_predicate(model, id);
    for (uint32_t i = 0; i < predicate->arity; i++)
      if (!sort_is_finite(predicate->fields[i].sort) && predicate->fields[i].sort != &sort_id)
        return true;
  }
  return false;
}

Polyhedra *polyhedra_new(const Solver *solver, const Model *model, Arena *arena) {
  Polyhedra *polyhedra = g_new(Polyhedra, 1);
  *polyhedra = (Polyhedra){solver, model, arena, .is_pointless = !has_numbers(model),
                           .lemmas = g_ptr_array_new()};
  return polyhedra;
}

void polyhedra_free(Polyhedra *polyhedra) {
  if (polyhedra == nullptr)
    return;
  for (uint32_t i = 0; i < N_ANALYSES; i++)
    g_clear_pointer(&polyhedra->flows[i], flow_free);
  g_ptr_array_unref(polyhedra->lemmas);
  g_free(polyhedra);
}

bool polyhedra_are_final(const Polyhedra *polyhedra) {
  return polyhedra->is_pointless || polyhedra->n_ended == N_ANALYSES;
}

bool polyhedra_advance(Polyhedra *polyhedra, Work work) {
  if (polyhedra_are_final(polyhedra))
    return false;
  if (polyhedra->n_ended == ANALYSIS_OF_RATES && polyhedra->rates == nullptr) {
    polyhedra->rates = rates_find(polyhedra->solver, polyhedra->model,
                                  polyhedra->flows[ANALYSIS_PLAIN], polyhedra->arena);
    polyhedra->n_ended += polyhedra->rates == nullptr;
  }
  Flow **flow = &polyhedra->flows[polyhedra->n_ended];
  if (*flow == nullptr)
    *flow = flow_new(polyhedra->solver, polyhedra->model, polyhedra->n_ended == ANALYSIS_BY_RULE,
                     polyhedra->rates);
  const Allowance allowance = allowance_begin(polyhedra->solver->budget, work);
  const bool has_ended = flow_run(*flow);
  allowance_end(allowance);
  polyhedra->n_ended += has_ended;
  return has_ended;
}

Property *lemma_on_fields(const Predicate *predicate, Scope scope, const Formula *formula) {
  Arena *arena = scope.arena;
  Variable *fields = ARENA_NEW(arena, Variable, predicate->arity);
  for (Variable v = 0; v < predicate->arity; v++)
    fields[v] = v < scope.size ? v : scope_add(&scope, nullptr, predicate->fields[v].sort);
  const bool is_count = predicate->arity == 0;
  const Multiset atom = multiset_new(arena, &(Count){predicate->id, 1}, is_count,
                                     &(Atom){predicate, fields}, !is_count);
  const Property lemma = {PROPERTY_NEVER, .pattern = pattern_new(scope, atom, formula, nullptr, 0)};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

static void add_lemma(Polyhedra *polyhedra, const Predicate *predicate, const Formula *formula) {
  if (formula != &formula_false)
    g_ptr_array_add(polyhedra->lemmas,
                    lemma_on_fields(predicate, (Scope){.arena = polyhedra->arena}, formula));
}

static bool keys_meet(const Predicate *predicate, Convex a, Convex b) {
  for (uint32_t i = 0; i < predicate->arity; i++)
    if (sort_is_finite(predicate->fields[i].sort) && (a.values[i] & b.values[i]) == 0)
      return false;
  return true;
}

/* A cell that shares its enum values with no other gives a lemma for each literal, so that a proof
 * can drop those it does not need. One more lemma says the rest. */
static void add_lemmas(Polyhedra *polyhedra, const Predicate *predicate, Cells cells) {
  Arena *arena = polyhedra->arena;
  const Formula *allowed = &formula_false;
  for (uint32_t i = 0; i < cells.size; i++) {
    const Convex cell = cells.items[i];
    uint32_t n_meeting = 0;
    for (uint32_t j = 0; j < cells.size; j++)
      n_meeting += keys_meet(predicate, cell, cells.items[j]);
    const Formula *key = convex_key(cell, arena);
    allowed = formula_or(arena, allowed, n_meeting == 1 ? key : convex_formula(cell, arena));
    for (uint32_t j = 0; n_meeting == 1 && j < cell.literals.size; j++) {
      const Formula *fact = formula_of_literals(arena, (Literals){&cell.literals.items[j], 1});
      add_lemma(polyhedra, predicate, formula_and(arena, key, formula_not(arena, fact)));
    }
  }
  add_lemma(polyhedra, predicate, formula_not(arena, allowed));
}

static void rely_on(Polyhedra *polyhedra, uint32_t analysis) {
  if (polyhedra->is_relied_on[analysis])
    return;
  polyhedra->is_relied_on[analysis] = true;
  for (PredicateId id = 0; id < polyhedra->model->predicates->len; id++)
    add_lemmas(polyhedra, model_predicate(polyhedra->model, id),
               flow_cells(polyhedra->flows[analysis], id));
}

static bool flow_excludes(const Flow *flow, const Cube *cube) {
  for (uint32_t i = 0; i < cube->n_counts; i++)
    if (flow_cells(flow, cube->counts[i].predicate).size == 0)
      return true;
  g_autofree Variable *identity = nullptr;
  g_autoptr(Cases) cases = nullptr;
  for (uint32_t i = 0; i < cube->n_atoms; i++) {
    const Formula *formula = flow_formula(flow, cube->atoms[i].predicate->id);
    if (formula == &formula_true)
      continue;
    if (cases == nullptr) {
      cases = cases_new(conjunction_copy(cube->constraint));
      identity = g_new(Variable, cube->n_arguments);
      for (Variable v = 0; v < cube->n_arguments; v++)
        identity[v] = v;
    }
    cases_require(cases, formula, identity + cube->atoms[i].first);
  }
  g_autoptr(Conjunction) witness = cases != nullptr ? cases_next(cases) : nullptr;
  return cases != nullptr && witness == nullptr;
}

bool polyhedra_exclude(Polyhedra *polyhedra, const Cube *cube) {
  for (uint32_t i = 0; i < polyhedra->n_ended; i++) {
    if (polyhedra->flows[i] != nullptr && flow_excludes(polyhedra->flows[i], cube) &&
        !budget_stopped(polyhedra->solver->budget)) {
      rely_on(polyhedra, i);
      return true;
    }
  }
  return false;
}

const Formula *polyhedra_formula(Polyhedra *polyhedra, PredicateId predicate) {
  const Formula *all = &formula_true;
  for (uint32_t i = 0; i < polyhedra->n_ended; i++) {
    if (polyhedra->flows[i] == nullptr)
      continue;
    rely_on(polyhedra, i);
    all = formula_and(polyhedra->arena, all, flow_formula(polyhedra->flows[i], predicate));
  }
  return all;
}

const GPtrArray *polyhedra_lemmas(const Polyhedra *polyhedra) {
  return polyhedra->lemmas;
}

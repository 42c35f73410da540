#include "model/initial.h"

#include "constraint/cases.h"
#include "model/key.h"

/* What remains to be solved once the fixed atoms of a statement are matched. */
typedef struct {
  const Initial *initial;
  Scope unknowns;
  const Term *terms; /* for the statement's variables */
  GPtrArray *conditions;
} Remainder;

static const Formula *is_copy_of(Remainder *remainder, const Star *star, const Number *values) {
  Scope *unknowns = &remainder->unknowns;
  Arena *arena = unknowns->arena;
  const uint32_t n_shared = remainder->initial->scope.size;
  Term *terms = ARENA_NEW(arena, Term, star->scope.size);
  bool *is_set = ARENA_NEW(arena, bool, star->scope.size);
  for (Variable v = 0; v < n_shared; v++) {
    terms[v] = remainder->terms[v];
    is_set[v] = true;
  }
  const Formula *agrees = &formula_true;
  for (uint32_t i = 0; i < star->atom.predicate->arity; i++) {
    const Variable v = star->atom.arguments[i];
    const Term value = term_of_constant(values[i]);
    if (!sort_contains(scope_sort(&star->scope, v), values[i]))
      return &formula_false;
    if (is_set[v])
      agrees =
          formula_and(arena, agrees, formula_compare(unknowns, terms[v], RELATION_EQUAL, value));
    else
      terms[v] = value;
    is_set[v] = true;
  }
  for (Variable v = n_shared; v < star->scope.size; v++)
    if (!is_set[v])
      terms[v] = term_of_variable(arena, scope_add(unknowns, nullptr, scope_sort(&star->scope, v)));
  return formula_and(arena, agrees, formula_substitute(unknowns, star->constraint, terms));
}

static void require_star(Remainder *remainder, PredicateId predicate, const Number *values) {
  const Formula *some_star = &formula_false;
  for (uint32_t i = 0; i < remainder->initial->n_stars; i++) {
    const Star *star = &remainder->initial->stars[i];
    if (star->atom.predicate->id == predicate)
      some_star =
          formula_or(remainder->unknowns.arena, some_star, is_copy_of(remainder, star, values));
  }
  g_ptr_array_add(remainder->conditions, (Formula *)some_star);
}

static bool stars_give_the_rest(const Solver *solver, const Initial *initial,
                                const Matches *matches) {
  const Configuration *configuration = matches->configuration;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  Remainder remainder = {.initial = initial, .unknowns.arena = arena, .conditions = conditions};
  remainder.terms = valuation_terms(matches->valuation, &remainder.unknowns);
  g_ptr_array_add(conditions, (Formula *)formula_substitute(&remainder.unknowns,
                                                            initial->constraint, remainder.terms));
  for (uint32_t i = 0; i < configuration->n_counts; i++) {
    const Count count = configuration->counts[i];
    if (count.copies >
        counts_find(initial->multiset.counts, initial->multiset.n_counts, count.predicate))
      require_star(&remainder, count.predicate, no_values);
  }
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    if (!matches->is_taken[i])
      require_star(&remainder, configuration->atoms[i].predicate->id,
                   configuration->atoms[i].values);
  const Formula *all = formula_all(arena, (const Formula **)conditions->pdata, conditions->len);
  return formula_satisfy(solver, &remainder.unknowns, all, nullptr);
}

static bool initial_contains(const Solver *solver, const Initial *initial,
                             const Configuration *configuration) {
  const Multiset *fixed = &initial->multiset;
  if (!counts_include(configuration->counts, configuration->n_counts, fixed->counts,
                      fixed->n_counts))
    return false;
  g_autoptr(Arena) arena = arena_new();
  Valuation valuation = valuation_new(arena, &initial->scope);
  Matches matches = {.atoms = fixed->atoms,
                     .n_atoms = fixed->n_atoms,
                     .configuration = configuration,
                     .is_taken = ARENA_NEW(arena, bool, configuration->n_atoms),
                     .valuation = &valuation,
                     .filter = initial->constraint,
                     .budget = solver->budget};
  for (matches_start(&matches, arena); matches_next(&matches);)
    if (stars_give_the_rest(solver, initial, &matches))
      return true;
  return false;
}

bool model_starts_in(const Solver *solver, const Model *model, const Configuration *configuration) {
  if (!configuration_has_unique_keys(configuration))
    return false;
  for (uint32_t i = 0; i < model->initials->len; i++)
    if (initial_contains(solver, model_initial(model, i), configuration))
      return true;
  return false;
}

#include "simulate/enabling.h"

#include "constraint/cases.h"

/* A formula over what the match leaves open. */
typedef struct {
  const Rule *rule;
  const Matches *left;
  Scope unknowns;
  const Term *terms; /* for the rule's variables */
  GPtrArray *conditions;
} Problem;

static void require(Problem *problem, const Formula *formula, const Term *terms) {
  g_ptr_array_add(problem->conditions,
                  (Formula *)formula_substitute(&problem->unknowns, formula, terms));
}

/* That every instance of the blocker's pattern among the bystanders passes. */
static void require_passing(Problem *problem, const Blocker *blocker) {
  Arena *arena = problem->unknowns.arena;
  Valuation locals = valuation_new(arena, &blocker->scope);
  Matches bystanders = {.atoms = blocker->pattern.atoms,
                        .n_atoms = blocker->pattern.n_atoms,
                        .configuration = problem->left->configuration,
                        .is_taken = problem->left->is_taken,
                        .valuation = &locals,
                        .budget = problem->left->budget};
  Term *terms = ARENA_NEW(arena, Term, blocker->scope.size);
  for (matches_start(&bystanders, arena); matches_next(&bystanders);) {
    for (Variable v = 0; v < blocker->scope.size; v++)
      terms[v] = v < problem->rule->scope.size ? problem->terms[v]
                                               : valuation_term(&locals, v, &problem->unknowns);
    require(problem, blocker->definition, terms);
    require(problem, blocker->passes, terms);
  }
}

bool match_can_fire(const Solver *solver, const Rule *rule, const Matches *left) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  Problem problem = {rule, left, {.arena = arena}, nullptr, conditions};
  problem.terms = valuation_terms(left->valuation, &problem.unknowns);
  require(&problem, rule->guard, problem.terms);
  if (conditions->pdata[0] == &formula_false)
    return false;
  for (uint32_t i = 0; i < rule->n_unless; i++)
    if (blocker_finds_counts(&rule->blockers[i], rule, left->configuration))
      require_passing(&problem, &rule->blockers[i]);

  const Formula *all = formula_all(arena, (const Formula **)conditions->pdata, conditions->len);
  Number *solution = ARENA_NEW(arena, Number, problem.unknowns.size);
  if (!formula_satisfy(solver, &problem.unknowns, all, solution))
    return false;
  for (Variable v = 0; v < rule->scope.size; v++)
    left->valuation->values[v] = term_value(problem.terms[v], solution);
  return true;
}

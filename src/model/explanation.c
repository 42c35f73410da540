#include "model/explanation.h"

#include "constraint/cases.h"

/* What the clauses ask of the unbound variables. */
typedef struct {
  const Firing *firing;
  const Configuration *after;
  Budget *budget;
  Scope unknowns;
  const Term *terms;     /* for the rule's variables */
  GPtrArray *conditions; /* all are necessary */
  GPtrArray *fates;      /* their truth values settle whether the step leads to `after` */
} Question;

static bool leads_to(const Firing *firing, const Configuration *after, Image *image,
                     Budget *budget) {
  if (firing_blocker(firing, image->arena, budget) != nullptr)
    return false;
  firing_apply(firing, image, budget);
  if (image->open->len > 0 && !image_cover(image, after))
    return false;
  g_autoptr(Configuration) result = image_configuration(image);
  return configuration_equal(result, after);
}

static void require(Question *question, const Formula *formula, const Term *terms) {
  g_ptr_array_add(question->conditions,
                  (Formula *)formula_substitute(&question->unknowns, formula, terms));
}

/* For the variables of a clause whose arguments are bound. */
static const Term *clause_terms(Question *question, const Valuation *clause) {
  const uint32_t n_shared = question->firing->rule->scope.size;
  Term *terms = ARENA_NEW(question->unknowns.arena, Term, clause->scope->size);
  for (Variable v = 0; v < clause->scope->size; v++)
    terms[v] = v < n_shared ? question->terms[v] : valuation_term(clause, v, &question->unknowns);
  return terms;
}

static void require_passing(Question *question, const Blocker *blocker) {
  const Firing *firing = question->firing;
  if (!blocker_finds_counts(blocker, firing->rule, firing->before))
    return;
  Valuation clause = valuation_new(question->unknowns.arena, &blocker->scope);
  Matches matches = {.atoms = blocker->pattern.atoms,
                     .n_atoms = blocker->pattern.n_atoms,
                     .configuration = firing->before,
                     .is_taken = firing->is_consumed,
                     .valuation = &clause,
                     .filter = blocker->blocks,
                     .budget = question->budget};
  for (matches_start(&matches, question->unknowns.arena); matches_next(&matches);) {
    const Term *terms = clause_terms(question, &clause);
    require(question, blocker->definition, terms);
    require(question, blocker->passes, terms);
  }
}

/* That the outcome's atom has the given values, except where it is free. */
static const Formula *becomes(Question *question, const Broadcast *broadcast, Atom to,
                              const Term *terms, const Number *values) {
  const Variable first_further =
      question->firing->rule->scope.size + broadcast->from.predicate->arity;
  const Formula *all = &formula_true;
  for (uint32_t i = 0; i < to.predicate->arity; i++) {
    const Variable v = to.arguments[i];
    if (v < first_further || broadcast->scope.variables[v].definition != nullptr)
      all = formula_and(question->unknowns.arena, all,
                        formula_compare(&question->unknowns, terms[v], RELATION_EQUAL,
                                        term_of_constant(values[i])));
  }
  return all;
}

/* The bystander takes some outcome, and if that has arguments, it is an atom of `after`. */
static void require_fate(Question *question, const Broadcast *broadcast, const Number *arguments) {
  Arena *arena = question->unknowns.arena;
  const Configuration *after = question->after;
  Valuation clause = valuation_new(arena, &broadcast->scope);
  for (uint32_t i = 0; i < broadcast->from.predicate->arity; i++) {
    clause.values[broadcast->from.arguments[i]] = arguments[i];
    clause.is_bound[broadcast->from.arguments[i]] = true;
  }
  const Term *terms = clause_terms(question, &clause);
  require(question, broadcast->definition, terms);
  GPtrArray *fates = question->fates;
  const guint first = fates->len;
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
    const Outcome *outcome = &broadcast->outcomes[i];
    const Formula *when = formula_substitute(&question->unknowns, outcome->when, terms);
    if (outcome->to.predicate == nullptr || outcome->to.predicate->arity == 0)
      g_ptr_array_add(fates, (Formula *)when);
    for (uint32_t j = 0; j < after->n_atoms && budget_spend(question->budget, 10); j++) {
      if (after->atoms[j].predicate != outcome->to.predicate)
        continue;
      const Formula *same =
          becomes(question, broadcast, outcome->to, terms, after->atoms[j].values);
      g_ptr_array_add(fates, (Formula *)formula_and(arena, when, same));
    }
  }
  const Formula *const *own =
      fates->len == first ? nullptr : (const Formula **)fates->pdata + first;
  g_ptr_array_add(question->conditions, (Formula *)formula_any(arena, own, fates->len - first));
}

static void require_fates(Question *question, const Broadcast *broadcast) {
  const Firing *firing = question->firing;
  const Configuration *before = firing->before;
  if (rule_count_bystanders(firing->rule, before, broadcast->from.predicate->id) > 0)
    require_fate(question, broadcast, ARENA_NEW(question->unknowns.arena, Number, 0));
  for (uint32_t i = 0; i < before->n_atoms; i++)
    if (!firing->is_consumed[i] && before->atoms[i].predicate == broadcast->from.predicate)
      require_fate(question, broadcast, before->atoms[i].values);
}

static void require_other_fates(Question *question, const Number *solution) {
  Arena *arena = question->unknowns.arena;
  const Formula **changes = ARENA_NEW(arena, const Formula *, question->fates->len);
  for (guint i = 0; i < question->fates->len; i++) {
    const Formula *fate = question->fates->pdata[i];
    changes[i] = formula_holds(fate, solution) ? formula_not(arena, fate) : fate;
  }
  g_ptr_array_add(question->conditions,
                  (Formula *)formula_any(arena, changes, question->fates->len));
}

/* The conditions do not count copies. So a solution may still fail, and then its fates are ruled
 * out; there are finitely many. */
static bool search_values(const Solver *solver, const Firing *firing, Valuation *valuation,
                          const Configuration *after, Image *image) {
  const Rule *rule = firing->rule;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  g_autoptr(GPtrArray) fates = g_ptr_array_new();
  Question question = {firing, after, solver->budget, {.arena = arena}, nullptr, conditions, fates};
  question.terms = valuation_terms(valuation, &question.unknowns);
  if (question.unknowns.size == 0)
    return false;
  require(&question, rule->guard, question.terms);
  for (uint32_t i = 0; i < rule->n_unless; i++)
    require_passing(&question, &rule->blockers[i]);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++)
    require_fates(&question, &rule->broadcasts[i]);
  Number *solution = ARENA_NEW(arena, Number, question.unknowns.size);
  while (formula_satisfy(solver, &question.unknowns,
                         formula_all(arena, (const Formula **)conditions->pdata, conditions->len),
                         solution)) {
    for (Variable v = 0; v < rule->scope.size; v++)
      valuation->values[v] = term_value(question.terms[v], solution);
    if (leads_to(firing, after, image, solver->budget))
      return true;
    require_other_fates(&question, solution);
  }
  return false;
}

/* Only clauses can tell one solution of the guard from another. */
bool firing_explain(const Solver *solver, const Firing *firing, Valuation *valuation,
                    const Configuration *after, Image *image) {
  if (!valuation_complete(solver, valuation, firing->rule->guard))
    return false;
  return leads_to(firing, after, image, solver->budget) ||
         (firing->rule->n_unless + firing->rule->n_broadcasts > 0 &&
          search_values(solver, firing, valuation, after, image));
}

#include "proof/discharge.h"

typedef struct {
  Assumptions *assumptions;
  Census *census;
  Obligation *obligation;
  uint32_t n_own;        /* the variables that were there at the start */
  const Number *counter; /* a valuation that nothing refutes */
} Discharge;

/* One case. The first `n_facts` facts are in the store, or among the open disjunctions. */
typedef struct {
  Store store;
  GPtrArray *open;
  uint32_t n_facts;
} Branch;

static void branch_clear(Branch *branch) {
  store_clear(&branch->store);
  g_clear_pointer(&branch->open, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Branch, branch_clear)

/* The functions that narrow a branch return false if they find it empty. */
static bool require(Branch *branch, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL)
    return store_add(&branch->store, &formula->literal, nullptr);
  if (formula->kind == FORMULA_OR) {
    g_ptr_array_add(branch->open, (gpointer)formula);
    return formula->n_children > 0;
  }
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (!require(branch, formula->children[i]))
      return false;
  return true;
}

/* Takes in the literals that the facts from `first` on state outright, without building anything.
 */
static bool take_literals(const Obligation *obligation, Branch *branch, uint32_t first) {
  for (uint32_t i = first; i < obligation->facts->len; i++) {
    const Fact *fact = &g_array_index(obligation->facts, Fact, i);
    for (uint32_t k = 0; fact->excuse == &formula_false && k < conjunct_count(fact->formula); k++) {
      const Formula *conjunct = conjunct_at(fact->formula, k);
      if (conjunct->kind == FORMULA_LITERAL &&
          !store_add(&branch->store, &conjunct->literal, fact->renaming.variables))
        return false;
    }
  }
  return true;
}

/* The literals that `transition_start` leaves out. */
static bool take_general_guard(const Obligation *obligation, Branch *branch) {
  const Formula *guard = obligation->transition->guard;
  for (uint32_t k = 0; k < conjunct_count(guard); k++) {
    const Formula *conjunct = conjunct_at(guard, k);
    if (conjunct->kind == FORMULA_LITERAL && literal_is_general(&conjunct->literal) &&
        !require(branch, conjunct))
      return false;
  }
  return true;
}

/* Takes in the rest of the new facts. */
static bool take_disjunctions(Obligation *obligation, Branch *branch) {
  while (branch->n_facts < obligation->facts->len) {
    Fact fact = g_array_index(obligation->facts, Fact, branch->n_facts++);
    if (fact.excuse != &formula_false) {
      if (!require(branch, obligation_fact_formula(obligation, fact)))
        return false;
      continue;
    }
    for (uint32_t k = 0; k < conjunct_count(fact.formula); k++) {
      const Formula *conjunct = conjunct_at(fact.formula, k);
      if (conjunct->kind != FORMULA_LITERAL &&
          !require(branch, obligation_rename(obligation, conjunct, fact.renaming)))
        return false;
    }
  }
  return true;
}

static bool take_new_facts(Obligation *obligation, Branch *branch) {
  store_extend(&branch->store, &obligation->scope);
  return take_literals(obligation, branch, branch->n_facts) &&
         take_disjunctions(obligation, branch);
}

/* What is left of a formula once the literals that the store decides are taken out. */
static const Formula *residue(Arena *arena, Store *store, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL) {
    Truth truth = store_test(store, &formula->literal);
    if (truth == TRUTH_OPEN)
      return formula;
    return truth == TRUTH_TRUE ? &formula_true : &formula_false;
  }
  const Formula *decisive = formula->kind == FORMULA_OR ? &formula_true : &formula_false;
  const Formula **children = nullptr; /* once one has changed */
  for (uint32_t i = 0; i < formula->n_children; i++) {
    const Formula *child = residue(arena, store, formula->children[i]);
    if (child == decisive)
      return decisive;
    if (children == nullptr && child != formula->children[i])
      children = ARENA_COPY(arena, const Formula *, formula->children, formula->n_children);
    if (children != nullptr)
      children[i] = child;
  }
  if (children == nullptr)
    return formula;
  return formula->kind == FORMULA_OR ? formula_any(arena, children, formula->n_children)
                                     : formula_all(arena, children, formula->n_children);
}

/* Requires each open disjunction that has a single way left. */
static bool propagate(Obligation *obligation, Branch *branch) {
  for (bool has_narrowed = true; has_narrowed;) {
    has_narrowed = false;
    budget_spend(obligation->budget, 1 + 5 * (Work)branch->open->len);
    for (uint32_t i = branch->open->len; i-- > 0;) {
      const Formula *left =
          residue(obligation->arena, &branch->store, g_ptr_array_index(branch->open, i));
      if (left->kind == FORMULA_OR && left->n_children > 0) {
        g_ptr_array_index(branch->open, i) = (gpointer)left;
        continue;
      }
      g_ptr_array_remove_index(branch->open, i);
      if (!require(branch, left))
        return false;
      has_narrowed |= left != &formula_true;
    }
  }
  return true;
}

/* Removes and returns the shortest open disjunction that fails at the point, or null. */
static const Formula *take_broken(Branch *branch, const Number *point) {
  uint32_t best = 0;
  uint32_t fewest = UINT32_MAX;
  for (uint32_t i = 0; i < branch->open->len; i++) {
    const Formula *formula = g_ptr_array_index(branch->open, i);
    if (formula->n_children < fewest && !formula_holds(formula, point)) {
      best = i;
      fewest = formula->n_children;
    }
  }
  return fewest == UINT32_MAX ? nullptr : g_ptr_array_remove_index(branch->open, best);
}

static bool is_refuted(Discharge *discharge, Branch *branch);

/* Each case but the last is refuted on a copy, and then the branch is narrowed to the last. */
static bool split_off(Discharge *discharge, Branch *branch, const Formula *disjunction) {
  for (uint32_t i = 0; i + 1 < disjunction->n_children; i++) {
    const Formula *way = disjunction->children[i];
    g_auto(Branch) copy = {store_copy(&branch->store),
                           g_ptr_array_copy(branch->open, nullptr, nullptr), branch->n_facts};
    if (require(&copy, way) && !is_refuted(discharge, &copy))
      return false;
    bool negation_is_convex =
        way->kind == FORMULA_LITERAL &&
        (way->literal.kind == LITERAL_MEMBER || way->literal.relation != RELATION_EQUAL);
    if (negation_is_convex && !require(branch, formula_not(discharge->obligation->arena, way)))
      return false;
  }
  return require(branch, disjunction->children[disjunction->n_children - 1]);
}

/* Adds a fact that the point breaks, or that speaks of something new. Either can happen only so
 * often. */
static bool learn_from(Discharge *discharge, Branch *branch, const Number *point) {
  return census_reconcile(discharge->census, point) ||
         assumptions_state_broken(discharge->assumptions, discharge->census, &branch->store, point,
                                  discharge->n_own) ||
         census_name_one_more(discharge->census, point);
}

static bool is_refuted(Discharge *discharge, Branch *branch) {
  Obligation *obligation = discharge->obligation;
  while (budget_spend(obligation->budget, 10) && take_new_facts(obligation, branch) &&
         propagate(obligation, branch) &&
         !assumptions_rule_out(discharge->assumptions, discharge->census, &branch->store)) {
    Number *point = ARENA_NEW(obligation->arena, Number, obligation->scope.size);
    if (!store_point(&branch->store, point) || budget_stopped(obligation->budget))
      break;
    const Formula *broken = take_broken(branch, point);
    if (broken != nullptr && !split_off(discharge, branch, broken))
      break;
    if (broken == nullptr && !learn_from(discharge, branch, point)) {
      discharge->counter = point;
      break;
    }
  }
  return discharge->counter == nullptr;
}

/* Whether the guard refutes a literal that a later fact states outright. */
static bool guard_refutes(const Obligation *obligation, const Conjunction *guard) {
  for (uint32_t i = 1; i < obligation->facts->len; i++) {
    const Fact *fact = &g_array_index(obligation->facts, Fact, i);
    for (uint32_t k = 0; fact->excuse == &formula_false && k < conjunct_count(fact->formula); k++) {
      const Formula *conjunct = conjunct_at(fact->formula, k);
      if (conjunct->kind == FORMULA_LITERAL &&
          conjunction_refutes(guard, &conjunct->literal, fact->renaming.variables))
        return true;
    }
  }
  return false;
}

const Number *discharge_obligation(const Solver *solver, Assumptions *assumptions, Census *census) {
  Obligation *obligation = census->obligation;
  const Conjunction *guard = transition_start(obligation->transition, solver);
  if (guard == nullptr || (conjunction_is_large(guard) && guard_refutes(obligation, guard)))
    return nullptr;
  g_auto(Branch) root = {.store = store_new(obligation->arena, guard, &obligation->scope)};
  if (!take_literals(obligation, &root, 1) || !take_general_guard(obligation, &root) ||
      assumptions_rule_out(assumptions, census, &root.store))
    return nullptr;
  root.open = g_ptr_array_new();
  Discharge state = {assumptions, census, obligation, obligation->scope.size, nullptr};
  if (take_disjunctions(obligation, &root))
    is_refuted(&state, &root);
  return budget_stopped(obligation->budget) ? nullptr : state.counter;
}

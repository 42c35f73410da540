#include "constraint/cases.h"

#include "constraint/point.h"

/* A list of formulas that are still to be added. Branches share its tail. */
typedef struct Demand {
  const Formula *formula;
  const Variable *renaming;
  const struct Demand *next;
} Demand;

/* A part of the search that is still open. */
typedef struct Branch {
  Conjunction *conjunction;
  const Demand *disjunctions;
  Demand choice;       /* the disjunction that is being split; no formula before the start */
  uint32_t next_child; /* of the choice */
  Arena *arena;        /* of the demands that this branch has made */
  struct Branch *parent;
} Branch;

struct Cases {
  Branch root;
  Branch *top;
  bool has_started;
};

Cases *cases_new(Conjunction *start) {
  Cases *cases = g_new(Cases, 1);
  *cases = (Cases){.root.conjunction = start};
  cases->top = &cases->root;
  return cases;
}

static void pop(Cases *cases) {
  Branch *branch = cases->top;
  cases->top = branch->parent;
  conjunction_free(branch->conjunction);
  arena_free(branch->arena);
  if (branch != &cases->root)
    g_free(branch);
}

void cases_free(Cases *cases) {
  while (cases->top != nullptr)
    pop(cases);
  g_free(cases);
}

static void defer(Branch *branch, const Formula *formula, const Variable *renaming) {
  if (branch->arena == nullptr)
    branch->arena = arena_new();
  const Demand demand = {formula, renaming, branch->disjunctions};
  branch->disjunctions = ARENA_COPY(branch->arena, Demand, &demand, 1);
}

/* Adds the literals of a formula and defers its disjunctions. False if the branch is empty. */
static bool assume(Branch *branch, const Formula *formula, const Variable *renaming) {
  if (formula->kind == FORMULA_LITERAL)
    return conjunction_add(branch->conjunction, &formula->literal, renaming);
  if (formula->kind == FORMULA_OR) {
    if (formula->n_children > 0)
      defer(branch, formula, renaming);
    return formula->n_children > 0;
  }
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (!assume(branch, formula->children[i], renaming))
      return false;
  return true;
}

void cases_require(Cases *cases, const Formula *formula, const Variable *renaming) {
  g_assert(!cases->has_started);
  if (cases->top != nullptr && !assume(cases->top, formula, renaming))
    pop(cases);
}

#define ALREADY_TRUE UINT32_MAX

/* The number of its children that may still hold, and the last of them. */
static uint32_t count_open(const Branch *branch, const Demand *demand, const Formula **last) {
  budget_spend(conjunction_solver(branch->conjunction)->budget, demand->formula->n_children);
  uint32_t n_open = 0;
  for (uint32_t i = 0; i < demand->formula->n_children; i++) {
    const Formula *child = demand->formula->children[i];
    const Truth truth = conjunction_test_formula(branch->conjunction, child, demand->renaming);
    if (truth == TRUTH_TRUE)
      return ALREADY_TRUE;
    if (truth == TRUTH_OPEN) {
      n_open++;
      *last = child;
    }
  }
  return n_open;
}

/* Settles the disjunctions that leave no choice, and takes the narrowest of the rest as the
 * branch's choice. False if the branch is empty. */
static bool propagate(Branch *branch) {
  for (bool changed = true; changed;) {
    changed = false;
    uint32_t fewest = ALREADY_TRUE;
    const Demand *demand = g_steal_pointer(&branch->disjunctions);
    if (branch->choice.formula != nullptr) {
      branch->disjunctions = demand;
      defer(branch, g_steal_pointer(&branch->choice.formula), branch->choice.renaming);
      demand = g_steal_pointer(&branch->disjunctions);
    }
    for (; demand != nullptr; demand = demand->next) {
      const Formula *last = &formula_false;
      const uint32_t n_open = count_open(branch, demand, &last);
      if (n_open <= 1) {
        if (!assume(branch, last, demand->renaming))
          return false;
        changed = true;
      } else if (n_open < fewest) {
        if (branch->choice.formula != nullptr)
          defer(branch, branch->choice.formula, branch->choice.renaming);
        branch->choice = *demand;
        fewest = n_open;
      } else if (n_open != ALREADY_TRUE) {
        defer(branch, demand->formula, demand->renaming);
      }
    }
  }
  return true;
}

/* Opens the branch for the next child of the top one's choice. */
static void descend(Cases *cases) {
  Branch *parent = cases->top;
  const Formula *child = parent->choice.formula->children[parent->next_child++];
  if (conjunction_test_formula(parent->conjunction, child, parent->choice.renaming) == TRUTH_FALSE)
    return;
  Branch *branch = g_new(Branch, 1);
  *branch = (Branch){.conjunction = conjunction_copy(parent->conjunction),
                     .disjunctions = parent->disjunctions,
                     .parent = parent};
  cases->top = branch;
  if (!assume(branch, child, parent->choice.renaming) || !propagate(branch))
    pop(cases);
}

Conjunction *cases_next(Cases *cases) {
  if (!cases->has_started && cases->top != nullptr && !propagate(cases->top))
    pop(cases);
  cases->has_started = true;
  while (cases->top != nullptr) {
    Branch *branch = cases->top;
    if (budget_stopped(conjunction_solver(branch->conjunction)->budget))
      return nullptr;
    if (branch->choice.formula == nullptr) {
      Conjunction *complete = g_steal_pointer(&branch->conjunction);
      pop(cases);
      return complete;
    }
    if (branch->next_child == branch->choice.formula->n_children)
      pop(cases);
    else
      descend(cases);
  }
  return nullptr;
}

bool cases_next_point(Cases *cases, Number *values) {
  for (;;) {
    g_autoptr(Conjunction) conjunction = cases_next(cases);
    if (conjunction == nullptr)
      return false;
    if (conjunction_point(conjunction, values))
      return true;
  }
}

bool formula_satisfy(const Solver *solver, const Scope *scope, const Formula *formula,
                     Number *values) {
  g_autofree Number *unwanted = values == nullptr ? g_new(Number, scope->size) : nullptr;
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(solver, scope));
  cases_require(cases, formula, nullptr);
  return cases_next_point(cases, values == nullptr ? unwanted : values);
}

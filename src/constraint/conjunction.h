/* A set of valuations given by a conjunction of literals.
 *
 * Each variable of an enum has a set of values. The numeric ones form a zone while every literal
 * is a small difference, and a Parma polyhedron otherwise. Disequalities are kept beside either,
 * unsplit. Every variable stays within its sort.
 *
 * Only `conjunction_point` decides emptiness. The other tests are sound but may miss what follows
 * from disequalities together, or from integrality in a polyhedron. */
#pragma once

#include "base/budget.h"
#include "constraint/formula.h"
#include "constraint/interval.h"

typedef enum { FORM_AUTO, FORM_POLYHEDRA } ConstraintForm;

/* What all conjunctions of one job share. It outlives them. */
typedef struct {
  ConstraintForm form;
  Budget *budget;
} Solver;

typedef struct Conjunction Conjunction;

/* All valuations of that many variables. */
Conjunction *conjunction_new(const Solver *solver, const Sort *const *sorts, uint32_t size);
Conjunction *conjunction_of_scope(const Solver *solver, const Scope *scope);
Conjunction *conjunction_copy(const Conjunction *conjunction);
/* A copy with further variables after its own. */
Conjunction *conjunction_extend(const Conjunction *conjunction, const Sort *const *sorts,
                                uint32_t count);
void conjunction_free(Conjunction *conjunction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Conjunction, conjunction_free)

const Solver *conjunction_solver(const Conjunction *conjunction);
/* Whether it has not become a polyhedron. */
bool conjunction_is_zone(const Conjunction *conjunction);
uint32_t conjunction_size(const Conjunction *conjunction);
const Sort *conjunction_sort(const Conjunction *conjunction, Variable variable);
/* The values left to a variable of an enum. */
ValueSet conjunction_values(const Conjunction *conjunction, Variable variable);

/* False if that is found to empty it; it may then only be freed. */
bool conjunction_add(Conjunction *conjunction, const Literal *literal, const Variable *renaming);
bool conjunction_add_all(Conjunction *conjunction, Literals literals, const Variable *renaming);
/* Adds `variable = value`, likewise. */
bool conjunction_fix(Conjunction *conjunction, Variable variable, Number value);
/* Adds `x = y` for two integer or two real variables, likewise. */
bool conjunction_equate(Conjunction *conjunction, Variable x, Variable y);

/* TRUTH_TRUE if every valuation satisfies it, TRUTH_FALSE if none does. A literal that was added
 * is true, and its negation false. */
Truth conjunction_test(const Conjunction *conjunction, const Literal *literal,
                       const Variable *renaming);
/* The same as a test for TRUTH_TRUE, at half the cost. */
bool conjunction_entails(const Conjunction *conjunction, const Literal *literal,
                         const Variable *renaming);
/* A test for TRUTH_FALSE of a literal that may have further variables, which makes it fail. It can
 * spare an extension of a large conjunction. */
bool conjunction_refutes(const Conjunction *conjunction, const Literal *literal,
                         const Variable *renaming);
/* Whether a copy costs more than a test of several literals. */
bool conjunction_is_large(const Conjunction *conjunction);
/* The values of x - y, without regard to disequalities. Either may be NO_VARIABLE, for zero. */
Interval conjunction_range(const Conjunction *conjunction, Variable x, Variable y);
/* Evaluates a formula from the tests of its literals. */
Truth conjunction_test_formula(const Conjunction *conjunction, const Formula *formula,
                               const Variable *renaming);

/* Literals that, with the sorts, say the same, and few of which are redundant. */
Literals conjunction_literals(const Conjunction *conjunction, Arena *arena);

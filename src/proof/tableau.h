/* Linear constraints with one of their rational solutions, by the dual simplex method in exact
 * arithmetic. Unlike a polyhedron it never lists its vertices, so many dimensions cost little. */
#pragma once

#include "base/budget.h"
#include "constraint/term.h"

typedef struct Tableau Tableau;

Tableau *tableau_new(Budget *budget);
Tableau *tableau_copy(const Tableau *tableau);
void tableau_free(Tableau *tableau);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tableau, tableau_free)

/* A term may mention only variables that have been declared. */
void tableau_declare(Tableau *tableau, Variable variable, bool is_natural);

/* Adds `term <= 0`, or `term = 0`. False if no solution is left, or the budget stops; it may then
 * only be freed. */
bool tableau_add(Tableau *tableau, Term term, bool is_equation);
/* What `tableau_add` would return. */
bool tableau_allows(const Tableau *tableau, Term term, bool is_equation);

/* Writes the solution's value of each declared variable. */
void tableau_solution(const Tableau *tableau, Number *values);

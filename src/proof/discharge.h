/* The decision of an obligation, by case splits. Lemmas are stated only when they are needed. */
#pragma once

#include "proof/assumptions.h"

/* null if the stated facts of the census's obligation contradict each other and the assumptions, or
 * if the budget stops. Otherwise a valuation of its scope that satisfies all, in its arena. */
const Number *discharge_obligation(const Solver *solver, Assumptions *assumptions, Census *census);

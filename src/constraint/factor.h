/* A disjunction of conjunctions, written shorter. */
#pragma once

#include "constraint/formula.h"

/* Each case is a conjunction of integral literals. Two that differ only in `t < c` and `t > c`
 * become one with `t != c`, and the literals that all have in common come first. */
const Formula *formula_factor(Arena *arena, const Formula *const *cases, uint32_t n_cases);
/* The same conjunction, with `t <= c` and `t >= c` as one equality, and disjunctions last. */
const Formula *formula_tidy(Arena *arena, const Formula *formula);

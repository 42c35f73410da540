/* Proved bounds, indexed to find one that a cube breaks. */
#pragma once

#include "upward/pre.h"

typedef struct Exclusions Exclusions;

Exclusions *exclusions_new(const Model *model, Budget *budget);
void exclusions_free(Exclusions *exclusions);

/* The bound must outlive the index. */
void exclusions_add(Exclusions *exclusions, const Bound *bound);
/* By predicate, the most atoms that one of the bounds allows, or NO_LIMIT. */
const Copies *exclusions_limits(const Exclusions *exclusions);
/* Whether no configuration has that many atoms of each predicate, or more. */
bool exclusions_rule_out_counts(Exclusions *exclusions, const Count *counts, uint32_t n_counts);
bool exclusions_rule_out(Exclusions *exclusions, const Cube *cube);

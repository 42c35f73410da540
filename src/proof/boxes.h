/* A box allows each enum variable some of its values, whatever the others are. */
#pragma once

#include "constraint/conjunction.h"
#include "model/property.h"

/* Appends lemmas that together say what a `never` lemma says. Where its constraint has disjunctions
 * over enums alone, each has a maximal box in their place; if that takes too many, or there are
 * none, it appends the lemma itself. */
void lemma_split_into_boxes(Arena *arena, const Solver *solver, const Property *lemma,
                            GPtrArray *lemmas);

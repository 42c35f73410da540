/* What polyhedra cannot say of a model with one atom of integers, such as a program: first its
 * congruences, and then the exact set of its states, if that closes. */
#pragma once

#include "invariant/polyhedra.h"

typedef struct IntegerSets IntegerSets;

/* null for any other model. The polyhedra are final. The lemmas go in the arena. */
IntegerSets *integer_sets_new(const Model *model, Polyhedra *polyhedra, Budget *budget,
                              Arena *arena);
void integer_sets_free(IntegerSets *sets);

bool integer_sets_are_final(const IntegerSets *sets);
/* Goes on for a round. True if an analysis closed, so that more may be excluded. */
bool integer_sets_advance(IntegerSets *sets);

/* Of the analysis that has just closed. */
bool integer_sets_exclude(const IntegerSets *sets, const Property *property);
/* Of const Property, and inductive together. null if they are too intricate to be written. */
const GPtrArray *integer_sets_lemmas(IntegerSets *sets);

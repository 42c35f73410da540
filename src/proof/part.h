/* Patterns that ask for less than another does. */
#pragma once

#include "model/property.h"

/* `never` of the pattern with only these of its atoms, and the conjuncts of its constraint that
 * speak of no other atom. The absences stay. */
Property *lemma_with_atoms(Arena *arena, const Pattern *pattern, Multiset kept);

/* `never` of the pattern without one of its atoms, which are numbered before its counts. */
Property *lemma_without_item(Arena *arena, const Pattern *pattern, uint32_t item);
Property *lemma_without_absence(Arena *arena, const Pattern *pattern, uint32_t absence);
Property *lemma_with_constraint(Arena *arena, const Pattern *pattern, const Formula *constraint);
/* The same with another formula, which may be `true`, in the place of a conjunct. */
Property *lemma_with_conjunct(Arena *arena, const Pattern *pattern, uint32_t index,
                              const Formula *conjunct);

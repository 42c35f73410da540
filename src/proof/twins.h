/* Twins are neighbouring atoms of a lemma that meet the same conditions, and of which its
 * constraint says nothing else. Matching them in every order would take factorial time. */
#pragma once

#include "proof/lemma.h"

/* Sets `is_twin` and `takes_first_fit`, given the kinds. */
void lemma_find_twins(Arena *arena, Lemma *lemma);

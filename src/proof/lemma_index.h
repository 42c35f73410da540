/* Lemmas in a trie on their tallies. */
#pragma once

#include "proof/instance.h"

typedef struct LemmaIndex LemmaIndex;

/* The lemmas must outlive the index, which lives in the arena. Reorders the array. */
LemmaIndex *lemma_index_new(Arena *arena, GPtrArray *lemmas);

/* Tries the lemmas whose tally and signature are within the search's, until one ends it. That one
 * will be tried early next time. */
bool lemma_index_search(LemmaIndex *index, InstanceSearch *search);

/* The markings of a complete tree, as a lemma. */
#pragma once

#include "search/net/cover_tree.h"

/* The number of comparisons that the lemma would have. */
uint64_t cover_lemma_size(const Petri *petri, const CoverTree *tree);

/* An inductive bound with a disjunct for each marking, such as `a = 1, b <= 2`. It is all in the
 * arena. */
const Property *cover_lemma(const Petri *petri, const CoverTree *tree, Arena *arena,
                            Budget *budget);

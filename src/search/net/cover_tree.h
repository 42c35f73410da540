/* Karp and Miller's forward search. A loop that only adds tokens makes omegas, and a marking that
 * another covers is not followed. Where all places are exact, it enumerates the state space. */
#pragma once

#include "search/net/path.h"

typedef struct CoverTree CoverTree;

CoverTree *cover_tree_new(const Petri *petri, Budget *budget);
void cover_tree_free(CoverTree *tree);

/* Tries one more firing. Returns the path to its marking if that is new, else null. A stop of the
 * budget leaves the tree intact. */
const Path *cover_tree_step(CoverTree *tree);
/* Whether its markings cover every reachable one. */
bool cover_tree_is_complete(const CoverTree *tree);
/* Whether it has as much memory as it should take. */
bool cover_tree_is_full(const CoverTree *tree);
uint32_t cover_tree_size(const CoverTree *tree);
/* null if another of its markings is known to cover that one. */
const Marking *cover_tree_marking(const CoverTree *tree, uint32_t index);
/* A path whose marking includes the tokens, or null. */
const Path *cover_tree_find(CoverTree *tree, Tokens tokens);

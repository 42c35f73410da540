/* A set of cubes, indexed to find one that covers a given cube.
 *
 * The index is a trie on the number of atoms of each predicate, so a query visits only cubes whose
 * atoms the given one has. */
#pragma once

#include "upward/entailment.h"

typedef struct Basis Basis;

/* What the basis holds. The caller owns it, and may make it the start of a larger structure. */
typedef struct {
  Cube *cube;
  uint32_t level;
} Member;

#define ANY_LEVEL UINT32_MAX

Basis *basis_new(Budget *budget);
void basis_free(Basis *basis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Basis, basis_free)

/* Prepares the cube. */
void basis_add(Basis *basis, Member *member);
void basis_remove(Basis *basis, const Member *member);
uint32_t basis_size(const Basis *basis);

/* A member with another cube, of at most that level, which covers this one; or null. */
Member *basis_find_cover(Basis *basis, const Cube *cube, uint32_t level);

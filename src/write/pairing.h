/* Which atom of a rule's right side carries on which atom of its left side.
 *
 * The semantics has no processes, so this is a reading of the rules, for people. */
#pragma once

#include "model/configuration.h"
#include "model/model.h"

/* What the rules say of each predicate. Two are of one family if a rule or an `each` clause plainly
 * turns one into the other, as it does the states of a process. */
typedef struct Kinship Kinship;

const Kinship *kinship_new(Arena *arena, const Model *model);
/* One of the family's predicates. */
PredicateId kinship_family(const Kinship *kinship, const Predicate *predicate);
/* Whether its family has a star, or a member that a rule makes out of nothing. */
bool kinship_is_numerous(const Kinship *kinship, const Predicate *predicate);

/* One atom of a side of a rule's instance. */
typedef struct {
  GroundAtom atom;
  Variable subject; /* its first argument, or NO_VARIABLE */
  uint32_t partner; /* in the other side, or NO_PARTNER */
} Party;

#define NO_PARTNER UINT32_MAX

/* Sets the partners, in two arrays of Party. */
void pair_sides(const Kinship *kinship, GArray *left, GArray *right);

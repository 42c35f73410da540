/* What one step of a trace does to each atom that it touches. */
#pragma once

#include "model/trace.h"
#include "write/pairing.h"

/* An atom that appears has no `from` predicate, and one that vanishes no `to` predicate. One that
 * is only read has the same on both sides. */
typedef struct {
  GroundAtom from, to;
  Copies copies;     /* above one only for a crowd, whose members are not told apart */
  bool is_bystander; /* moved by an `each` clause */
  struct Lane *lane; /* see lanes.h */
} Move;

/* Appends to an array of Move: first those of the rule's two sides, then those of the bystanders
 * that change. The step binds all its rule's variables. The atoms' values are in the arena. */
void moves_of_step(const Kinship *kinship, const Model *model, const Configuration *before,
                   const Step *step, Arena *arena, GArray *moves);

/* Either may have no predicate. */
static inline bool move_sides_equal(const GroundAtom *a, const GroundAtom *b) {
  return a->predicate == b->predicate &&
         (a->predicate == nullptr || ground_atom_compare(a, b) == 0);
}

static inline bool move_changes(const Move *move) {
  return !move_sides_equal(&move->from, &move->to);
}

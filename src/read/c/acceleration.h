/* Any number of turns of a simple loop as one step. */
#pragma once

#include "constraint/division.h"

/* A step from the first `size` variables of the scope to `values`, if the guard holds. Further
 * variables are choices and quotients. */
typedef struct {
  Scope scope;
  uint32_t size;
  Term *values;
  const Formula *guard;
  Term times; /* the number of turns that it stands for */
} Turn;

/* A turn is simple if it adds constants to some variables, and sets the others from those or leaves
 * them. It then becomes `times` >= 1 turns with the same choices, for a new variable `times`. That
 * includes the single turn, and nothing that single turns cannot do. `divisions` are by variable.
 */
void accelerate(Turn *turn, const Division *divisions);

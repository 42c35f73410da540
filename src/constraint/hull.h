/* Convex hulls and widening, for sets that numeric literals give. None is a disequality. */
#pragma once

#include "constraint/conjunction.h"

typedef enum { HULL_JOIN, HULL_WIDEN } HullKind;

/* Appends literals that both sets entail, to an array of Literal: their convex hull, or the
 * widening of the first by it. Neither set is empty. `sorts` are those of the `size` variables. */
void hull_literals(const Solver *solver, const Sort *const *sorts, uint32_t size, HullKind kind,
                   const Literals sets[2], Arena *arena, GArray *literals);

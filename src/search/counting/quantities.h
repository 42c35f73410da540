/* Which numeric fields hold amounts, as against data that the rules only copy and match. */
#pragma once

#include "base/budget.h"
#include "model/model.h"

/* By predicate and then by field, in the arena: whether some rule computes with the field, orders
 * it or gives it a constant, or copies it to or from such a field. */
bool *const *quantities_find(const Model *model, Arena *arena, Budget *budget);

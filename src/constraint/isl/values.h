/* Numbers and literals as isl has them. */
#pragma once

#include "constraint/literal.h"

#include <isl/set.h>
#include <isl/val.h>

isl_ctx *lattice_context_new();
isl_val *lattice_value(isl_ctx *context, Number integer);
/* Takes the value, which is an integer. null gives zero. */
Number lattice_number(isl_val *value);
/* Takes the set. The literal is integral, and no disequality. */
isl_basic_set *lattice_constrain(isl_basic_set *set, const Literal *literal);
/* Takes the point. False if it is void. */
bool lattice_coordinates(isl_point *point, uint32_t size, Number *values);

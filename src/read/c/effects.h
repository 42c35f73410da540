/* Which variables code reads and writes, and which functions it calls. */
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "read/c/syntax.h"

/* Sets `access` and `reaches` of each function, and reports a false `assigns` clause. A function
 * without a body may write all that its `assigns` clause allows. */
void c_find_effects(const CUnit *unit, Arena *arena, Diagnostics *diagnostics);

/* Whether evaluating it may read or write the variable. */
bool c_touches(const CExpression *expression, const CVariable *variable);

/* C leaves the order of most operands open. A variable that makes that order matter here, as x
 * does in `x++ + x`; or null. */
const CVariable *c_find_race(const CUnit *unit, const CExpression *expression);

/* Bounds: formulas whose variables are counts and sums. */
#pragma once

#include "read/msr/terms.h"

Bound build_bound(Reader *reader, const Expression *formula);

/* The variable for `wait`, `wait(true, _)` or `sum(wait, 2)`, added when it first occurs;
 * NO_VARIABLE after a failure. */
Variable measures_variable(Measures *measures, Reader *reader, const Expression *expression);

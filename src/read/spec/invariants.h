/* The `invariants` of a .spec file. Nothing here relies on them, but mist does, so a false one is
 * worth a warning. */
#pragma once

#include "base/budget.h"
#include "read/spec/syntax.h"

/* Warns of each weighted sum that some rule changes. */
void spec_check_invariants(const Spec *spec, Budget *budget, Diagnostics *diagnostics);

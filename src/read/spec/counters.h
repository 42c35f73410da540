/* A .spec file as a counter system: one atom, `counters`, with a `nat` argument per variable. */
#pragma once

#include "base/budget.h"
#include "read/spec/syntax.h"

void spec_build_counters(Model *model, const Spec *spec, Budget *budget);

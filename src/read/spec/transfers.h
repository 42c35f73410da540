/* A .spec file as a net with transfers and zero tests. */
#pragma once

#include "base/budget.h"
#include "read/spec/flow.h"

/* Whether the rule copies no token, and takes few enough rules of a net. */
bool flow_is_transfer(const Flow *flow);

/* Every rule must be a transfer. */
void spec_build_net(Model *model, const Spec *spec, Budget *budget);

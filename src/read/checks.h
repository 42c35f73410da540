/* Slips that a model in any format may hold, and that would make it safe for no good reason. */
#pragma once

#include "base/budget.h"
#include "base/diagnostics.h"
#include "model/model.h"

/* Reports a model with `initial` statements that no configuration satisfies. */
void check_initials_satisfiable(const Model *model, Budget *budget, Diagnostics *diagnostics);
/* Reports each property whose pattern has no instance. */
void check_properties_satisfiable(const Model *model, Budget *budget, Diagnostics *diagnostics);

/* The name of the predicate that a misspelt one most likely stands for, or null. */
const char *nearest_predicate(const Model *model, const char *name);

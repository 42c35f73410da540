/* Fresh values: `fresh n` says that no atom holds the value of n before the step. */
#pragma once

#include "read/msr/reader.h"

/* Says so in the formula, for the left side, and in further `unless` clauses, for the bystanders.
 * The rule must be whole otherwise. */
void add_freshness(Reader *reader, const Member *fresh, Rule *rule);

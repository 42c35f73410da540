/* The limits on a Cubicle file, besides those of the language. docs/cubicle.md states them. */
#pragma once

#include "read/msr/maxima.h"

/* Of variables and constants together, and of arrays. It leaves room for the identities. */
constexpr int MAX_FIELDS = 950;
/* Of one statement, with its predicates expanded. `number_procs` is at most half as many. */
constexpr int MAX_PROCESS_VARIABLES = 64;
#define MAX_NUMBER_PROCS (MAX_PROCESS_VARIABLES / 2)
constexpr int MAX_EXPANDED_SIZE = 20000;
/* Into which quantifiers, or `case` updates, split one statement. */
constexpr int MAX_CASES = 2000;

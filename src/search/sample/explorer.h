/* The forward search that grows the sample. */
#pragma once

#include "search/sample/sample.h"
#include "search/strategy.h"

/* It refutes the claims that a configuration of the sample violates, whoever added it. */
Strategy *explorer_new(Job *job, Sample *sample);

/* The configurations that a valuation of an obligation describes. */
#pragma once

#include "model/configuration.h"
#include "proof/census.h"

typedef struct {
  Configuration *before;
  Configuration *after;
} Counterexample;

/* Atoms that are counted but not named are shown as copies of named ones, up to a limit. */
Counterexample counterexample_at(const Census *census, const Number *point);

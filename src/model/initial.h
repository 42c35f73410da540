/* The ground meaning of `initial`. */
#pragma once

#include "model/match.h"
#include "model/model.h"

bool model_starts_in(const Solver *solver, const Model *model, const Configuration *configuration);

/* The strategy that runs the forward analysis by polyhedra. It proves the claims that they exclude,
 * and leaves them in the job to prune the backward searches. For one atom of integers, exact
 * sets follow. */
#pragma once

#include "search/strategy.h"

/* null for a model without numbers. */
Strategy *envelope_new(Job *job);

/* The backward search: add the predecessors of the bad cubes until nothing new comes. */
#pragma once

#include "search/guess/guess.h"

/* Breadth first on one claim, so that a trace is a shortest one. It prunes
 * with the job's bounds if there are any. */
Strategy *saturation_new_breadth_first(Job *job, Claim *claim);

/* On all claims together, so that each may rest on the others, and with guesses. */
Strategy *saturation_new_guessing(Job *job, Guesser *guesser);

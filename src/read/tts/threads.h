/* A thread transition system as a net. Shared state 3 is the place `s3`, local state 7 is `l7`, and
 * the transition on line 12 is the rule `line12`. Only the states that are mentioned get places. */
#pragma once

#include "model/model.h"
#include "read/tts/syntax.h"

/* The system must have an initial state and a target. */
void tts_build_net(Model *model, const ThreadSystem *system, Budget *budget);

/* The forward searches on a net, as a strategy. */
#pragma once

#include "search/strategy.h"

typedef enum { FORWARD_DECIDES, FORWARD_ONLY_REFUTES } ForwardAim;

Strategy *forward_strategy_new(Job *job, ForwardAim aim);

/* The forward searches on a net, as a strategy. */
#pragma once

#include "search/strategy.h"

/* null if the model is no net. */
Strategy *net_strategy_new(Job *job);

/* What only nets get, as one strategy: the forward searches, and a search of the fused net. */
#pragma once

#include "search/strategy.h"

/* null if the model is no net. */
Strategy *net_strategy_new(Job *job);

/* Decides a net's one claim on the fused net, and lifts the evidence. */
#pragma once

#include "search/strategy.h"

/* It ends in its first slice if the net cannot be fused. */
Strategy *fused_strategy_new(Job *job);

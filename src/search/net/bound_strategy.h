/* Proves the bounds of a net that follow from its state equation. */
#pragma once

#include "search/strategy.h"

Strategy *bound_strategy_new(Job *job);

/* What the model's own text compares its counts and numbers with. */
#pragma once

#include "search/counting/axes.h"

/* Fills in the conditions and the constants of axes that have their measures. */
void conditions_gather(Axes *axes, const Model *model);

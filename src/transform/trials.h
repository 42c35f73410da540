/* Runs of a C program on seeded random inputs. They need no solver, so they find the failures that
 * lie very deep, or behind many operations on bits. */
#pragma once

#include "search/check.h"

/* `check_model`, with such runs beside the other strategies if the model is a program. */
Result *check_with_trials(const Model *model, const CheckOptions *options, Budget *budget);

/* Runs of a C program on seeded random inputs. They need no solver, so they find the failures that
 * lie very deep, or behind many operations on bits. */
#pragma once

#include "search/schedule.h"

/* Adds nothing unless the model is a program. */
void trials_schedule(Schedule *schedule, Job *job);

/* Constants that take several values in turn: `-D N=2..8` and `-D N=2,4,8`.
 *
 * An instance gives each swept constant one of its values. With no sweep there is one. */
#pragma once

#include "command.h"

#define MAX_INSTANCES 100000

GPtrArray *sweeps_new();

/* Takes the argument of a -D, as a sweep or else into the options. It replaces an earlier one of
 * the same name. False if it is malformed, or makes too many instances. */
bool sweeps_define(GPtrArray *sweeps, MsrcOptions *options, const char *argument);

unsigned sweeps_count_instances(const GPtrArray *sweeps);
/* Its `NAME=VALUE`s. The last sweep varies fastest. */
char **sweeps_instance(const GPtrArray *sweeps, unsigned index);

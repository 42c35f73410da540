/* The simplest formula that holds on a cloud and fails at a given point. Each says that some
 * conditions imply `false`, a linear equation or a plain inequality. */
#pragma once

#include "search/counting/cloud.h"

typedef struct Separator Separator;

Separator *separator_new(const Axes *axes, const Cloud *cloud, Budget *budget);
void separator_free(Separator *separator);

/* A formula over the axes, in their arena; or null. */
const Formula *separator_exclude(Separator *separator, const Number *point);

/* Appends formulas that two kinds of atom are never there together, as on the cloud. */
void separator_find_conflicts(Separator *separator, GPtrArray *formulas);

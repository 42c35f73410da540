/* Initial configurations that resemble a bad one. */
#pragma once

#include "search/sample/sample.h"
#include "search/strategy.h"

/* Adds some that have the atoms of the property's pattern, and as much of its constraint as can
 * hold at the start; but none unless an equality of two arguments is among that. */
void seed_near(const Job *job, const Property *property, Sample *sample);

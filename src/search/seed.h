/* Initial configurations that resemble a bad one. */
#pragma once

#include "model/trace.h"
#include "upward/producer.h"

/* A run of no steps whose configuration has the atoms of the property's pattern, and as much of its
 * constraint as can hold at the start. null if there is none, or if no equality of two arguments
 * is among what holds. */
Trace *seed_near(Producers *producers, const Solver *solver, const Property *property);

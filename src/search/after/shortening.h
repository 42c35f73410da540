/* Shorter traces, with fewer atoms and smaller values. */
#pragma once

#include "model/trace.h"
#include "upward/producer.h"

/* Takes a valid trace that violates the property, and returns it or a better one that has been
 * replayed. The work is bounded by a share of what the budget has counted. */
Trace *trace_shorten(const Solver *solver, Producers *producers, const Property *property,
                     Trace *trace);

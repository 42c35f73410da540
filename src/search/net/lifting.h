/* Evidence about a fused net, as evidence about the original. */
#pragma once

#include "model/trace.h"
#include "search/net/fusion.h"

/* null if it is too long to hold, or the budget stops. */
Trace *lift_trace(const Fusion *fusion, const Trace *trace, Budget *budget);

/* Takes an inductive set of lemmas as the backward search finds them: `never` lemmas without
 * absences, and inequalities that no live rule raises. Returns an
 * array of const Property, which are in the arena; or null for other lemmas, or too many. */
GPtrArray *lift_lemmas(const Fusion *fusion, const GPtrArray *lemmas, Arena *arena, Budget *budget);

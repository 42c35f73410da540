/* A run, followed backward from the violation by cubes.
 *
 * Each cube holds one of the run's configurations, and the next is a predecessor that holds an
 * earlier one. A cube says only what the violation needs, so it often holds a much earlier one, and
 * the steps between fall away. The new run is then found forward through the cubes, from the
 * least initial configuration and with the plainest values. */
#pragma once

#include "model/trace.h"
#include "upward/producer.h"

typedef struct {
  const Solver *solver;
  Producers *producers;
  const Property *property;
  bool tries_all_rules; /* not only the one that the run took, which finds short cuts */
  bool uses_absences;   /* see `PreOptions` */
  bool was_blocked;     /* set if the cubes met an initial configuration but gave no run */
} Retracing;

/* A run with at most as many steps, which has not been replayed; or null. */
Trace *trace_retrace(Retracing *retracing, const Trace *run);

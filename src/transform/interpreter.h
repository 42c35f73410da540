/* One run of a C function, on its flow graph. */
#pragma once

#include "base/budget.h"
#include "base/diagnostics.h"
#include "read/c/graph.h"

/* A value for an input, for each uninitialised local of that name, or for the next `unknown()`. */
typedef struct {
  const char *name;
  Number value;
} Setting;

typedef enum {
  RUN_ENDED,
  RUN_OVERFLOWED,
  RUN_EXITED,  /* by abort() or exit() */
  RUN_STOPPED, /* by the budget, or by the depth of its calls */
} RunEnding;

typedef struct {
  RunEnding ending;
  const Site *failure; /* the first, or null */
  bool was_discarded;  /* an assumption was false before that */
  Number *values;      /* by variable */
  bool *has_value;
} Run;

/* Reports each setting that names nothing, or lies outside its variable's type. */
bool settings_are_valid(const Routine *routine, const Setting *settings, uint32_t n_settings,
                        Diagnostics *diagnostics);

/* What has no setting is zero, or its initial value. A false assumption or claim draws one warning,
 * and the run goes on. The result is in the arena. */
Run interpret(const Routine *routine, const Setting *settings, uint32_t n_settings, Budget *budget,
              Arena *arena, Diagnostics *diagnostics);

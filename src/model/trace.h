/* Runs of a model, and their check. */
#pragma once

#include "constraint/conjunction.h"
#include "model/configuration.h"
#include "model/model.h"

typedef struct {
  Variable variable; /* of the step's rule */
  Number value;
} Binding;

typedef struct {
  const Rule *rule;             /* null in the first step, which is the initial configuration */
  Configuration *configuration; /* after the rule */
  Binding *bindings;            /* of some of its variables */
  uint32_t n_bindings;
} Step;

typedef struct {
  GArray *steps; /* of Step, owned */
} Trace;

Trace *trace_new();
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* Takes the configuration and copies the bindings. */
void trace_append(Trace *trace, const Rule *rule, Configuration *configuration,
                  const Binding *bindings, uint32_t n_bindings);

/* The same, with the values of all the rule's variables. */
void trace_append_firing(Trace *trace, const Rule *rule, Configuration *configuration,
                         const Number *values);

static inline const Step *trace_step(const Trace *trace, uint32_t index) {
  return &g_array_index(trace->steps, Step, index);
}

typedef enum {
  REPLAY_VALID,
  REPLAY_NOT_INITIAL,
  REPLAY_NO_SUCH_STEP, /* no instance of the rule with those bindings leads there */
  REPLAY_NOT_VIOLATED, /* the last configuration is outside the pattern, or within the bound */
  REPLAY_STOPPED,      /* by the budget */
} ReplayStatus;

typedef struct {
  ReplayStatus status;
  uint32_t step; /* at which it fails */
} Replay;

/* Checks a trace, which has at least its first step, by the ground semantics alone. */
Replay trace_replay(const Solver *solver, const Model *model, const Property *property,
                    const Trace *trace);

/* Makes each step of a trace that replays bind all the variables of its rule. */
void trace_complete(const Solver *solver, Trace *trace);

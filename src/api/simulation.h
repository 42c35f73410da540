/* What a simulation holds. */
#pragma once

#include "api/handles.h"
#include "simulate/simulator.h"

struct MsrcSimulation {
  const Model *model;
  MsrcModel *owned; /* null if the caller owns the model */
  GPtrArray *properties;
  GString *json_head; /* an open object that says what was read */
  Budget budget;
  Solver solver;
  Simulator *simulator;
  Trace *run;
  MsrcTrace view; /* of the run */
  Trace *listed;  /* not a run: each of its steps follows the run's last */
  bool is_stuck;  /* no rule is enabled, as the last attempt showed */
};

static inline uint32_t simulation_length(const MsrcSimulation *simulation) {
  return simulation->run->steps->len - 1;
}

static inline const Configuration *simulation_now(const MsrcSimulation *simulation) {
  return trace_step(simulation->run, simulation_length(simulation))->configuration;
}

/* False, with the error set, if a limit has been reached. */
bool simulation_goes_on(const MsrcSimulation *simulation, GError **error);
/* Whether it is a run of the model. If not, appends whole lines on why. */
bool simulation_replays(const MsrcSimulation *simulation, GString *problem);

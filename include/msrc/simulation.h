/* The part of <msrc/msrc.h> on running a model a step at a time. Include that header. */
#pragma once

/* A run that grows and shrinks at its end. It watches the selected properties. */
typedef struct MsrcSimulation MsrcSimulation;

/* The same seed and the same calls give the same run. By default it is 0. */
void msrc_options_set_seed(MsrcOptions *options, uint64_t seed);
/* How many atoms each `*` of `initial` stands for in a new simulation. By default 3. */
void msrc_options_set_copies(MsrcOptions *options, uint32_t n_copies);

/* Starts in a random initial configuration. The model must outlive the simulation. */
MsrcSimulation *msrc_simulation_new(const MsrcModel *model, const MsrcOptions *options,
                                    GError **error);
/* Starts with the first trace of a selected property in JSON reports, or with a rendered run. The
 * specification is read as for msrc_replay, and the trace must be a run of it. */
MsrcSimulation *msrc_simulation_resume(const MsrcSource *specification, const MsrcSource *reports,
                                       const MsrcOptions *options, GError **error);
void msrc_simulation_free(MsrcSimulation *simulation);

/* The run so far. */
const MsrcTrace *msrc_simulation_trace(const MsrcSimulation *simulation);
/* Whether its last configuration violates a property other than a `reachable` one. */
bool msrc_simulation_fails(const MsrcSimulation *simulation);

/* Takes that many random steps, but stops where a property fails or no rule is enabled. False if a
 * limit stopped it. */
bool msrc_simulation_wander(MsrcSimulation *simulation, uint32_t n_steps, GError **error);
/* Takes back that many steps, or all. */
void msrc_simulation_back(MsrcSimulation *simulation, size_t n_steps);

/* Finds steps that are enabled: some of each rule that has any, or with a wish such as `take` or
 * `take t = 1, u = 2` only such. Gives a line for each, numbered from 1. */
char *msrc_simulation_list(MsrcSimulation *simulation, const char *wish, GError **error);
/* How many were last listed; zero once the run has changed. */
size_t msrc_simulation_n_listed(const MsrcSimulation *simulation);
/* Takes the one with that number. */
void msrc_simulation_take(MsrcSimulation *simulation, size_t number);

/* Whole lines on the steps from `first` on, the last configuration, and the properties it meets. */
char *msrc_simulation_describe(const MsrcSimulation *simulation, size_t first);
/* The whole run, after a replay. msrc_simulation_resume and msrc_replay read the JSON. */
char *msrc_simulation_render(const MsrcSimulation *simulation, MsrcStyle style, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcSimulation, msrc_simulation_free)

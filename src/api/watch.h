/* What a check learns of its search besides the answers: progress, growth and a picture. */
#pragma once

#include "api/handles.h"

typedef struct Watch Watch;

Watch *watch_new(const MsrcCheck *check, const Model *model, bool draws);
void watch_free(Watch *watch);
void watch_set_progress(Watch *watch, MsrcProgress progress, void *data);

/* `check_model`, under watch. */
Result *watch_run(Watch *watch, CheckOptions options, Budget *budget);

/* Of the run under way: its result so far, or null, and the cubes in its searches' bases. */
const Result *watch_result(const Watch *watch);
uint64_t watch_basis(const Watch *watch);

/* null if no search was growing. */
char *watch_growth(const Watch *watch);
char *watch_advice(const Watch *watch, Engine engine);
char *watch_graph(const Watch *watch);

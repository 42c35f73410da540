/* Steps and configurations as people read them, with shared variables under their own names. */
#pragma once

#include "model/trace.h"

/* By its own name, or by that of the shared variable whose value it is; else NO_VARIABLE. */
Variable rule_variable_named(const Rule *rule, const char *name);

/* `take [t = 0, t' = 1]` */
char *step_heading(const Step *step);

/* `think -> wait(0); Next: 0 -> 1`: what only one of the two has. */
void append_change(GString *text, const Configuration *before, const Configuration *after,
                   const Model *model);

/* `idle^2 | Next = 0` */
void append_state(GString *text, const Configuration *configuration, const Model *model);

/* A whole, indented line: `  initial:  idle^2; Next = 0`. */
void append_labelled(GString *text, const char *label, const Configuration *configuration,
                     const Model *model);

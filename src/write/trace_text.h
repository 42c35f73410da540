/* Traces as people read them. */
#pragma once

#include "write/lanes.h"

/* As a step's heading names it; NO_VARIABLE if there is none. */
Variable rule_variable_named(const Rule *rule, const char *name);

/* `take [t = 0, t' = 1]` */
char *step_heading(const Step *step);

/* `think -> wait(0)`: the atoms that only one of the two has. */
void append_change(GString *text, const Configuration *before, const Configuration *after,
                   const Model *model);

/* The `from` or the `to` atoms of some moves, added up. */
Configuration *moves_side(const GPtrArray *moves, bool is_from);

/* A whole, indented line: `  initial:  idle^2`. */
void append_labelled(GString *text, const char *label, const Configuration *configuration,
                     const Model *model);

/* Whole, indented lines for the steps from `first` on: the rule, its bindings and what changed. If
 * the trace has several processes, each one that changed has a line. */
void trace_append_steps(GString *text, const Trace *trace, uint32_t first, const Model *model);
/* All steps, between the first and the last configuration. */
void trace_append_text(GString *text, const Trace *trace, const Model *model);
/* Whole lines, numbered from 1, for steps that each follow the same configuration. */
void append_alternatives(GString *text, const Configuration *before, const Trace *steps,
                         const Model *model);

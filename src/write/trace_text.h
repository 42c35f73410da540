/* Traces as people read them. */
#pragma once

#include "write/step_text.h"

/* Whole, indented lines for the steps from `first` on: the rule, its bindings and what changed. If
 * the trace has several processes, each one that changed has a line. */
void trace_append_steps(GString *text, const Trace *trace, uint32_t first, const Model *model);
/* All steps, between the first and the last configuration. */
void trace_append_text(GString *text, const Trace *trace, const Model *model);
/* Whole lines, numbered from 1, for steps that each follow the same configuration. */
void append_alternatives(GString *text, const Configuration *before, const Trace *steps,
                         const Model *model);

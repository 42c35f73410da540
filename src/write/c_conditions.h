/* Verification conditions, and runs of a C function. In JSON each is the members of an object. */
#pragma once

#include "transform/conditions.h"
#include "transform/interpreter.h"

void c_append_vcs(GString *text, const Vc *vcs, uint32_t n_vcs, bool is_json);
/* One query for each, which is `unsat` exactly if it is valid. */
void c_append_vcs_smtlib(GString *text, const Vc *vcs, uint32_t n_vcs);

/* The final state. */
void c_append_run(GString *text, const Routine *routine, const Run *run, bool is_json);
void c_append_symbolic_run(GString *text, const Routine *routine, const Exploration *paths,
                           bool is_json);

/* What `check` says of a C program: failures and invariants. */
#pragma once

#include "model/trace.h"
#include "read/c/program.h"

/* The inputs and the path of a replayed trace, by source line. In text they are indented lines, and
 * in JSON members, each after a comma. */
void c_append_failure(GString *text, const Trace *trace, const Program *program, bool is_json);

/* `invariants` are of Invariant. In text they are lines, and in JSON an array. */
void c_append_invariants(GString *text, const GArray *invariants, bool is_json);

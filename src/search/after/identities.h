/* Plain identities in traces. A model only compares them, so any with the same order will do. */
#pragma once

#include "model/trace.h"

/* The same run with its identities numbered 0, 1, 2, ... in their order; null if they are. */
Trace *trace_with_plain_identities(const Trace *trace);

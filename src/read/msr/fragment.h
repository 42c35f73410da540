/* The syntax of pieces of `.msr` text on their own. */
#pragma once

#include "base/diagnostics.h"

typedef enum { FRAGMENT_TERM, FRAGMENT_FORMULA, FRAGMENT_STATEMENTS } Fragment;

/* Whether the whole text is such a piece, whatever its names mean. If not, it reports why. */
bool msr_parses_as(Fragment kind, const Source *source, Diagnostics *diagnostics);

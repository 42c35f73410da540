/* From the text of a Cubicle file to its statements. */
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "read/cub/syntax.h"

/* Reports the first error and returns false. */
bool cub_parse(const Source *source, Arena *arena, CubFile *file, Diagnostics *diagnostics);

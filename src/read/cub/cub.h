/* The reader of Cubicle's `.cub` files. docs/cubicle.md gives their meaning and the encoding. */
#pragma once

#include "read/read.h"

void cub_read_model(Model *model, const Source *source, const ReadOptions *options,
                    Diagnostics *diagnostics);

/* The reader of mist's .spec files. */
#pragma once

#include "read/read.h"

void spec_read_model(Model *model, const Source *source, const ReadOptions *options,
                     Diagnostics *diagnostics);

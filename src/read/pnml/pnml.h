/* The reader of place/transition nets in PNML. Without a target or queries there is no property. */
#pragma once

#include "read/read.h"

void pnml_read_model(Model *model, const Source *source, const ReadOptions *options,
                     Diagnostics *diagnostics);

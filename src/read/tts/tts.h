/* The reader of Bfc's .tts files. */
#pragma once

#include "read/read.h"

void tts_read_model(Model *model, const Source *source, const ReadOptions *options,
                    Diagnostics *diagnostics);

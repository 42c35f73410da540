/* The reader of `.msr` text. It parses the whole file, gives each declared name its meaning, and
 * then builds one statement at a time. After an error, what it filled in may only be freed. */
#pragma once

#include "read/read.h"

void msr_read_model(Model *model, const Source *source, const ReadOptions *options,
                    Diagnostics *diagnostics);
void msr_read_certificate(Certificate *certificate, const Model *model, const Source *source,
                          Budget *budget, Diagnostics *diagnostics);

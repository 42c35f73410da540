/* Each adds to the model what one statement of a Cubicle file means, or reports why not. */
#pragma once

#include "read/cub/draft.h"

void cub_add_transition(CubDraft *draft);
void cub_add_init(CubDraft *draft);
/* Of `unsafe` or `invariant`, which is the file's `number`-th of its kind. */
void cub_add_property(CubDraft *draft, uint32_t number);

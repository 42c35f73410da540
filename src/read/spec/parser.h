/* The grammar of a .spec file. */
#pragma once

#include "base/budget.h"
#include "read/spec/syntax.h"

Spec spec_new();
void spec_clear(Spec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spec, spec_clear)

/* False after the first error, or if the budget stopped. Names go into `names`. */
bool spec_parse(Spec *spec, const Source *source, Arena *names, Budget *budget,
                Diagnostics *diagnostics);

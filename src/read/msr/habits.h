/* Advice on what people write because other languages have it. */
#pragma once

#include "base/source.h"

/* For a syntax error at `token`, which follows `previous`. null if there is none. */
const char *advice_on_habit(Span previous, Span token);

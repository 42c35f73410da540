/* Writing JSON. Bytes that are not UTF-8 become U+FFFD. */
#pragma once

#include "model/trace.h"

void json_append_string(GString *text, const char *string);
/* `NAME=VALUE` strings as one object, in which the last of a name wins. */
void json_append_definitions(GString *text, const GPtrArray *definitions);
/* An array with the rule, the configuration and the named bindings of each step. */
void json_append_trace(GString *text, const Trace *trace, const Model *model);

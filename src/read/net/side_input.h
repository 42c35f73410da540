/* Texts that belong to a net but are not in its file. The model keeps each, for its spans. */
#pragma once

#include "read/read.h"

/* Reports any -D, since a net has no constants. */
bool has_no_definitions(const Source *source, const ReadOptions *options, Diagnostics *diagnostics);

/* The value of an option such as "--target", which messages show in the place of a file name. */
const Source *side_input_of_option(Model *model, const char *option, const char *value);
/* null if it reported an error. */
const Source *side_input_of_file(Model *model, const char *path, Diagnostics *diagnostics);

/* The path of the file that differs from the source's only in its extension, which is given in
 * lower case and may be in upper case. null if there is none. The caller frees it. */
char *find_file_beside(const Source *source, const char *extension);

/* Random specifications that use the whole language. Most are free of errors. */
#pragma once

#include <glib.h>

/* Its first `initial` admits every configuration, and so does its first property, so that any step
 * is a trace. */
GString *random_specification(GRand *random);

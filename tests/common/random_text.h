/* Random specifications that use the whole language. */
#pragma once

#include <glib.h>

/* One intricate statement of each kind; most such texts are free of errors. Its first `initial`
 * admits every configuration, and so does its first property, so that any step is a trace. */
GString *random_specification(GRand *random);

typedef struct {
  bool is_net;      /* no atom has arguments */
  bool has_clauses; /* `unless`, `each` and absences */
  bool has_origin;  /* `-D ORIGIN=n` adds n to every number in every run, and changes no more */
} SystemStyle;

/* A few rules and properties over a few small predicates, without errors. */
GString *random_system(GRand *random, SystemStyle style);

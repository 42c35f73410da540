/* The known name that a misspelt one most likely stands for. */
#pragma once

#include <stddef.h>

/* Starts as `(Suggestion){.typed = name}`. */
typedef struct {
  const char *typed;
  const char *best; /* null while no candidate is near enough */
  size_t distance;
} Suggestion;

/* Of equally near candidates, the first stays. It is not copied. */
void suggestion_consider(Suggestion *suggestion, const char *candidate);

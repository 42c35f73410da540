/* What is fuzzed: each parser, and the search on whatever parses. */
#pragma once

#include <stddef.h>

typedef struct FuzzTarget FuzzTarget;
struct FuzzTarget {
  const char *name; /* also that of its folder in `seeds` */
  /* Whether the input was accepted. Aborts on a fault. */
  bool (*run)(const FuzzTarget *target, const char *data, size_t size);
};

/* null past the last. */
const FuzzTarget *fuzz_target(size_t index);

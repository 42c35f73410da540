/* What each part of the search has done. One table drives the fields and all output. */
#pragma once

#include <stdint.h>

/* X(field and JSON key, description) */
#define STATISTICS(X)                                                                              \
  X(nodes, "cubes expanded")                                                                       \
  X(basis, "cubes in the basis")                                                                   \
  X(predecessors, "predecessors computed")                                                         \
  X(covered, "predecessors covered")

typedef struct {
#define STATISTIC_FIELD(name, description) uint64_t name;
  STATISTICS(STATISTIC_FIELD)
#undef STATISTIC_FIELD
} Statistics;

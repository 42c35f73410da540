/* What each part of the search has done. One table drives the fields and all output. */
#pragma once

#include <stdint.h>

/* X(field and JSON key, description) */
#define STATISTICS(X)                                                                              \
  X(nodes, "cubes expanded")                                                                       \
  X(basis, "cubes in the basis")                                                                   \
  X(predecessors, "predecessors computed")                                                         \
  X(covered, "cubes covered")                                                                      \
  X(pruned, "cubes that broke a bound")                                                            \
  X(markings, "markings in the coverability tree")                                                 \
  X(plans, "plans from the state equation")                                                        \
  X(estimates, "relaxed plans")                                                                    \
  X(analyses, "forward analyses by polyhedra")                                                     \
  X(refinements, "refinements by absences or hidden integers")                                     \
  X(sampled, "configurations in the sample")                                                       \
  X(guesses, "guesses")                                                                            \
  X(narrowed, "cubes that other goals covered in part")                                            \
  X(refuted, "guesses refuted")                                                                    \
  X(lemmas, "lemmas checked")                                                                      \
  X(work, "units of work")

typedef struct {
#define STATISTIC_FIELD(name, description) uint64_t name;
  STATISTICS(STATISTIC_FIELD)
#undef STATISTIC_FIELD
} Statistics;

/* The instances of a multiset in a configuration, one at a time. */
#pragma once

#include "model/configuration.h"
#include "model/valuation.h"

/* The caller fills in the first group. */
typedef struct {
  const Atom *atoms;
  uint32_t n_atoms;
  const Configuration *configuration;
  bool *is_taken;        /* by atom of the configuration; those taken at the start are left alone */
  Valuation *valuation;  /* variables bound at the start have to agree */
  const Formula *filter; /* partial matches that it does not allow are skipped */
  Budget *budget;

  uint32_t *chosen;  /* for each atom, the one it is matched to */
  uint32_t *binders; /* for each variable, one more than the atom that bound it, or zero */
  bool has_started;
} Matches;

/* Allocates its state. */
void matches_start(Matches *matches, Arena *arena);

/* Moves to the next match, which shows in `is_taken`, the valuation and `chosen`. Of matches that
 * differ only by equal atoms there is one. After the last, all is as at the start, and a further
 * call begins again. */
bool matches_next(Matches *matches);
/* Goes back to the start early. */
void matches_rewind(Matches *matches);

/* Whether the configuration is one of the pattern's. */
bool pattern_contains(const Solver *solver, const Pattern *pattern,
                      const Configuration *configuration);
/* Whether it is in the property's pattern, or outside its bound. */
bool property_is_violated(const Solver *solver, const Property *property,
                          const Configuration *configuration);

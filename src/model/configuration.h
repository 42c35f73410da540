/* Multisets of ground atoms. */
#pragma once

#include "model/property.h"

typedef struct {
  const Predicate *predicate;
  const Number *values;
} GroundAtom;

/* Those of an atom without arguments. */
static const Number no_values[1];

/* One block of memory that never changes. `atoms` all have arguments, and are sorted by predicate
 * and then by value; copies stand side by side. */
typedef struct {
  const Count *counts;
  const GroundAtom *atoms;
  uint32_t n_counts;
  uint32_t n_atoms;
} Configuration;

/* Copies everything. Both arrays may come in any order; counts may repeat or be zero. */
Configuration *configuration_new(const Count *counts, uint32_t n_counts, const GroundAtom *atoms,
                                 uint32_t n_atoms);
Configuration *configuration_copy(const Configuration *configuration);
void configuration_free(Configuration *configuration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Configuration, configuration_free)

bool configuration_equal(const Configuration *a, const Configuration *b);
guint configuration_hash(const Configuration *configuration);
/* The index of the first atom whose predicate is not before the given one. */
uint32_t configuration_first_atom(const Configuration *configuration, PredicateId predicate);
Number configuration_measure(const Configuration *configuration, Measure measure);

/* The order of `atoms`. */
int ground_atom_compare(const GroundAtom *a, const GroundAtom *b);
guint ground_atom_hash(const GroundAtom *atom);

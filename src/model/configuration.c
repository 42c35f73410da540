#include "model/configuration.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

int ground_atom_compare(const GroundAtom *a, const GroundAtom *b) {
  if (a->predicate != b->predicate)
    return a->predicate->id < b->predicate->id ? -1 : 1;
  for (uint32_t i = 0; a->values != b->values && i < a->predicate->arity; i++)
    if (!number_equal(a->values[i], b->values[i]))
      return number_compare(a->values[i], b->values[i]);
  return 0;
}

static int compare_atoms(const void *a, const void *b) {
  return ground_atom_compare(a, b);
}

Configuration *configuration_new(const Count *counts, uint32_t n_counts, const GroundAtom *atoms,
                                 uint32_t n_atoms) {
  size_t n_values = 0;
  for (uint32_t i = 0; i < n_atoms; i++)
    n_values += atoms[i].predicate->arity;
  Configuration *configuration = g_malloc(sizeof(Configuration) + n_counts * sizeof(Count) +
                                          n_atoms * sizeof(GroundAtom) + n_values * sizeof(Number));
  Count *own_counts = (Count *)(configuration + 1);
  GroundAtom *own_atoms = (GroundAtom *)(own_counts + n_counts);
  Number *values = (Number *)(own_atoms + n_atoms);
  for (uint32_t i = 0; i < n_counts; i++)
    own_counts[i] = counts[i];
  for (uint32_t i = 0; i < n_atoms; i++) {
    own_atoms[i] = (GroundAtom){atoms[i].predicate, values};
    memcpy(values, atoms[i].values, atoms[i].predicate->arity * sizeof(Number));
    values += atoms[i].predicate->arity;
  }
  qsort(own_atoms, n_atoms, sizeof(GroundAtom), compare_atoms);
  *configuration =
      (Configuration){own_counts, own_atoms, counts_normalise(own_counts, n_counts), n_atoms};
  return configuration;
}

Configuration *configuration_copy(const Configuration *configuration) {
  return configuration_new(configuration->counts, configuration->n_counts, configuration->atoms,
                           configuration->n_atoms);
}

void configuration_free(Configuration *configuration) {
  g_free(configuration);
}

bool configuration_equal(const Configuration *a, const Configuration *b) {
  if (a->n_counts != b->n_counts || a->n_atoms != b->n_atoms)
    return false;
  for (uint32_t i = 0; i < a->n_counts; i++)
    if (a->counts[i].predicate != b->counts[i].predicate ||
        a->counts[i].copies != b->counts[i].copies)
      return false;
  for (uint32_t i = 0; i < a->n_atoms; i++)
    if (ground_atom_compare(&a->atoms[i], &b->atoms[i]) != 0)
      return false;
  return true;
}

guint ground_atom_hash(const GroundAtom *atom) {
  guint hash = atom->predicate->id;
  for (uint32_t i = 0; i < atom->predicate->arity; i++)
    hash = hash_mix(hash, (uint64_t)atom->values[i].word);
  return hash;
}

guint configuration_hash(const Configuration *configuration) {
  guint hash = 0;
  for (uint32_t i = 0; i < configuration->n_counts; i++)
    hash = hash_mix(hash_mix(hash, configuration->counts[i].predicate),
                    (uint64_t)configuration->counts[i].copies);
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    hash = hash_mix(hash, ground_atom_hash(&configuration->atoms[i]));
  return hash;
}

uint32_t configuration_first_atom(const Configuration *configuration, PredicateId predicate) {
  uint32_t low = 0;
  for (uint32_t high = configuration->n_atoms; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (configuration->atoms[middle].predicate->id < predicate)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Number configuration_measure(const Configuration *configuration, Measure measure) {
  const Predicate *predicate = measure.kind.predicate;
  if (predicate->arity == 0)
    return number_from_int(
        counts_find(configuration->counts, configuration->n_counts, predicate->id));
  Number sum = NUMBER_ZERO;
  for (uint32_t i = configuration_first_atom(configuration, predicate->id);
       i < configuration->n_atoms && configuration->atoms[i].predicate == predicate; i++) {
    const Number *values = configuration->atoms[i].values;
    if (kind_holds(measure.kind, values))
      sum = number_add(sum, measure.is_sum ? values[measure.field] : NUMBER_ONE);
  }
  return sum;
}

/* The representation of a conjunction, for the files of this folder alone. */
#pragma once

#include "constraint/polyhedron.h"
#include "constraint/zone.h"

/* The arrays and the zone's edges share the structure's block of memory. */
struct Conjunction {
  const Solver *solver;
  uint32_t size;
  uint32_t n_disequalities;
  size_t n_bytes;
  const Sort **sorts;
  /* For a variable of an enum its ValueSet, and for a numeric one its Dimension. */
  uint64_t *slots;
  /* The convex part is the zone if that has edges, and the polyhedron is then a copy made on
   * demand. Otherwise it is the polyhedron. */
  Zone zone;
  Polyhedron *polyhedron;
  /* None is decided by the convex part, or touches its boundary. They own their monomials. */
  Literal *disequalities;
};

/* With sorts and dimensions, but with unset value sets and edges, and no polyhedron. */
Conjunction *conjunction_allocate(const Solver *solver, const Sort *const *sorts, uint32_t size,
                                  bool has_zone);

const Polyhedron *conjunction_polyhedron(const Conjunction *conjunction);
/* The values of the left side of a numeric literal, over the integers if it is integral. */
Interval conjunction_literal_range(const Conjunction *conjunction, const Literal *literal);
/* Appends literals for the convex part to an array. False if one has no integer solution. */
bool conjunction_convex_literals(const Conjunction *conjunction, Arena *arena, GArray *literals);
void conjunction_remove_disequality(Conjunction *conjunction, uint32_t index);

static inline bool conjunction_has_zone(const Conjunction *conjunction) {
  return conjunction->zone.edges != nullptr;
}

static inline Dimension conjunction_dimension(const Conjunction *conjunction, Variable variable) {
  return variable == NO_VARIABLE ? 0 : (Dimension)conjunction->slots[variable];
}

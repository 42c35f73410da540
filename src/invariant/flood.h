/* For a model whose configurations are one atom of integers: a set of arguments for each predicate,
 * which grows along the rules until it is closed under them. */
#pragma once

#include "base/budget.h"
#include "constraint/region.h"
#include "model/model.h"

typedef enum {
  FLOOD_BACKWARD,
  FLOOD_FORWARD,
  /* Forward, but a set is the least affine lattice around its points, within its bounds. That
   * finds congruences such as `head == (tail + count) % 16`, and always ends. */
  FLOOD_LATTICE,
} FloodKind;

typedef enum { FLOOD_GROWS, FLOOD_IS_CLOSED, FLOOD_RAN_OUT } FloodState;

typedef struct Flood Flood;

bool flood_applies(const Model *model);

/* All sets start empty, and without bounds. */
Flood *flood_new(Regions *regions, const Model *model, FloodKind kind);
void flood_free(Flood *flood);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flood, flood_free)

/* These take the region. A set's bounds come before its first points. */
void flood_confine(Flood *flood, PredicateId predicate, Region *bounds);
void flood_pour(Flood *flood, PredicateId predicate, Region *region);
void flood_pour_initials(Flood *flood);

/* Takes each rule once from what is new. When the quota of the regions runs out, the sets keep what
 * they have, and never grow again. */
FloodState flood_advance(Flood *flood);

const Region *flood_set(const Flood *flood, PredicateId predicate);
const Region *flood_bounds(const Flood *flood, PredicateId predicate);
/* An estimate of what it has taken so far. */
Work flood_work(const Flood *flood);

/* A region is an isl_set, and what regions share is an isl_ctx. */
#pragma once

#include "constraint/isl/values.h"
#include "constraint/region.h"

static inline isl_set *region_set(const Region *region) {
  return (isl_set *)region;
}

static inline Region *set_region(isl_set *set) {
  return (Region *)set;
}

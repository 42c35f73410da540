/* Exact sets of integer points: unions of conjunctions with divisibility, through isl.
 *
 * Unlike a conjunction, a region is closed under complement and projection. Each function takes
 * its non-const regions. null is a region that could not be computed within the quota, and any
 * function that gets it gives null, or false. */
#pragma once

#include "constraint/division.h"

/* What the regions of one job share. It outlives them. */
typedef struct Regions Regions;
typedef struct Region Region;

Regions *regions_new();
void regions_free(Regions *regions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Regions, regions_free)
/* Starts a quota of so many of isl's elementary operations; zero is none. */
void regions_allow(Regions *regions, uint32_t n_operations);

/* Whether all its variables are of the sort `int`. */
bool region_takes_scope(const Scope *scope);
/* The values of the `kept` variables, which may repeat, in the solutions of a formula over
 * integers. null keeps the first `size` ones. */
Region *region_new(Regions *regions, const Scope *scope, const Formula *formula,
                   const Variable *kept, uint32_t size);
Region *region_empty(Regions *regions, uint32_t size);
/* Without ranges, all points. */
Region *region_box(Regions *regions, const Interval *ranges, uint32_t size);
Region *region_copy(const Region *region);
void region_free(Region *region);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Region, region_free)

Region *region_union(Region *a, Region *b);
Region *region_intersect(Region *a, Region *b);
Region *region_subtract(Region *a, Region *b);
/* The same set in fewer conjunctions. The merge is a heuristic of isl, so its result is checked. */
Region *region_coalesce(Region *region);
/* Dimension i of the result is `kept[i]`, or is free if that is NO_VARIABLE. */
Region *region_select(Region *region, const Variable *kept, uint32_t size);
/* A relation is a region over the dimensions of a source and then of a target. */
Region *region_image(Region *sources, const Region *relation);
Region *region_preimage(Region *targets, const Region *relation);
/* Those of its conjunctions that are shortest to write, at most so many. */
Region *region_simplest(Region *region, uint32_t most);
/* Those of its conjunctions that are not within the other region. */
Region *region_news(Region *region, const Region *known);

/* The number of its conjunctions. */
uint32_t region_size(const Region *region);
/* The number of quotients in all its conjunctions. */
uint32_t region_count_quotients(const Region *region);
bool region_is_empty(const Region *region);
bool region_includes(const Region *large, const Region *small);
/* The least and the greatest value of a dimension. The region is not empty. */
Interval region_range(const Region *region, Variable dimension);
/* False if it is empty. */
bool region_point(const Region *region, Number *values);

/* A short formula that agrees with the region within the context, over variables without names. It
 * leaves the definitions of its quotients out. False if it could not be computed. */
bool region_condition(const Region *region, const Region *context, Arena *arena,
                      Condition *condition);

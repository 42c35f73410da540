/* Points that every lemma has to allow: those of some configurations and of their successors. */
#pragma once

#include "constraint/conjunction.h"
#include "search/counting/axes.h"

constexpr int MOST_POINTS = 4096;

/* A set of points, by their indices. */
typedef struct {
  uint64_t words[MOST_POINTS / 64];
} PointSet;

typedef struct Cloud Cloud;

Cloud *cloud_new(const Solver *solver, const Model *model, const Axes *axes);
void cloud_free(Cloud *cloud);

/* Ignored if its point is there, or the cloud is full. */
void cloud_add(Cloud *cloud, const Configuration *configuration);
/* Takes steps, and draws more initial configurations, for about that much work. */
void cloud_grow(Cloud *cloud, Work work);

uint32_t cloud_size(const Cloud *cloud);
const Number *cloud_point(const Cloud *cloud, uint32_t index);
const PointSet *cloud_all(const Cloud *cloud);
/* The points at which a condition of the axes holds. */
const PointSet *cloud_where(const Cloud *cloud, uint32_t condition);

/* Sets `both` to the intersection, and returns its size. */
uint32_t cloud_intersect(const Cloud *cloud, const PointSet *a, const PointSet *b, PointSet *both);
/* The first member from that index on, or the cloud's size. */
uint32_t cloud_next(const Cloud *cloud, const PointSet *set, uint32_t index);

static inline bool point_set_has(const PointSet *set, uint32_t index) {
  return (set->words[index / 64] >> (index % 64)) & 1;
}

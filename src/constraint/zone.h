/* Closed difference-bound matrices on machine words.
 *
 * Dimension 0 is the constant zero. Entry (i, j) bounds x_i - x_j, and no path of entries is
 * tighter. Integer variables only ever get non-strict integer bounds among themselves and with
 * zero, which makes emptiness and projection exact over the integers. */
#pragma once

#include "constraint/interval.h"

typedef uint32_t Dimension;

/* `< c` is 2c and `<= c` is 2c + 1, so a smaller word is a tighter bound. Finite ones stay below
 * EDGE_LIMIT in size, and three of them add up without overflow. */
typedef int64_t Edge;
#define EDGE_NONE INT64_MAX
#define EDGE_ZERO INT64_C(1)
constexpr int64_t EDGE_LIMIT = INT64_C(1) << 61;

/* A view of size * size edges that its user stores. */
typedef struct {
  Edge *edges;
  Dimension size;
} Zone;

typedef enum { ZONE_KEPT, ZONE_EMPTY, ZONE_OVERFLOW } ZoneStatus;

/* Copies `source`, which may have no dimensions, and leaves the further ones unconstrained. */
void zone_embed(Zone zone, Zone source);
/* Dimension i becomes dimension `kept[i]` of the source. */
void zone_gather(Zone zone, Zone source, const Dimension *kept);
/* Adds x_i >= 0 for a dimension that is unconstrained so far. */
void zone_bound_fresh_below(Zone zone, Dimension i);
/* Adds a bound on x_i - x_j. The zone changes only if it is kept. */
ZoneStatus zone_constrain(Zone zone, Dimension i, Dimension j, Edge edge);

/* The values of x_i - x_j. */
Interval zone_range(Zone zone, Dimension i, Dimension j);
/* For each dimension, the first one from which it differs by a constant. */
void zone_find_leaders(Zone zone, Dimension *leaders);
/* Whether the edge between two leaders is finite, and no path over a third leader implies it. */
bool zone_needs_edge(Zone zone, const Dimension *leaders, Dimension i, Dimension j);

static inline Edge zone_edge(Zone zone, Dimension i, Dimension j) {
  return zone.edges[(size_t)i * zone.size + j];
}

static inline bool edge_can_hold(Number constant) {
  return number_is_small(constant) && constant.word < EDGE_LIMIT && constant.word > -EDGE_LIMIT;
}

static inline Edge edge_new(Number constant, bool is_strict) {
  return 2 * number_small_value(constant) + !is_strict;
}

/* Whether x_i - x_j may be the constant, which an edge can hold. */
static inline bool zone_allows(Zone zone, Dimension i, Dimension j, Number constant) {
  const Edge edge = edge_new(constant, false);
  return zone_edge(zone, i, j) >= edge && zone_edge(zone, j, i) >= 2 - edge;
}

static inline Limit edge_limit(Edge edge) {
  if (edge == EDGE_NONE)
    return (Limit){};
  return (Limit){true, (edge & 1) == 0, number_from_int(edge >> 1)};
}

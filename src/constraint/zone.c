#include "constraint/zone.h"

#include <string.h>

/* Both are finite. The sum is strict if either is. */
static inline Edge edge_add(Edge a, Edge b) {
  return a + b - ((a | b) & 1);
}

static inline Edge *row_of(Zone zone, Dimension i) {
  return zone.edges + (size_t)i * zone.size;
}

void zone_embed(Zone zone, Zone source) {
  for (Dimension i = 0; i < zone.size; i++) {
    Edge *row = row_of(zone, i);
    const Dimension n_copied = i < source.size ? source.size : 0;
    if (n_copied > 0)
      memcpy(row, row_of(source, i), n_copied * sizeof(Edge));
    for (Dimension j = n_copied; j < zone.size; j++)
      row[j] = EDGE_NONE;
    row[i] = EDGE_ZERO;
  }
}

void zone_gather(Zone zone, Zone source, const Dimension *kept) {
  for (Dimension i = 0; i < zone.size; i++) {
    Edge *row = row_of(zone, i);
    const Edge *source_row = row_of(source, kept[i]);
    for (Dimension j = 0; j < zone.size; j++)
      row[j] = source_row[kept[j]];
  }
}

void zone_bound_fresh_below(Zone zone, Dimension i) {
  for (Dimension k = 0; k < zone.size; k++)
    if (k != i)
      row_of(zone, k)[i] = row_of(zone, k)[0];
}

/* A new edge i -> j shortens a path a -> b only if it shortens both a -> j and i -> b. Those
 * sources and targets are few, and neither column i nor row j is among what changes. */
ZoneStatus zone_constrain(Zone zone, Dimension i, Dimension j, Edge edge) {
  if (zone_edge(zone, i, j) <= edge)
    return ZONE_KEPT;
  const Edge *from_i = row_of(zone, i);
  const Edge *from_j = row_of(zone, j);
  if (from_j[i] != EDGE_NONE && edge_add(from_j[i], edge) < EDGE_ZERO)
    return ZONE_EMPTY;

  Dimension *sources = g_newa(Dimension, 2 * (size_t)zone.size);
  Dimension *targets = sources + zone.size;
  uint32_t n_sources = 0;
  uint32_t n_targets = 0;
  Edge longest_in = 0;
  Edge longest_out = 0;
  for (Dimension k = 0; k < zone.size; k++) {
    const Edge *from_k = row_of(zone, k);
    if (from_k[i] != EDGE_NONE && edge_add(from_k[i], edge) < from_k[j]) {
      sources[n_sources++] = k;
      longest_in = MAX(longest_in, ABS(from_k[i]));
    }
    if (from_j[k] != EDGE_NONE && edge_add(edge, from_j[k]) < from_i[k]) {
      targets[n_targets++] = k;
      longest_out = MAX(longest_out, ABS(from_j[k]));
    }
  }
  if (longest_in + ABS(edge) + longest_out + 2 >= EDGE_LIMIT)
    return ZONE_OVERFLOW;

  for (uint32_t s = 0; s < n_sources; s++) {
    Edge *row = row_of(zone, sources[s]);
    const Edge to_j = edge_add(row[i], edge);
    for (uint32_t t = 0; t < n_targets; t++) {
      const Edge path = edge_add(to_j, from_j[targets[t]]);
      row[targets[t]] = MIN(row[targets[t]], path);
    }
  }
  return ZONE_KEPT;
}

Interval zone_range(Zone zone, Dimension i, Dimension j) {
  return (Interval){limit_negate(edge_limit(zone_edge(zone, j, i))),
                    edge_limit(zone_edge(zone, i, j))};
}

/* The path i -> k -> j. */
static Edge path_over(Zone zone, Dimension i, Dimension k, Dimension j) {
  const Edge first = zone_edge(zone, i, k);
  const Edge second = zone_edge(zone, k, j);
  return first == EDGE_NONE || second == EDGE_NONE ? EDGE_NONE : edge_add(first, second);
}

void zone_find_leaders(Zone zone, Dimension *leaders) {
  for (Dimension i = 0; i < zone.size; i++) {
    Dimension leader = 0;
    while (path_over(zone, i, leader, i) != EDGE_ZERO)
      leader++;
    leaders[i] = leader;
  }
}

bool zone_needs_edge(Zone zone, const Dimension *leaders, Dimension i, Dimension j) {
  const Edge edge = zone_edge(zone, i, j);
  if (edge == EDGE_NONE || i == j || leaders[i] != i || leaders[j] != j)
    return false;
  for (Dimension k = 0; k < zone.size; k++)
    if (leaders[k] == k && k != i && k != j && path_over(zone, i, k, j) <= edge)
      return false;
  return true;
}

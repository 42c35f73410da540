/* The affine hull of some points of a cloud (Karr 1976). */
#pragma once

#include "search/counting/cloud.h"

/* Independent terms that are zero at all the points. All zeros is the hull of no point. */
typedef struct {
  Term *equations;
  uint32_t size;
  uint32_t n_seen; /* it takes in the members before this index */
} AffineHull;

/* Takes in the new members of a set that has at least one. The equations go in the arena. */
void affine_hull_update(AffineHull *hull, const Cloud *cloud, const PointSet *members,
                        uint32_t n_axes, Arena *arena, Budget *budget);

/* Whether the point is outside the hull. If so, sets an equation of few monomials that shows it. */
bool affine_hull_excludes(const AffineHull *hull, const Number *point, Arena *arena,
                          Term *equation);

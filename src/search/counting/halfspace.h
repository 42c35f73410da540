/* Plain inequalities between one point and many. */
#pragma once

#include "search/counting/cloud.h"

typedef struct {
  const Axes *axes;
  const Cloud *cloud;
  const PointSet *members;
  const Number *outsider;
  Budget *budget;
} HalfspaceQuery;

/* Looks for a term that is positive at the outsider and at no member. Its coefficients are 1 or
 * -1, at most `size` of them needed, and its constant is one of the axes'. */
bool halfspace_find(const HalfspaceQuery *query, uint32_t size, Arena *arena, Term *term);

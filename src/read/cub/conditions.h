/* The meaning of Cubicle's formulas, as a disjunction of "some processes exist such that, for all
 * processes, ...". That is the shape of a rule: a left side, and `unless` clauses. */
#pragma once

#include "read/cub/terms.h"

typedef struct {
  CubProcessSet variables;
  const Formula *formula;
  Span span; /* of a quantifier */
} CubUniversal;

typedef struct {
  CubProcessSet witnesses;
  const Formula *formula;
  const CubUniversal *universals;
  uint32_t n_universals;
} CubAlternative;

typedef struct {
  const CubAlternative *items;
  uint32_t size; /* at least one */
} CubCondition;

/* A missing expression is true. An `exists` within a `forall` is an error. */
CubCondition cub_condition(CubDraft *draft, const CubEnvironment *environment,
                           const CubExpression *expression);
/* The same for the condition of a `case`, in which any quantifier is an error. */
const Formula *cub_plain_condition(CubDraft *draft, const CubEnvironment *environment,
                                   const CubExpression *expression);

/* What a universal says of processes that include some bystanders, those in the slots past the
 * statement's own. */
typedef struct {
  const CubUniversal *universal;
  const CubPlacement *placement;
  const Formula *formula;
} CubDemand;

/* What an alternative says once its witnesses are placed: a formula over their slots, which it
 * returns, and demands, which it appends to an array of CubDemand. */
const Formula *cub_instantiate(CubDraft *draft, const CubAlternative *alternative,
                               const CubPlacement *placement, GArray *demands);

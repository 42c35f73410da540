/* Integer division by a constant, as a further variable that linear constraints define. */
#pragma once

#include "constraint/formula.h"

/* All zeros is no division. */
typedef struct {
  Term dividend;
  Number divisor; /* positive */
  bool truncates; /* towards zero; otherwise it rounds down */
} Division;

/* That `quotient` is the result. Whatever the dividend is, exactly one integer satisfies this. */
const Formula *division_definition(const Scope *scope, Division division, Variable quotient);
/* Given the dividend's value. */
Number division_result(Division division, Number dividend);
bool division_equal(Division a, Division b);

/* A formula over integers, some of which stand for quotients of those before them. */
typedef struct {
  Scope scope;
  const Division *divisions; /* by variable */
  const Formula *formula;
} Condition;

static inline bool division_exists(Division division) {
  return !number_is_zero(division.divisor);
}

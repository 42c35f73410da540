/* From expressions to linear terms and formulas, with their sorts checked. */
#pragma once

#include "read/msr/reader.h"

/* A term and its sort, which is `real` for any number but a lone variable, and null after a
 * failure. */
typedef struct {
  Term term;
  const Sort *sort;
} Operand;

typedef struct Measures Measures;

/* What the lower-case names in an expression are. With neither, it must be constant. */
typedef struct {
  const Scope *scope;
  Measures *measures;      /* in a bound */
  uint32_t n_equivalences; /* around the expression */
} Context;

Operand evaluate_term(Reader *reader, Context context, const Expression *expression);
/* A constant or a value of an enum. */
Operand evaluate_constant(Reader *reader, Word name);
/* A formula that is left out is true. */
const Formula *evaluate_formula(Reader *reader, Context context, const Expression *expression);

/* Whether values of the two sorts can be compared. */
static inline bool sorts_are_compatible(const Sort *a, const Sort *b) {
  return a == b || (sort_is_numeric(a) && sort_is_numeric(b));
}

/* For messages: "a number", or "of sort State". */
const char *describe_sort(Reader *reader, const Sort *sort);

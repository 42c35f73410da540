/* Atomic constraints. They are closed under negation. */
#pragma once

#include "constraint/sort.h"
#include "constraint/term.h"

typedef enum {
  LITERAL_MEMBER,     /* x is one of `values` */
  LITERAL_DIFFERENCE, /* x - y RELATION constant; either may be NO_VARIABLE, which is zero */
  LITERAL_LINEAR,     /* the sum of `monomials` RELATION constant; never a difference */
} LiteralKind;

typedef enum { RELATION_AT_MOST, RELATION_BELOW, RELATION_EQUAL, RELATION_UNEQUAL } Relation;

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_OPEN } Truth;

/* Coefficients are coprime integers. An integral literal has only integer variables, an integer
 * constant, and is never RELATION_BELOW: `2x < -2` is kept as `x <= -2`. */
typedef struct {
  LiteralKind kind : 8;
  Relation relation : 8;
  bool is_integral;
  uint32_t size; /* of `monomials` */
  Variable x, y;
  union {
    struct {
      ValueSet values;
      ValueSet other_values; /* the rest of the sort */
    };
    struct {
      Number constant;
      const Monomial *monomials;
    };
  };
} Literal;

typedef struct {
  const Literal *items;
  uint32_t size;
} Literals;

/* Copies an array of Literal into the arena, without their monomials. */
Literals literals_of_array(Arena *arena, const GArray *array);

Literal literal_member(Variable x, const Sort *sort, ValueSet values);
/* If integral, the constant must be an integer. */
Literal literal_difference(Variable x, Variable y, Relation relation, Number constant,
                           bool is_integral);
/* Normalises `term RELATION 0`. Sets `*literal` only if the result is TRUTH_OPEN. */
Truth literal_of_term(Arena *arena, Term term, Relation relation, bool is_integral,
                      Literal *literal);
/* The term t of a numeric literal, which says `t RELATION 0`. */
Term literal_term(Arena *arena, const Literal *literal);
/* These allocate only for LITERAL_LINEAR. */
Literal literal_negate(Arena *arena, const Literal *literal);
/* Of a numeric literal `t RELATION c`: `t < c`, or else `t > c`. */
Literal literal_side(Arena *arena, const Literal *literal, bool below);
/* Sets `*renamed` only if the result is TRUTH_OPEN, as it is unless variables merge. */
Truth literal_merge(Arena *arena, const Literal *literal, const Variable *renaming,
                    Literal *renamed);
/* The renaming must not merge variables. */
Literal literal_rename(Arena *arena, const Literal *literal, const Variable *renaming);

bool relation_holds(Relation relation, int sign);
bool literal_holds(const Literal *literal, const Number *values);
bool literal_equal(const Literal *a, const Literal *b);
guint literal_hash(const Literal *literal);

/* Its variables, for i below `literal_size`. */
static inline uint32_t literal_size(const Literal *literal) {
  if (literal->kind == LITERAL_LINEAR)
    return literal->size;
  return literal->x != NO_VARIABLE && literal->y != NO_VARIABLE ? 2 : 1;
}

static inline Variable literal_variable(const Literal *literal, uint32_t i) {
  if (literal->kind == LITERAL_LINEAR)
    return literal->monomials[i].variable;
  return i == 0 && literal->x != NO_VARIABLE ? literal->x : literal->y;
}

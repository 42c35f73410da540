/* Terms and formulas as people write them: `x < y`, `x = y + 1`, `c != Idle`. */
#pragma once

#include "constraint/formula.h"

/* How a variable is shown. Sums are ordered by rank and then by text, never by index, so that the
 * text does not depend on how the variables happen to be numbered. */
typedef struct {
  const char *text;
  uint32_t rank;
  bool is_sum; /* and needs parentheses in a product */
} Symbol;

typedef struct {
  const Scope *scope;
  const Symbol *const *symbols; /* by variable */
  Arena *scratch;
} Notation;

/* The sort is that of the term's position. */
void append_term(GString *text, Term term, const Sort *sort, const Notation *notation);
void append_formula(GString *text, const Formula *formula, const Notation *notation);
/* The same, in parentheses if a comma before it would otherwise bind to a part of it. */
void append_conjunct(GString *text, const Formula *formula, const Notation *notation);

int symbol_compare(const Symbol *a, const Symbol *b);

/* Terms and formulas over integers as C expressions. */
#pragma once

#include "constraint/division.h"

/* How the variables of a scope are written. */
typedef struct {
  const char *const *names; /* distinct; null for a quotient, which is written out */
  const Division *divisions;
  uint32_t size;
  Arena *arena;
} CNotation;

CNotation c_notation(const Scope *scope, const Division *divisions, Arena *arena);

void c_append_term(GString *text, Term term, const CNotation *notation);
/* The constants are `1` and `0`. */
void c_append_formula(GString *text, const Formula *formula, const CNotation *notation);
/* The caller frees the text. */
char *c_condition_text(Condition condition);

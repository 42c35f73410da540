/* Formulas in SMT-LIB. */
#pragma once

#include "constraint/formula.h"

/* Where to append, and what the variables are. The scope's arena serves as scratch. */
typedef struct {
  GString *text;
  const Scope *scope;
} SmtText;

void smt_append_variable(const SmtText *out, Variable variable);
void smt_append_formula(const SmtText *out, const Formula *formula);

/* A query declares all variables of the scope. Its assertions go between these two. */
void smt_begin_query(const SmtText *out);
void smt_end_query(const SmtText *out);

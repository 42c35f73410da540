/* The grammar of terms, formulas and atoms. */
#pragma once

#include "read/msr/cursor.h"

const Expression *parse_formula(Cursor *cursor);
const Expression *parse_term(Cursor *cursor);
/* What follows `^`. */
const Expression *parse_copies(Cursor *cursor);

Word parse_predicate_name(Cursor *cursor);
/* A predicate and its arguments, without `^` or `*`. */
AtomSyntax *parse_atom(Cursor *cursor);
/* `name:`, if it comes next. */
Word parse_field_name(Cursor *cursor);

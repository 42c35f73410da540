/* Writes out the definitions and the shared variables that a statement uses. */
#pragma once

#include "read/msr/shared.h"

/* Checks that the term or formula of a `define` or `shared` has no variables but its parameters. */
void check_definition(Reader *reader, const Statement *declaration);

/* A copy in the scratch arena that uses neither. It means nothing if the reader has failed. */
const Statement *expand_statement(Reader *reader, const Statement *statement);

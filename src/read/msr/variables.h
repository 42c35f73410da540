/* The named variables of one statement: to which block each belongs, and its sort.
 *
 * Block 0 is the statement itself. Its clauses, or its starred atoms, are blocks 1, 2, ... */
#pragma once

#include "read/msr/reader.h"

typedef struct {
  Reader *reader;
  GArray *usages; /* in the order of their first occurrences */
  uint32_t n_declared;
} Variables;

Variables variables_new(Reader *reader);
void variables_clear(Variables *variables);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Variables, variables_clear)

/* Forgets the last statement and surveys this one. Reports its atoms that do not resolve, and its
 * misplaced and lonely variables. */
void variables_survey(Variables *variables, const Statement *statement);

/* Adds a block's variables to the scope, and makes their names mean them. Call it for the blocks in
 * order. */
void variables_declare(Variables *variables, uint32_t block, Scope *scope);

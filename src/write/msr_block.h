/* A statement as it will be shown: blocks of atoms over terms, free of defined variables.
 *
 * The first block is the statement's own. The others are its starred atoms or its clauses, and
 * their scopes extend the first. */
#pragma once

#include "model/multiset.h"
#include "write/formula.h"

typedef enum { BLOCK_OWN, BLOCK_STAR, BLOCK_UNLESS, BLOCK_EACH } BlockKind;

typedef struct {
  BlockKind kind;
  const Scope *scope;
  Multiset left; /* here its `atoms` may be without arguments */
  Multiset right;
  const Formula *formula;

  /* Set by `block_expand`. */
  Term *terms;       /* by variable: what is shown in its place */
  bool **is_omitted; /* by atom of `right` and field: it is kept from the left side */
  /* Set by `name_variables`. */
  Notation notation;
} Block;

/* Puts its definition in the place of each defined variable. With `inlines_equalities`, it does the
 * same for each variable that the formula's top-level conjunction fixes or equates to another. */
void block_expand(Block *block, bool inlines_equalities, Arena *scratch);

/* From the draft to a statement or clause of the model: its scope, atoms and formula. The
 * equalities that the formula insists on move into the atoms' arguments. */
#pragma once

#include "read/cub/draft.h"

typedef struct {
  const CubDraft *draft;
  Scope scope; /* in the model's arena, as are the next two */
  Multiset atoms;
  const Formula *formula;
  /* By variable of the draft. */
  uint32_t size;
  Term *equals;        /* over the draft: a constant, or a variable that equals only itself */
  bool *is_taken;      /* whether the next two are set */
  Term *terms;         /* over the scope */
  Variable *arguments; /* NO_VARIABLE for a constant that no atom holds yet */
} CubBlock;

/* A statement: `globals` if the draft uses it, and then the first slots. */
CubBlock cub_statement_block(const CubDraft *draft, uint32_t n_slots, const Formula *formula);
/* A clause on the slots from `first` up to `end`. The statement's scope must be complete. */
CubBlock cub_clause_block(const CubBlock *statement, uint32_t first, uint32_t end,
                          const Formula *formula);

/* One of the block's atoms with new values, over the draft. A field whose value is the old one
 * keeps its variable. */
Atom cub_block_update(CubBlock *block, uint32_t atom, const Term *values);

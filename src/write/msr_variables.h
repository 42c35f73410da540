/* Names for the variables of a statement, such that reading it back gives each the same sort and
 * the same block, and draws no warning. */
#pragma once

#include "write/msr_block.h"

typedef struct {
  const Symbol *symbol;
  const Sort *sort;
} SortedSymbol;

typedef struct {
  SortedSymbol *items; /* ordered by their symbols */
  uint32_t size;
} SortedSymbols;

/* What the statement must say besides its blocks. */
typedef struct {
  SortedSymbols anchored; /* `x = x` keeps each from becoming local to a later block */
  SortedSymbols stated;   /* after `with` */
} Remarks;

/* Sets the notation of the expanded blocks. The domain is null if any may be in force. */
Remarks name_variables(Block *blocks, uint32_t n_blocks, const Sort *domain, Arena *scratch);

/* Sets the notation of a block that is shown outside any statement: all its variables are named. */
void name_all_variables(Block *block, Arena *scratch);

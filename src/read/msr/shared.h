/* Shared variables. `shared NextTicket: nat` stands for one atom `next_ticket(_)` that every
 * configuration has. A statement that mentions the variable gets that atom. */
#pragma once

#include "read/msr/reader.h"

struct SharedVariable {
  const Statement *declaration;
  const Name *primed; /* `NextTicket'` */
  const Name *predicate;
  const Name *before; /* the variables that stand for its values; no statement has such names */
  const Name *after;

  /* In the current statement. */
  Span mention;
  uint32_t n_reads;
  uint32_t n_writes;
  const Expression *value; /* initial, or after the step; null if only the formula says */
};

/* An array of SharedVariable. Call it before `reader_new`, since it adds names. */
GArray *shared_variables_new(const Statement *statements, Names *names);

/* Counts the mention in the list, and returns the variable that stands for it. */
const Name *shared_mention(GPtrArray *mentioned, SharedVariable *variable, Word word);

/* Adds the atoms of the mentioned variables, and empties the list. The statement's tree must be a
 * copy in the scratch arena, since this changes it. */
void shared_add_atoms(Reader *reader, GPtrArray *mentioned, Statement *statement);

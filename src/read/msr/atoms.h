/* Matches written atoms to their predicates' fields. */
#pragma once

#include "read/msr/terms.h"

typedef struct {
  const Predicate *predicate;      /* null after a failure */
  const Expression *const *values; /* by field, in the scratch arena; null for one left out */
  Copies copies;
} ResolvedAtom;

ResolvedAtom resolve_atom(Reader *reader, const AtomSyntax *atom);

/* The argument in a field, checked against the field's sort. */
Operand evaluate_argument(Reader *reader, Context context, ResolvedAtom atom, uint32_t field);

/* An atom in an absence or a bound. The predicate is null after a failure. */
Kind resolve_kind(Reader *reader, const AtomSyntax *atom);

/* The index of the field with that name; the arity after a failure. */
uint32_t resolve_field(Reader *reader, const Predicate *predicate, Word name);

/* For messages: "argument 2 of 'p'", or "the field 'ack' of 'p'". */
const char *describe_field(Reader *reader, const Predicate *predicate, uint32_t field);

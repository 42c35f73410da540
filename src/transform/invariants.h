/* The loop invariants that a certificate of a C program holds. */
#pragma once

#include "read/c/program.h"

typedef struct {
  Span span;           /* of the loop's keyword, or of its label */
  Condition condition; /* without a formula if it is too intricate to be written */
  bool strengthens;    /* the one that the loop has */
} Invariant;

/* Of Invariant, by position: one for each loop that has none, and for each whose own one the proof
 * had to strengthen. Their conditions are in the arena. */
GArray *invariants_of_certificate(const Model *model, const Certificate *certificate, Arena *arena);

/* Whether some loop has no invariant. */
bool has_bare_loop(const Program *program);

/* Verification conditions, and symbolic runs: what the paths of a C program come to. */
#pragma once

#include "constraint/conjunction.h"
#include "read/c/program.h"

/* One path to a site: its facts imply its claim. */
typedef struct {
  const Exploration *exploration;
  const Path *path;
  const Node *start;
  const Formula *ranges; /* of the types of the state at the start */
} Implication;

typedef enum { VALIDITY_UNKNOWN, VALIDITY_VALID, VALIDITY_INVALID } Validity;

/* The conjunction of all implications of one site. */
typedef struct {
  const Site *site;
  const Implication *implications;
  uint32_t n_implications;
  Validity validity;
  const Implication *refuted; /* if it is invalid */
  const Number *witness;      /* by variable of that exploration */
} Vc;

/* By site, undecided, in the arena. A loop forgets all that its invariant does not say. */
Vc *vcs_generate(const Program *program, Arena *arena);
void vc_decide(Vc *vc, const Solver *solver, Arena *arena);
/* It is satisfiable exactly if the implication is not valid. */
const Formula *implication_negation(const Implication *implication, Arena *arena);

/* The feasible paths through a routine without loops, to its end or to a failure. If it has a loop,
 * sets `*loop` to where that is instead. */
Exploration run_symbolically(const Routine *routine, const Solver *solver, Arena *arena,
                             Span *loop);

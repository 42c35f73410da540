/* The ways in which a step can have given a cube its atoms. */
#pragma once

#include "upward/cube.h"
#include "upward/producer.h"

/* Where some of a cube's atoms come from: the right side, or bystanders. */
typedef struct {
  const Predicate *predicate;
  uint32_t cube_atom;  /* NO_ATOM for copies of an atom without arguments */
  uint32_t right_atom; /* NO_ATOM for bystanders */
  Copies copies;
  const Broadcast *broadcast; /* null if no `each` looks at them */
  const Outcome *outcome;
} Provenance;

/* Atoms without arguments take all they can from the right side, which is not listed. */
typedef struct {
  const Producer *producer;
  const Cube *cube;
  const Provenance *provenances; /* first that of each of the cube's atoms */
  uint32_t n_provenances;
  const bool *is_matched; /* by atom of the right side */
} Overlap;

/* Embed it in a larger structure. `visit` returns false to stop. */
typedef struct OverlapVisitor OverlapVisitor;
struct OverlapVisitor {
  bool (*visit)(OverlapVisitor *visitor, const Overlap *overlap);
};

/* Visits every overlap with a prepared cube, partial ones too, up to symmetry. False if stopped. */
bool overlaps_visit(const Producer *producer, const Model *model, const Cube *cube,
                    OverlapVisitor *visitor);

/* Whether the step changes nothing that the cube constrains, so that the cube covers these
 * predecessors itself. `before` are their counts. */
bool overlap_is_idle(const Overlap *overlap, const Count *before, uint32_t n_before);

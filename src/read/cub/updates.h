/* The assignments of a transition. They all read the state before it. */
#pragma once

#include "read/cub/terms.h"

typedef struct {
  const Formula *when;
  Term value;
  bool is_any;
} CubChoice;

/* The first choice that applies gives the new value, and the last always applies. A field that is
 * not assigned has none. */
typedef struct {
  const CubChoice *choices;
  uint32_t size;
} CubUpdate;

typedef struct {
  CubUpdate *globals; /* by field */
  CubUpdate *cells;
  CubProcess owner; /* of the cell that is being assigned */
} CubUpdates;

CubUpdates cub_read_updates(CubDraft *draft, const CubEnvironment *environment);

/* The new values of `globals`, or of the process in a slot. Where the case is not known, the value
 * is a new variable, and a disjunction that fixes it joins the guard. */
const Term *cub_new_globals(CubDraft *draft, const CubUpdates *updates,
                            const CubPlacement *placement, const Formula **guard);
const Term *cub_new_cells(CubDraft *draft, const CubUpdates *updates, const CubPlacement *placement,
                          uint32_t slot, const Formula **guard);

/* What becomes of a bystander, which is in the slot after the placement's. */
typedef struct {
  const Formula *when;
  const Term *values;
} CubEffect;

/* An array of CubEffect, of which the first that applies holds. If none does, nothing changes. */
GArray *cub_effects(CubDraft *draft, const CubUpdates *updates, const CubPlacement *placement);

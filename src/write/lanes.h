/* The things that a trace moves, each followed from step to step. */
#pragma once

#include "write/moves.h"

typedef enum {
  LANE_PROCESS, /* it has a key, or it changes and is one of several of its family */
  LANE_SHARED,  /* it is the only one of its family, and changes or is read */
  LANE_TOKEN,   /* such as a message or a permit, which only comes and goes */
} LaneKind;

typedef struct Lane {
  LaneKind kind;
  const char *name; /* `P1`, `node 0` for a key, the predicate if it is shared; null for a token */
  GroundAtom first;
  uint32_t start; /* the step that brings it; 0 if it is there from the start */
  uint32_t end;   /* the step that removes it; 0 if none does */
  uint32_t index;
  bool changes;
  bool is_read;
} Lane;

/* It is valid as long as the trace. A move of a crowd has no lane. */
typedef struct {
  Arena *arena;
  GPtrArray *lanes; /* in the order in which steps first touch them */
  GArray *moves;
  uint32_t *ends; /* by step, of its moves */
  uint32_t n_processes;
} Lanes;

Lanes *lanes_new(const Trace *trace, const Model *model);
void lanes_free(Lanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lanes, lanes_free)

typedef struct {
  const Move *items;
  uint32_t size;
} Moves;

/* From step 1 on. */
static inline Moves lanes_moves(const Lanes *lanes, uint32_t step) {
  const uint32_t size = lanes->ends[step] - lanes->ends[step - 1];
  return (Moves){size > 0 ? &g_array_index(lanes->moves, Move, lanes->ends[step - 1]) : nullptr,
                 size};
}

/* Then its atoms show which it is. */
bool lane_has_key(const Lane *lane);

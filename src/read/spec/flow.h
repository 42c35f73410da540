/* Where one rule of a .spec file sends the tokens of each counter that it mentions. */
#pragma once

#include "read/spec/syntax.h"

typedef struct {
  Range range;             /* what the guard allows */
  const Update *update;    /* null if it keeps its value */
  const Update *reader;    /* an update of another counter that adds it, or null */
  uint32_t n_uses;         /* in all new values, its own included */
  PredicateId destination; /* one that adds it, or NO_PREDICATE */
  const SpecRule *rule;    /* the last that mentioned it, of which the rest speaks */
} Stream;

typedef struct {
  const SpecRule *rule;
  Stream *streams; /* by counter */
  Stream **mentioned;
  uint32_t n_mentioned;
} Flow;

/* With room for any rule, in the arena of the file. */
Flow token_flow_new(const Spec *spec);
/* Turns to a rule that it has not seen yet. */
void flow_load(Flow *flow, const SpecRule *rule);

/* Whether the guard leaves the counter only one value. */
static inline bool stream_is_pinned(const Stream *stream) {
  return stream->range.least == stream->range.most;
}

/* A .spec file as it is written. A counter is an index into `counters`, and also its place. */
#pragma once

#include "read/net/net.h"

typedef struct {
  const char *name; /* in the model's arena */
  Span span;
} Counter;

/* `counter' = sources + constant`. A source may repeat. */
typedef struct {
  PredicateId counter;
  uint32_t n_sources;
  const PredicateId *sources;
  Copies constant;
  Span span;
} Update;

/* The updates are of distinct counters. */
typedef struct {
  Box guard;
  const Update *updates;
  uint32_t n_updates;
  Span span;
} SpecRule;

typedef struct {
  Arena *arena;
  GArray *counters;   /* of Counter */
  GArray *rules;      /* of SpecRule */
  Box initial;        /* has a range for every counter */
  GArray *targets;    /* of Box; at least one */
  GArray *invariants; /* of Box, in which `least` is a weight */
} Spec;

static inline const Counter *spec_counter(const Spec *spec, PredicateId counter) {
  return &g_array_index(spec->counters, Counter, counter);
}

static inline const SpecRule *spec_rule(const Spec *spec, uint32_t index) {
  return &g_array_index(spec->rules, SpecRule, index);
}

/* Rules are called `rule1`, `rule2`, ... as unlabelled ones are in .msr. */
static inline const char *spec_rule_name(Model *model, uint32_t index) {
  return net_numbered_name(model, "rule", index + 1);
}

/* What a model's numbers stand for. Two fields hold the same quantity if a statement copies one to
 * the other, or relates them, so that times, tickets and addresses fall apart whatever their sort.
 */
#pragma once

#include "model/model.h"

typedef struct {
  bool has_arithmetic; /* some statement adds to a value */
  bool has_constants;  /* some statement holds a value against a constant */
  /* The constants that its values and their differences are held against, with their negations and
   * zero, in order. */
  const Number *thresholds;
  uint32_t n_thresholds;
} Quantity;

/* What one field holds. An address that a counter hands out has the counter's quantity, but only
 * the counter is compared. */
typedef struct {
  const Quantity *quantity; /* by address; null for an enum */
  bool is_compared;         /* a rule asks for the order of this very field, or adds to it */
  bool is_fixed;            /* no rule gives it a new value */
  bool is_link;             /* it is fixed, and may hold the key of another atom */
  bool is_counter; /* rules count it down, or up without ever copying it to another field */
} Role;

typedef struct Quantities Quantities;

const Quantities *quantities_of_model(Arena *arena, const Model *model);

/* By field. */
const Role *quantities_of_predicate(const Quantities *quantities, PredicateId predicate);

/* Whether an invariant may relate the two: counters can move in step without ever meeting. */
static inline bool quantities_are_related(const Quantity *a, const Quantity *b) {
  return a == b || (a->has_arithmetic && b->has_arithmetic);
}

/* The number of thresholds below the value; `is_at` says whether the next one equals it. */
uint32_t quantity_locate(const Quantity *quantity, Number value, bool *is_at);

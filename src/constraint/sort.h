/* The sets that values are drawn from. Sorts are compared by address. */
#pragma once

#include "base/number.h"

typedef enum { SORT_INT, SORT_NAT, SORT_REAL, SORT_ENUM } SortKind;

/* A value of an enum is its index, as a Number. */
typedef struct Sort {
  SortKind kind;
  const char *name;
  const char *const *value_names;
  uint32_t n_values;
} Sort;

/* Bit i stands for value i of an enum. */
typedef uint64_t ValueSet;
constexpr int MAX_ENUM_VALUES = 64;

extern const Sort sort_int;
extern const Sort sort_nat;
extern const Sort sort_real;
/* Identities. They are of kind SORT_REAL, since a dense order is all that they have; the readers
 * keep them apart from numbers, so a model only ever compares one with another. */
extern const Sort sort_id;
/* The enum { false, true }. */
extern const Sort sort_bool;

bool sort_contains(const Sort *sort, Number value);
/* As the language writes it: `-3`, `1/3`, `Shared`. */
void sort_append_value(GString *text, const Sort *sort, Number value);
/* The inverse; false if the text is no value of the sort. */
bool sort_parse_value(const Sort *sort, const char *text, size_t length, Number *value);

static inline bool sort_is_finite(const Sort *sort) {
  return sort->kind == SORT_ENUM;
}

/* Whether it has literals and arithmetic. */
static inline bool sort_is_numeric(const Sort *sort) {
  return !sort_is_finite(sort) && sort != &sort_id;
}

static inline bool sort_is_integral(const Sort *sort) {
  return sort->kind == SORT_INT || sort->kind == SORT_NAT;
}

static inline ValueSet sort_all_values(const Sort *sort) {
  return UINT64_MAX >> (MAX_ENUM_VALUES - sort->n_values);
}

static inline ValueSet value_set_of(Number value) {
  return (ValueSet)1 << number_small_value(value);
}

static inline bool value_set_is_single(ValueSet values) {
  return values != 0 && (values & (values - 1)) == 0;
}

/* The set must not be empty. */
static inline Number value_set_first(ValueSet values) {
  return number_from_int(__builtin_ctzll(values));
}

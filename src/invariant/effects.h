/* What the steps of a model do to its measures, as a matrix.
 *
 * The measures of a reachable configuration are a sum of columns, each taken a non-negative number
 * of times, in which ROW_START adds up to one and every local row to what its role says. So weights
 * on the rows under which no column is positive give an inductive bound. */
#pragma once

#include "invariant/liveness.h"

typedef uint32_t Row;
#define NO_ROW UINT32_MAX
/* It is one in the column of each initial statement. */
constexpr int ROW_START = 0;

typedef enum {
  ROLE_START,
  ROLE_MEASURE,
  /* Local rows tie the columns of a rule's variables to the rule's own. */
  ROLE_ZERO,
  ROLE_AT_MOST_ZERO,
} Role;

typedef struct {
  Role role;
  Measure measure;
} RowInfo;

typedef struct {
  Row row;
  Number amount;
} Change;

typedef struct {
  const Change *changes; /* sorted by row, with no zero */
  uint32_t size;
  const Rule *rule; /* if the column is one firing of it */
} Column;

typedef struct {
  GArray *rows;          /* of RowInfo */
  GArray *columns;       /* of Column */
  const Row *count_rows; /* by predicate; NO_ROW for a dead one */
  /* By predicate, null or by field: the row of its sum, or the first of one for each enum value, or
   * NO_ROW. */
  Row *const *field_rows;
  uint64_t n_changes;
  Arena *arena;
} Effects;

typedef enum { DETAIL_COUNTS, DETAIL_FIELDS } Detail;

/* Adds what it cost to `*work`. */
Effects *effects_new(const Model *model, const Liveness *liveness, Detail detail, uint64_t *work);
void effects_free(Effects *effects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Effects, effects_free)

/* Writes the weight of each row in a term over a bound's measures, which count whole predicates.
 * Returns their number: dead predicates are left out. */
uint32_t effects_of_term(const Effects *effects, const Bound *bound, Term term, Change *weights);

/* The columns in which a row is not zero, for all rows end to end. */
typedef struct {
  uint32_t column;
  Number amount;
} Occurrence;

typedef struct {
  const uint32_t *starts; /* by row, and one more */
  const Occurrence *occurrences;
} Transpose;

Transpose effects_transpose(const Effects *effects, Arena *arena);

static inline const RowInfo *effects_row(const Effects *effects, Row row) {
  return &g_array_index(effects->rows, RowInfo, row);
}

static inline const Column *effects_column(const Effects *effects, uint32_t index) {
  return &g_array_index(effects->columns, Column, index);
}

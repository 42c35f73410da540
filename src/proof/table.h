/* Bounds that list boxes of counts, such as `a = 1, b <= 2 or a = 0, b = 0`, in a model without
 * arguments. The states that a forward search finds make one with thousands of rows, which is
 * checked a row at a time, in intervals. */
#pragma once

#include "base/budget.h"
#include "model/model.h"

#define ANY_NUMBER INT64_MAX

typedef struct {
  PredicateId predicate;
  Copies least;
  Copies most; /* positive; may be ANY_NUMBER */
} Stretch;

/* Sorted by predicate. A predicate that the table tracks and the row leaves out has no atom. */
typedef struct {
  const Stretch *items;
  uint32_t size;
} TableRow;

typedef struct {
  const bool *is_tracked; /* by predicate */
  const TableRow *rows;
  uint32_t n_rows;
} Table;

/* null unless the bound says just that the counts lie in one of several boxes. */
const Table *table_of_bound(Arena *arena, const Model *model, const Bound *bound, Budget *budget);

/* These may fail to see what is true. */
bool table_excludes(const Table *table, const Property *property, Budget *budget);
bool table_is_inductive(const Table *table, const Model *model, Budget *budget);

/* All of the predicate's counts in the row. */
Stretch table_stretch(const Table *table, TableRow row, PredicateId predicate);

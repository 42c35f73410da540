/* The sample as seen through a few atoms: a row for each distinct tuple of ground atoms, and a bit
 * column for each literal, so that testing a conjunction is an AND. */
#pragma once

#include "search/sample/sample.h"

constexpr int MOST_VIEW_ATOMS = 4;
constexpr int MOST_VIEW_ABSENCES = 16;

/* The variables of its literals are the arguments of the atoms, in order. */
typedef struct {
  const Predicate *predicates[MOST_VIEW_ATOMS]; /* with arguments, sorted */
  Count counts[MOST_VIEW_ATOMS];
  Kind absences[MOST_VIEW_ABSENCES];
  uint32_t n_atoms;
  uint32_t n_counts;
  uint32_t n_absences;
} Shape;

/* Bit i stands for the shape's i-th absence. */
typedef uint32_t AbsenceSet;

typedef uint32_t Row;
#define NO_ROW UINT32_MAX

typedef struct View View;
typedef struct Column Column;
typedef struct Views Views;

Views *views_new(const Sample *sample, Budget *budget);
void views_free(Views *views);
/* The value sets of its kinds must outlive the views. */
View *views_find(Views *views, const Shape *shape);

Column *view_column(View *view, const Literal *literal);
/* A row that satisfies the columns and has the absences, or NO_ROW. */
Row view_find_row(View *view, Column *const *columns, uint32_t n_columns, AbsenceSet absences);

/* Writes the row's arguments, and returns the absences that hold beside them. */
AbsenceSet view_read_row(const View *view, Row row, Number *values);
StateId view_state(const View *view, Row row);

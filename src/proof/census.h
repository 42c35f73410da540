/* The counts and sums of an obligation's predecessor, as terms. Variables for the atoms outside the
 * core are made when a measure is first asked for. */
#pragma once

#include "proof/obligation.h"

/* A kind, with the number of its atoms outside the core. The cells of one view partition a
 * predicate; a second view is started when the first has grown large. */
typedef struct {
  Kind kind;
  Term count;
  uint32_t view;
} Cell;

/* The sum of a field over the atoms outside the core. */
typedef struct {
  const Predicate *predicate;
  uint32_t field;
  Variable variable;
} Sum;

typedef struct {
  Obligation *obligation;
  GArray *cells;
  GArray *sums;
} Census;

Census census_new(Obligation *obligation);
void census_clear(Census *census);
/* Forgets the last obligation. */
void census_begin(Census *census);

/* The measure of the atoms outside the core. */
Term census_outside_core(Census *census, Measure measure);
/* What one atom adds to a measure. */
Term census_share(Census *census, Measure measure, Atom atom);
/* The measures of a bound in the whole predecessor. */
const Term *census_measures(Census *census, const Bound *bound);

/* Makes the first view tell the kind from the rest, unless that view is large. */
void census_distinguish(Census *census, Kind kind);
/* Appends the cells of the first view. */
void census_first_view(Census *census, const Predicate *predicate, GArray *cells);

/* Appends disjoint kinds whose union is `whole`: the part within `kind` first, if there is any. */
void kind_split(Arena *arena, Kind whole, Kind kind, GArray *parts);

/* Whether a valuation counts atoms of a predicate with arguments that it does not name. */
bool census_has_unnamed_at(const Census *census, const Predicate *predicate, const Number *point);

/* If a valuation gives counts or sums that do not fit its named atoms, adds a fact against it. */
bool census_reconcile(Census *census, const Number *point);
/* If a valuation counts atoms in a cell and names none, names one. Where the lemmas are to imply a
 * bound, it goes on to name several. */
bool census_name_one_more(Census *census, const Number *point);

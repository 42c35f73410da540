/* What is claimed of a model: properties, lemmas and certificates. */
#pragma once

#include "model/multiset.h"

/* The configurations that contain an instance of `multiset` which satisfies `constraint`, and
 * besides it no atom of an absent kind. A variable that is no argument is existential. */
typedef struct {
  Scope scope;
  Multiset multiset;
  const Formula *formula;    /* as written */
  const Formula *constraint; /* the formula and the definitions */
  const Kind *absences;
  uint32_t n_absences;
} Pattern;

/* The number of atoms of a kind, or the sum of one of their numeric arguments. */
typedef struct {
  Kind kind; /* for a sum, all atoms of the predicate */
  bool is_sum;
  uint32_t field; /* from 0 */
} Measure;

/* A formula over measures: variable i of the scope is the value of `measures[i]`, and has the sort
 * that `measure_sort` gives. */
typedef struct {
  Scope scope;
  const Measure *measures;
  const Formula *formula;
} Bound;

typedef enum { PROPERTY_UNSAFE, PROPERTY_REACHABLE, PROPERTY_NEVER, PROPERTY_BOUND } PropertyKind;

typedef struct Property {
  PropertyKind kind;
  const char *name; /* null in a certificate that was found, not read */
  Span span;
  Pattern pattern; /* unless it is a bound */
  Bound bound;
} Property;

/* Lemmas whose conjunction is claimed to be an inductive invariant. */
typedef struct {
  Arena *arena;
  GPtrArray *lemmas; /* of const Property, each PROPERTY_NEVER or PROPERTY_BOUND */
} Certificate;

/* Derives the constraint. The absences are not copied. */
Pattern pattern_new(Scope scope, Multiset multiset, const Formula *formula, const Kind *absences,
                    uint32_t n_absences);

/* `nat` for a count; for a sum, the sort of the field. */
const Sort *measure_sort(Measure measure);
bool measure_equal(Measure a, Measure b);

static inline bool property_is_lemma(const Property *property) {
  return property->kind == PROPERTY_NEVER || property->kind == PROPERTY_BOUND;
}

Certificate *certificate_new();
void certificate_free(Certificate *certificate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Certificate, certificate_free)

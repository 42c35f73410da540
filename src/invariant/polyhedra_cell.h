/* One convex set of a predicate's atoms. Its variables are the predicate's fields. */
#pragma once

#include "constraint/hull.h"
#include "model/model.h"

/* Its literals are numeric. An enum field has a set of values. */
typedef struct {
  Conjunction *set;
  Literals literals; /* in the analysis's arena */
  ValueSet *values;  /* by field; likewise */
} Convex;

typedef struct {
  const Term *items;
  uint32_t size;
} Terms;

/* Takes the set, whose disequalities it drops. */
Convex convex_new(Conjunction *set, Arena *arena);
bool convex_includes(Convex convex, const Conjunction *set);
/* A set that includes both. Widening drops what has changed from the first, but keeps those of the
 * thresholds that both entail. */
Convex convex_join(Convex first, Convex second, HullKind kind, Literals thresholds, Arena *arena);
/* Only those literals of the first that the second entails, which cannot go on for ever. */
Convex convex_weaken(Convex first, Convex second, Arena *arena);

/* The thresholds, and for each term over integers the least bound that it has in the set. */
Literals convex_add_bounds(Convex convex, Literals thresholds, Terms terms, Arena *arena);

/* That the enum fields have their values. */
const Formula *convex_key(Convex convex, Arena *arena);
const Formula *convex_formula(Convex convex, Arena *arena);

/* By predicate, the comparisons that the model makes between the arguments of one atom, each
 * turned both ways. A widened bound may stop at one of them. */
const Literals *find_thresholds(const Model *model, Arena *arena);

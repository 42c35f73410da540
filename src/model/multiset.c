#include "model/multiset.h"

#include <stdlib.h>

static int compare_predicates(const void *a, const void *b) {
  const PredicateId x = ((const Count *)a)->predicate;
  const PredicateId y = ((const Count *)b)->predicate;
  return (x > y) - (x < y);
}

uint32_t counts_normalise(Count *counts, uint32_t n_counts) {
  for (uint32_t i = 1; i < n_counts; i++) {
    if (counts[i - 1].predicate > counts[i].predicate) {
      qsort(counts, n_counts, sizeof(Count), compare_predicates);
      break;
    }
  }
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < n_counts;) {
    Count sum = counts[i++];
    for (; i < n_counts && counts[i].predicate == sum.predicate; i++)
      sum.copies += counts[i].copies;
    if (sum.copies != 0)
      counts[n_kept++] = sum;
  }
  return n_kept;
}

Multiset multiset_new(Arena *arena, const Count *counts, uint32_t n_counts, const Atom *atoms,
                      uint32_t n_atoms) {
  Count *own_counts = ARENA_COPY(arena, Count, counts, n_counts);
  return (Multiset){.counts = own_counts,
                    .n_counts = counts_normalise(own_counts, n_counts),
                    .atoms = ARENA_COPY(arena, Atom, atoms, n_atoms),
                    .n_atoms = n_atoms};
}

bool predicate_has_key(const Predicate *predicate) {
  for (uint32_t i = 0; i < predicate->arity; i++)
    if (predicate->fields[i].is_key)
      return true;
  return false;
}

Atom atom_with_fresh_arguments(Scope *scope, const Predicate *predicate) {
  Variable *arguments = ARENA_NEW(scope->arena, Variable, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++)
    arguments[i] = scope_add(scope, predicate->fields[i].name, predicate->fields[i].sort);
  return (Atom){predicate, arguments};
}

Number *atom_values(Arena *arena, const Atom *atom, const Number *values) {
  Number *arguments = ARENA_NEW(arena, Number, atom->predicate->arity);
  for (uint32_t i = 0; i < atom->predicate->arity; i++)
    arguments[i] = values[atom->arguments[i]];
  return arguments;
}

Copies counts_find(const Count *counts, uint32_t n_counts, PredicateId predicate) {
  if (n_counts == 0)
    return 0;
  const Count key = {.predicate = predicate};
  const Count *found = bsearch(&key, counts, n_counts, sizeof key, compare_predicates);
  return found == nullptr ? 0 : found->copies;
}

uint32_t counts_add(Count *sum, const Count *a, uint32_t n_a, Copies factor, const Count *b,
                    uint32_t n_b) {
  uint32_t size = 0;
  for (uint32_t i = 0, j = 0; i < n_a || j < n_b;) {
    const PredicateId in_a = i < n_a ? a[i].predicate : NO_PREDICATE;
    const PredicateId in_b = j < n_b ? b[j].predicate : NO_PREDICATE;
    Count count = {.predicate = MIN(in_a, in_b)};
    if (in_a == count.predicate)
      count.copies += a[i++].copies;
    if (in_b == count.predicate)
      count.copies += factor * b[j++].copies;
    if (count.copies != 0)
      sum[size++] = count;
  }
  return size;
}

bool counts_include(const Count *large, uint32_t n_large, const Count *small, uint32_t n_small) {
  uint32_t i = 0;
  for (uint32_t j = 0; j < n_small; j++, i++) {
    while (i < n_large && large[i].predicate < small[j].predicate)
      i++;
    if (i == n_large || large[i].predicate != small[j].predicate ||
        large[i].copies < small[j].copies)
      return false;
  }
  return true;
}

ValueSet kind_values(Kind kind, uint32_t field) {
  const ValueSet all = sort_all_values(kind.predicate->fields[field].sort);
  return kind.values == nullptr ? all : kind.values[field] & all;
}

static bool is_finite_field(Kind kind, uint32_t field) {
  return sort_is_finite(kind.predicate->fields[field].sort);
}

bool kind_includes(Kind large, Kind small) {
  if (large.predicate != small.predicate)
    return false;
  for (uint32_t i = 0; i < large.predicate->arity; i++)
    if (is_finite_field(large, i) && (kind_values(small, i) & ~kind_values(large, i)) != 0)
      return false;
  return true;
}

bool kind_meets(Kind a, Kind b) {
  if (a.predicate != b.predicate)
    return false;
  for (uint32_t i = 0; i < a.predicate->arity; i++)
    if (is_finite_field(a, i) && (kind_values(a, i) & kind_values(b, i)) == 0)
      return false;
  return true;
}

bool kind_holds(Kind kind, const Number *values) {
  for (uint32_t i = 0; kind.values != nullptr && i < kind.predicate->arity; i++)
    if (is_finite_field(kind, i) && (kind.values[i] & value_set_of(values[i])) == 0)
      return false;
  return true;
}

const Formula *kind_formula(Arena *arena, Kind kind, const Variable *arguments) {
  const Formula *formula = &formula_true;
  for (uint32_t i = 0; kind.values != nullptr && i < kind.predicate->arity; i++) {
    if (!is_finite_field(kind, i))
      continue;
    const Literal member =
        literal_member(arguments[i], kind.predicate->fields[i].sort, kind.values[i]);
    formula = formula_and(arena, formula, formula_literal(arena, member));
  }
  return formula;
}

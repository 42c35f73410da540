#include "proof/part.h"

#include "proof/glance.h"

#include <string.h>

/* The definitions are among the conjuncts already, where they can be left out like any other. */
static Property *lemma_like(Arena *arena, const Pattern *pattern, Multiset multiset,
                            const Formula *constraint) {
  Scope scope = scope_extend(arena, &pattern->scope);
  for (Variable v = 0; v < scope.size; v++)
    scope.variables[v].definition = nullptr;
  const Property lemma = {
      .kind = PROPERTY_NEVER,
      .pattern = pattern_new(scope, multiset, constraint, pattern->absences, pattern->n_absences)};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

static void mark_arguments(Multiset multiset, bool *marks, bool mark) {
  for (uint32_t i = 0; i < multiset.n_atoms; i++)
    for (uint32_t f = 0; f < multiset.atoms[i].predicate->arity; f++)
      marks[multiset.atoms[i].arguments[f]] = mark;
}

static bool mentions_any(const Formula *formula, const bool *is_marked) {
  for (uint32_t i = 0; formula->kind == FORMULA_LITERAL && i < literal_size(&formula->literal); i++)
    if (is_marked[literal_variable(&formula->literal, i)])
      return true;
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (mentions_any(formula->children[i], is_marked))
      return true;
  return false;
}

Property *lemma_with_atoms(Arena *arena, const Pattern *pattern, Multiset kept) {
  bool *is_gone = ARENA_NEW(arena, bool, pattern->scope.size);
  mark_arguments(pattern->multiset, is_gone, true);
  mark_arguments(kept, is_gone, false);
  const Formula *constraint = pattern->constraint;
  const Formula **conjuncts = ARENA_NEW(arena, const Formula *, conjunct_count(constraint));
  uint32_t n_conjuncts = 0;
  for (uint32_t i = 0; i < conjunct_count(constraint); i++)
    if (!mentions_any(conjunct_at(constraint, i), is_gone))
      conjuncts[n_conjuncts++] = conjunct_at(constraint, i);
  return lemma_like(arena, pattern, kept, formula_all(arena, conjuncts, n_conjuncts));
}

/* A copy of an array without one of its elements. */
static void *without(Arena *arena, const void *items, size_t size, uint32_t n_items,
                     uint32_t index) {
  char *copy = arena_duplicate(arena, items, size * n_items);
  memmove(copy + size * index, copy + size * (index + 1), size * (n_items - index - 1));
  return copy;
}

Property *lemma_without_item(Arena *arena, const Pattern *pattern, uint32_t item) {
  Multiset kept = pattern->multiset;
  if (item < kept.n_atoms)
    kept.atoms = without(arena, kept.atoms, sizeof(Atom), kept.n_atoms--, item);
  else
    kept.counts = without(arena, kept.counts, sizeof(Count), kept.n_counts--, item - kept.n_atoms);
  return lemma_with_atoms(arena, pattern, kept);
}

Property *lemma_without_absence(Arena *arena, const Pattern *pattern, uint32_t absence) {
  Pattern rest = *pattern;
  rest.absences = without(arena, rest.absences, sizeof(Kind), rest.n_absences--, absence);
  return lemma_like(arena, &rest, rest.multiset, rest.constraint);
}

Property *lemma_with_constraint(Arena *arena, const Pattern *pattern, const Formula *constraint) {
  return lemma_like(arena, pattern, pattern->multiset, constraint);
}

Property *lemma_with_conjunct(Arena *arena, const Pattern *pattern, uint32_t index,
                              const Formula *conjunct) {
  const uint32_t size = conjunct_count(pattern->constraint);
  const Formula **conjuncts = ARENA_NEW(arena, const Formula *, size);
  for (uint32_t i = 0; i < size; i++)
    conjuncts[i] = i == index ? conjunct : conjunct_at(pattern->constraint, i);
  return lemma_with_constraint(arena, pattern, formula_all(arena, conjuncts, size));
}

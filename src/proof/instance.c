#include "proof/instance.h"

#include "proof/bystander.h"

/* No lemma tells greater counts apart. */
#define MANY_COPIES (INT64_MAX / 8)

static void tally_point(InstanceSearch *search) {
  const Obligation *obligation = search->obligation;
  Count *tally = ARENA_NEW(obligation->arena, Count,
                           obligation->n_tally + obligation->counted->len + obligation->atoms->len);
  for (uint32_t i = 0; i < obligation->n_tally; i++)
    tally[i] = obligation->tally[i];
  for (uint32_t i = 0; i < obligation->counted->len; i++) {
    PredicateId predicate = g_array_index(obligation->counted, PredicateId, i);
    Number count = search->point[obligation->notes[predicate].unnamed];
    if (number_compare(count, number_from_int(MANY_COPIES)) > 0)
      count = number_from_int(MANY_COPIES);
    if (!number_is_zero(count))
      search->n_tally = tally_add(tally, search->n_tally, predicate, number_small_value(count));
  }
  for (uint32_t i = obligation->n_core; i < obligation->atoms->len; i++)
    if (search->is_free[i])
      search->n_tally =
          tally_add(tally, search->n_tally, obligation_atom(obligation, i).atom.predicate->id, 1);
  search->tally = tally;
}

static void survey_atoms(InstanceSearch *search) {
  const Obligation *obligation = search->obligation;
  const Number *point = search->point;
  search->is_free = ARENA_NEW(obligation->arena, bool, obligation->atoms->len);
  search->chosen = ARENA_NEW(obligation->arena, uint32_t, obligation->atoms->len);
  search->atom_signatures = ARENA_NEW(obligation->arena, AtomSignature, obligation->atoms->len);
  ValueSet *values = ARENA_NEW(obligation->arena, ValueSet, obligation->scope.size);
  for (uint32_t i = 0; i < obligation->atoms->len; i++) {
    Named named = obligation_atom(obligation, i);
    search->is_free[i] =
        i < obligation->n_core || (point != nullptr && formula_holds(named.exists, point));
    if (!search->is_free[i])
      continue;
    for (uint32_t f = 0; f < named.atom.predicate->arity; f++) {
      Variable v = named.atom.arguments[f];
      if (sort_is_finite(named.atom.predicate->fields[f].sort))
        values[v] = point != nullptr ? value_set_of(point[v])
                                     : conjunction_values(search->store->conjunction, v);
    }
    search->atom_signatures[i] = signature_add_atom(&search->signature, named.atom, values);
  }
  budget_spend(obligation->budget, 10 + obligation->scope.size);
}

InstanceSearch instance_search_new(Obligation *obligation, Store *store, const Number *point,
                                   uint32_t n_own) {
  InstanceSearch search = {.obligation = obligation,
                           .store = store,
                           .point = point,
                           .n_own = n_own,
                           .tally = obligation->tally,
                           .n_tally = obligation->n_tally,
                           .n_open = point != nullptr ? UINT32_MAX : 1};
  if (store == nullptr)
    return search;
  survey_atoms(&search);
  if (point != nullptr)
    tally_point(&search);
  return search;
}

static bool counts_are_exact(const InstanceSearch *search, const Pattern *pattern) {
  for (uint32_t i = 0; i < pattern->n_absences; i++) {
    const Predicate *absent = pattern->absences[i].predicate;
    if (absent->arity > 0)
      continue;
    if (search->point == nullptr && !obligation_is_exact(search->obligation, absent->id))
      return false;
    if (counts_find(search->tally, search->n_tally, absent->id) !=
        counts_find(pattern->multiset.counts, pattern->multiset.n_counts, absent->id))
      return false;
  }
  return true;
}

static bool free_atom_is_absent(const InstanceSearch *search) {
  const Pattern *pattern = search->lemma->pattern;
  const Obligation *obligation = search->obligation;
  for (uint32_t i = 0; i < obligation->atoms->len; i++)
    for (uint32_t k = 0; search->is_free[i] && k < pattern->n_absences; k++)
      if (named_is_of_kind(obligation_atom(obligation, i), pattern->absences[k], search->point))
        return true;
  return false;
}

static bool is_entailed(Store *store, const Formula *formula, const Variable *renaming) {
  if (formula->kind == FORMULA_LITERAL)
    return store_entails(store, &formula->literal, renaming);
  bool decisive = formula->kind == FORMULA_OR;
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (is_entailed(store, formula->children[i], renaming) == decisive)
      return decisive;
  return !decisive;
}

/* Adds the open conjuncts of a stage. False if the instance is then of no use. */
static bool pass_stage(const InstanceSearch *search, uint32_t stage, uint32_t *n_open) {
  const Lemma *lemma = search->lemma;
  uint32_t first = lemma->stages[stage];
  uint32_t end = lemma->stages[stage + 1];
  for (uint32_t i = first; search->point != nullptr && i < end; i++)
    if (!formula_holds(lemma->conjuncts[i], search->values))
      return false;
  for (uint32_t i = first; i < end && *n_open < search->n_open; i++)
    *n_open += !is_entailed(search->store, lemma->conjuncts[i], search->renaming);
  return *n_open < search->n_open;
}

static bool finish_instance(InstanceSearch *search, uint32_t n_open) {
  const Lemma *lemma = search->lemma;
  const Obligation *obligation = search->obligation;
  if (lemma->lacks_atoms_with_arguments && free_atom_is_absent(search))
    return false;
  Instance instance = {.lemma = lemma};
  if (lemma->n_existentials > 0) {
    instance.witnesses =
        witnesses_find(&(Placement){obligation, search->store, search->point, search->n_own, lemma,
                                    search->renaming, search->values});
    if (instance.witnesses == nullptr)
      return false;
  }
  instance.atoms =
      ARENA_COPY(obligation->arena, uint32_t, search->chosen, lemma->pattern->multiset.n_atoms);
  search->found = instance;
  search->n_open = n_open;
  return n_open <= 1;
}

static bool may_stand_for(const InstanceSearch *search, uint32_t named, uint32_t index) {
  const Lemma *lemma = search->lemma;
  return (lemma->atom_signatures[index] & ~search->atom_signatures[named]) == 0 &&
         search->is_free[named] &&
         g_array_index(search->obligation->atoms, Named, named).atom.predicate ==
             lemma->kinds[index].predicate;
}

static bool each_atom_has_a_candidate(const InstanceSearch *search) {
  uint32_t n_named = search->obligation->atoms->len;
  for (uint32_t index = 0; index < search->lemma->pattern->multiset.n_atoms; index++) {
    uint32_t named = 0;
    while (named < n_named && !may_stand_for(search, named, index))
      named++;
    if (named == n_named)
      return false;
  }
  return true;
}

/* The conjuncts on the atoms before `index` have passed. */
static bool choose_atoms(InstanceSearch *search, uint32_t index, uint32_t n_open) {
  const Multiset *wanted = &search->lemma->pattern->multiset;
  if (index == wanted->n_atoms)
    return finish_instance(search, n_open);
  Atom pattern = wanted->atoms[index];
  const GArray *atoms = search->obligation->atoms;
  uint32_t first = search->lemma->is_twin[index] ? search->chosen[index - 1] + 1 : 0;
  for (uint32_t i = first; i < atoms->len; i++) {
    const Named *named = &g_array_index(atoms, Named, i);
    if (!may_stand_for(search, i, index))
      continue;
    if (!budget_spend(search->obligation->budget, 2 + pattern.predicate->arity / 8))
      return false;
    for (uint32_t f = 0; f < pattern.predicate->arity; f++)
      search->renaming[pattern.arguments[f]] = named->atom.arguments[f];
    for (uint32_t f = 0; search->point != nullptr && f < pattern.predicate->arity; f++)
      search->values[pattern.arguments[f]] = search->point[named->atom.arguments[f]];
    search->chosen[index] = i;
    search->is_free[i] = false;
    uint32_t with_it = n_open + (i >= search->obligation->n_core);
    const bool fits = pass_stage(search, index + 1, &with_it);
    const bool is_done = fits && choose_atoms(search, index + 1, with_it);
    search->is_free[i] = true;
    if (is_done)
      return true;
    const bool none_is_better = with_it == n_open || search->found.lemma == nullptr;
    if (fits && none_is_better && search->lemma->takes_first_fit[index])
      return false;
  }
  return false;
}

bool instance_search_try(InstanceSearch *search, const Lemma *lemma) {
  const Pattern *pattern = lemma->pattern;
  if (!lemma->is_assumed || !counts_are_exact(search, pattern))
    return false;
  if (search->store == nullptr) {
    search->found.lemma = lemma_only_counts(lemma) ? lemma : nullptr;
    return search->found.lemma != nullptr;
  }
  if (search->point == nullptr && (lemma->n_existentials > 0 || lemma->lacks_atoms_with_arguments))
    return false;
  if (search->capacity < pattern->scope.size) {
    search->capacity = 2 * pattern->scope.size;
    search->renaming = ARENA_NEW(search->obligation->arena, Variable, search->capacity);
    if (search->point != nullptr)
      search->values = ARENA_NEW(search->obligation->arena, Number, search->capacity);
  }
  search->lemma = lemma;
  budget_spend(search->obligation->budget, 2);
  uint32_t n_open = lemma->n_existentials + lemma->lacks_atoms_with_arguments;
  return each_atom_has_a_candidate(search) && pass_stage(search, 0, &n_open) &&
         choose_atoms(search, 0, n_open);
}

/* That the counts of the atoms without arguments do not fit the pattern. */
static const Formula *counts_differ(Obligation *obligation, const Pattern *pattern) {
  Multiset wanted = pattern->multiset;
  const Formula **ways =
      ARENA_NEW(obligation->arena, const Formula *, wanted.n_counts + pattern->n_absences);
  uint32_t n_ways = 0;
  for (uint32_t i = 0; i < wanted.n_counts; i++) {
    PredicateId id = wanted.counts[i].predicate;
    Copies lacking = wanted.counts[i].copies - obligation_core_count(obligation, id);
    if (lacking > 0)
      ways[n_ways++] = obligation_compare(obligation, bystanders_unnamed(obligation, id),
                                          RELATION_BELOW, lacking);
  }
  for (uint32_t i = 0; i < pattern->n_absences; i++) {
    PredicateId id = pattern->absences[i].predicate->id;
    if (pattern->absences[i].predicate->arity == 0)
      ways[n_ways++] = obligation_at_least(obligation, bystanders_unnamed(obligation, id),
                                           counts_find(wanted.counts, wanted.n_counts, id) -
                                               obligation_core_count(obligation, id) + 1);
  }
  return formula_any(obligation->arena, ways, n_ways);
}

/* That an absent kind has an atom beside those of the instance. */
static const Formula *absence_fails(const InstanceSearch *search, const uint32_t *atoms, Kind kind,
                                    uint32_t n_at_point) {
  Obligation *obligation = search->obligation;
  uint32_t next = bystander_missing_next_of(obligation, kind, search->point, n_at_point);
  if (next == NO_ATOM)
    next = bystander_add_next_of(obligation, kind);
  bool *is_matched = ARENA_NEW(obligation->arena, bool, obligation->atoms->len);
  for (uint32_t i = 0; i < search->found.lemma->pattern->multiset.n_atoms; i++)
    is_matched[atoms[i]] = true;
  return bystander_another_exists(obligation, kind, next, is_matched);
}

/* Any distinct atoms of the core will do for a lemma that only counts. */
static const uint32_t *first_atoms(const Obligation *obligation, Multiset wanted) {
  uint32_t *atoms = ARENA_NEW(obligation->arena, uint32_t, wanted.n_atoms);
  bool *is_taken = ARENA_NEW(obligation->arena, bool, obligation->n_core);
  for (uint32_t i = 0; i < wanted.n_atoms; i++) {
    while (is_taken[atoms[i]] ||
           obligation_atom(obligation, atoms[i]).atom.predicate != wanted.atoms[i].predicate)
      atoms[i]++;
    is_taken[atoms[i]] = true;
  }
  return atoms;
}

void instance_search_state(const InstanceSearch *search) {
  Obligation *obligation = search->obligation;
  Arena *arena = obligation->arena;
  const Lemma *lemma = search->found.lemma;
  const Pattern *pattern = lemma->pattern;
  const uint32_t *atoms =
      search->store != nullptr ? search->found.atoms : first_atoms(obligation, pattern->multiset);
  uint32_t n_at_point = obligation->atoms->len;
  const Formula *excuse = counts_differ(obligation, pattern);
  Term *terms = ARENA_NEW(arena, Term, pattern->scope.size);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++) {
    Named named = obligation_atom(obligation, atoms[i]);
    excuse = formula_or(arena, excuse, formula_not(arena, named.exists));
    for (uint32_t f = 0; f < named.atom.predicate->arity; f++)
      terms[pattern->multiset.atoms[i].arguments[f]] =
          term_of_variable(arena, named.atom.arguments[f]);
  }
  for (uint32_t i = 0; i < pattern->n_absences; i++)
    if (pattern->absences[i].predicate->arity > 0)
      excuse =
          formula_or(arena, excuse, absence_fails(search, atoms, pattern->absences[i], n_at_point));
  excuse =
      formula_or(arena, excuse, witnesses_state(obligation, lemma, search->found.witnesses, terms));
  const Formula *breach = formula_substitute(&obligation->scope, pattern->constraint, terms);
  budget_spend(obligation->budget, 30 + 10 * (Work)conjunct_count(pattern->constraint));
  obligation_add_fact(obligation, (Fact){"before the step", lemma->property, excuse,
                                         formula_not(arena, breach), NO_RENAMING});
}

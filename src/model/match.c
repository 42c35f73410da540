#include "model/match.h"

void matches_start(Matches *matches, Arena *arena) {
  matches->chosen = ARENA_NEW(arena, uint32_t, matches->n_atoms);
  matches->binders = ARENA_NEW(arena, uint32_t, matches->valuation->scope->size);
  matches->has_started = false;
}

static void unbind(Matches *matches, uint32_t level) {
  const Atom *atom = &matches->atoms[level];
  for (uint32_t i = 0; i < atom->predicate->arity; i++) {
    const Variable variable = atom->arguments[i];
    if (matches->binders[variable] == level + 1) {
      matches->binders[variable] = 0;
      matches->valuation->is_bound[variable] = false;
    }
  }
}

static bool bind(Matches *matches, uint32_t level, const Number *values) {
  const Atom *atom = &matches->atoms[level];
  Valuation *valuation = matches->valuation;
  for (uint32_t i = 0; i < atom->predicate->arity; i++) {
    const Variable variable = atom->arguments[i];
    if (valuation->is_bound[variable]) {
      if (!number_equal(valuation->values[variable], values[i]))
        return false;
      continue;
    }
    const Sort *sort = scope_sort(valuation->scope, variable);
    if (sort != atom->predicate->fields[i].sort && !sort_contains(sort, values[i]))
      return false;
    valuation->values[variable] = values[i];
    valuation->is_bound[variable] = true;
    matches->binders[variable] = level + 1;
  }
  return matches->filter == nullptr || valuation_allows(valuation, matches->filter);
}

/* Matches the atom at that level to the first candidate from `start` on. */
static bool advance(Matches *matches, uint32_t level, uint32_t start) {
  const Configuration *configuration = matches->configuration;
  const GroundAtom *ground = configuration->atoms;
  const Predicate *predicate = matches->atoms[level].predicate;
  for (uint32_t i = start; i < configuration->n_atoms && ground[i].predicate == predicate; i++) {
    if (matches->is_taken[i] || (i > 0 && !matches->is_taken[i - 1] &&
                                 ground_atom_compare(&ground[i - 1], &ground[i]) == 0))
      continue;
    if (!budget_spend(matches->budget, 2 + predicate->arity / 2))
      return false;
    if (bind(matches, level, ground[i].values)) {
      matches->chosen[level] = i;
      matches->is_taken[i] = true;
      return true;
    }
    unbind(matches, level);
  }
  return false;
}

static void release(Matches *matches, uint32_t level) {
  matches->is_taken[matches->chosen[level]] = false;
  unbind(matches, level);
}

bool matches_next(Matches *matches) {
  uint32_t level = matches->has_started ? matches->n_atoms : 0;
  bool is_going_back = matches->has_started;
  for (;;) {
    if (level == (is_going_back ? 0 : matches->n_atoms)) {
      matches->has_started = !is_going_back;
      return matches->has_started;
    }
    if (is_going_back)
      release(matches, --level);
    const uint32_t start =
        is_going_back
            ? matches->chosen[level] + 1
            : configuration_first_atom(matches->configuration, matches->atoms[level].predicate->id);
    is_going_back = !advance(matches, level, start);
    level += !is_going_back;
  }
}

void matches_rewind(Matches *matches) {
  for (uint32_t level = matches->has_started ? matches->n_atoms : 0; level-- > 0;)
    release(matches, level);
  matches->has_started = false;
}

static bool is_absent(Kind kind, const Multiset *matched, const Configuration *configuration,
                      const bool *is_taken) {
  const PredicateId id = kind.predicate->id;
  if (kind.predicate->arity == 0)
    return counts_find(configuration->counts, configuration->n_counts, id) ==
           counts_find(matched->counts, matched->n_counts, id);
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    if (!is_taken[i] && configuration->atoms[i].predicate == kind.predicate &&
        kind_holds(kind, configuration->atoms[i].values))
      return false;
  return true;
}

bool pattern_contains(const Solver *solver, const Pattern *pattern,
                      const Configuration *configuration) {
  const Multiset *multiset = &pattern->multiset;
  if (!counts_include(configuration->counts, configuration->n_counts, multiset->counts,
                      multiset->n_counts))
    return false;
  g_autoptr(Arena) arena = arena_new();
  Valuation valuation = valuation_new(arena, &pattern->scope);
  Matches matches = {.atoms = multiset->atoms,
                     .n_atoms = multiset->n_atoms,
                     .configuration = configuration,
                     .is_taken = ARENA_NEW(arena, bool, configuration->n_atoms),
                     .valuation = &valuation,
                     .filter = pattern->constraint,
                     .budget = solver->budget};
  for (matches_start(&matches, arena); matches_next(&matches);) {
    uint32_t n_absent = 0;
    while (n_absent < pattern->n_absences &&
           is_absent(pattern->absences[n_absent], multiset, configuration, matches.is_taken))
      n_absent++;
    if (n_absent == pattern->n_absences &&
        valuation_complete(solver, &valuation, pattern->constraint))
      return true;
  }
  return false;
}

bool property_is_violated(const Solver *solver, const Property *property,
                          const Configuration *configuration) {
  if (property->kind != PROPERTY_BOUND)
    return pattern_contains(solver, &property->pattern, configuration);
  const Bound *bound = &property->bound;
  g_autofree Number *values = g_new(Number, bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++)
    values[v] = configuration_measure(configuration, bound->measures[v]);
  return !formula_holds(bound->formula, values);
}

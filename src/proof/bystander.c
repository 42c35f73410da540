#include "proof/bystander.h"

/* Whether the bystanders are too few for the atoms without arguments of a pattern. */
static const Formula *too_few_for(Obligation *obligation, Multiset pattern) {
  Multiset left = obligation->transition->left;
  const Formula *too_few = &formula_false;
  for (uint32_t i = 0; i < pattern.n_counts; i++) {
    PredicateId predicate = pattern.counts[i].predicate;
    Copies lacking = pattern.counts[i].copies - obligation_core_count(obligation, predicate) +
                     counts_find(left.counts, left.n_counts, predicate);
    if (lacking > 0)
      too_few = formula_or(obligation->arena, too_few,
                           obligation_compare(obligation, bystanders_unnamed(obligation, predicate),
                                              RELATION_BELOW, lacking));
  }
  return too_few;
}

static void state_blocker_on(Obligation *obligation, const Blocker *blocker,
                             const uint32_t *chosen) {
  Arena *arena = obligation->arena;
  const Formula *excuse = too_few_for(obligation, blocker->pattern);
  Atom *atoms = ARENA_NEW(arena, Atom, blocker->pattern.n_atoms);
  for (uint32_t i = 0; i < blocker->pattern.n_atoms; i++) {
    Named named = obligation_atom(obligation, chosen[i]);
    atoms[i] = named.atom;
    excuse = formula_or(arena, excuse, formula_not(arena, named.exists));
  }
  Renaming renaming =
      obligation_instantiate(obligation, &blocker->scope, obligation->transition->scope->size,
                             blocker->pattern.atoms, atoms, blocker->pattern.n_atoms);
  obligation_add_fact(obligation, (Fact){"terms of unless", nullptr, &formula_false,
                                         blocker->definition, renaming});
  obligation_add_fact(obligation, (Fact){"unless", nullptr, excuse, blocker->passes, renaming});
}

static bool is_chosen(const uint32_t *chosen, uint32_t size, uint32_t atom) {
  for (uint32_t i = 0; i < size; i++)
    if (chosen[i] == atom)
      return true;
  return false;
}

/* States the blocker on every choice of bystanders that extends the given one and has the newest.
 */
static void state_blocker(Obligation *obligation, const Blocker *blocker, uint32_t *chosen,
                          uint32_t size) {
  uint32_t n_atoms = obligation->atoms->len;
  if (size == blocker->pattern.n_atoms) {
    if (is_chosen(chosen, size, n_atoms - 1))
      state_blocker_on(obligation, blocker, chosen);
    return;
  }
  for (uint32_t i = obligation->transition->left.n_atoms; i < n_atoms; i++)
    if (obligation_atom(obligation, i).atom.predicate == blocker->pattern.atoms[size].predicate &&
        !is_chosen(chosen, size, i) && budget_spend(obligation->budget, 1)) {
      chosen[size] = i;
      state_blocker(obligation, blocker, chosen, size + 1);
    }
}

void bystanders_begin(Obligation *obligation) {
  const Rule *rule = obligation->transition->rule;
  const uint32_t none = NO_ATOM;
  for (uint32_t i = 0; rule != nullptr && i < rule->n_unless; i++)
    if (rule->blockers[i].pattern.n_atoms == 0)
      state_blocker_on(obligation, &rule->blockers[i], &none);
}

void state_not_absent(Obligation *obligation, const Formula *excuse, Atom atom) {
  Arena *arena = obligation->arena;
  for (uint32_t i = 0; i < obligation->goal->n_absences; i++) {
    Kind kind = obligation->goal->absences[i];
    if (kind.predicate != atom.predicate)
      continue;
    const Formula *outside = formula_not(arena, kind_formula(arena, kind, atom.arguments));
    obligation_add_fact(obligation,
                        (Fact){"an absence after the step", nullptr, excuse, outside, NO_RENAMING});
  }
}

static void state_image_not_absent(Obligation *obligation, const Formula *excuse, Atom atom) {
  if (obligation->goal == nullptr || obligation->goal->n_absences == 0)
    return;
  const Broadcast *broadcast = transition_broadcast(obligation->transition, atom.predicate->id);
  if (broadcast == nullptr) {
    state_not_absent(obligation, excuse, atom);
    return;
  }
  Arena *arena = obligation->arena;
  Renaming renaming =
      obligation_instantiate(obligation, &broadcast->scope, obligation->transition->scope->size,
                             &broadcast->from, &atom, 1);
  obligation_add_fact(obligation, (Fact){"terms of each", nullptr, &formula_false,
                                         broadcast->definition, renaming});
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
    const Outcome *outcome = &broadcast->outcomes[i];
    if (outcome->to.predicate == nullptr)
      continue;
    const Formula *other =
        formula_not(arena, obligation_rename(obligation, outcome->when, renaming));
    state_not_absent(obligation, formula_or(arena, excuse, other),
                     obligation_rename_atom(obligation, outcome->to, renaming));
  }
}

static void append_bystander(Obligation *obligation, Named named) {
  obligation_name_atom(obligation, named);
  const Rule *rule = obligation->transition->rule;
  for (uint32_t i = 0; rule != nullptr && i < rule->n_unless; i++) {
    const Blocker *blocker = &rule->blockers[i];
    state_blocker(obligation, blocker,
                  ARENA_NEW(obligation->arena, uint32_t, blocker->pattern.n_atoms), 0);
  }
}

void bystander_add_to_core(Obligation *obligation, Atom atom) {
  g_assert(obligation->n_core == obligation->atoms->len);
  append_bystander(
      obligation,
      (Named){.atom = atom, .exists = &formula_true, .copies = NO_VARIABLE, .has_image = true});
  obligation->n_core++;
}

static const Formula *exists_in_kind(Obligation *obligation, Named named, Kind kind) {
  if (named.atom.predicate != kind.predicate)
    return &formula_false;
  return formula_and(obligation->arena, named.exists,
                     kind_formula(obligation->arena, kind, named.atom.arguments));
}

uint32_t bystander_add(Obligation *obligation, Named named) {
  Arena *arena = obligation->arena;
  uint32_t index = obligation->atoms->len;
  for (uint32_t i = obligation->n_core; i < index; i++) {
    Named earlier = obligation_atom(obligation, i);
    if (earlier.next_of.predicate == named.atom.predicate)
      obligation_assert(
          obligation, "a later atom of the kind shows that there was one",
          formula_or(arena, earlier.exists,
                     formula_not(arena, exists_in_kind(obligation, named, earlier.next_of))));
  }
  append_bystander(obligation, named);
  state_image_not_absent(obligation, formula_not(arena, named.exists), named.atom);
  return index;
}

uint32_t bystander_add_next_of(Obligation *obligation, Kind kind) {
  Arena *arena = obligation->arena;
  Variable flag = scope_add(&obligation->scope, "exists", &sort_bool);
  Named named = {
      .atom = obligation_new_atom(obligation, kind.predicate),
      .exists = formula_literal(arena, literal_member(flag, &sort_bool, value_set_of(NUMBER_ONE))),
      .next_of = kind,
      .copies = NO_VARIABLE};
  obligation_assert(obligation, "the kind of one more atom",
                    formula_or(arena, formula_not(arena, named.exists),
                               kind_formula(arena, kind, named.atom.arguments)));
  return bystander_add(obligation, named);
}

uint32_t bystander_missing_next_of(const Obligation *obligation, Kind kind, const Number *point,
                                   uint32_t n_atoms) {
  for (uint32_t i = obligation->n_core; i < n_atoms; i++) {
    Named named = obligation_atom(obligation, i);
    if (named.next_of.predicate == kind.predicate && kind_includes(named.next_of, kind) &&
        !formula_holds(named.exists, point))
      return i;
  }
  return NO_ATOM;
}

const Formula *bystander_another_exists(Obligation *obligation, Kind kind, uint32_t next,
                                        const bool *is_marked) {
  const Formula *another = obligation_atom(obligation, next).exists;
  for (uint32_t i = 0; i < next; i++)
    if (!is_marked[i])
      another = formula_or(obligation->arena, another,
                           exists_in_kind(obligation, obligation_atom(obligation, i), kind));
  return another;
}

Term bystanders_unnamed(Obligation *obligation, PredicateId predicate) {
  PredicateNote *note = &obligation->notes[predicate];
  if (note->unnamed_in == obligation->serial)
    return term_of_variable(obligation->arena, note->unnamed);
  Atom atom = {model_predicate(obligation->model, predicate), nullptr};
  note->unnamed_in = obligation->serial;
  note->unnamed = scope_add(&obligation->scope, atom.predicate->name, &sort_nat);
  g_array_append_val(obligation->counted, predicate);
  Term count = term_of_variable(obligation->arena, note->unnamed);
  state_image_not_absent(obligation, obligation_compare(obligation, count, RELATION_AT_MOST, 0),
                         atom);
  return count;
}

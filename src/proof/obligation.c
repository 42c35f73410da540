#include "proof/obligation.h"

#include "model/key.h"
#include "proof/lemma.h"

#include <string.h>

Obligation *obligation_new(const Model *model, Budget *budget) {
  uint32_t n_predicates = model->predicates->len;
  Obligation *obligation = g_new(Obligation, 1);
  *obligation = (Obligation){.model = model,
                             .budget = budget,
                             .arena = arena_new(),
                             .lasting = arena_new(),
                             .tally = g_new(Count, n_predicates),
                             .exact = g_new(PredicateId, n_predicates),
                             .facts = g_array_new(FALSE, FALSE, sizeof(Fact)),
                             .atoms = g_array_new(FALSE, FALSE, sizeof(Named)),
                             .images = g_array_new(FALSE, FALSE, sizeof(Image)),
                             .counted = g_array_new(FALSE, FALSE, sizeof(PredicateId)),
                             .notes = g_new0(PredicateNote, n_predicates)};
  return obligation;
}

void obligation_free(Obligation *obligation) {
  arena_free(obligation->arena);
  arena_free(obligation->lasting);
  g_free(obligation->tally);
  g_free(obligation->exact);
  g_array_unref(obligation->facts);
  g_array_unref(obligation->atoms);
  g_array_unref(obligation->images);
  g_array_unref(obligation->counted);
  g_free(obligation->notes);
  g_free(obligation);
}

void obligation_begin(Obligation *obligation, Transition *transition, const Pattern *goal) {
  obligation->serial++;
  obligation->transition = transition;
  obligation->goal = goal;
  obligation->n_exact = 0;
  obligation->is_absurd = false;
  Multiset left = transition->left;
  for (uint32_t i = 0; i < left.n_counts; i++)
    obligation->tally[i] = left.counts[i];
  obligation->n_tally = left.n_counts;
  for (uint32_t i = 0; i < left.n_atoms; i++)
    obligation_count_bystanders(obligation, left.atoms[i].predicate->id, 1);
}

void obligation_count_bystanders(Obligation *obligation, PredicateId predicate, Copies copies) {
  obligation->n_tally = tally_add(obligation->tally, obligation->n_tally, predicate, copies);
}

static void mark_exact(Obligation *obligation, PredicateId predicate) {
  if (!obligation_is_exact(obligation, predicate))
    obligation->exact[obligation->n_exact++] = predicate;
  obligation->notes[predicate].exact_in = obligation->serial;
}

/* If the core lacks a single atom of an unconditional blocker, there is no such bystander. */
static void outline_blocker(Obligation *obligation, const Blocker *blocker) {
  if (blocker->pattern.n_atoms > 0 || blocker->passes != &formula_false)
    return;
  Multiset left = obligation->transition->left;
  Copies n_lacking = 0;
  PredicateId lacking = NO_PREDICATE;
  for (uint32_t i = 0; i < blocker->pattern.n_counts && n_lacking <= 1; i++) {
    Count count = blocker->pattern.counts[i];
    Copies bystanders = obligation_core_count(obligation, count.predicate) -
                        counts_find(left.counts, left.n_counts, count.predicate);
    if (bystanders < count.copies) {
      n_lacking += count.copies - bystanders;
      lacking = count.predicate;
    }
  }
  if (n_lacking == 0)
    obligation->is_absurd = true;
  else if (n_lacking == 1)
    mark_exact(obligation, lacking);
}

/* No unnamed atom may become an absent one. */
static void outline_absence(Obligation *obligation, const Predicate *absent) {
  if (absent->arity > 0)
    return;
  if (transition_keeps(obligation->transition, absent->id))
    mark_exact(obligation, absent->id);
  Origins origins = transition_origins(obligation->transition, absent->id);
  for (uint32_t i = 0; i < origins.size; i++) {
    const Predicate *from = origins.items[i].from.predicate;
    if (from != nullptr && from->arity == 0 && origins.items[i].when == &formula_true)
      mark_exact(obligation, from->id);
  }
}

void obligation_end_outline(Obligation *obligation) {
  const Rule *rule = obligation->transition->rule;
  for (uint32_t i = 0; rule != nullptr && i < rule->n_unless; i++)
    outline_blocker(obligation, &rule->blockers[i]);
  for (uint32_t i = 0; obligation->goal != nullptr && i < obligation->goal->n_absences; i++)
    outline_absence(obligation, obligation->goal->absences[i].predicate);
  budget_spend(obligation->budget, 3 + obligation->n_tally + obligation->n_exact);
}

void obligation_state_rule(Obligation *obligation) {
  const Transition *transition = obligation->transition;
  arena_reset(obligation->arena);
  obligation->scope = scope_extend(obligation->arena, transition->scope);
  g_array_set_size(obligation->facts, 0);
  g_array_set_size(obligation->atoms, 0);
  g_array_set_size(obligation->images, 0);
  g_array_set_size(obligation->counted, 0);
  Fact guard = {.reason = "the guard", .excuse = &formula_false, .formula = transition->guard};
  g_array_append_val(obligation->facts, guard);
  for (uint32_t i = 0; i < transition->left.n_atoms; i++) {
    Named named = {
        .atom = transition->left.atoms[i], .exists = &formula_true, .copies = NO_VARIABLE};
    obligation_name_atom(obligation, named);
  }
  obligation->n_core = obligation->atoms->len;
  budget_spend(obligation->budget, 20 + obligation->scope.size);
}

/* Over the arguments of one atom and then those of another. */
static const Formula *keys_differ_in_general(Obligation *obligation, const Predicate *predicate) {
  PredicateNote *note = &obligation->notes[predicate->id];
  if (note->keys_differ == nullptr) {
    Scope scope = {.arena = obligation->lasting};
    const Atom first = atom_with_fresh_arguments(&scope, predicate);
    note->keys_differ = keys_differ(&scope, first, atom_with_fresh_arguments(&scope, predicate));
  }
  return note->keys_differ;
}

void obligation_name_atom(Obligation *obligation, Named named) {
  Arena *arena = obligation->arena;
  const uint32_t arity = named.atom.predicate->arity;
  for (uint32_t i = 0; i < obligation->atoms->len; i++) {
    const Named *earlier = &g_array_index(obligation->atoms, Named, i);
    if (earlier->atom.predicate != named.atom.predicate)
      continue;
    const Formula *differ = keys_differ_in_general(obligation, named.atom.predicate);
    if (differ == &formula_true)
      break;
    const Renaming both = {ARENA_NEW(arena, Variable, 2 * (size_t)arity), 2 * arity};
    memcpy(both.variables, earlier->atom.arguments, arity * sizeof(Variable));
    memcpy(both.variables + arity, named.atom.arguments, arity * sizeof(Variable));
    const bool both_exist = earlier->exists == &formula_true && named.exists == &formula_true;
    obligation_add_fact(
        obligation,
        (Fact){"keys differ", nullptr,
               both_exist ? &formula_false
                          : formula_not(arena, formula_and(arena, earlier->exists, named.exists)),
               differ, both});
  }
  g_array_append_val(obligation->atoms, named);
}

void obligation_add_fact(Obligation *obligation, Fact fact) {
  if (fact.excuse == &formula_true || fact.formula == &formula_true)
    return;
  if (fact.excuse == &formula_false && fact.formula == &formula_false)
    obligation->is_absurd = true;
  g_array_append_val(obligation->facts, fact);
  budget_spend(obligation->budget, 10);
}

void obligation_assert(Obligation *obligation, const char *reason, const Formula *formula) {
  obligation_add_fact(obligation, (Fact){reason, nullptr, &formula_false, formula, NO_RENAMING});
}

const Formula *obligation_rename(Obligation *obligation, const Formula *formula,
                                 Renaming renaming) {
  if (renaming.variables == nullptr)
    return formula;
  Term *terms = ARENA_NEW(obligation->arena, Term, renaming.size);
  for (Variable v = 0; v < renaming.size; v++)
    terms[v] = term_of_variable(obligation->arena, renaming.variables[v]);
  budget_spend(obligation->budget, 20 + renaming.size);
  return formula_substitute(&obligation->scope, formula, terms);
}

const Formula *obligation_fact_formula(Obligation *obligation, Fact fact) {
  return formula_or(obligation->arena, fact.excuse,
                    obligation_rename(obligation, fact.formula, fact.renaming));
}

Atom obligation_rename_atom(Obligation *obligation, Atom atom, Renaming renaming) {
  Variable *arguments = ARENA_NEW(obligation->arena, Variable, atom.predicate->arity);
  for (uint32_t f = 0; f < atom.predicate->arity; f++)
    arguments[f] = variable_rename(renaming.variables, atom.arguments[f]);
  return (Atom){atom.predicate, arguments};
}

const Formula *obligation_compare(Obligation *obligation, Term term, Relation relation,
                                  Copies constant) {
  return formula_compare(&obligation->scope, term, relation,
                         term_of_constant(number_from_int(constant)));
}

const Formula *obligation_at_least(Obligation *obligation, Term term, Copies constant) {
  return formula_compare(&obligation->scope, term_of_constant(number_from_int(constant)),
                         RELATION_AT_MOST, term);
}

Atom obligation_new_atom(Obligation *obligation, const Predicate *predicate) {
  Variable *arguments = ARENA_NEW(obligation->arena, Variable, predicate->arity);
  for (uint32_t f = 0; f < predicate->arity; f++)
    arguments[f] = scope_add(&obligation->scope, predicate->name, predicate->fields[f].sort);
  budget_spend(obligation->budget, 2 + predicate->arity);
  return (Atom){predicate, arguments};
}

Renaming obligation_instantiate(Obligation *obligation, const Scope *scope, uint32_t n_shared,
                                const Atom *patterns, const Atom *atoms, uint32_t n_atoms) {
  Variable *variables = ARENA_NEW(obligation->arena, Variable, scope->size);
  for (Variable v = 0; v < n_shared; v++)
    variables[v] = v;
  memset(variables + n_shared, UINT8_MAX, (scope->size - n_shared) * sizeof(Variable));
  uint32_t n_open = scope->size - n_shared;
  for (uint32_t i = 0; i < n_atoms; i++) {
    const uint32_t arity = patterns[i].predicate->arity;
    const Variable *from = patterns[i].arguments;
    const Variable *to = atoms[i].arguments;
    for (uint32_t f = 0; f < arity; f++) {
      g_assert(variables[from[f]] == NO_VARIABLE);
      variables[from[f]] = to[f];
    }
    n_open -= arity;
  }
  for (Variable v = n_shared; n_open > 0 && v < scope->size; v++)
    if (variables[v] == NO_VARIABLE)
      variables[v] = scope_add(&obligation->scope, scope->variables[v].name, scope_sort(scope, v));
  budget_spend(obligation->budget, 2 + scope->size / 4);
  return (Renaming){variables, scope->size};
}

Number obligation_count_at(const Obligation *obligation, PredicateId predicate,
                           const Number *point) {
  const PredicateNote *note = &obligation->notes[predicate];
  Number core = number_from_int(obligation_core_count(obligation, predicate));
  return note->unnamed_in == obligation->serial ? number_add(core, point[note->unnamed]) : core;
}

bool named_is_of_kind(Named named, Kind kind, const Number *point) {
  if (named.atom.predicate != kind.predicate || !formula_holds(named.exists, point))
    return false;
  for (uint32_t f = 0; kind.values != nullptr && f < kind.predicate->arity; f++)
    if (sort_is_finite(kind.predicate->fields[f].sort) &&
        (kind.values[f] & value_set_of(point[named.atom.arguments[f]])) == 0)
      return false;
  return true;
}

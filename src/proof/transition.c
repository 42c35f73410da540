#include "proof/transition.h"

#include "proof/store.h"

#define NO_PARTNER UINT32_MAX

typedef struct {
  uint32_t rule;
  FieldSet gained;
  FieldSet lost;
} Changer;

static FieldSet fields_changed(Atom from, Atom to, const ValueSet *values) {
  if (to.predicate == nullptr || from.predicate != to.predicate)
    return ALL_FIELDS;
  FieldSet changed = 0;
  for (uint32_t f = 0; f < to.predicate->arity; f++) {
    Variable x = from.arguments[f];
    Variable y = to.arguments[f];
    if (x != y && !(values[x] == values[y] && value_set_is_single(values[x])))
      changed |= field_set_of(f);
  }
  return changed;
}

/* The k-th atom of a predicate on one side has the k-th on the other as its partner. */
static uint32_t partner_of(Multiset side, uint32_t index, Multiset other) {
  const Predicate *predicate = side.atoms[index].predicate;
  uint32_t rank = 0;
  for (uint32_t i = 0; i < index; i++)
    rank += side.atoms[i].predicate == predicate;
  for (uint32_t i = 0; i < other.n_atoms; i++)
    if (other.atoms[i].predicate == predicate && rank-- == 0)
      return i;
  return NO_PARTNER;
}

static FieldSet change_of_atom(Multiset side, uint32_t index, Multiset other,
                               const ValueSet *values) {
  uint32_t partner = partner_of(side, index, other);
  return partner == NO_PARTNER ? ALL_FIELDS
                               : fields_changed(side.atoms[index], other.atoms[partner], values);
}

static Transition transition_of_sides(Arena *arena, const Scope *scope, Multiset left,
                                      Multiset right, const Formula *guard) {
  ValueSet *values = value_sets_new(arena, scope);
  value_sets_narrow(values, guard);
  FieldSet *changed = ARENA_NEW(arena, FieldSet, right.n_atoms);
  for (uint32_t i = 0; i < right.n_atoms; i++)
    changed[i] = left.n_atoms == 0 ? ALL_FIELDS : change_of_atom(right, i, left, values);
  return (Transition){.scope = scope,
                      .left = left,
                      .right = right,
                      .guard = guard,
                      .values = values,
                      .changed = changed};
}

/* Fills in the values and the changed fields. */
static Origin origin_complete(Arena *arena, const Transition *transition, Origin origin) {
  ValueSet *values = value_sets_new(arena, origin.scope);
  value_sets_narrow(values, transition->guard);
  value_sets_narrow(values, origin.definition);
  value_sets_narrow(values, origin.when);
  origin.values = values;
  origin.changed = fields_changed(origin.from, origin.to, values);
  return origin;
}

static int compare_origins(gconstpointer a, gconstpointer b, [[maybe_unused]] gpointer data) {
  PredicateId x = ((const Origin *)a)->to.predicate->id;
  PredicateId y = ((const Origin *)b)->to.predicate->id;
  return (x > y) - (x < y);
}

static void set_origins(Transition *transition, Origin *origins, uint32_t size) {
  if (size > 1)
    g_qsort_with_data(origins, (gint)size, sizeof(Origin), compare_origins, nullptr);
  transition->origins = origins;
  transition->n_origins = size;
}

static uint32_t count_outcomes(const Rule *rule) {
  uint32_t count = 0;
  for (uint32_t b = 0; b < rule->n_broadcasts; b++)
    count += rule->broadcasts[b].n_outcomes;
  return count;
}

/* Appends the changes that the two sides make. */
static uint32_t changes_of_sides(const Transition *transition, Change *changes) {
  const Rule *rule = transition->rule;
  uint32_t size = 0;
  for (uint32_t i = 0; i < rule->n_effects; i++) {
    FieldSet gained = rule->effect[i].copies > 0 ? ALL_FIELDS : 0;
    changes[size++] = (Change){rule->effect[i].predicate, gained, ~gained};
  }
  for (uint32_t i = 0; i < rule->right.n_atoms; i++)
    changes[size++] = (Change){rule->right.atoms[i].predicate->id, transition->changed[i], 0};
  for (uint32_t i = 0; i < rule->left.n_atoms; i++)
    changes[size++] = (Change){rule->left.atoms[i].predicate->id, 0,
                               change_of_atom(rule->left, i, rule->right, transition->values)};
  return size;
}

Transition transition_of_rule(Arena *arena, const Rule *rule) {
  Transition transition =
      transition_of_sides(arena, &rule->scope, rule->left, rule->right, rule->guard);
  transition.rule = rule;
  uint32_t n_outcomes = count_outcomes(rule);
  Change *changes = ARENA_NEW(
      arena, Change, rule->n_effects + rule->left.n_atoms + rule->right.n_atoms + 2 * n_outcomes);
  uint32_t n_changes = changes_of_sides(&transition, changes);
  Origin *origins = ARENA_NEW(arena, Origin, n_outcomes);
  uint32_t n_origins = 0;
  for (uint32_t b = 0; b < rule->n_broadcasts; b++) {
    const Broadcast *broadcast = &rule->broadcasts[b];
    for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
      const Outcome *outcome = &broadcast->outcomes[i];
      const Origin origin = origin_complete(arena, &transition, origin_of_outcome(broadcast, i));
      changes[n_changes++] = (Change){broadcast->from.predicate->id, 0, origin.changed};
      if (outcome->to.predicate == nullptr)
        continue;
      changes[n_changes++] = (Change){outcome->to.predicate->id, origin.changed, 0};
      origins[n_origins++] = origin;
    }
  }
  set_origins(&transition, origins, n_origins);
  transition.changes = changes;
  transition.n_changes = n_changes;
  return transition;
}

Transition transition_of_initial(Arena *arena, const Initial *initial) {
  Transition transition = transition_of_sides(arena, &initial->scope, (Multiset){},
                                              initial->multiset, initial->constraint);
  transition.initial = initial;
  Origin *origins = ARENA_NEW(arena, Origin, initial->n_stars);
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const Star *star = &initial->stars[i];
    Origin origin = {.scope = &star->scope,
                     .to = star->atom,
                     .definition = &formula_true,
                     .when = star->constraint};
    origins[i] = origin_complete(arena, &transition, origin);
  }
  set_origins(&transition, origins, initial->n_stars);
  return transition;
}

Transition transition_standing_still() {
  static const Scope no_variables;
  return (Transition){.scope = &no_variables, .guard = &formula_true};
}

void transition_clear(Transition *transition) {
  g_clear_pointer(&transition->guard_literals, conjunction_free);
}

const Conjunction *transition_start(Transition *transition, const Solver *solver) {
  if (transition->guard_literals != nullptr)
    return transition->guard_literals;
  g_autoptr(Conjunction) conjunction = conjunction_of_scope(solver, transition->scope);
  for (uint32_t i = 0; i < conjunct_count(transition->guard); i++) {
    const Formula *conjunct = conjunct_at(transition->guard, i);
    if (conjunct->kind == FORMULA_LITERAL && !literal_is_general(&conjunct->literal) &&
        !conjunction_add(conjunction, &conjunct->literal, nullptr))
      return nullptr;
  }
  if (!budget_stopped(solver->budget))
    transition->guard_literals = g_steal_pointer(&conjunction);
  return transition->guard_literals;
}

Origins transition_origins(const Transition *transition, PredicateId predicate) {
  const Origin *origins = transition->origins;
  uint32_t first = 0;
  for (uint32_t end = transition->n_origins; first < end;) {
    uint32_t middle = first + (end - first) / 2;
    if (origins[middle].to.predicate->id < predicate)
      first = middle + 1;
    else
      end = middle;
  }
  uint32_t end = first;
  while (end < transition->n_origins && origins[end].to.predicate->id == predicate)
    end++;
  return (Origins){first == end ? nullptr : origins + first, end - first};
}

bool transition_may_remove(const Transition *transition, Kind kind) {
  for (uint32_t i = 0; i < transition->n_changes; i++) {
    const Change *change = &transition->changes[i];
    if (change->predicate == kind.predicate->id && (change->lost & fields_of_kind(kind)) != 0)
      return true;
  }
  return false;
}

RuleSet rule_set_new(Arena *arena, const Model *model) {
  return (RuleSet){.items = ARENA_NEW(arena, uint32_t, model->rules->len),
                   .contains = ARENA_NEW(arena, bool, model->rules->len)};
}

void rule_set_empty(RuleSet *set) {
  while (set->size > 0)
    set->contains[set->items[--set->size]] = false;
}

Transitions *transitions_new(Arena *arena, const Model *model, Budget *budget) {
  Transitions *transitions = ARENA_NEW(arena, Transitions, 1);
  *transitions = (Transitions){.initials = ARENA_NEW(arena, Transition, model->initials->len),
                               .rules = ARENA_NEW(arena, Transition, model->rules->len),
                               .n_initials = model->initials->len,
                               .n_rules = model->rules->len,
                               .changers = list_table_new(model->predicates->len)};
  for (uint32_t i = 0; i < transitions->n_initials; i++)
    transitions->initials[i] = transition_of_initial(arena, model_initial(model, i));
  for (uint32_t r = 0; r < transitions->n_rules; r++) {
    Transition *transition = &transitions->rules[r];
    *transition = transition_of_rule(arena, model_rule(model, r));
    budget_spend(budget, 10 + 4 * transition->n_changes + transition->scope->size);
    for (uint32_t i = 0; i < transition->n_changes; i++) {
      Change change = transition->changes[i];
      Changer changer = {r, change.gained, change.lost};
      if ((change.gained | change.lost) != 0)
        g_array_append_val(
            list_table_open(&transitions->changers, change.predicate, sizeof(Changer)), changer);
    }
  }
  return transitions;
}

void transitions_clear(Transitions *transitions) {
  for (uint32_t i = 0; i < transitions->n_initials; i++)
    transition_clear(&transitions->initials[i]);
  for (uint32_t i = 0; i < transitions->n_rules; i++)
    transition_clear(&transitions->rules[i]);
  list_table_clear(&transitions->changers);
}

void transitions_select(const Transitions *transitions, Change change, RuleSet *set) {
  uint32_t size = list_table_length(&transitions->changers, change.predicate);
  for (uint32_t i = 0; i < size; i++) {
    Changer changer = g_array_index(transitions->changers.lists[change.predicate], Changer, i);
    if (((changer.gained & change.gained) | (changer.lost & change.lost)) != 0)
      rule_set_add(set, changer.rule);
  }
}

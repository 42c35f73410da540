#include "model/step.h"

Matches rule_matches(Arena *arena, const Rule *rule, const Configuration *before,
                     Valuation *valuation, Budget *budget) {
  return (Matches){.atoms = rule->left.atoms,
                   .n_atoms = rule->left.n_atoms,
                   .configuration = before,
                   .is_taken = ARENA_NEW(arena, bool, before->n_atoms),
                   .valuation = valuation,
                   .filter = rule->guard,
                   .budget = budget};
}

Copies rule_count_bystanders(const Rule *rule, const Configuration *before, PredicateId id) {
  return counts_find(before->counts, before->n_counts, id) -
         counts_find(rule->left.counts, rule->left.n_counts, id);
}

bool blocker_finds_counts(const Blocker *blocker, const Rule *rule, const Configuration *before) {
  for (uint32_t i = 0; i < blocker->pattern.n_counts; i++) {
    const Count needed = blocker->pattern.counts[i];
    if (rule_count_bystanders(rule, before, needed.predicate) < needed.copies)
      return false;
  }
  return true;
}

/* A valuation of a clause's scope in which the rule's variables are bound. */
static Valuation enter_clause(const Firing *firing, const Scope *scope, Arena *arena) {
  Valuation valuation = valuation_new(arena, scope);
  for (Variable v = 0; v < firing->rule->scope.size; v++) {
    valuation.values[v] = firing->values[v];
    valuation.is_bound[v] = true;
  }
  return valuation;
}

static bool is_blocked_by(const Firing *firing, const Blocker *blocker, Arena *scratch,
                          Budget *budget) {
  if (!blocker_finds_counts(blocker, firing->rule, firing->before))
    return false;
  Valuation valuation = enter_clause(firing, &blocker->scope, scratch);
  Variable first_further = firing->rule->scope.size;
  for (uint32_t i = 0; i < blocker->pattern.n_atoms; i++)
    first_further += blocker->pattern.atoms[i].predicate->arity;
  Matches matches = {.atoms = blocker->pattern.atoms,
                     .n_atoms = blocker->pattern.n_atoms,
                     .configuration = firing->before,
                     .is_taken = firing->is_consumed,
                     .valuation = &valuation,
                     .filter = blocker->blocks,
                     .budget = budget};
  for (matches_start(&matches, scratch); matches_next(&matches);) {
    clause_complete(&blocker->scope, first_further, valuation.values);
    if (formula_holds(blocker->blocks, valuation.values)) {
      matches_rewind(&matches);
      return true;
    }
  }
  return budget_stopped(budget);
}

const Blocker *firing_blocker(const Firing *firing, Arena *scratch, Budget *budget) {
  for (uint32_t i = 0; i < firing->rule->n_unless; i++)
    if (is_blocked_by(firing, &firing->rule->blockers[i], scratch, budget))
      return &firing->rule->blockers[i];
  return nullptr;
}

/* null if no argument is free. */
static const bool *free_arguments(Arena *arena, const Broadcast *broadcast, const Atom *to,
                                  Variable first_further) {
  bool *is_free = nullptr;
  for (uint32_t i = 0; i < to->predicate->arity; i++) {
    const Variable variable = to->arguments[i];
    if (variable < first_further || broadcast->scope.variables[variable].definition != nullptr)
      continue;
    if (is_free == nullptr)
      is_free = ARENA_NEW(arena, bool, to->predicate->arity);
    is_free[i] = true;
  }
  return is_free;
}

/* Adds what becomes of equal bystanders with these arguments. */
static void broadcast_to(const Firing *firing, const Broadcast *broadcast, const Number *arguments,
                         Copies copies, Image *image, Budget *budget) {
  const Variable first_argument = firing->rule->scope.size;
  const Variable first_further = first_argument + broadcast->from.predicate->arity;
  Number *values = enter_clause(firing, &broadcast->scope, image->arena).values;
  for (Variable v = first_argument; v < first_further; v++)
    values[v] = arguments[v - first_argument];
  clause_complete(&broadcast->scope, first_further, values);
  const Outcome *outcome = broadcast->outcomes;
  while (!formula_holds(outcome->when, values))
    outcome++;
  const Atom *to = &outcome->to;
  if (to->predicate == nullptr)
    return;
  if (to->predicate->arity == 0) {
    const Count count = {to->predicate->id, copies};
    g_array_append_val(image->counts, count);
    return;
  }
  const bool *is_free = free_arguments(image->arena, broadcast, to, first_further);
  for (Copies i = 0; i < copies && budget_spend(budget, broadcast->scope.size); i++) {
    if (is_free == nullptr) {
      image_add_instance(image, to, values);
      continue;
    }
    const OpenAtom open = {to->predicate, atom_values(image->arena, to, values), is_free};
    g_array_append_val(image->open, open);
  }
}

static void apply_to_counts(const Firing *firing, Image *image, Budget *budget) {
  const Rule *rule = firing->rule;
  const Configuration *before = firing->before;
  g_array_set_size(image->counts, before->n_counts + rule->n_effects);
  g_array_set_size(image->counts, counts_add((Count *)image->counts->data, before->counts,
                                             before->n_counts, 1, rule->effect, rule->n_effects));
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Predicate *from = rule->broadcasts[i].from.predicate;
    const Count leaving = {from->id, -rule_count_bystanders(rule, before, from->id)};
    if (leaving.copies == 0)
      continue;
    g_array_append_val(image->counts, leaving);
    const Number *no_arguments = ARENA_NEW(image->arena, Number, 0);
    broadcast_to(firing, &rule->broadcasts[i], no_arguments, -leaving.copies, image, budget);
  }
}

void firing_apply(const Firing *firing, Image *image, Budget *budget) {
  const Rule *rule = firing->rule;
  const Configuration *before = firing->before;
  budget_spend(budget, 10 + before->n_counts + 2 * (Work)before->n_atoms);
  image_clear(image);
  apply_to_counts(firing, image, budget);
  for (uint32_t i = 0; i < before->n_atoms; i++) {
    if (firing->is_consumed[i])
      continue;
    const Broadcast *broadcast = rule_broadcast(rule, before->atoms[i].predicate->id);
    if (broadcast == nullptr)
      g_array_append_val(image->atoms, before->atoms[i]);
    else
      broadcast_to(firing, broadcast, before->atoms[i].values, 1, image, budget);
  }
  for (uint32_t i = 0; i < rule->right.n_atoms; i++)
    image_add_instance(image, &rule->right.atoms[i], firing->values);
}

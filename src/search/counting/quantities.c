#include "search/counting/quantities.h"

static void mark_computed(const Formula *formula, bool *is_quantity) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    mark_computed(formula->children[i], is_quantity);
  if (formula->kind != FORMULA_LITERAL)
    return;
  const Literal *literal = &formula->literal;
  const bool only_matches =
      literal->kind == LITERAL_DIFFERENCE && literal_size(literal) == 2 &&
      number_is_zero(literal->constant) &&
      (literal->relation == RELATION_EQUAL || literal->relation == RELATION_UNEQUAL);
  if (!only_matches)
    formula_mark_variables(formula, is_quantity);
}

/* Makes each argument and its field agree. True if a field has changed. */
static bool share(const Multiset *side, bool *is_quantity, bool *const *fields) {
  bool has_changed = false;
  for (uint32_t i = 0; i < side->n_atoms; i++) {
    const Atom atom = side->atoms[i];
    for (uint32_t f = 0; f < atom.predicate->arity; f++) {
      if (!sort_is_numeric(atom.predicate->fields[f].sort))
        continue;
      bool *field = &fields[atom.predicate->id][f];
      has_changed |= is_quantity[atom.arguments[f]] && !*field;
      *field = is_quantity[atom.arguments[f]] |= *field;
    }
  }
  return has_changed;
}

bool *const *quantities_find(const Model *model, Arena *arena, Budget *budget) {
  bool **fields = ARENA_NEW(arena, bool *, model->predicates->len);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    fields[id] = ARENA_NEW(arena, bool, model_predicate(model, id)->arity);
  for (bool has_changed = true; has_changed && !budget_stopped(budget);) {
    has_changed = false;
    for (uint32_t i = 0; i < model->rules->len; i++) {
      const Rule *rule = model_rule(model, i);
      g_autofree bool *is_quantity = g_new0(bool, rule->scope.size + 1);
      mark_computed(rule->guard, is_quantity);
      for (int round = 0; round < 2; round++) {
        has_changed |= share(&rule->left, is_quantity, fields);
        has_changed |= share(&rule->right, is_quantity, fields);
      }
      budget_spend(budget, 5 + rule->scope.size);
    }
  }
  return fields;
}

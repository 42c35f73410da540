/* A transition is a rule on `globals` and its parameters' atoms. Universal guards speak of the
 * other processes through `unless`, and `case` updates reach them through `each`. */
#include "read/cub/block.h"
#include "read/cub/conditions.h"
#include "read/cub/statements.h"
#include "read/cub/updates.h"

static void add_unless(Rule *rule, CubDraft *draft, const CubBlock *own, uint32_t n_slots,
                       const GArray *demands) {
  UnlessClause *clauses = ARENA_NEW(rule->scope.arena, UnlessClause, demands->len);
  for (guint i = 0; i < demands->len; i++) {
    const CubDemand *demand = &g_array_index(demands, CubDemand, i);
    cub_placed_terms(draft, demand->placement);
    const CubBlock block = cub_clause_block(own, n_slots, demand->placement->n_slots,
                                            formula_not(draft->arena, demand->formula));
    if (block.formula != &formula_false)
      clauses[rule->n_unless++] = (UnlessClause){block.scope, block.atoms, block.formula};
  }
  rule->unless = clauses;
}

static void add_each(Rule *rule, const CubBlock *own, uint32_t n_slots, const GArray *effects) {
  EachClause *clauses = ARENA_NEW(rule->scope.arena, EachClause, effects->len);
  for (guint i = 0; i < effects->len; i++) {
    const CubEffect *effect = &g_array_index(effects, CubEffect, i);
    CubBlock block = cub_clause_block(own, n_slots, n_slots + 1, effect->when);
    const Atom to = cub_block_update(&block, 0, effect->values);
    if (block.formula != &formula_false)
      clauses[rule->n_each++] = (EachClause){block.scope, block.atoms.atoms[0], to, block.formula};
  }
  rule->each = clauses;
}

static void add_rule(CubDraft *draft, const CubAlternative *alternative, const CubUpdates *updates,
                     const CubPlacement *placement) {
  CubSystem *system = draft->system;
  g_autoptr(GArray) demands = g_array_new(false, false, sizeof(CubDemand));
  const Formula *guard = cub_instantiate(draft, alternative, placement, demands);
  const Term *values[G_N_ELEMENTS(draft->slots)];
  uint32_t n_atoms = 0;
  if (draft->uses_globals)
    values[n_atoms++] = cub_new_globals(draft, updates, placement, &guard);
  for (uint32_t slot = 0; slot < placement->n_slots; slot++)
    values[n_atoms++] = cub_new_cells(draft, updates, placement, slot, &guard);
  g_autoptr(GArray) effects = cub_effects(draft, updates, placement);

  CubBlock own = cub_statement_block(draft, placement->n_slots, guard);
  if (draft->has_failed || own.formula == &formula_false)
    return;
  Atom *right = ARENA_NEW(system->model->arena, Atom, n_atoms);
  for (uint32_t i = 0; i < n_atoms; i++)
    right[i] = cub_block_update(&own, i, values[i]);
  Rule rule = {.name = cub_label(system, draft->statement->name.text),
               .span = draft->statement->name.span,
               .scope = own.scope,
               .left = own.atoms,
               .right = {.atoms = right, .n_atoms = n_atoms},
               .formula = own.formula};
  add_each(&rule, &own, placement->n_slots, effects);
  add_unless(&rule, draft, &own, placement->n_slots, demands);
  model_add_rule(system->model, rule);
}

void cub_add_transition(CubDraft *draft) {
  const CubStatement *statement = draft->statement;
  const GPtrArray *rules = draft->system->model->rules;
  const guint n_earlier = rules->len;
  const CubEnvironment *environment = nullptr;
  draft->parameters = cub_bind_processes(draft, &environment, statement->members, true, 0);
  const CubCondition guard = cub_condition(draft, environment, statement->body);
  const CubUpdates updates = cub_read_updates(draft, environment);
  uint32_t n_cases = 0;
  for (uint32_t i = 0; i < guard.size; i++) {
    const CubPlacements all = cub_placements(
        draft, &(CubPlacement){}, draft->parameters | draft->numbered | guard.items[i].witnesses);
    for (uint32_t j = 0; j < all.size && cub_draft_allows(draft, ++n_cases); j++)
      add_rule(draft, &guard.items[i], &updates, &all.items[j]);
  }
  if (!draft->has_failed && rules->len == n_earlier)
    diagnostics_warning(draft->system->diagnostics, statement->name.span,
                        "the transition '%s' can never fire", statement->name.text);
}

#include "read/cub/updates.h"

#include "read/cub/conditions.h"
#include "read/equalities.h"

#include <string.h>

/* With no `_`, a `case` none of whose conditions holds leaves any value. */
static CubUpdate read_choices(CubDraft *draft, const CubEnvironment *environment,
                              const CubBranch *branches, const CubType *type) {
  uint32_t size = 0;
  for (const CubBranch *branch = branches; branch != nullptr; branch = branch->next)
    size++;
  CubChoice *choices = ARENA_NEW(draft->arena, CubChoice, size + 1);
  CubChoice *choice = choices;
  for (const CubBranch *branch = branches; branch != nullptr; branch = branch->next, choice++) {
    choice->when = cub_plain_condition(draft, environment, branch->condition);
    choice->is_any = branch->value == nullptr;
    if (!choice->is_any)
      choice->value = cub_term(draft, environment, branch->value, type);
  }
  *choice = (CubChoice){.when = &formula_true, .is_any = true};
  cub_draft_allows(draft, size);
  return (CubUpdate){choices, size + 1};
}

/* `A[i] := t` is `A[j] := case | j = i : t | _ : A[j]`. */
static CubUpdate read_one_cell(CubDraft *draft, const CubEnvironment *environment,
                               const CubAction *action, const CubSymbol *array, CubProcess owner) {
  const CubProcess index = cub_index(draft, environment, action->target);
  CubChoice first = read_choices(draft, environment, action->branches, array->type).choices[0];
  if (index != CUB_NO_PROCESS)
    first.when = formula_compare(&draft->scope, cub_cell(draft, owner, CUB_IDENTITY),
                                 RELATION_EQUAL, cub_cell(draft, index, CUB_IDENTITY));
  const CubChoice choices[] = {
      first, {.when = &formula_true, .value = cub_cell(draft, owner, array->index)}};
  return (CubUpdate){ARENA_COPY(draft->arena, CubChoice, choices, 2), 2};
}

static CubUpdate read_all_cells(CubDraft *draft, const CubEnvironment *environment,
                                const CubAction *action, const CubSymbol *array, CubProcess owner) {
  const CubExpression *index = action->target->operands[0];
  bool is_new = index->kind == CUB_NAME && g_ascii_islower(*index->name);
  for (const CubEnvironment *at = environment; is_new && at != nullptr; at = at->outer)
    is_new = strcmp(at->name, index->name) != 0;
  if (!is_new) {
    cub_draft_fail(draft, index->span,
                   "'case' assigns every cell of '%s', so its index must be a new variable",
                   action->target->name);
    return (CubUpdate){};
  }
  return read_choices(draft, cub_bind_process(draft, environment, index->name, owner),
                      action->branches, array->type);
}

static void read_assignment(CubDraft *draft, const CubEnvironment *environment,
                            const CubAction *action, CubUpdates *updates) {
  const CubExpression *target = action->target;
  const CubSymbol *symbol = cub_symbol(draft, target);
  if (symbol == nullptr)
    return;
  if (symbol->kind != CUB_VAR && symbol->kind != CUB_ARRAY) {
    cub_draft_fail(draft, target->span, "'%s' is a constant, and cannot be assigned", target->name);
    return;
  }
  CubUpdate *update = &(symbol->kind == CUB_VAR ? updates->globals : updates->cells)[symbol->index];
  if (update->size > 0)
    cub_draft_fail(draft, target->span, "'%s' is assigned twice; use one 'case'", target->name);
  else if (symbol->kind == CUB_VAR)
    *update = read_choices(draft, environment, action->branches, symbol->type);
  else
    *update = (action->is_case ? read_all_cells : read_one_cell)(draft, environment, action, symbol,
                                                                 updates->owner);
}

CubUpdates cub_read_updates(CubDraft *draft, const CubEnvironment *environment) {
  const CubSystem *system = draft->system;
  CubUpdates updates = {.globals = ARENA_NEW(draft->arena, CubUpdate, system->n_globals),
                        .cells = ARENA_NEW(draft->arena, CubUpdate, system->proc->arity),
                        .owner = cub_add_process(draft, nullptr, 0)};
  for (const CubAction *action = draft->statement->actions; action != nullptr;
       action = action->next) {
    if (action->is_let)
      environment = cub_bind(draft, environment, action->target->name,
                             cub_value(draft, environment, action->branches->value));
    else
      read_assignment(draft, environment, action, &updates);
  }
  return updates;
}

/* The choices that are left in a placement, where "any value" is a new variable. Those at the end
 * that give the last one's value are merged with it. */
static CubUpdate place_update(CubDraft *draft, CubUpdate update, const Term *terms, Variable old) {
  CubChoice *choices = ARENA_NEW(draft->arena, CubChoice, update.size + 1);
  choices[0] = (CubChoice){.when = &formula_true, .value = term_of_variable(draft->arena, old)};
  uint32_t last = 0;
  for (uint32_t i = 0; i < update.size; i++) {
    CubChoice choice = update.choices[i];
    choice.when = cub_place(draft, choice.when, terms);
    if (choice.when == &formula_false)
      continue;
    choice.value = choice.is_any
                       ? term_of_variable(draft->arena, scope_add(&draft->scope, nullptr,
                                                                  scope_sort(&draft->scope, old)))
                       : term_substitute(draft->arena, choice.value, terms);
    choices[last] = choice;
    if (choice.when == &formula_true)
      break;
    last++;
  }
  for (; last > 0 && terms_are_equal(choices[last - 1].value, choices[last].value); last--)
    choices[last - 1] = choices[last];
  return (CubUpdate){choices, last + 1};
}

static Term new_value(CubDraft *draft, CubUpdate update, const Sort *sort, const Formula **guard) {
  if (update.size == 1)
    return update.choices->value;
  Arena *arena = draft->arena;
  const Term value = term_of_variable(arena, scope_add(&draft->scope, nullptr, sort));
  const Formula *cases = nullptr;
  for (uint32_t i = update.size; i-- > 0;) {
    const CubChoice *choice = &update.choices[i];
    const Formula *here = formula_and(
        arena, choice->when,
        choice->is_any ? &formula_true
                       : formula_compare(&draft->scope, value, RELATION_EQUAL, choice->value));
    cases =
        cases == nullptr
            ? here
            : formula_or(arena, here, formula_and(arena, formula_not(arena, choice->when), cases));
  }
  *guard = formula_and(arena, *guard, cases);
  return value;
}

static const Term *new_values(CubDraft *draft, const CubUpdate *updates, const Predicate *predicate,
                              Variable first, const Term *terms, const Formula **guard) {
  Term *values = ARENA_NEW(draft->arena, Term, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++)
    values[i] = new_value(draft, place_update(draft, updates[i], terms, first + i),
                          predicate->fields[i].sort, guard);
  return values;
}

const Term *cub_new_globals(CubDraft *draft, const CubUpdates *updates,
                            const CubPlacement *placement, const Formula **guard) {
  return new_values(draft, updates->globals, draft->system->globals, 0,
                    cub_placed_terms(draft, placement), guard);
}

static const Term *terms_with_owner(CubDraft *draft, const CubUpdates *updates,
                                    CubPlacement placement, uint32_t slot) {
  placement.placed |= cub_only(updates->owner);
  placement.slots[updates->owner] = (uint8_t)slot;
  placement.n_slots = MAX(placement.n_slots, slot + 1);
  return cub_placed_terms(draft, &placement);
}

const Term *cub_new_cells(CubDraft *draft, const CubUpdates *updates, const CubPlacement *placement,
                          uint32_t slot, const Formula **guard) {
  const Term *terms = terms_with_owner(draft, updates, *placement, slot);
  return new_values(draft, updates->cells, draft->system->proc, draft->slots[slot], terms, guard);
}

/* The combinations of one choice per array, in lexical order. So the first one whose conditions
 * all hold is made of each array's first. */
typedef struct {
  CubDraft *draft;
  const CubUpdate *updates; /* by field */
  Term *values;
  GArray *effects;
} Combinations;

/* `known` is `when`, and that no earlier choice applies. It prunes what cannot come first. */
static void combine(Combinations *all, uint32_t field, const Formula *when, const Formula *known) {
  CubDraft *draft = all->draft;
  Arena *arena = draft->arena;
  const uint32_t arity = draft->system->proc->arity;
  if (field == arity) {
    const CubEffect effect = {when, ARENA_COPY(arena, Term, all->values, arity)};
    g_array_append_val(all->effects, effect);
    return;
  }
  const CubUpdate *update = &all->updates[field];
  for (uint32_t i = 0; i < update->size && cub_draft_allows(draft, all->effects->len); i++) {
    const CubChoice *choice = &update->choices[i];
    all->values[field] = choice->value;
    const Formula *passed = formula_and(arena, known, formula_not(arena, choice->when));
    if (!cub_is_satisfiable(draft, passed)) {
      combine(all, field + 1, when, known);
      return;
    }
    const Formula *taken = formula_and(arena, known, choice->when);
    if (!cub_is_satisfiable(draft, taken))
      continue;
    combine(all, field + 1, formula_and(arena, when, choice->when), taken);
    known = passed;
  }
}

static bool changes_nothing(const CubEffect *effect, Variable first, uint32_t arity) {
  for (uint32_t i = 0; i < arity; i++)
    if (term_as_variable(effect->values[i]) != first + i)
      return false;
  return true;
}

GArray *cub_effects(CubDraft *draft, const CubUpdates *updates, const CubPlacement *placement) {
  GArray *effects = g_array_new(false, false, sizeof(CubEffect));
  const uint32_t slot = placement->n_slots;
  if (slot > 0 && slot == draft->system->file->n_processes)
    return effects;
  const uint32_t arity = draft->system->proc->arity;
  const Term *terms = terms_with_owner(draft, updates, *placement, slot);
  CubUpdate *placed = ARENA_NEW(draft->arena, CubUpdate, arity);
  for (uint32_t i = 0; i < arity; i++)
    placed[i] = place_update(draft, updates->cells[i], terms, draft->slots[slot] + i);
  Combinations all = {draft, placed, ARENA_NEW(draft->arena, Term, arity), effects};
  combine(&all, 0, &formula_true, &formula_true);
  while (effects->len > 0 && changes_nothing(&g_array_index(effects, CubEffect, effects->len - 1),
                                             draft->slots[slot], arity))
    g_array_set_size(effects, effects->len - 1);
  return effects;
}

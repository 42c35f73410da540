#include "read/cub/draft.h"

#include "constraint/cases.h"
#include "read/equalities.h"

#include <string.h>

static Variable add_fields(CubDraft *draft, const Predicate *predicate) {
  const Variable first = draft->scope.size;
  for (uint32_t i = 0; predicate != nullptr && i < predicate->arity; i++)
    scope_add(&draft->scope, nullptr, predicate->fields[i].sort);
  return first;
}

CubDraft cub_draft_new(CubSystem *system, const CubStatement *statement) {
  Arena *arena = arena_new();
  CubDraft draft = {.system = system,
                    .statement = statement,
                    .arena = arena,
                    .scope.arena = arena,
                    .numbering = &formula_true};
  add_fields(&draft, system->globals);
  return draft;
}

void cub_draft_clear(CubDraft *draft) {
  arena_free(draft->arena);
}

bool cub_draft_fail(CubDraft *draft, Span span, const char *format, ...) {
  if (draft->has_failed)
    return false;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(draft->system->diagnostics, span, format, arguments);
  va_end(arguments);
  draft->has_failed = true;
  return true;
}

bool cub_draft_allows(CubDraft *draft, size_t n_cases) {
  const CubName *name = &draft->statement->name;
  draft->has_failed |= !budget_spend(draft->system->budget, draft->scope.size);
  if (n_cases > MAX_CASES)
    cub_draft_fail(draft, name->span, "'%s' splits into more than the limit of %d cases",
                   name->text, MAX_CASES);
  return !draft->has_failed;
}

CubProcess cub_add_process(CubDraft *draft, const char *name, CubProcessSet apart) {
  if (draft->n_processes == MAX_PROCESS_VARIABLES) {
    cub_draft_fail(draft, draft->statement->name.span,
                   "'%s' has more than the limit of %d process variables",
                   draft->statement->name.text, MAX_PROCESS_VARIABLES);
    return 0;
  }
  const CubProcess process = draft->n_processes++;
  draft->processes[process] = (CubProcessInfo){name, add_fields(draft, draft->system->proc), apart};
  for (; apart != 0; apart &= apart - 1)
    draft->processes[cub_first(apart)].apart |= cub_only(process);
  return process;
}

CubProcess cub_numbered_process(CubDraft *draft, uint32_t number) {
  CubProcessSet *known = &draft->by_number[number - 1];
  if (*known == 0) {
    *known = cub_only(cub_add_process(draft, nullptr, draft->numbered));
    const Term field = term_of_variable(draft->arena, draft->system->first_numbered + number - 1);
    draft->numbering =
        formula_and(draft->arena, draft->numbering,
                    formula_compare(&draft->scope, field, RELATION_EQUAL,
                                    cub_cell(draft, cub_first(*known), CUB_IDENTITY)));
    draft->numbered |= *known;
    draft->uses_globals = true;
  }
  return cub_first(*known);
}

Term cub_cell(const CubDraft *draft, CubProcess process, uint32_t field) {
  return term_of_variable(draft->arena, draft->processes[process].first + field);
}

CubProcessSet cub_processes_in(const CubDraft *draft, const Formula *formula) {
  g_autofree bool *is_read = g_new0(bool, draft->scope.size + 1);
  formula_mark_variables(formula, is_read);
  CubProcessSet processes = 0;
  for (CubProcess p = 0; p < draft->n_processes; p++)
    if (memchr(is_read + draft->processes[p].first, true, draft->system->proc->arity) != nullptr)
      processes |= cub_only(p);
  return processes;
}

static bool may_take(const CubDraft *draft, const CubPlacement *placement, CubProcess process,
                     uint32_t slot) {
  for (CubProcessSet rest = placement->placed & draft->processes[process].apart; rest != 0;
       rest &= rest - 1)
    if (placement->slots[cub_first(rest)] == slot)
      return false;
  const uint32_t n_processes = draft->system->file->n_processes;
  return n_processes == 0 || slot < n_processes;
}

static void place_rest(CubDraft *draft, const CubPlacement *start, CubProcessSet variables,
                       GArray *placements) {
  if (variables == 0) {
    g_array_append_vals(placements, start, 1);
    return;
  }
  const CubProcess process = cub_first(variables);
  for (uint32_t slot = 0; slot <= start->n_slots; slot++) {
    if (!may_take(draft, start, process, slot) || !cub_draft_allows(draft, placements->len))
      continue;
    CubPlacement next = *start;
    next.placed |= cub_only(process);
    next.slots[process] = (uint8_t)slot;
    next.n_slots = MAX(next.n_slots, slot + 1);
    place_rest(draft, &next, variables & (variables - 1), placements);
  }
}

CubPlacements cub_placements(CubDraft *draft, const CubPlacement *start, CubProcessSet variables) {
  g_autoptr(GArray) placements = g_array_new(false, false, sizeof(CubPlacement));
  place_rest(draft, start, variables, placements);
  if (draft->has_failed)
    return (CubPlacements){};
  return (CubPlacements){ARENA_COPY(draft->arena, CubPlacement, placements->data, placements->len),
                         placements->len};
}

/* A slot is called after its first variable, unless an earlier slot is. */
static void name_slots(CubDraft *draft, const CubPlacement *placement) {
  const char *names[G_N_ELEMENTS(draft->slots)] = {};
  for (CubProcessSet rest = placement->placed; rest != 0; rest &= rest - 1) {
    const char *name = draft->processes[cub_first(rest)].name;
    for (uint32_t slot = 0; slot < placement->n_slots; slot++)
      if (g_strcmp0(names[slot], name) == 0)
        name = nullptr;
    if (names[placement->slots[cub_first(rest)]] == nullptr)
      names[placement->slots[cub_first(rest)]] = name;
  }
  for (uint32_t slot = 0; slot < placement->n_slots; slot++)
    draft->scope.variables[draft->slots[slot] + CUB_IDENTITY].name = names[slot];
}

const Term *cub_placed_terms(CubDraft *draft, const CubPlacement *placement) {
  const Predicate *proc = draft->system->proc;
  while (draft->n_slots < placement->n_slots)
    draft->slots[draft->n_slots++] = add_fields(draft, proc);
  name_slots(draft, placement);
  Term *terms = identity_terms(&draft->scope);
  for (CubProcessSet rest = placement->placed; rest != 0; rest &= rest - 1) {
    const CubProcess process = cub_first(rest);
    memcpy(terms + draft->processes[process].first, terms + draft->slots[placement->slots[process]],
           proc->arity * sizeof(Term));
  }
  return terms;
}

const Formula *cub_rewrite(const CubDraft *draft, const Formula *formula, CubRewrite *rewrite) {
  if (formula->kind == FORMULA_LITERAL || formula->comparison != nullptr)
    return rewrite(draft, formula);
  const Formula **children = ARENA_NEW(draft->arena, const Formula *, formula->n_children);
  for (uint32_t i = 0; i < formula->n_children; i++)
    children[i] = cub_rewrite(draft, formula->children[i], rewrite);
  return (formula->kind == FORMULA_AND ? formula_all : formula_any)(draft->arena, children,
                                                                    formula->n_children);
}

static bool is_slot_identity(const CubDraft *draft, Variable variable) {
  for (uint32_t slot = 0; slot < draft->n_slots; slot++)
    if (variable == draft->slots[slot] + CUB_IDENTITY)
      return true;
  return false;
}

static const Formula *tell_slots_apart(const CubDraft *draft, const Formula *leaf) {
  const Literal *literal = &leaf->literal;
  if (leaf->kind != FORMULA_LITERAL || literal->kind != LITERAL_DIFFERENCE ||
      !is_slot_identity(draft, literal->x) || !is_slot_identity(draft, literal->y))
    return leaf;
  if (literal->relation == RELATION_EQUAL)
    return &formula_false;
  return literal->relation == RELATION_UNEQUAL ? &formula_true : leaf;
}

const Formula *cub_place(const CubDraft *draft, const Formula *formula, const Term *terms) {
  return cub_rewrite(draft, formula_substitute(&draft->scope, formula, terms), tell_slots_apart);
}

bool cub_is_satisfiable(const CubDraft *draft, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL || formula->n_children == 0)
    return formula != &formula_false;
  const Solver solver = {.form = FORM_AUTO, .budget = draft->system->budget};
  return formula_satisfy(&solver, &draft->scope, formula, nullptr);
}

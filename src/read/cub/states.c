/* The statements that describe sets of states: `init`, `unsafe` and `invariant`. */
#include "read/cub/block.h"
#include "read/cub/conditions.h"
#include "read/cub/statements.h"

static const Formula *forget_processes(const CubDraft *draft, const Formula *leaf) {
  return cub_processes_in(draft, leaf) == 0 ? leaf : &formula_true;
}

/* Each conjunct ranges only over the processes that it needs. What it says of the globals alone
 * holds even if there is no process, as in Cubicle. Neither is so for variables that must differ.
 */
static void spread(CubDraft *draft, CubUniversal universal, GArray *universals,
                   const Formula **formula) {
  const Formula *whole = universal.formula;
  if (whole->kind == FORMULA_AND) {
    for (uint32_t i = 0; i < whole->n_children; i++) {
      universal.formula = whole->children[i];
      spread(draft, universal, universals, formula);
    }
    return;
  }
  CubProcessSet distinct = 0;
  for (CubProcess p = 0; p < draft->n_processes; p++)
    if (draft->processes[p].apart != 0)
      distinct |= cub_only(p);
  universal.variables &= cub_processes_in(draft, whole) | distinct;
  if (universal.variables == 0) {
    *formula = formula_and(draft->arena, *formula, whole);
    return;
  }
  g_array_append_val(universals, universal);
  if ((universal.variables & distinct) == 0)
    *formula = formula_and(draft->arena, *formula, cub_rewrite(draft, whole, forget_processes));
}

static CubAlternative for_all_parameters(CubDraft *draft, const CubAlternative *body) {
  g_autoptr(GArray) universals = g_array_new(false, false, sizeof(CubUniversal));
  CubAlternative result = {.witnesses = body->witnesses, .formula = &formula_true};
  spread(draft, (CubUniversal){draft->parameters, body->formula, draft->statement->name.span},
         universals, &result.formula);
  for (uint32_t i = 0; i < body->n_universals; i++) {
    CubUniversal universal = body->universals[i];
    universal.variables |= draft->parameters;
    spread(draft, universal, universals, &result.formula);
  }
  result.universals = ARENA_COPY(draft->arena, CubUniversal, universals->data, universals->len);
  result.n_universals = universals->len;
  return result;
}

static void add_initial(CubDraft *draft, const CubAlternative *alternative,
                        const CubPlacement *placement) {
  const uint32_t n_slots = placement->n_slots;
  g_autoptr(GArray) demands = g_array_new(false, false, sizeof(CubDemand));
  const Formula *formula = cub_instantiate(draft, alternative, placement, demands);
  const Formula *of_each = &formula_true;
  for (guint i = 0; i < demands->len; i++) {
    const CubDemand *demand = &g_array_index(demands, CubDemand, i);
    if (demand->placement->n_slots > n_slots + 1)
      cub_draft_fail(draft, demand->universal->span,
                     "an 'init' that relates two processes is not supported");
    of_each = formula_and(draft->arena, of_each, demand->formula);
  }
  if (draft->has_failed)
    return;
  const bool has_star = draft->system->file->n_processes == 0;
  cub_placed_terms(draft, &(CubPlacement){.n_slots = n_slots + has_star});
  const CubBlock own = cub_statement_block(draft, n_slots, formula);
  Star star = {};
  if (has_star) {
    const CubBlock copy = cub_clause_block(&own, n_slots, n_slots + 1, of_each);
    star = (Star){.scope = copy.scope, .atom = copy.atoms.atoms[0], .formula = copy.formula};
    if (!cub_is_satisfiable(draft, formula_and(draft->arena, formula, of_each)) && n_slots == 0 &&
        cub_is_satisfiable(draft, formula))
      cub_draft_fail(draft, draft->statement->name.span, "no process can satisfy 'init'");
  }
  model_add_initial(draft->system->model, (Initial){.span = draft->statement->name.span,
                                                    .scope = own.scope,
                                                    .multiset = own.atoms,
                                                    .formula = own.formula,
                                                    .stars = &star,
                                                    .n_stars = has_star});
}

/* The parameters range over all processes, and may be equal. */
void cub_add_init(CubDraft *draft) {
  const CubStatement *statement = draft->statement;
  const CubFile *file = draft->system->file;
  const CubEnvironment *environment = nullptr;
  draft->parameters = cub_bind_processes(draft, &environment, statement->members, false, 0);
  const CubCondition body = cub_condition(draft, environment, statement->body);
  if (draft->parameters != 0 && (body.size > 1 || body.items->witnesses != 0))
    cub_draft_fail(draft, statement->name.span,
                   "an 'init' with parameters cannot hold an existential quantifier, or a choice "
                   "between universal ones");
  for (uint32_t k = 1; k <= file->n_numbered; k++)
    cub_numbered_process(draft, k);
  CubProcessSet all_processes = draft->numbered;
  for (uint32_t k = file->n_numbered; k < file->n_processes; k++)
    all_processes |= cub_only(cub_add_process(draft, nullptr, all_processes));
  draft->uses_globals = true;
  const CubPlacements fixed = cub_placements(draft, &(CubPlacement){}, all_processes);
  uint32_t n_cases = 0;
  for (uint32_t i = 0; i < body.size && !draft->has_failed; i++) {
    const CubAlternative alternative = for_all_parameters(draft, &body.items[i]);
    const CubPlacements all = cub_placements(draft, fixed.items, alternative.witnesses);
    for (uint32_t j = 0; j < all.size && cub_draft_allows(draft, ++n_cases); j++)
      add_initial(draft, &alternative, &all.items[j]);
  }
  if (n_cases == 0)
    cub_draft_fail(draft, statement->name.span, "'init' needs more processes than there are");
}

static void add_pattern(CubDraft *draft, const char *name, const CubAlternative *alternative,
                        const CubPlacement *placement) {
  g_autoptr(GArray) demands = g_array_new(false, false, sizeof(CubDemand));
  const Formula *formula = cub_instantiate(draft, alternative, placement, demands);
  if (demands->len > 0)
    cub_draft_fail(draft, g_array_index(demands, CubDemand, 0).universal->span,
                   "a universal quantifier in '%s' is not supported", draft->statement->name.text);
  if (draft->has_failed || !cub_is_satisfiable(draft, formula))
    return;
  const CubBlock block = cub_statement_block(draft, placement->n_slots, formula);
  model_add_property(
      draft->system->model,
      (Property){.kind = draft->statement->kind == CUB_UNSAFE ? PROPERTY_UNSAFE : PROPERTY_NEVER,
                 .name = cub_label(draft->system, name),
                 .span = draft->statement->name.span,
                 .pattern = pattern_new(block.scope, block.atoms, block.formula, nullptr, 0)});
}

/* As in Cubicle, a parameter that the formula does not mention asks for no process. */
void cub_add_property(CubDraft *draft, uint32_t number) {
  const CubStatement *statement = draft->statement;
  const GPtrArray *properties = draft->system->model->properties;
  const guint n_earlier = properties->len;
  const char *name = arena_printf(draft->arena, "%s%u", statement->name.text, number);
  const CubEnvironment *environment = nullptr;
  draft->parameters = cub_bind_processes(draft, &environment, statement->members, true, 0);
  const CubCondition body = cub_condition(draft, environment, statement->body);
  const CubProcessSet named = (draft->parameters & draft->mentioned) | draft->numbered;
  uint32_t n_cases = 0;
  for (uint32_t i = 0; i < body.size; i++) {
    const CubPlacements all =
        cub_placements(draft, &(CubPlacement){}, named | body.items[i].witnesses);
    for (uint32_t j = 0; j < all.size && cub_draft_allows(draft, ++n_cases); j++)
      add_pattern(draft, name, &body.items[i], &all.items[j]);
  }
  if (cub_draft_allows(draft, 0) && properties->len == n_earlier)
    (statement->kind == CUB_UNSAFE ? diagnostics_error : diagnostics_warning)(
        draft->system->diagnostics, statement->name.span,
        "the formula of '%s' is unsatisfiable, so no state matches it", name);
}

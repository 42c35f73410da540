#include "read/cub/conditions.h"

typedef struct {
  CubDraft *draft;
  const CubEnvironment *environment;
  bool is_negated;
  bool is_under_forall;
} Context;

static CubCondition meaning(Context context, const CubExpression *expression);

static CubCondition single(const CubDraft *draft, CubAlternative alternative) {
  return (CubCondition){ARENA_COPY(draft->arena, CubAlternative, &alternative, 1), 1};
}

static CubCondition plain(const CubDraft *draft, const Formula *formula) {
  return single(draft, (CubAlternative){.formula = formula});
}

static CubAlternative conjoin(CubDraft *draft, const CubAlternative *a, const CubAlternative *b) {
  const uint32_t size = a->n_universals + b->n_universals;
  if (!cub_draft_allows(draft, size))
    return *a;
  CubUniversal *universals = ARENA_NEW(draft->arena, CubUniversal, size);
  for (uint32_t i = 0; i < size; i++)
    universals[i] = i < a->n_universals ? a->universals[i] : b->universals[i - a->n_universals];
  return (CubAlternative){a->witnesses | b->witnesses,
                          formula_and(draft->arena, a->formula, b->formula), universals, size};
}

static CubCondition both(Context context, CubCondition a, CubCondition b) {
  CubDraft *draft = context.draft;
  if (!cub_draft_allows(draft, (size_t)a.size * b.size))
    return a;
  const uint32_t size = a.size * b.size;
  CubAlternative *items = ARENA_NEW(draft->arena, CubAlternative, size);
  for (uint32_t i = 0; i < size; i++)
    items[i] = conjoin(draft, &a.items[i / b.size], &b.items[i % b.size]);
  return (CubCondition){items, size};
}

/* Its universals, and after them its formula as one without variables. */
static CubUniversal part_of(const CubAlternative *alternative, uint32_t index) {
  return index < alternative->n_universals ? alternative->universals[index]
                                           : (CubUniversal){.formula = alternative->formula};
}

/* (forall x. A) or (forall y. B) is forall x, y. (A or B), also if there is no process. */
static CubAlternative distribute(CubDraft *draft, const CubAlternative *a,
                                 const CubAlternative *b) {
  const size_t n_pairs = (size_t)(a->n_universals + 1) * (b->n_universals + 1);
  if (!cub_draft_allows(draft, n_pairs))
    return *a;
  CubUniversal *universals = ARENA_NEW(draft->arena, CubUniversal, n_pairs);
  CubAlternative result = {.universals = universals};
  for (uint32_t i = 0; i <= a->n_universals; i++) {
    for (uint32_t j = 0; j <= b->n_universals; j++) {
      const CubUniversal x = part_of(a, i);
      const CubUniversal y = part_of(b, j);
      const CubUniversal pair = {x.variables | y.variables,
                                 formula_or(draft->arena, x.formula, y.formula),
                                 x.variables != 0 ? x.span : y.span};
      if (pair.variables == 0)
        result.formula = pair.formula;
      else if (pair.formula != &formula_true)
        universals[result.n_universals++] = pair;
    }
  }
  return result;
}

static bool is_universal(CubCondition condition) {
  return condition.size == 1 && condition.items->witnesses == 0;
}

/* Two universals stay apart where they can, which keeps each `unless` to one atom. */
static CubCondition either(Context context, CubCondition a, CubCondition b) {
  CubDraft *draft = context.draft;
  if (is_universal(a) && is_universal(b) &&
      (context.is_under_forall || a.items->n_universals == 0 || b.items->n_universals == 0))
    return single(draft, distribute(draft, a.items, b.items));
  const uint32_t size = a.size + b.size;
  if (!cub_draft_allows(draft, size))
    return a;
  CubAlternative *items = ARENA_NEW(draft->arena, CubAlternative, size);
  for (uint32_t i = 0; i < size; i++)
    items[i] = i < a.size ? a.items[i] : b.items[i - a.size];
  return (CubCondition){items, size};
}

static Context negated(Context context) {
  context.is_negated = !context.is_negated;
  return context;
}

/* Joins by halves, so that a long list is not copied once per operand. */
static CubCondition junction(Context context, bool is_conjunction,
                             const CubExpression *const *operands, uint32_t size) {
  if (size == 1)
    return meaning(context, operands[0]);
  const CubCondition a = junction(context, is_conjunction, operands, size / 2);
  const CubCondition b = junction(context, is_conjunction, operands + size / 2, size - size / 2);
  return (is_conjunction != context.is_negated ? both : either)(context, a, b);
}

static CubCondition implication(Context context, const CubExpression *const *operands) {
  const CubCondition a = meaning(negated(context), operands[0]);
  const CubCondition b = meaning(context, operands[1]);
  return (context.is_negated ? both : either)(context, a, b);
}

/* A negation goes to the branches alone. `a <=> b` is `if a then b else not b`. */
static CubCondition choice(Context context, const CubExpression *expression) {
  const CubExpression *const *operands = expression->operands;
  Context positive = context;
  positive.is_negated = false;
  const CubCondition holds = meaning(positive, operands[0]);
  const CubCondition first = both(context, holds, meaning(context, operands[1]));
  const CubCondition fails = meaning(negated(positive), operands[0]);
  const CubCondition otherwise = expression->kind == CUB_IF
                                     ? meaning(context, operands[2])
                                     : meaning(negated(context), operands[1]);
  return either(context, first, both(context, fails, otherwise));
}

static CubCondition for_all(const CubDraft *draft, CubProcessSet variables, Span span,
                            const CubAlternative *body) {
  CubUniversal *universals = ARENA_NEW(draft->arena, CubUniversal, body->n_universals + 1);
  CubAlternative result = {.formula = &formula_true, .universals = universals};
  for (uint32_t i = 0; i <= body->n_universals; i++) {
    const CubUniversal part = part_of(body, i);
    if (part.formula != &formula_true)
      universals[result.n_universals++] =
          (CubUniversal){part.variables | variables, part.formula, span};
  }
  return single(draft, result);
}

static CubCondition quantified(Context context, const CubExpression *quantifier) {
  CubDraft *draft = context.draft;
  const bool is_forall = (quantifier->kind == CUB_FORALL) != context.is_negated;
  if (!is_forall && context.is_under_forall)
    cub_draft_fail(draft, quantifier->span,
                   "an existential quantifier within a universal one is not supported");
  const CubProcessSet skipped = quantifier->skips_parameters ? draft->parameters : 0;
  draft->mentioned |= skipped;
  const CubProcessSet variables =
      cub_bind_processes(draft, &context.environment, quantifier->variables, true, skipped);
  context.is_under_forall |= is_forall;
  const CubCondition body = meaning(context, quantifier->operands[0]);
  if (is_forall)
    return for_all(draft, variables, quantifier->span, body.items);
  CubAlternative *items = ARENA_COPY(draft->arena, CubAlternative, body.items, body.size);
  for (uint32_t i = 0; i < body.size; i++)
    items[i].witnesses |= variables;
  return (CubCondition){items, body.size};
}

/* A predicate is a macro: its body also sees the variables of the place where it is used. */
static CubCondition call(Context context, const CubExpression *expression) {
  CubDraft *draft = context.draft;
  GHashTable *definitions = draft->system->definitions;
  const CubStatement *definition = g_hash_table_lookup(definitions, expression->name);
  if (definition == nullptr ||
      definition->body->span.offset + definition->body->span.length > expression->span.offset) {
    if (cub_draft_fail(draft, expression->span, "no predicate '%s' is defined before this place",
                       expression->name) &&
        definition == nullptr)
      diagnostics_suggest(draft->system->diagnostics, cub_nearest(definitions, expression->name));
    return plain(draft, &formula_true);
  }
  const CubEnvironment *caller = context.environment;
  uint32_t arity = 0;
  for (const CubName *name = definition->members; name != nullptr; name = name->next, arity++)
    if (arity < expression->n_operands)
      context.environment = cub_bind(draft, context.environment, name->text,
                                     cub_value(draft, caller, expression->operands[arity]));
  if (arity != expression->n_operands)
    cub_draft_fail(draft, expression->span, "'%s' takes %u argument%s, not %u", expression->name,
                   arity, arity == 1 ? "" : "s", expression->n_operands);
  return meaning(context, definition->body);
}

static CubCondition meaning_by_kind(Context context, const CubExpression *expression) {
  CubDraft *draft = context.draft;
  const Formula *formula = &formula_true;
  switch (expression->kind) {
  case CUB_NOT:
    return meaning(negated(context), expression->operands[0]);
  case CUB_AND:
  case CUB_OR:
    return junction(context, expression->kind == CUB_AND, expression->operands,
                    expression->n_operands);
  case CUB_IMPLIES:
    return implication(context, expression->operands);
  case CUB_EQUIVALENT:
  case CUB_IF:
    return choice(context, expression);
  case CUB_FORALL:
  case CUB_EXISTS:
    return quantified(context, expression);
  case CUB_CALL:
    return call(context, expression);
  case CUB_TRUE:
  case CUB_FALSE:
    formula = expression->kind == CUB_TRUE ? &formula_true : &formula_false;
    break;
  case CUB_EQUAL:
  case CUB_UNEQUAL:
  case CUB_BELOW:
  case CUB_AT_MOST:
    formula = cub_comparison(draft, context.environment, expression);
    break;
  default:
    cub_draft_fail(draft, expression->span,
                   "expected a formula, but this is a term; compare it, as in 'X = True'");
  }
  return plain(draft, context.is_negated ? formula_not(draft->arena, formula) : formula);
}

static CubCondition meaning(Context context, const CubExpression *expression) {
  CubDraft *draft = context.draft;
  if (draft->depth >= 2 * MAX_NESTING)
    cub_draft_fail(
        draft, expression->span,
        "with its predicates expanded, this is nested deeper than the limit of %d levels",
        2 * MAX_NESTING);
  if (!cub_visit(draft, expression))
    return plain(draft, &formula_true);
  draft->depth++;
  const CubCondition condition = meaning_by_kind(context, expression);
  draft->depth--;
  return condition;
}

CubCondition cub_condition(CubDraft *draft, const CubEnvironment *environment,
                           const CubExpression *expression) {
  if (expression == nullptr)
    return plain(draft, &formula_true);
  return meaning((Context){.draft = draft, .environment = environment}, expression);
}

const Formula *cub_plain_condition(CubDraft *draft, const CubEnvironment *environment,
                                   const CubExpression *expression) {
  const CubCondition condition = cub_condition(draft, environment, expression);
  if (!is_universal(condition) || condition.items->n_universals > 0)
    cub_draft_fail(draft, expression->span,
                   "a quantifier in the condition of a 'case' is not supported");
  return condition.items->formula;
}

const Formula *cub_instantiate(CubDraft *draft, const CubAlternative *alternative,
                               const CubPlacement *placement, GArray *demands) {
  const Formula *formula =
      cub_place(draft, formula_and(draft->arena, draft->numbering, alternative->formula),
                cub_placed_terms(draft, placement));
  uint32_t n_instances = 0;
  for (uint32_t i = 0; i < alternative->n_universals; i++) {
    const CubUniversal *universal = &alternative->universals[i];
    const CubPlacements all = cub_placements(draft, placement, universal->variables);
    for (uint32_t j = 0; j < all.size && cub_draft_allows(draft, ++n_instances); j++) {
      const CubDemand demand = {
          universal, &all.items[j],
          cub_place(draft, universal->formula, cub_placed_terms(draft, &all.items[j]))};
      if (demand.placement->n_slots == placement->n_slots)
        formula = formula_and(draft->arena, formula, demand.formula);
      else if (demand.formula != &formula_true)
        g_array_append_val(demands, demand);
    }
  }
  return formula;
}

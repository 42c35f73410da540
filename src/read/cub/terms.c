#include "read/cub/terms.h"

#include "base/suggest.h"

#include <string.h>

const CubEnvironment *cub_bind(CubDraft *draft, const CubEnvironment *outer, const char *name,
                               CubValue value) {
  const CubEnvironment environment = {name, value, outer};
  return ARENA_COPY(draft->arena, CubEnvironment, &environment, 1);
}

static CubValue process_value(const CubDraft *draft, CubProcess process) {
  return (CubValue){&cub_type_proc, cub_cell(draft, process, CUB_IDENTITY)};
}

const CubEnvironment *cub_bind_process(CubDraft *draft, const CubEnvironment *outer,
                                       const char *name, CubProcess process) {
  return cub_bind(draft, outer, name, process_value(draft, process));
}

CubProcessSet cub_bind_processes(CubDraft *draft, const CubEnvironment **environment,
                                 const CubName *names, bool are_distinct, CubProcessSet apart) {
  CubProcessSet bound = 0;
  for (const CubName *name = names; name != nullptr && !draft->has_failed; name = name->next) {
    for (const CubName *earlier = names; earlier != name; earlier = earlier->next)
      if (strcmp(earlier->text, name->text) == 0)
        cub_draft_fail(draft, name->span, "'%s' is already declared", name->text);
    const CubProcess process =
        cub_add_process(draft, name->text, apart | (are_distinct ? bound : 0));
    *environment = cub_bind_process(draft, *environment, name->text, process);
    bound |= cub_only(process);
  }
  return bound;
}

bool cub_visit(CubDraft *draft, const CubExpression *expression) {
  if (++draft->size > MAX_EXPANDED_SIZE)
    cub_draft_fail(draft, expression->span,
                   "'%s' expands to more than the limit of %d terms and formulas",
                   draft->statement->name.text, MAX_EXPANDED_SIZE);
  return !draft->has_failed;
}

static CubProcess process_of(const CubDraft *draft, Term term) {
  for (CubProcess process = 0; process < draft->n_processes; process++)
    if (term_as_variable(term) == draft->processes[process].first + CUB_IDENTITY)
      return process;
  return CUB_NO_PROCESS;
}

static CubValue look_up(CubDraft *draft, const CubEnvironment *environment,
                        const CubExpression *name) {
  for (const CubEnvironment *at = environment; at != nullptr; at = at->outer) {
    if (strcmp(at->name, name->name) != 0)
      continue;
    const CubProcess process = process_of(draft, at->value.term);
    if (process != CUB_NO_PROCESS)
      draft->mentioned |= cub_only(process);
    return at->value;
  }
  Suggestion suggestion = {.typed = name->name};
  for (const CubEnvironment *at = environment; at != nullptr; at = at->outer)
    suggestion_consider(&suggestion, at->name);
  if (cub_draft_fail(draft, name->span, "unknown variable '%s'", name->name))
    diagnostics_suggest(draft->system->diagnostics, suggestion.best);
  return (CubValue){};
}

const CubSymbol *cub_symbol(CubDraft *draft, const CubExpression *expression) {
  const CubSystem *system = draft->system;
  const char *name = expression->name;
  const CubSymbol *symbol = g_hash_table_lookup(system->symbols, name);
  if (symbol == nullptr) {
    if (cub_draft_fail(draft, expression->span, "unknown name '%s'", name) &&
        !diagnostics_dropped_last(system->diagnostics))
      diagnostics_suggest(system->diagnostics, cub_nearest(system->symbols, name));
    return nullptr;
  }
  if (symbol->kind != CUB_ARRAY && expression->kind == CUB_CELL)
    cub_draft_fail(draft, expression->span, "'%s' is not an array", name);
  else if (symbol->kind == CUB_ARRAY && expression->n_operands != 1)
    cub_draft_fail(draft, expression->span, "the array '%s' takes one index", name);
  draft->uses_globals |= symbol->kind == CUB_VAR || symbol->kind == CUB_CONST;
  return draft->has_failed ? nullptr : symbol;
}

CubProcess cub_index(CubDraft *draft, const CubEnvironment *environment,
                     const CubExpression *cell) {
  const CubExpression *index = cell->operands[0];
  const CubProcess process = process_of(draft, cub_term(draft, environment, index, &cub_type_proc));
  if (process == CUB_NO_PROCESS)
    cub_draft_fail(draft, index->span,
                   "the index of '%s' must be a process variable, since this value may name no "
                   "process; add a parameter, and require that it equals this value",
                   cell->name);
  return draft->has_failed ? CUB_NO_PROCESS : process;
}

static CubValue symbol_value(CubDraft *draft, const CubEnvironment *environment,
                             const CubExpression *expression) {
  const CubSymbol *symbol = cub_symbol(draft, expression);
  if (symbol == nullptr)
    return (CubValue){};
  if (symbol->kind == CUB_TYPE)
    return (CubValue){symbol->type, term_of_constant(number_from_int(symbol->index))};
  if (symbol->kind != CUB_ARRAY)
    return (CubValue){symbol->type, term_of_variable(draft->arena, symbol->index)};
  const CubProcess process = cub_index(draft, environment, expression);
  if (process == CUB_NO_PROCESS)
    return (CubValue){};
  return (CubValue){symbol->type, cub_cell(draft, process, symbol->index)};
}

static bool is_numeric(const CubType *type) {
  return type == nullptr || type == &cub_type_int || type == &cub_type_real;
}

static const char *type_name(const CubType *type) {
  return (type == nullptr ? &cub_type_int : type)->name;
}

/* The type of both. The span is that of the second. */
static const CubType *unify(CubDraft *draft, const CubType *a, const CubType *b, Span span) {
  if (a != b && !((a == nullptr || b == nullptr) && is_numeric(a) && is_numeric(b)))
    cub_draft_fail(draft, span, "this has the type '%s', but '%s' is expected", type_name(b),
                   type_name(a));
  return a == nullptr ? b : a;
}

static bool is_too_long(Number number) {
  if (number_is_small(number))
    return false;
  g_autoptr(GString) text = g_string_new(nullptr);
  number_append(text, number);
  return text->len > MAX_DIGITS;
}

static Term multiply(CubDraft *draft, Term a, Term b, Span span) {
  if (a.size > 0 && b.size > 0)
    cub_draft_fail(draft, span, "a product of two variables is not linear");
  const Term product = a.size == 0 ? term_scale(draft->arena, b, a.constant)
                                   : term_scale(draft->arena, a, b.constant);
  if (is_too_long(product.constant) ||
      (product.size > 0 && is_too_long(product.monomials[0].coefficient)))
    cub_draft_fail(draft, span, "this number is longer than the limit of %d digits", MAX_DIGITS);
  return product;
}

static CubValue arithmetic_value(CubDraft *draft, const CubEnvironment *environment,
                                 const CubExpression *expression) {
  const CubExpressionKind kind = expression->kind;
  CubValue result = {.term.constant = kind == CUB_PRODUCT ? NUMBER_ONE : NUMBER_ZERO};
  for (uint32_t i = 0; i < expression->n_operands; i++) {
    const Span span = expression->operands[i]->span;
    const CubValue operand = cub_value(draft, environment, expression->operands[i]);
    if (!is_numeric(operand.type))
      cub_draft_fail(draft, span, "the type '%s' has no arithmetic", operand.type->name);
    result.type = unify(draft, result.type, operand.type, span);
    if (draft->has_failed)
      break;
    result.term =
        kind == CUB_PRODUCT
            ? multiply(draft, result.term, operand.term, expression->span)
            : term_add_multiple(draft->arena, result.term,
                                kind == CUB_SUM ? NUMBER_ONE : NUMBER_MINUS_ONE, operand.term);
  }
  return result;
}

CubValue cub_value(CubDraft *draft, const CubEnvironment *environment,
                   const CubExpression *expression) {
  if (!cub_visit(draft, expression))
    return (CubValue){};
  switch (expression->kind) {
  case CUB_NAME:
  case CUB_CELL:
    return (g_ascii_islower(*expression->name) ? look_up : symbol_value)(draft, environment,
                                                                         expression);
  case CUB_NUMBERED_PROCESS:
    return process_value(
        draft, cub_numbered_process(draft, (uint32_t)number_small_value(expression->number)));
  case CUB_INTEGER:
  case CUB_DECIMAL:
    return (CubValue){expression->kind == CUB_DECIMAL ? &cub_type_real : nullptr,
                      term_of_constant(expression->number)};
  case CUB_SUM:
  case CUB_PRODUCT:
  case CUB_NEGATIVE:
    return arithmetic_value(draft, environment, expression);
  default:
    cub_draft_fail(draft, expression->span,
                   "expected a term, but this is a formula; the values of 'bool' are 'True' and "
                   "'False'");
    return (CubValue){};
  }
}

Term cub_term(CubDraft *draft, const CubEnvironment *environment, const CubExpression *expression,
              const CubType *type) {
  const CubValue value = cub_value(draft, environment, expression);
  unify(draft, type, value.type, expression->span);
  return value.term;
}

const Formula *cub_comparison(CubDraft *draft, const CubEnvironment *environment,
                              const CubExpression *comparison) {
  static const Relation relations[] = {[CUB_EQUAL] = RELATION_EQUAL,
                                       [CUB_UNEQUAL] = RELATION_UNEQUAL,
                                       [CUB_BELOW] = RELATION_BELOW,
                                       [CUB_AT_MOST] = RELATION_AT_MOST};
  const CubValue left = cub_value(draft, environment, comparison->operands[0]);
  const CubValue right = cub_value(draft, environment, comparison->operands[1]);
  const CubType *type = unify(draft, left.type, right.type, comparison->operands[1]->span);
  const bool is_order = comparison->kind == CUB_BELOW || comparison->kind == CUB_AT_MOST;
  if (is_order && !is_numeric(type) && type != &cub_type_proc)
    cub_draft_fail(draft, comparison->span, "the type '%s' has no order, only '=' and '<>'",
                   type->name);
  if (draft->has_failed)
    return &formula_true;
  return formula_compare(&draft->scope, left.term, relations[comparison->kind], right.term);
}

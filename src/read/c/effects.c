#include "read/c/effects.h"

static bool assigns(const CExpression *expression) {
  return expression->kind == C_ASSIGN || expression->kind == C_ASSIGN_LATE;
}

static void note_expression(CFunction *function, const CExpression *expression) {
  if (expression == nullptr)
    return;
  if (expression->variable != nullptr && expression->variable->is_global)
    function->access[expression->variable->slot] |=
        assigns(expression) ? ACCESS_WRITE : ACCESS_READ;
  if (expression->function != nullptr)
    function->reaches[expression->function->index] = true;
  for (uint32_t i = 0; i < expression->n_operands; i++)
    note_expression(function, expression->operands[i]);
}

static void note_statements(CFunction *function, const CStatement *statement) {
  for (; statement != nullptr; statement = statement->next) {
    note_expression(function,
                    statement->kind == C_DECLARE ? statement->scope->value : statement->expression);
    note_expression(function, statement->invariant.condition);
    note_statements(function, statement->body);
    if (statement->kind != C_GOTO)
      note_statements(function, statement->other);
  }
}

static bool may_assign(const CFunction *function, const CVariable *global) {
  return !global->is_const &&
         (function->assigns.condition == nullptr || c_touches(function->assigns.condition, global));
}

static void note_function(const CUnit *unit, CFunction *function, Arena *arena) {
  function->access = ARENA_NEW(arena, uint8_t, unit->n_globals);
  function->reaches = ARENA_NEW(arena, bool, unit->n_functions);
  note_statements(function, function->body);
  note_expression(function, function->precondition.condition);
  note_expression(function, function->postcondition.condition);
  for (uint32_t i = 0; function->body == nullptr && i < unit->n_globals; i++)
    if (may_assign(function, unit->globals[i]))
      function->access[i] |= ACCESS_WRITE;
}

static void absorb(const CUnit *unit, CFunction *caller, const CFunction *callee) {
  for (uint32_t i = 0; i < unit->n_functions; i++)
    caller->reaches[i] |= callee->reaches[i];
  for (uint32_t i = 0; i < unit->n_globals; i++)
    caller->access[i] |= callee->access[i];
}

void c_find_effects(const CUnit *unit, Arena *arena, Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < unit->n_functions; i++)
    note_function(unit, unit->functions[i], arena);
  for (uint32_t via = 0; via < unit->n_functions; via++) /* Warshall's closure */
    for (uint32_t i = 0; i < unit->n_functions; i++)
      if (unit->functions[i]->reaches[via])
        absorb(unit, unit->functions[i], unit->functions[via]);
  for (uint32_t i = 0; i < unit->n_functions; i++) {
    const CFunction *function = unit->functions[i];
    for (uint32_t j = 0; j < unit->n_globals; j++)
      if ((function->access[j] & ACCESS_WRITE) != 0 && !may_assign(function, unit->globals[j]))
        diagnostics_error(diagnostics, function->assigns.span, "'%s' also assigns '%s'",
                          function->name, unit->globals[j]->name);
  }
}

bool c_touches(const CExpression *expression, const CVariable *variable) {
  if (expression->variable == variable || (expression->function != nullptr && variable->is_global &&
                                           expression->function->access[variable->slot] != 0))
    return true;
  for (uint32_t i = 0; i < expression->n_operands; i++)
    if (c_touches(expression->operands[i], variable))
      return true;
  return false;
}

/* A variable that the writer may write and the other may touch, or null. */
static const CVariable *find_shared(const CUnit *unit, const CExpression *writer,
                                    const CExpression *other) {
  if (!writer->has_effects)
    return nullptr;
  if (assigns(writer) && c_touches(other, writer->variable))
    return writer->variable;
  for (uint32_t i = 0; writer->function != nullptr && i < unit->n_globals; i++)
    if ((writer->function->access[i] & ACCESS_WRITE) != 0 && c_touches(other, unit->globals[i]))
      return unit->globals[i];
  const CVariable *shared = nullptr;
  for (uint32_t i = 0; i < writer->n_operands && shared == nullptr; i++)
    shared = find_shared(unit, writer->operands[i], other);
  return shared;
}

static bool orders_operands(const CExpression *expression) {
  return expression->kind == C_AND || expression->kind == C_OR || expression->kind == C_SEQUENCE ||
         expression->kind == C_CONDITIONAL;
}

/* Whether a write to the variable may still be pending when the expression has its value. */
static bool leaves_write(const CExpression *expression, const CVariable *variable) {
  if (!expression->has_effects || expression->kind == C_CALL)
    return false;
  if (assigns(expression) && expression->variable == variable)
    return true;
  for (uint32_t i = orders_operands(expression); i < expression->n_operands; i++)
    if (leaves_write(expression->operands[i], variable))
      return true;
  return false;
}

const CVariable *c_find_race(const CUnit *unit, const CExpression *expression) {
  if (!expression->has_effects || orders_operands(expression))
    return nullptr;
  if (assigns(expression) && leaves_write(expression->operands[0], expression->variable))
    return expression->variable;
  const CVariable *shared = nullptr;
  for (uint32_t i = 0; i < expression->n_operands; i++)
    for (uint32_t j = 0; j < expression->n_operands && shared == nullptr; j++)
      if (i != j)
        shared = find_shared(unit, expression->operands[i], expression->operands[j]);
  return shared;
}

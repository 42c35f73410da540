/* Expressions, as terms and formulas after the nodes that they need. */
#include "read/c/effects.h"
#include "read/c/lowering.h"

static const Formula *lower_condition(Lowering *lowering, const CExpression *expression);

static void refuse_race(Lowering *lowering, const CExpression *expression) {
  const CVariable *shared = c_find_race(lowering->unit, expression);
  if (shared != nullptr)
    lowering_fail(lowering, expression->span,
                  "C leaves open in which order this changes and uses '%s'; split it into "
                  "statements",
                  shared->name);
}

/* In an annotation nothing is converted, but by a cast. */
static Term lower_operand(Lowering *lowering, const CExpression *expression, CType type) {
  const Term term = lower_value(lowering, expression);
  return lowering->reading.is_mathematical || c_same_type(expression->type, type)
             ? term
             : lower_conversion(lowering, term, type);
}

Term lower_as(Lowering *lowering, const CExpression *expression, CType type) {
  const Integers integers = lowering->unit->integers;
  if (c_same_type(expression->type, type) && !lowering->reading.is_mathematical)
    return lower_value(lowering, expression);
  if (expression->kind != C_CHOICE || expression->n_operands > 0 || c_is_void(type) ||
      !c_same_type(expression->type, c_int(integers, true)))
    return lower_conversion(lowering, lower_value(lowering, expression), type);
  CExpression choice = *expression;
  choice.type = type;
  return lower_value(lowering, &choice);
}

Number lower_constant(Lowering *lowering, const CExpression *expression, CType type) {
  const guint n_sites = lowering->sites->len;
  const Term term = expression->has_effects ? (Term){} : lower_as(lowering, expression, type);
  if (expression->has_effects || term.size > 0)
    lowering_fail(lowering, expression->span, "this is not a constant");
  if (lowering->sites->len > n_sites)
    lowering_fail(lowering, expression->span, "this constant overflows");
  return term.constant;
}

static Term lower_variable(Lowering *lowering, const CExpression *expression) {
  const CVariable *variable = expression->variable;
  const Frame *frame = lowering->frame;
  if (variable->is_global && lowering->reading.reads_entry_globals)
    return frame->entry_globals[variable->slot];
  if (variable->is_global || !lowering->reading.reads_entry_parameters)
    return *lowering_binding(lowering, variable);
  if (variable->slot < frame->function->n_parameters)
    return frame->entry_values[variable->slot];
  lowering_fail(lowering, expression->span, "'%s' is a local, and has no value on entry",
                variable->name);
  return (Term){};
}

static Term lower_old(Lowering *lowering, const CExpression *expression) {
  const Reading outer = lowering->reading;
  lowering->reading = (Reading){true, true, true};
  const Term term = lower_value(lowering, expression->operands[0]);
  lowering->reading = outer;
  return term;
}

static Term lower_assignment(Lowering *lowering, const CExpression *expression) {
  Term result = *lowering_binding(lowering, expression->variable);
  const Variable target = term_as_variable(result);
  if (expression->kind == C_ASSIGN_LATE) {
    const Variable old =
        lowering_variable(lowering, nullptr, g_array_index(lowering->ranges, Interval, target));
    emit_assignment(lowering, old, result);
    result = lowering_term(lowering, old);
  }
  emit_assignment(lowering, target, lower_as(lowering, expression->operands[0], expression->type));
  return result;
}

static Term lower_choice(Lowering *lowering, const CExpression *expression) {
  const CExpression *const *bounds = expression->operands;
  const Interval range = expression->n_operands > 0
                             ? (Interval){limit_at(bounds[0]->value), limit_at(bounds[1]->value)}
                             : c_input_range(lowering->unit->integers, expression->type);
  const Variable variable = lowering_variable(lowering, nullptr, range);
  emit_choice(lowering, variable, range, expression->span);
  return lowering_term(lowering, variable);
}

/* Whether evaluating it can neither fail nor change anything, so that no branch need guard it. */
static bool is_quiet(const Lowering *lowering, const CExpression *expression) {
  if (expression->has_effects)
    return false;
  if (lowering->reading.is_mathematical || lowering->unit->integers.are_unbounded)
    return true;
  bool quiet = expression->kind < C_NEGATE || expression->kind >= C_NOT ||
               (expression->kind == C_NEGATE && expression->operands[0]->kind == C_CONSTANT);
  for (uint32_t i = 0; quiet && i < expression->n_operands; i++)
    quiet = is_quiet(lowering, expression->operands[i]);
  return quiet;
}

static bool needs_branches(const Lowering *lowering, const CExpression *expression) {
  return (expression->kind == C_AND || expression->kind == C_OR) &&
         !is_quiet(lowering, expression->operands[1]);
}

/* One of two values, as the test comes out; without them, 1 or 0. */
static Term lower_selection(Lowering *lowering, const CExpression *test,
                            const CExpression *const *values, CType type) {
  Node *labels[] = {label_node(lowering), label_node(lowering), label_node(lowering)};
  const Formula *formula = test->has_effects || needs_branches(lowering, test)
                               ? nullptr
                               : lower_condition(lowering, test);
  if (formula == &formula_true || formula == &formula_false)
    return values == nullptr ? term_of_constant(number_from_int(formula == &formula_true))
                             : lower_operand(lowering, values[formula == &formula_false], type);
  if (formula != nullptr)
    emit_branch(lowering, formula, labels[0], labels[1]);
  else
    lower_branch(lowering, test, labels[0], labels[1]);
  const bool is_typed =
      !c_is_void(type) && (values == nullptr || !lowering->reading.is_mathematical);
  const Variable result = lowering_variable(
      lowering, nullptr, is_typed ? c_held_range(lowering->unit->integers, type) : (Interval){});
  for (int i = 0; i < 2; i++) {
    emit_label(lowering, labels[i]);
    emit_assignment(lowering, result,
                    values != nullptr ? lower_operand(lowering, values[i], type)
                                      : term_of_constant(number_from_int(i == 0)));
    emit_jump(lowering, labels[2]);
  }
  emit_label(lowering, labels[2]);
  return lowering_term(lowering, result);
}

static const Formula *lower_comparison(Lowering *lowering, const CExpression *expression) {
  static const Relation relations[] = {
      [C_LESS] = RELATION_BELOW,    [C_AT_MOST] = RELATION_AT_MOST,
      [C_GREATER] = RELATION_BELOW, [C_AT_LEAST] = RELATION_AT_MOST,
      [C_EQUAL] = RELATION_EQUAL,   [C_UNEQUAL] = RELATION_UNEQUAL};
  const CExpression *const *operands = expression->operands;
  refuse_race(lowering, expression);
  const CType type = c_common_type(lowering->unit->integers, operands[0]->type, operands[1]->type);
  Term sides[2];
  for (int i = 0; i < 2; i++)
    sides[i] = lower_operand(lowering, operands[i], type);
  const bool flips = expression->kind == C_GREATER || expression->kind == C_AT_LEAST;
  return lowering_compare(lowering, sides[flips], relations[expression->kind], sides[!flips]);
}

static const Formula *lower_condition(Lowering *lowering, const CExpression *expression) {
  const CExpression *const *operands = expression->operands;
  if (expression->kind == C_NOT)
    return formula_not(lowering->arena, lower_condition(lowering, operands[0]));
  if (expression->kind > C_OR)
    return lower_comparison(lowering, expression);
  if (expression->kind < C_NOT || needs_branches(lowering, expression))
    return lowering_compare(lowering, lower_value(lowering, expression), RELATION_UNEQUAL,
                            (Term){});
  const Formula *left = lower_condition(lowering, operands[0]);
  const Formula *right = lower_condition(lowering, operands[1]);
  return (expression->kind == C_AND ? formula_and : formula_or)(lowering->arena, left, right);
}

void lower_branch(Lowering *lowering, const CExpression *expression, Node *if_true,
                  Node *if_false) {
  if (expression->kind == C_NOT) {
    // NOLINTNEXTLINE(*-suspicious-call-argument)
    lower_branch(lowering, expression->operands[0], if_false, if_true);
  } else if (expression->kind == C_CHOICE) {
    Node *branch = lowering->cursor;
    emit_branch(lowering, nullptr, if_true, if_false);
    branch->span = expression->span;
  } else if (needs_branches(lowering, expression) ||
             (expression->has_effects && (expression->kind == C_AND || expression->kind == C_OR))) {
    Node *rest = label_node(lowering);
    lower_branch(lowering, expression->operands[0], expression->kind == C_AND ? rest : if_true,
                 expression->kind == C_AND ? if_false : rest);
    emit_label(lowering, rest);
    lower_branch(lowering, expression->operands[1], if_true, if_false);
  } else {
    emit_branch(lowering, lower_condition(lowering, expression), if_true, if_false);
  }
}

const Formula *lower_claim(Lowering *lowering, const CExpression *condition,
                           bool is_postcondition) {
  if (condition == nullptr)
    return &formula_true;
  lowering->reading = (Reading){true, is_postcondition, false};
  const Formula *formula = lower_condition(lowering, condition);
  lowering->reading = (Reading){};
  return formula;
}

/* `(a ^ b) & K` is `(a & K) ^ (b & K)`, whose operands share fewer bits. Likewise `&` and `|`. */
static bool is_masked_pair(const CExpression *expression) {
  if (expression->kind != C_BIT_AND || expression->operands[1]->kind != C_CONSTANT)
    return false;
  const CExpression *pair = expression->operands[0];
  return pair->kind >= C_BIT_AND && pair->kind <= C_BIT_XOR &&
         pair->operands[1]->kind != C_CONSTANT && c_same_type(pair->type, expression->type);
}

static Term lower_masked_pair(Lowering *lowering, const CExpression *expression) {
  CExpression pair = *expression->operands[0];
  const CExpression *operands[2][2] = {{pair.operands[0], expression->operands[1]},
                                       {pair.operands[1], expression->operands[1]}};
  CExpression masked[2] = {*expression, *expression};
  masked[0].operands = operands[0];
  masked[1].operands = operands[1];
  pair.operands = (const CExpression *[]){&masked[0], &masked[1]};
  return lower_value(lowering, &pair);
}

static Term lower_operator(Lowering *lowering, const CExpression *expression) {
  if (is_masked_pair(expression))
    return lower_masked_pair(lowering, expression);
  const bool shifts = expression->kind == C_SHIFT_LEFT || expression->kind == C_SHIFT_RIGHT;
  Term terms[2] = {};
  for (uint32_t i = 0; i < expression->n_operands && i < 2; i++)
    terms[i] = shifts ? lower_value(lowering, expression->operands[i])
                      : lower_operand(lowering, expression->operands[i], expression->type);
  return lower_arithmetic(lowering, expression, terms[0], terms[1]);
}

static Term lower_by_kind(Lowering *lowering, const CExpression *expression) {
  const CExpression *const *operands = expression->operands;
  switch (expression->kind) {
  case C_CONSTANT:
    return term_of_constant(expression->value);
  case C_VARIABLE:
    return lower_variable(lowering, expression);
  case C_RESULT:
    return lowering_term(lowering, lowering->frame->result);
  case C_OLD:
    return lower_old(lowering, expression);
  case C_CAST:
    return lower_as(lowering, operands[0], expression->type);
  case C_CHOICE:
    return lower_choice(lowering, expression);
  case C_CALL:
    return lower_call(lowering, expression);
  case C_OUTPUT:
    for (uint32_t i = 0; i < expression->n_operands; i++)
      lower_value(lowering, operands[i]);
    return (Term){};
  case C_ASSUME:
  case C_EXIT:
    emit(lowering,
         (Node){NODE_ASSUME, expression->span, .formula = lower_condition(lowering, operands[0]),
                .exits = expression->kind == C_EXIT});
    return (Term){};
  case C_ASSERT:
    emit_check(lowering, SITE_ASSERTION, expression->span, lower_condition(lowering, operands[0]));
    return (Term){};
  case C_ASSIGN:
  case C_ASSIGN_LATE:
    return lower_assignment(lowering, expression);
  case C_SEQUENCE:
    lower_value(lowering, operands[0]);
    return lower_value(lowering, operands[1]);
  case C_CONDITIONAL:
    return lower_selection(lowering, operands[0], operands + 1, expression->type);
  default:
    return expression->kind >= C_NOT ? lower_selection(lowering, expression, nullptr, C_BOOL)
                                     : lower_operator(lowering, expression);
  }
}

Term lower_value(Lowering *lowering, const CExpression *expression) {
  refuse_race(lowering, expression);
  if (!lowering_descend(lowering, expression->span))
    return (Term){};
  const Term term = lower_by_kind(lowering, expression);
  lowering->depth--;
  return term;
}

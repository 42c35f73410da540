/* Constants whose values the parser needs: the conditions of `#if` and `static_assert`, and
 * enumerators. */
#include "read/c/parser.h"

constexpr int MAX_FOLDED_SHIFT = 30;

static Number truth(bool holds) {
  return number_from_int(holds);
}

/* False for an operator that it does not know. */
static bool fold_operator(COperator kind, Number a, Number b, Number *value) {
  const int order = number_compare(a, b);
  const bool either = !number_is_zero(a) || !number_is_zero(b);
  const bool both = !number_is_zero(a) && !number_is_zero(b);
  const Number comparisons[] = {[C_NOT] = truth(!either),         [C_AND] = truth(both),
                                [C_OR] = truth(either),           [C_LESS] = truth(order < 0),
                                [C_AT_MOST] = truth(order <= 0),  [C_GREATER] = truth(order > 0),
                                [C_AT_LEAST] = truth(order >= 0), [C_EQUAL] = truth(order == 0),
                                [C_UNEQUAL] = truth(order != 0)};
  if (kind >= C_NOT)
    *value = comparisons[kind];
  else if (kind == C_NEGATE)
    *value = number_negate(a);
  else if (kind == C_ADD || kind == C_SUBTRACT)
    *value = (kind == C_ADD ? number_add : number_subtract)(a, b);
  else if (kind == C_MULTIPLY)
    *value = number_multiply(a, b);
  else if ((kind == C_DIVIDE || kind == C_REMAINDER) && number_sign(a) >= 0 && number_sign(b) > 0)
    *value = kind == C_DIVIDE
                 ? number_floor(number_divide(a, b))
                 : number_subtract(a, number_multiply(b, number_floor(number_divide(a, b))));
  else if (kind == C_SHIFT_LEFT && number_sign(b) >= 0 &&
           number_compare(b, number_from_int(MAX_FOLDED_SHIFT)) <= 0)
    *value = number_multiply(a, power_of_two((uint32_t)number_small_value(b)));
  else
    return false;
  return true;
}

/* Only where no conversion and no overflow changes a value. */
static Number fold(CParser *parser, const CExpression *expression) {
  if (expression->kind == C_CONSTANT)
    return expression->value;
  const CVariable *named = expression->kind == C_VARIABLE ? expression->variable : nullptr;
  if (named != nullptr && named->is_const && named->value != nullptr &&
      named->value->kind == C_CONSTANT &&
      interval_contains(c_type_limits(named->type), named->value->value))
    return named->value->value;
  Number operands[2] = {};
  bool has_negative = false;
  bool has_unsigned = false;
  for (uint32_t i = 0; i < MIN(expression->n_operands, 2); i++) {
    operands[i] = fold(parser, expression->operands[i]);
    has_negative |= number_sign(operands[i]) < 0;
    has_unsigned |= !expression->operands[i]->type.is_signed;
  }
  Number value = NUMBER_ZERO;
  if (!fold_operator(expression->kind, operands[0], operands[1], &value) ||
      (has_negative && has_unsigned) ||
      !interval_contains(c_type_limits(expression->type), value)) {
    c_fail(parser, expression->span,
           "only a simple constant is supported here, with + - * / %% << and comparisons");
    return NUMBER_ZERO;
  }
  return value;
}

Number c_parse_constant(CParser *parser) {
  return fold(parser, c_parse_value(parser));
}

bool c_accept_static_assertion(CParser *parser) {
  const Span span = parser->token->span;
  if (!c_accept(parser, "static_assert") && !c_accept(parser, "_Static_assert"))
    return false;
  c_expect(parser, "(");
  if (number_is_zero(c_parse_constant(parser)))
    c_fail(parser, span, "this static assertion is false");
  if (c_accept(parser, ","))
    while (parser->token->kind == C_TOKEN_STRING)
      c_take(parser);
  c_expect(parser, ")");
  c_expect(parser, ";");
  return true;
}

/* Whether one of them is negative. */
static bool parse_enumerators(CParser *parser) {
  const CType type = c_int(parser->integers, true);
  bool has_negative = false;
  Number value = NUMBER_ZERO;
  c_expect(parser, "{");
  do {
    const CToken *name = c_expect_name(parser);
    if (c_accept(parser, "="))
      value = c_parse_constant(parser);
    if (!interval_contains(c_type_limits(type), value))
      c_fail(parser, name->span, "'%s' does not fit an int", name->text);
    const CExpression *constant =
        c_expression_new(parser, (CExpression){C_CONSTANT, type, name->span, .value = value});
    c_declare(parser, name, (CVariable){.type = type, .role = ROLE_ENUMERATOR, .value = constant});
    has_negative |= number_sign(value) < 0;
    value = number_add(value, NUMBER_ONE);
  } while (c_accept(parser, ",") && !c_at(parser, "}"));
  c_expect(parser, "}");
  return has_negative;
}

/* As with GCC and Clang, the type is unsigned unless an enumerator is negative. */
CType c_parse_enum(CParser *parser) {
  CToken tag = {};
  if (!c_at(parser, "{")) {
    tag = *c_expect_name(parser);
    tag.text = arena_printf(parser->arena, "enum %s", tag.text);
  }
  if (tag.text != nullptr && !c_at(parser, "{")) {
    const CVariable *known = c_find_variable(parser, tag.text);
    if (known == nullptr)
      c_fail_undeclared(parser, &tag);
    return known != nullptr ? known->type : C_LONG;
  }
  const CType type = c_int(parser->integers, parse_enumerators(parser));
  if (tag.text != nullptr)
    c_declare(parser, &tag, (CVariable){.type = type, .role = ROLE_TYPE});
  return type;
}

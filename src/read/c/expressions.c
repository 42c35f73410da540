/* Operators, by precedence. Annotations add implication and chains such as `0 <= i < n`. */
#include "read/c/parser.h"

#include <string.h>

typedef struct {
  const char *text;
  COperator kind;
  int level;
} Infix;

enum {
  LEVEL_OR = 1,
  LEVEL_AND,
  LEVEL_BITS,
  LEVEL_EQUAL = LEVEL_BITS + 3,
  LEVEL_ORDER,
  LEVEL_SHIFT,
  LEVEL_SUM
};

static const Infix infixes[] = {
    {"||", C_OR, LEVEL_OR},
    {"&&", C_AND, LEVEL_AND},
    {"|", C_BIT_OR, LEVEL_BITS},
    {"^", C_BIT_XOR, LEVEL_BITS + 1},
    {"&", C_BIT_AND, LEVEL_BITS + 2},
    {"==", C_EQUAL, LEVEL_EQUAL},
    {"!=", C_UNEQUAL, LEVEL_EQUAL},
    {"<", C_LESS, LEVEL_ORDER},
    {"<=", C_AT_MOST, LEVEL_ORDER},
    {">", C_GREATER, LEVEL_ORDER},
    {">=", C_AT_LEAST, LEVEL_ORDER},
    {"<<", C_SHIFT_LEFT, LEVEL_SHIFT},
    {">>", C_SHIFT_RIGHT, LEVEL_SHIFT},
    {"+", C_ADD, LEVEL_SUM},
    {"-", C_SUBTRACT, LEVEL_SUM},
    {"*", C_MULTIPLY, LEVEL_SUM + 1},
    {"/", C_DIVIDE, LEVEL_SUM + 1},
    {"%", C_REMAINDER, LEVEL_SUM + 1},
};

/* The operator whose text, followed by the suffix, is the token; or null. */
static const Infix *find_infix(const CToken *token, const char *suffix) {
  for (size_t i = 0; token->kind == C_TOKEN_PUNCTUATION && i < G_N_ELEMENTS(infixes); i++)
    if (g_str_has_prefix(token->text, infixes[i].text) &&
        g_str_equal(token->text + strlen(infixes[i].text), suffix))
      return &infixes[i];
  return nullptr;
}

static Span span_union(Span a, Span b) {
  if (a.source == nullptr || a.source != b.source)
    return a;
  const uint32_t start = MIN(a.offset, b.offset);
  return (Span){a.source, start, MAX(a.offset + a.length, b.offset + b.length) - start};
}

CExpression *c_expression_new(CParser *parser, CExpression expression) {
  expression.operands =
      ARENA_COPY(parser->arena, const CExpression *, expression.operands, expression.n_operands);
  for (uint32_t i = 0; i < expression.n_operands; i++) {
    const CExpression *operand = expression.operands[i];
    expression.has_effects |= operand->has_effects;
    expression.height = MAX(expression.height, operand->height + 1);
    expression.span = span_union(expression.span, operand->span);
  }
  if (expression.height > MAX_C_NESTING)
    c_fail(parser, expression.span, "this is nested more than %d deep", MAX_C_NESTING);
  if (expression.has_effects && parser->context != IN_CODE)
    c_fail(parser, expression.span, "a condition cannot %s",
           expression.kind == C_ASSIGN ? "assign; compare with '=='" : "call or assign");
  return ARENA_COPY(parser->arena, CExpression, &expression, 1);
}

void c_need_value(CParser *parser, const CExpression *expression) {
  if (c_is_void(expression->type))
    c_fail(parser, expression->span, "this has no value");
}

static const CExpression *apply(CParser *parser, COperator kind, Span span, CType type,
                                const CExpression *operand) {
  if (!c_is_void(type))
    c_need_value(parser, operand);
  return c_expression_new(parser,
                          (CExpression){kind, type, span, .operands = &operand, .n_operands = 1});
}

static const CExpression *negate(CParser *parser, Span span, const CExpression *operand) {
  return apply(parser, C_NOT, span, c_int(parser->integers, true), operand);
}

const CExpression *c_combine(CParser *parser, COperator kind, Span span, const CExpression *left,
                             const CExpression *right) {
  CType type = c_common_type(parser->integers, left->type, right->type);
  if (kind >= C_NOT)
    type = c_int(parser->integers, true);
  if (kind == C_SHIFT_LEFT || kind == C_SHIFT_RIGHT)
    type = c_promote(parser->integers, left->type);
  if (kind == C_SEQUENCE) {
    type = right->type;
  } else {
    c_need_value(parser, left);
    c_need_value(parser, right);
  }
  const CExpression *operands[] = {left, right};
  return c_expression_new(parser,
                          (CExpression){kind, type, span, .operands = operands, .n_operands = 2});
}

static const CExpression *assign(CParser *parser, COperator kind, const CExpression *target,
                                 const CExpression *value) {
  c_need_value(parser, value);
  if (target->kind != C_VARIABLE || target->variable->is_const) {
    c_fail(parser, target->span, "only a variable that is not const can be assigned");
    return target;
  }
  ((CVariable *)target->variable)->is_written = true;
  return c_expression_new(parser,
                          (CExpression){kind, target->type, target->span, true, .operands = &value,
                                        .n_operands = 1, .variable = target->variable});
}

static const CExpression *step(CParser *parser, COperator kind, const CToken *mark,
                               const CExpression *target) {
  return assign(parser, kind, target,
                c_combine(parser, c_token_is(mark, "++") ? C_ADD : C_SUBTRACT, mark->span, target,
                          c_constant(parser, mark->span, 1)));
}

static bool at_step(const CParser *parser) {
  return c_at(parser, "++") || c_at(parser, "--");
}

static const CExpression *parse_postfix(CParser *parser) {
  const CExpression *operand = c_parse_operand(parser);
  while (at_step(parser) || c_at(parser, "@pre")) {
    const CToken *mark = c_take(parser);
    operand = c_token_is(mark, "@pre") ? apply(parser, C_OLD, mark->span, operand->type, operand)
                                       : step(parser, C_ASSIGN_LATE, mark, operand);
  }
  return operand;
}

static const CExpression *parse_prefixed(CParser *parser) {
  const CToken *mark = parser->token;
  if (c_at(parser, "(") && c_starts_type(parser, mark + 1)) {
    c_take(parser);
    const CType type = c_parse_type_name(parser);
    c_expect(parser, ")");
    return apply(parser, C_CAST, mark->span, type, c_parse_unary(parser));
  }
  if (at_step(parser)) {
    c_take(parser);
    return step(parser, C_ASSIGN, mark, c_parse_unary(parser));
  }
  if (c_accept(parser, "!"))
    return parser->token->kind == C_TOKEN_STRING /* assert(!"why") */
               ? c_constant(parser, c_take(parser)->span, 0)
               : negate(parser, mark->span, c_parse_unary(parser));
  if (!c_accept(parser, "-") && !c_accept(parser, "+") && !c_accept(parser, "~"))
    return parse_postfix(parser);
  const CExpression *operand = c_parse_unary(parser);
  if (c_token_is(mark, "+"))
    return c_combine(parser, C_ADD, mark->span, c_constant(parser, mark->span, 0), operand);
  return apply(parser, c_token_is(mark, "-") ? C_NEGATE : C_COMPLEMENT, mark->span,
               c_promote(parser->integers, operand->type), operand);
}

const CExpression *c_parse_unary(CParser *parser) {
  c_descend(parser);
  const CExpression *expression = parse_prefixed(parser);
  parser->depth--;
  return expression;
}

static bool chains(const CParser *parser, const Infix *infix) {
  return parser->context != IN_CODE && (infix->level == LEVEL_ORDER || infix->level == LEVEL_EQUAL);
}

static const CExpression *parse_infix(CParser *parser, int least_level) {
  const CExpression *left = c_parse_unary(parser);
  const CExpression *link = nullptr; /* the last operand of a chain of comparisons */
  for (const Infix *infix = nullptr;
       (infix = find_infix(parser->token, "")) != nullptr && infix->level >= least_level;) {
    const Span span = c_take(parser)->span;
    const bool is_link = chains(parser, infix);
    if (infix->kind == C_AND && parser->token->kind == C_TOKEN_STRING) { /* assert(e && "why") */
      left = c_combine(parser, C_AND, span, left, c_constant(parser, c_take(parser)->span, 1));
      link = nullptr;
      continue;
    }
    const CExpression *right = parse_infix(parser, is_link ? LEVEL_SHIFT : infix->level + 1);
    if (is_link && link != nullptr)
      left =
          c_combine(parser, C_AND, span, left, c_combine(parser, infix->kind, span, link, right));
    else
      left = c_combine(parser, infix->kind, span, left, right);
    link = is_link ? right : nullptr;
  }
  return left;
}

static const CExpression *parse_implication(CParser *parser) {
  const CExpression *left = parse_infix(parser, LEVEL_OR);
  const Span span = parser->token->span;
  if (!c_accept(parser, "==>") && !c_accept(parser, "=>"))
    return left;
  c_descend(parser);
  const CExpression *right = parse_implication(parser);
  parser->depth--;
  return c_combine(parser, C_OR, span, negate(parser, span, left), right);
}

static const CExpression *parse_equivalence(CParser *parser) {
  const CExpression *left = parse_implication(parser);
  while (c_at(parser, "<==>") || c_at(parser, "<=>")) {
    const Span span = c_take(parser)->span;
    const CExpression *right = negate(parser, span, parse_implication(parser));
    left = c_combine(parser, C_EQUAL, span, negate(parser, span, left), right);
  }
  return left;
}

static const CExpression *parse_conditional(CParser *parser) {
  const CExpression *operands[3] = {parse_equivalence(parser)};
  if (!c_accept(parser, "?"))
    return operands[0];
  c_need_value(parser, operands[0]);
  c_descend(parser);
  operands[1] = c_parse_expression(parser);
  c_expect(parser, ":");
  operands[2] = parse_conditional(parser);
  parser->depth--;
  const CType type = c_is_void(operands[1]->type) || c_is_void(operands[2]->type)
                         ? C_VOID
                         : c_common_type(parser->integers, operands[1]->type, operands[2]->type);
  return c_expression_new(parser, (CExpression){C_CONDITIONAL, type, operands[0]->span,
                                                .operands = operands, .n_operands = 3});
}

const CExpression *c_parse_assignment(CParser *parser) {
  const CExpression *target = parse_conditional(parser);
  const Infix *infix = find_infix(parser->token, "=");
  if (infix == nullptr && !c_at(parser, "="))
    return target;
  const Span span = c_take(parser)->span;
  c_descend(parser);
  const CExpression *value = c_parse_assignment(parser);
  parser->depth--;
  return assign(parser, C_ASSIGN, target,
                infix == nullptr ? value : c_combine(parser, infix->kind, span, target, value));
}

const CExpression *c_parse_value(CParser *parser) {
  const CExpression *expression = c_parse_assignment(parser);
  c_need_value(parser, expression);
  return expression;
}

const CExpression *c_parse_expression(CParser *parser) {
  const CExpression *expression = c_parse_assignment(parser);
  while (c_at(parser, ",")) {
    const Span span = c_take(parser)->span;
    expression = c_combine(parser, C_SEQUENCE, span, expression, c_parse_assignment(parser));
  }
  return expression;
}

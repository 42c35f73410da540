#include "read/cub/expression_parser.h"

#include "read/cub/maxima.h"

typedef const CubExpression *Parse(CubCursor *cursor);

/* It runs from `start` to the last token taken. */
static CubExpression *node(CubCursor *cursor, CubExpressionKind kind, Span start,
                           const CubExpression *const *operands, uint32_t n_operands) {
  start.length = MAX(cursor->previous_end, start.offset) - start.offset;
  const CubExpression expression = {
      .kind = kind,
      .span = start,
      .operands = ARENA_COPY(cursor->arena, const CubExpression *, operands, n_operands),
      .n_operands = n_operands};
  return ARENA_COPY(cursor->arena, CubExpression, &expression, 1);
}

static CubExpression *node_of_list(CubCursor *cursor, CubExpressionKind kind, Span start,
                                   const GPtrArray *operands) {
  return node(cursor, kind, start, (const CubExpression *const *)operands->pdata, operands->len);
}

static const CubExpression *nested(CubCursor *cursor, Parse *parse) {
  if (cursor->depth >= MAX_NESTING)
    cub_fail(cursor, cursor->token.span, "this is nested deeper than the limit of %d levels",
             MAX_NESTING);
  cursor->depth++;
  const CubExpression *expression = parse(cursor);
  cursor->depth--;
  return expression;
}

static const CubExpression *prefixed(CubCursor *cursor, CubExpressionKind kind, Parse *parse) {
  const Span start = cub_advance(cursor).span;
  const CubExpression *operand = nested(cursor, parse);
  return node(cursor, kind, start, &operand, 1);
}

/* A sum has no symbol between an operand and a following minus, which the next operand takes. */
static const CubExpression *chain(CubCursor *cursor, CubExpressionKind kind, const char *symbol,
                                  Parse *parse) {
  const Span start = cursor->token.span;
  const CubExpression *last = parse(cursor);
  g_autoptr(GPtrArray) operands = nullptr;
  while (cub_accept(cursor, symbol) || (kind == CUB_SUM && cub_sees(cursor, "-"))) {
    if (operands == nullptr)
      operands = g_ptr_array_new();
    g_ptr_array_add(operands, (CubExpression *)last);
    last = parse(cursor);
  }
  if (operands == nullptr)
    return last;
  g_ptr_array_add(operands, (CubExpression *)last);
  return node_of_list(cursor, kind, start, operands);
}

static const CubExpression *parse_name(CubCursor *cursor) {
  const CubToken name = cub_advance(cursor);
  const bool is_cell = name.kind == CUB_TOKEN_UPPER && cub_accept(cursor, "[");
  const bool is_call = name.kind == CUB_TOKEN_LOWER && cub_accept(cursor, "(");
  CubExpression *expression = nullptr;
  if (is_cell || is_call) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    if (is_cell || !cub_sees(cursor, ")"))
      do
        g_ptr_array_add(operands, (CubExpression *)nested(cursor, cub_parse_term));
      while (cub_accept(cursor, ","));
    cub_expect(cursor, is_cell ? "]" : ")");
    expression = node_of_list(cursor, is_cell ? CUB_CELL : CUB_CALL, name.span, operands);
  } else {
    expression = node(cursor, CUB_NAME, name.span, nullptr, 0);
  }
  expression->name = name.text;
  return expression;
}

const CubExpression *cub_parse_target(CubCursor *cursor) {
  if (cursor->token.kind != CUB_TOKEN_UPPER)
    cub_fail_expecting(cursor, "a variable or a cell to assign");
  return parse_name(cursor);
}

static const CubExpression *parse_leaf(CubCursor *cursor, CubExpressionKind kind) {
  const CubToken token = cub_advance(cursor);
  CubExpression *expression = node(cursor, kind, token.span, nullptr, 0);
  expression->number = token.number;
  return expression;
}

static const CubExpression *parse_numbered_process(CubCursor *cursor) {
  CubFile *file = cursor->file;
  const CubToken token = cursor->token;
  if (file->n_processes == 0)
    cub_fail(cursor, token.span, "a numbered process needs 'number_procs' at the top of the file");
  else if (number_is_zero(token.number) ||
           number_compare(token.number, number_from_int(file->n_processes)) > 0)
    cub_fail(cursor, token.span, "the processes are numbered from #1 to #%u", file->n_processes);
  else
    file->n_numbered = MAX(file->n_numbered, (uint32_t)number_small_value(token.number));
  return parse_leaf(cursor, CUB_NUMBERED_PROCESS);
}

static const CubExpression *parse_primary(CubCursor *cursor) {
  const CubTokenKind kind = cursor->token.kind;
  if (kind == CUB_TOKEN_LOWER || kind == CUB_TOKEN_UPPER)
    return parse_name(cursor);
  if (kind == CUB_TOKEN_INTEGER || kind == CUB_TOKEN_DECIMAL)
    return parse_leaf(cursor, kind == CUB_TOKEN_INTEGER ? CUB_INTEGER : CUB_DECIMAL);
  if (kind == CUB_TOKEN_PROCESS)
    return parse_numbered_process(cursor);
  if (cub_sees(cursor, "-"))
    return prefixed(cursor, CUB_NEGATIVE, parse_primary);
  if (cub_accept(cursor, "(")) {
    const CubExpression *inner = nested(cursor, cub_parse_formula);
    cub_expect(cursor, ")");
    return inner;
  }
  if (!cub_sees(cursor, "true") && !cub_sees(cursor, "false"))
    cub_fail_expecting(cursor, "a term or a formula");
  return parse_leaf(cursor, cub_sees(cursor, "true") ? CUB_TRUE : CUB_FALSE);
}

static const CubExpression *parse_product(CubCursor *cursor) {
  return chain(cursor, CUB_PRODUCT, "*", parse_primary);
}

const CubExpression *cub_parse_term(CubCursor *cursor) {
  return chain(cursor, CUB_SUM, "+", parse_product);
}

static const CubExpression *parse_comparison(CubCursor *cursor) {
  static const struct {
    const char *symbol;
    CubExpressionKind kind;
    bool is_swapped;
  } relations[] = {{"=", CUB_EQUAL, false}, {"<>", CUB_UNEQUAL, false},
                   {"<", CUB_BELOW, false}, {"<=", CUB_AT_MOST, false},
                   {">", CUB_BELOW, true},  {">=", CUB_AT_MOST, true}};
  const Span start = cursor->token.span;
  const CubExpression *left = cub_parse_term(cursor);
  for (size_t i = 0; i < G_N_ELEMENTS(relations); i++) {
    if (!cub_accept(cursor, relations[i].symbol))
      continue;
    const CubExpression *sides[] = {left, left};
    sides[!relations[i].is_swapped] = cub_parse_term(cursor);
    return node(cursor, relations[i].kind, start, sides, 2);
  }
  return left;
}

static const CubExpression *parse_quantifier(CubCursor *cursor) {
  const CubToken keyword = cub_advance(cursor);
  const CubName *variables = cub_expect_names(cursor, CUB_TOKEN_LOWER, "a variable", "<>");
  cub_expect(cursor, ".");
  const CubExpression *body = nested(cursor, cub_parse_formula);
  CubExpression *quantifier =
      node(cursor, g_str_has_prefix(keyword.text, "forall") ? CUB_FORALL : CUB_EXISTS, keyword.span,
           &body, 1);
  quantifier->span = keyword.span;
  quantifier->variables = variables;
  quantifier->skips_parameters = g_str_has_suffix(keyword.text, "_other");
  return quantifier;
}

static const CubExpression *parse_unary(CubCursor *cursor) {
  if (cursor->token.kind != CUB_TOKEN_FIXED)
    return parse_comparison(cursor);
  if (cub_sees(cursor, "not"))
    return prefixed(cursor, CUB_NOT, parse_unary);
  if (g_str_has_prefix(cursor->token.text, "forall") ||
      g_str_has_prefix(cursor->token.text, "exists"))
    return parse_quantifier(cursor);
  const Span start = cursor->token.span;
  if (!cub_accept(cursor, "if"))
    return parse_comparison(cursor);
  const CubExpression *parts[3];
  parts[0] = nested(cursor, cub_parse_formula);
  cub_expect(cursor, "then");
  parts[1] = nested(cursor, cub_parse_formula);
  cub_expect(cursor, "else");
  parts[2] = nested(cursor, parse_unary);
  return node(cursor, CUB_IF, start, parts, 3);
}

static const CubExpression *parse_conjunction(CubCursor *cursor) {
  return chain(cursor, CUB_AND, "&&", parse_unary);
}

const CubExpression *cub_parse_formula(CubCursor *cursor) {
  const Span start = cursor->token.span;
  const CubExpression *left = chain(cursor, CUB_OR, "||", parse_conjunction);
  const bool is_implication = cub_accept(cursor, "=>");
  if (!is_implication && !cub_accept(cursor, "<=>"))
    return left;
  const CubExpression *sides[] = {left, nested(cursor, cub_parse_formula)};
  return node(cursor, is_implication ? CUB_IMPLIES : CUB_EQUIVALENT, start, sides, 2);
}

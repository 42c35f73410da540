/* Contracts, invariants and assertions, in QCP's and in ACSL's spelling. */
#include "read/c/parser.h"

const CToken *c_skip_annotations(CParser *parser) {
  const CToken *first = parser->token;
  while (parser->token->kind == C_TOKEN_OPEN_ANNOTATION)
    while (c_take(parser)->kind != C_TOKEN_CLOSE_ANNOTATION && !c_at_end(parser))
      continue;
  return parser->token != first ? first : nullptr;
}

/* Within a run of annotations, moves to the next clause. False at its end. */
static bool next_clause(CParser *parser) {
  for (;; c_take(parser)) {
    const CTokenKind kind = parser->token->kind;
    if (kind == C_TOKEN_CLOSE_ANNOTATION && parser->token[1].kind != C_TOKEN_OPEN_ANNOTATION)
      return false;
    if (kind != C_TOKEN_OPEN_ANNOTATION && kind != C_TOKEN_CLOSE_ANNOTATION && !c_at(parser, ";"))
      return kind != C_TOKEN_END;
  }
}

static void add_clause(CParser *parser, CClause *clause, Span keyword, CContext context) {
  if (parser->token->kind == C_TOKEN_NAME && c_token_is(parser->token + 1, ":"))
    parser->token += 2; /* the clause's name */
  parser->context = context;
  const CExpression *condition = c_parse_value(parser);
  parser->context = IN_CODE;
  if (clause->condition == nullptr)
    *clause = (CClause){condition, keyword};
  else
    clause->condition = c_combine(parser, C_AND, keyword, clause->condition, condition);
}

static void ignore_clause(CParser *parser, Span keyword, const char *reason) {
  diagnostics_warning(parser->diagnostics, keyword, "this clause is not checked: %s", reason);
  while (!c_at_end(parser) && !c_at(parser, ";") && parser->token->kind != C_TOKEN_CLOSE_ANNOTATION)
    c_take(parser);
}

static void add_assigns(CParser *parser, CClause *clause, Span keyword) {
  if (clause->condition == nullptr)
    *clause = (CClause){c_constant(parser, keyword, 0), keyword};
  if (c_accept(parser, "\\nothing"))
    return;
  do {
    const CExpression *target = c_parse_operand(parser);
    if (target->kind != C_VARIABLE)
      c_fail(parser, target->span, "expected a variable");
    clause->condition = c_combine(parser, C_SEQUENCE, keyword, clause->condition, target);
  } while (c_accept(parser, ","));
}

void c_parse_contract(CParser *parser, const CToken *annotations) {
  if (annotations == nullptr)
    return;
  CFunction *function = parser->function;
  const CToken *resume = c_seek(parser, annotations);
  while (next_clause(parser)) {
    const Span keyword = parser->token->span;
    if (c_accept(parser, "Require") || c_accept(parser, "requires"))
      add_clause(parser, &function->precondition, keyword, IN_ASSERTION);
    else if (c_accept(parser, "Ensure") || c_accept(parser, "ensures"))
      add_clause(parser, &function->postcondition, keyword, IN_POSTCONDITION);
    else if (c_accept(parser, "assigns"))
      add_assigns(parser, &function->assigns, keyword);
    else if (c_accept(parser, "decreases") || c_accept(parser, "terminates"))
      ignore_clause(parser, keyword, "termination is not proved");
    else
      c_fail_expecting(parser, "'Require', 'Ensure', 'requires' or 'ensures'");
  }
  c_seek(parser, resume);
}

CClause c_parse_invariant(CParser *parser, const CToken *annotations) {
  CClause invariant = {};
  if (annotations == nullptr)
    return invariant;
  const CToken *resume = c_seek(parser, annotations);
  while (next_clause(parser)) {
    const Span keyword = parser->token->span;
    const bool is_acsl = c_accept(parser, "loop");
    if (c_accept(parser, is_acsl ? "invariant" : "Inv")) {
      c_accept(parser, "Assert");
      add_clause(parser, &invariant, keyword, IN_ASSERTION);
    } else if (is_acsl && c_accept(parser, "variant")) {
      ignore_clause(parser, keyword, "termination is not proved");
    } else if (is_acsl && c_accept(parser, "assigns")) {
      ignore_clause(parser, keyword, "the loop's own assignments are used");
    } else {
      c_fail_expecting(parser, "'Inv Assert', 'loop invariant', 'Assert' or 'assert'");
    }
  }
  c_seek(parser, resume);
  return invariant;
}

static bool is_claim_keyword(const CToken *token) {
  return c_token_is(token, "Assert") || c_token_is(token, "assert");
}

bool c_starts_claim(const CParser *parser) {
  return parser->token->kind == C_TOKEN_OPEN_ANNOTATION && is_claim_keyword(parser->token + 1);
}

CStatement *c_parse_claim(CParser *parser) {
  CStatement *block = c_statement_new(parser, C_BLOCK, c_take(parser)->span);
  for (const CStatement **end = &block->body; is_claim_keyword(parser->token);) {
    CStatement *claim = c_statement_new(parser, C_CLAIM, c_take(parser)->span);
    CClause clause = {};
    add_clause(parser, &clause, claim->span, IN_ASSERTION);
    c_accept(parser, ";");
    claim->expression = clause.condition;
    *end = claim;
    end = &claim->next;
  }
  if (parser->token->kind != C_TOKEN_CLOSE_ANNOTATION)
    c_fail_expecting(parser, "the end of the annotation");
  c_take(parser);
  return block;
}

CClause c_parse_condition(CParser *parser, const CToken *tokens, CFunction *function,
                          CContext context) {
  const CVariable *outer = parser->scope;
  for (uint32_t i = 0; i < function->n_parameters; i++) {
    CVariable *parameter = ARENA_COPY(parser->arena, CVariable, function->parameters[i], 1);
    parameter->outer = parser->scope;
    parser->scope = parameter;
  }
  parser->function = function;
  c_seek(parser, tokens);
  CClause clause = {};
  add_clause(parser, &clause, function->span, context);
  if (!c_at_end(parser))
    c_fail_expecting(parser, "the end of the condition");
  parser->function = nullptr;
  parser->scope = outer;
  return clause;
}

#include "read/msr/expression_parser.h"

#include "read/msr/maxima.h"

static Expression *parse_level(Cursor *cursor, ExpressionKind level);
static AtomSyntax *parse_arguments(Cursor *cursor, Word name);

static Expression *expression_new(Cursor *cursor, ExpressionKind kind, Span span) {
  Expression *expression = ARENA_NEW(cursor->arena, Expression, 1);
  expression->kind = kind;
  expression->span = span;
  return expression;
}

/* All recursion passes through here. */
static Expression *parse_nested(Cursor *cursor, ExpressionKind level) {
  if (cursor->depth == MAX_NESTING) {
    cursor_fail(cursor, cursor->previous, "this is nested deeper than the limit of %d levels",
                MAX_NESTING);
    return expression_new(cursor, EXPRESSION_ANY, cursor->previous);
  }
  cursor->depth++;
  Expression *expression = parse_level(cursor, level);
  cursor->depth--;
  return expression;
}

static Expression *parse_leaf(Cursor *cursor, ExpressionKind kind) {
  Token token = cursor_advance(cursor);
  Expression *leaf = expression_new(cursor, kind, token.span);
  if (kind == EXPRESSION_NAME || kind == EXPRESSION_CONSTANT)
    leaf->name = token.name;
  else
    leaf->number = token.kind == TOKEN_TRUE ? NUMBER_ONE : token.number;
  return leaf;
}

static Expression *parse_application(Cursor *cursor, ExpressionKind kind) {
  Expression *expression = expression_new(cursor, kind, cursor->token.span);
  expression->atom = kind == EXPRESSION_ATOM ? parse_atom(cursor)
                                             : parse_arguments(cursor, cursor_take_word(cursor));
  expression->span = cursor_span_from(cursor, expression->span);
  return expression;
}

static Expression *parse_parenthesised(Cursor *cursor) {
  Span opening = cursor_advance(cursor).span;
  Expression *expression = parse_nested(cursor, EXPRESSION_OR);
  cursor_expect(cursor, TOKEN_CLOSE, "')'");
  if (expression_has_operands(expression))
    expression->span = cursor_span_from(cursor, opening);
  return expression;
}

static Expression *parse_primary(Cursor *cursor) {
  switch (cursor->has_failed ? TOKEN_END : cursor->token.kind) {
  case TOKEN_NUMBER:
    return parse_leaf(cursor, EXPRESSION_NUMBER);
  case TOKEN_TRUE:
  case TOKEN_FALSE:
    return parse_leaf(cursor, EXPRESSION_TRUTH);
  case TOKEN_UNDERSCORE:
    return parse_leaf(cursor, EXPRESSION_ANY);
  case TOKEN_UPPER_NAME:
    return cursor->following.kind == TOKEN_OPEN ? parse_application(cursor, EXPRESSION_CALL)
                                                : parse_leaf(cursor, EXPRESSION_CONSTANT);
  case TOKEN_LOWER_NAME:
    return cursor->following.kind == TOKEN_OPEN ? parse_application(cursor, EXPRESSION_ATOM)
                                                : parse_leaf(cursor, EXPRESSION_NAME);
  case TOKEN_QUOTED_NAME:
    return parse_application(cursor, EXPRESSION_ATOM);
  case TOKEN_OPEN:
    return parse_parenthesised(cursor);
  default:
    cursor_fail_expecting(cursor, "a term");
    return expression_new(cursor, EXPRESSION_ANY, cursor->token.span);
  }
}

static Expression *parse_prefixed(Cursor *cursor, ExpressionKind level) {
  Expression *expression = expression_new(cursor, level, cursor_advance(cursor).span);
  expression->operands = parse_nested(cursor, level);
  expression->span = cursor_span_from(cursor, expression->span);
  return expression;
}

static bool at_infix(const Cursor *cursor, ExpressionKind level) {
  TokenKind kind = cursor->has_failed ? TOKEN_END : cursor->token.kind;
  switch (level) {
  case EXPRESSION_PRODUCT:
    return kind == TOKEN_STAR || kind == TOKEN_SLASH;
  case EXPRESSION_SUM:
    return kind == TOKEN_PLUS || kind == TOKEN_MINUS;
  case EXPRESSION_CHAIN:
    return kind >= TOKEN_EQUAL && kind <= TOKEN_AT_LEAST;
  case EXPRESSION_AND:
    return kind == TOKEN_AND || kind == TOKEN_COMMA;
  default:
    return kind == TOKEN_OR;
  }
}

/* The kinds with operands are declared from the tightest to the loosest. A run of one level's
 * operators is one node, so a long sum is no deep tree. */
static Expression *parse_level(Cursor *cursor, ExpressionKind level) {
  if (level == EXPRESSION_NEGATIVE)
    return cursor_at(cursor, TOKEN_MINUS) ? parse_prefixed(cursor, level) : parse_primary(cursor);
  if (level == EXPRESSION_NOT)
    return cursor_at(cursor, TOKEN_NOT) ? parse_prefixed(cursor, level)
                                        : parse_level(cursor, level - 1);
  Span start = cursor->token.span;
  Expression *last = parse_level(cursor, level - 1);
  if (!at_infix(cursor, level))
    return last;
  Expression *run = expression_new(cursor, level, start);
  run->operands = last;
  while (at_infix(cursor, level)) {
    TokenKind joint = cursor_advance(cursor).kind;
    bool is_negation = level == EXPRESSION_CHAIN && cursor_at(cursor, TOKEN_NOT);
    Expression *operand = parse_level(cursor, is_negation ? EXPRESSION_NOT : level - 1);
    operand->joint = joint;
    last->next = operand;
    last = operand;
  }
  run->span = cursor_span_from(cursor, start);
  return run;
}

const Expression *parse_formula(Cursor *cursor) {
  return parse_level(cursor, EXPRESSION_OR);
}

const Expression *parse_term(Cursor *cursor) {
  return parse_level(cursor, EXPRESSION_SUM);
}

const Expression *parse_copies(Cursor *cursor) {
  return parse_primary(cursor);
}

Word parse_predicate_name(Cursor *cursor) {
  const Name *name = cursor->token.name;
  bool is_lower = cursor_at(cursor, TOKEN_LOWER_NAME);
  if (cursor_at(cursor, TOKEN_QUOTED_NAME) || (is_lower && !name->is_primed))
    return cursor_take_word(cursor);
  TokenKind following = cursor->following.kind;
  if (!cursor_fail_expecting(cursor, "a predicate"))
    return (Word){};
  if (cursor->token.kind == TOKEN_ARROW || cursor->token.kind == TOKEN_SEMICOLON ||
      cursor->token.kind == TOKEN_COLON)
    diagnostics_hint(cursor->diagnostics, "no atoms at all are 'empty'");
  else if (following >= TOKEN_EQUAL && following <= TOKEN_MINUS)
    diagnostics_hint(cursor->diagnostics, "a formula follows ':'");
  else if (name != nullptr)
    diagnostics_hint(cursor->diagnostics, "%s",
                     is_lower                         ? "only a variable may end in a prime"
                     : name->kind == TOKEN_UPPER_NAME ? "a predicate starts in lower case"
                                                      : "that word is reserved");
  return (Word){};
}

Word parse_field_name(Cursor *cursor) {
  if ((!cursor_at(cursor, TOKEN_LOWER_NAME) && !cursor_at(cursor, TOKEN_UPPER_NAME)) ||
      cursor->following.kind != TOKEN_COLON)
    return (Word){};
  Word name = cursor_take_word(cursor);
  cursor_advance(cursor);
  return name;
}

static AtomSyntax *parse_arguments(Cursor *cursor, Word name) {
  AtomSyntax *atom = ARENA_NEW(cursor->arena, AtomSyntax, 1);
  atom->predicate = name;
  if (!cursor_accept(cursor, TOKEN_OPEN))
    return atom;
  const Argument **link = &atom->arguments;
  do {
    if (atom->n_arguments++ == MAX_ARITY)
      cursor_fail(cursor, cursor->token.span, "an atom has at most %d arguments", MAX_ARITY);
    Argument *argument = ARENA_NEW(cursor->arena, Argument, 1);
    argument->field = parse_field_name(cursor);
    argument->value = parse_nested(cursor, EXPRESSION_SUM);
    *link = argument;
    link = &argument->next;
  } while (cursor_accept(cursor, TOKEN_COMMA));
  cursor_expect(cursor, TOKEN_CLOSE, "',' or ')'");
  return atom;
}

AtomSyntax *parse_atom(Cursor *cursor) {
  return parse_arguments(cursor, parse_predicate_name(cursor));
}

/* Statements and labels. */
#include "read/c/parser.h"

static CStatement *parse_statement(CParser *parser);

CStatement *c_statement_new(CParser *parser, CStatementKind kind, Span span) {
  const CStatement statement = {.kind = kind, .span = span, .scope = parser->scope};
  return ARENA_COPY(parser->arena, CStatement, &statement, 1);
}

typedef struct {
  const CVariable *scope;
  const CVariable *block;
} Nesting;

static Nesting open_scope(CParser *parser) {
  const Nesting outer = {parser->scope, parser->block};
  parser->block = parser->scope;
  return outer;
}

static void close_scope(CParser *parser, Nesting outer) {
  parser->scope = outer.scope;
  parser->block = outer.block;
}

/* The block's scope is the one at its end. */
static CStatement *parse_items(CParser *parser) {
  CStatement *block = c_statement_new(parser, C_BLOCK, parser->token->span);
  c_expect(parser, "{");
  for (const CStatement **end = &block->body; !c_at(parser, "}") && !c_at_end(parser);) {
    if (c_accept_static_assertion(parser) || c_skip_attributes(parser))
      continue;
    CStatement *item = c_starts_type(parser, parser->token) ? c_parse_local_declaration(parser)
                       : c_starts_claim(parser)             ? c_parse_claim(parser)
                                                            : parse_statement(parser);
    *end = item;
    end = &item->next;
  }
  c_expect(parser, "}");
  block->scope = parser->scope;
  return block;
}

static const CExpression *parse_test(CParser *parser) {
  c_expect(parser, "(");
  const CExpression *test = c_parse_expression(parser);
  c_need_value(parser, test);
  c_expect(parser, ")");
  return test;
}

static const CStatement *parse_loop_body(CParser *parser) {
  const bool could_break = parser->may_break;
  const bool could_continue = parser->may_continue;
  parser->may_break = parser->may_continue = true;
  const CStatement *body = parse_statement(parser);
  parser->may_break = could_break;
  parser->may_continue = could_continue;
  return body;
}

/* An expression, or nothing, and the mark that ends it. */
static CStatement *parse_evaluation(CParser *parser, const char *end) {
  CStatement *statement =
      c_statement_new(parser, c_at(parser, end) ? C_BLOCK : C_EVALUATE, parser->token->span);
  if (statement->kind == C_EVALUATE)
    statement->expression = c_parse_expression(parser);
  c_expect(parser, end);
  return statement;
}

static CStatement *parse_for(CParser *parser, Span span, const CToken *annotations) {
  const Nesting outer = open_scope(parser);
  c_expect(parser, "(");
  CStatement *start = c_starts_type(parser, parser->token) ? c_parse_local_declaration(parser)
                                                           : parse_evaluation(parser, ";");
  CStatement *loop = c_statement_new(parser, C_WHILE, span);
  loop->invariant = c_parse_invariant(parser, annotations);
  loop->expression = c_at(parser, ";") ? c_constant(parser, span, 1) : c_parse_expression(parser);
  c_need_value(parser, loop->expression);
  c_expect(parser, ";");
  loop->other = parse_evaluation(parser, ")");
  loop->body = parse_loop_body(parser);
  close_scope(parser, outer);
  CStatement *block = c_statement_new(parser, C_BLOCK, span);
  block->body = start;
  start->next = loop;
  return block;
}

static CStatement *parse_loop(CParser *parser, const CToken *annotations) {
  const CToken *keyword = c_take(parser);
  if (c_token_is(keyword, "for"))
    return parse_for(parser, keyword->span, annotations);
  CStatement *loop =
      c_statement_new(parser, c_token_is(keyword, "do") ? C_DO : C_WHILE, keyword->span);
  loop->invariant = c_parse_invariant(parser, annotations);
  if (loop->kind == C_WHILE)
    loop->expression = parse_test(parser);
  loop->body = parse_loop_body(parser);
  if (loop->kind == C_DO) {
    c_expect(parser, "while");
    loop->expression = parse_test(parser);
    c_expect(parser, ";");
  }
  return loop;
}

static CStatement *parse_if(CParser *parser) {
  CStatement *statement = c_statement_new(parser, C_IF, c_take(parser)->span);
  statement->expression = parse_test(parser);
  statement->body = parse_statement(parser);
  if (c_accept(parser, "else"))
    statement->other = parse_statement(parser);
  return statement;
}

static CStatement *parse_switch(CParser *parser) {
  CStatement *statement = c_statement_new(parser, C_SWITCH, c_take(parser)->span);
  statement->expression = parse_test(parser);
  CStatement *outer_case = parser->last_case;
  const bool could_break = parser->may_break;
  parser->last_case = statement;
  parser->may_break = true;
  statement->body = parse_statement(parser);
  parser->last_case = outer_case;
  parser->may_break = could_break;
  return statement;
}

static CStatement *label_new(CParser *parser, CStatementKind kind, Span span) {
  CStatement *label = c_statement_new(parser, kind, span);
  label->label = parser->function->n_labels++;
  return label;
}

static CStatement *find_label(CParser *parser, const CToken *name) {
  CStatement *label = g_hash_table_lookup(parser->labels, name->text);
  if (label == nullptr) {
    label = label_new(parser, C_GOTO, name->span);
    g_hash_table_insert(parser->labels, (char *)name->text, label);
  }
  return label;
}

static CStatement *parse_labelled(CParser *parser, CStatement *label) {
  c_expect(parser, ":");
  if (!c_at(parser, "}") && !c_starts_type(parser, parser->token))
    label->body = parse_statement(parser);
  return label;
}

static CStatement *parse_label(CParser *parser, const CToken *annotations) {
  const CToken *name = c_expect_name(parser);
  CStatement *label = find_label(parser, name);
  if (label->kind == C_LABEL)
    c_fail(parser, name->span, "the label '%s' is defined twice", name->text);
  label->kind = C_LABEL;
  label->span = name->span;
  label->scope = parser->scope;
  label->invariant = c_parse_invariant(parser, annotations);
  return parse_labelled(parser, label);
}

static CStatement *parse_case(CParser *parser) {
  const CToken *keyword = c_take(parser);
  CStatement *label = label_new(parser, C_LABEL, keyword->span);
  if (parser->last_case == nullptr) {
    c_fail(parser, keyword->span, "'%s' stands outside a switch", keyword->text);
    return label;
  }
  parser->last_case->next_case = label;
  parser->last_case = label;
  if (c_token_is(keyword, "case"))
    label->expression = c_parse_value(parser);
  return parse_labelled(parser, label);
}

static CStatement *parse_jump(CParser *parser, CStatementKind kind) {
  const CToken *keyword = c_take(parser);
  CStatement *jump = c_statement_new(parser, kind, keyword->span);
  if ((kind == C_BREAK && !parser->may_break) || (kind == C_CONTINUE && !parser->may_continue))
    c_fail(parser, keyword->span, "'%s' stands outside a loop", keyword->text);
  if (kind == C_GOTO)
    jump->other = find_label(parser, c_expect_name(parser));
  if (kind == C_RETURN && !c_at(parser, ";")) {
    jump->expression = c_parse_expression(parser);
    if (!c_is_void(parser->function->type))
      c_need_value(parser, jump->expression);
  }
  c_expect(parser, ";");
  return jump;
}

/* An annotation is a comment to C, so it belongs with the statement that follows it. */
static CStatement *parse_claimed(CParser *parser) {
  CStatement *block = c_statement_new(parser, C_BLOCK, parser->token->span);
  CStatement *claim = c_parse_claim(parser);
  block->body = claim;
  claim->next = parse_statement(parser);
  return block;
}

static CStatement *parse_plain(CParser *parser) {
  static const struct {
    const char *keyword;
    CStatementKind kind;
  } jumps[] = {
      {"goto", C_GOTO}, {"break", C_BREAK}, {"continue", C_CONTINUE}, {"return", C_RETURN}};
  for (size_t i = 0; i < G_N_ELEMENTS(jumps); i++)
    if (c_at(parser, jumps[i].keyword))
      return parse_jump(parser, jumps[i].kind);
  if (c_at(parser, "if"))
    return parse_if(parser);
  if (c_at(parser, "switch"))
    return parse_switch(parser);
  if (c_at(parser, "case") || c_at(parser, "default"))
    return parse_case(parser);
  if (!c_at(parser, "{"))
    return parse_evaluation(parser, ";");
  const Nesting outer = open_scope(parser);
  CStatement *block = parse_items(parser);
  close_scope(parser, outer);
  return block;
}

static CStatement *parse_annotated(CParser *parser) {
  if (c_starts_claim(parser))
    return parse_claimed(parser);
  const CToken *annotations = c_skip_annotations(parser);
  if (c_at(parser, "while") || c_at(parser, "do") || c_at(parser, "for"))
    return parse_loop(parser, annotations);
  if (parser->token->kind == C_TOKEN_NAME && c_token_is(parser->token + 1, ":") &&
      !c_at(parser, "default"))
    return parse_label(parser, annotations);
  if (annotations != nullptr) {
    c_parse_invariant(parser, annotations);
    c_fail(parser, annotations->span, "an invariant must stand right before a loop or a label");
  }
  return parse_plain(parser);
}

static CStatement *parse_statement(CParser *parser) {
  c_descend(parser);
  CStatement *statement = parse_annotated(parser);
  parser->depth--;
  return statement;
}

const CStatement *c_parse_body(CParser *parser) {
  g_hash_table_remove_all(parser->labels);
  const CStatement *body = parse_items(parser);
  GHashTableIter labels;
  g_hash_table_iter_init(&labels, parser->labels);
  for (gpointer name = nullptr, label = nullptr; g_hash_table_iter_next(&labels, &name, &label);)
    if (((const CStatement *)label)->kind == C_GOTO)
      c_fail(parser, ((const CStatement *)label)->span, "there is no label '%s'", (char *)name);
  return body;
}

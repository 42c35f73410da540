/* The state of the C parser, and its parts. After the first error it sees only the end of the file,
 * so every loop ends, and what it builds is thrown away. */
#pragma once

#include "read/c/lexer.h"
#include "read/c/syntax.h"

constexpr int MAX_C_NESTING = 1000;

typedef enum { IN_CODE, IN_ASSERTION, IN_POSTCONDITION } CContext;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Integers integers;
  const CToken *token;
  bool has_failed;
  uint32_t depth;
  CContext context;
  GPtrArray *globals;
  GPtrArray *functions;
  GHashTable *functions_by_name;
  const CVariable *scope;
  const CVariable *block; /* the scope outside the innermost block */
  /* Of the function at hand. */
  CFunction *function;
  GHashTable *labels; /* of CStatement, by name; one that is only jumped to is a C_GOTO */
  CStatement *last_case;
  bool may_break;
  bool may_continue;
} CParser;

CParser c_parser_new(Integers integers, Arena *arena, Diagnostics *diagnostics);
void c_parser_clear(CParser *parser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CParser, c_parser_clear)

/* Tokens and errors. */
const CToken *c_take(CParser *parser);
bool c_accept(CParser *parser, const char *text);
void c_expect(CParser *parser, const char *text);
const CToken *c_expect_name(CParser *parser);
/* Moves to a token that was passed, or back, and returns the present one. */
const CToken *c_seek(CParser *parser, const CToken *token);
/* Skips from an opening bracket past its partner. */
void c_skip_brackets(CParser *parser, const char *open, const char *close);
void c_fail(CParser *parser, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Names the construct if the token starts one outside the subset, else says what was expected. */
void c_fail_expecting(CParser *parser, const char *expected);
/* What is outside the subset if it starts with this token, as "pointers"; else null. */
const char *c_refused_construct(const CToken *token);
/* Counts one more level of nesting, which the caller takes off `depth` again. */
void c_descend(CParser *parser);

/* Names. */
const CVariable *c_find_variable(const CParser *parser, const char *name);
CVariable *c_declare(CParser *parser, const CToken *name, CVariable variable);
void c_fail_undeclared(CParser *parser, const CToken *name);

/* declarations.c */
bool c_starts_type(const CParser *parser, const CToken *token);
/* Whether there were any. */
bool c_skip_attributes(CParser *parser);
CType c_parse_type_name(CParser *parser);
CStatement *c_parse_local_declaration(CParser *parser);
void c_parse_file(CParser *parser);

/* constants.c */
Number c_parse_constant(CParser *parser);
/* Reads a `static_assert` if one comes next, and fails unless it holds. */
bool c_accept_static_assertion(CParser *parser);
/* What follows the keyword. It declares the enumerators. */
CType c_parse_enum(CParser *parser);

/* expressions.c */
const CExpression *c_parse_expression(CParser *parser);
const CExpression *c_parse_unary(CParser *parser);
/* Without a comma at its top. */
const CExpression *c_parse_assignment(CParser *parser);
/* The same, which must have a value. */
const CExpression *c_parse_value(CParser *parser);
CExpression *c_expression_new(CParser *parser, CExpression expression);
const CExpression *c_combine(CParser *parser, COperator kind, Span span, const CExpression *left,
                             const CExpression *right);
void c_need_value(CParser *parser, const CExpression *expression);

/* operands.c */
const CExpression *c_parse_operand(CParser *parser);
const CExpression *c_constant(CParser *parser, Span span, int64_t value);
/* Whether a file's own declaration of the function is ignored. */
bool c_is_builtin(const char *name, bool has_body);

/* statements.c */
CStatement *c_statement_new(CParser *parser, CStatementKind kind, Span span);
const CStatement *c_parse_body(CParser *parser);

/* annotations.c */
/* An annotation speaks of names that follow it, so it is skipped and read later. Returns the first
 * token of those that come next; null if there are none. */
const CToken *c_skip_annotations(CParser *parser);
/* Adds the clauses of the skipped annotations, if any, to the function at hand. */
void c_parse_contract(CParser *parser, const CToken *annotations);
CClause c_parse_invariant(CParser *parser, const CToken *annotations);
/* Whether the annotation that comes next is an assertion. */
bool c_starts_claim(const CParser *parser);
CStatement *c_parse_claim(CParser *parser);
/* A condition on the function's parameters and the globals that is all of the tokens. */
CClause c_parse_condition(CParser *parser, const CToken *tokens, CFunction *function,
                          CContext context);

static inline bool c_at(const CParser *parser, const char *text) {
  return c_token_is(parser->token, text);
}

static inline bool c_at_end(const CParser *parser) {
  return parser->token->kind == C_TOKEN_END;
}

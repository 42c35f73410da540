#include "read/msr/declaration_parser.h"

#include "read/msr/expression_parser.h"
#include "read/msr/maxima.h"

static Word parse_upper_name(Cursor *cursor) {
  if (cursor_at(cursor, TOKEN_UPPER_NAME) && !cursor->token.name->is_primed)
    return cursor_take_word(cursor);
  cursor_fail_expecting(cursor, "a name that starts in upper case, without primes");
  return (Word){};
}

static Word parse_sort(Cursor *cursor) {
  if (cursor_at(cursor, TOKEN_LOWER_NAME) || cursor_at(cursor, TOKEN_UPPER_NAME))
    return cursor_take_word(cursor);
  cursor_fail_expecting(cursor, "a sort");
  return (Word){};
}

static Member parse_value(Cursor *cursor) {
  return (Member){.name = parse_upper_name(cursor)};
}

static Member parse_field(Cursor *cursor) {
  bool is_key = cursor->following.name != nullptr && cursor_accept_keyword(cursor, "key");
  Word name = parse_field_name(cursor);
  return (Member){.name = name, .sort = parse_sort(cursor), .is_key = is_key};
}

static Member parse_sorted_variable(Cursor *cursor) {
  Word name = parse_field_name(cursor);
  if (name.name == nullptr)
    cursor_fail_expecting(cursor, "a variable and its sort, as in 'x: int'");
  return (Member){.name = name, .sort = parse_sort(cursor)};
}

static Member parse_variable(Cursor *cursor) {
  if (cursor_at(cursor, TOKEN_LOWER_NAME))
    return (Member){.name = cursor_take_word(cursor)};
  cursor_fail_expecting(cursor, "a variable");
  return (Member){};
}

/* Returns their number. */
static uint32_t parse_members(Cursor *cursor, const Member **link, Member (*parse_one)(Cursor *)) {
  uint32_t n_members = 0;
  do {
    Member *member = ARENA_NEW(cursor->arena, Member, 1);
    *member = parse_one(cursor);
    *link = member;
    link = &member->next;
    n_members++;
  } while (cursor_accept(cursor, TOKEN_COMMA));
  return n_members;
}

uint32_t parse_variables(Cursor *cursor, const Member **variables) {
  uint32_t n_variables = parse_members(cursor, variables, parse_variable);
  if (n_variables > MAX_ARITY)
    cursor_fail(cursor, cursor->previous, "this list is past the limit of %d variables", MAX_ARITY);
  return n_variables;
}

void parse_sorted_variables(Cursor *cursor, Statement *statement) {
  statement->n_members = parse_members(cursor, &statement->members, parse_sorted_variable);
}

static void parse_constant(Cursor *cursor, Statement *statement) {
  statement->name = parse_upper_name(cursor);
  cursor_expect(cursor, TOKEN_EQUAL, "'='");
  statement->formula = parse_term(cursor);
}

static void parse_enum(Cursor *cursor, Statement *statement) {
  statement->name = parse_upper_name(cursor);
  cursor_expect(cursor, TOKEN_OPEN_BRACE, "'{'");
  statement->n_members = parse_members(cursor, &statement->members, parse_value);
  cursor_expect(cursor, TOKEN_CLOSE_BRACE, "',' or '}'");
}

static void parse_signature(Cursor *cursor, Statement *statement) {
  statement->name = parse_predicate_name(cursor);
  if (cursor_accept(cursor, TOKEN_OPEN)) {
    statement->n_members = parse_members(cursor, &statement->members, parse_field);
    cursor_expect(cursor, TOKEN_CLOSE, "',' or ')'");
  }
}

static void parse_shared(Cursor *cursor, Statement *statement) {
  statement->name = parse_upper_name(cursor);
  cursor_expect(cursor, TOKEN_COLON, "':' and a sort");
  statement->members = ARENA_COPY(cursor->arena, Member, &(Member){.sort = parse_sort(cursor)}, 1);
  statement->n_members = 1;
  if (cursor_accept(cursor, TOKEN_EQUAL))
    statement->formula = parse_term(cursor);
}

static void parse_define(Cursor *cursor, Statement *statement) {
  statement->name = parse_upper_name(cursor);
  if (cursor_accept(cursor, TOKEN_OPEN)) {
    statement->n_members = parse_variables(cursor, &statement->parameters);
    cursor_expect(cursor, TOKEN_CLOSE, "',' or ')'");
  }
  cursor_expect(cursor, TOKEN_EQUAL, "'='");
  statement->formula = parse_formula(cursor);
}

static Statement *parse_several(Cursor *cursor, Statement *statement,
                                void (*parse_one)(Cursor *, Statement *)) {
  parse_one(cursor, statement);
  while (cursor_accept(cursor, TOKEN_COMMA)) {
    Statement *further = ARENA_NEW(cursor->arena, Statement, 1);
    *further = (Statement){.kind = statement->kind, .span = statement->span};
    statement->next = further;
    statement = further;
    parse_one(cursor, statement);
  }
  return statement;
}

Statement *parse_declaration(Cursor *cursor, Statement *statement) {
  if (statement->kind == STATEMENT_PRED)
    return parse_several(cursor, statement, parse_signature);
  if (statement->kind == STATEMENT_SHARED)
    return parse_several(cursor, statement, parse_shared);
  if (statement->kind == STATEMENT_DOMAIN)
    statement->name = parse_sort(cursor);
  else if (statement->kind == STATEMENT_CONST)
    parse_constant(cursor, statement);
  else if (statement->kind == STATEMENT_ENUM)
    parse_enum(cursor, statement);
  else
    parse_define(cursor, statement);
  return statement;
}

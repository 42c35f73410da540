#include "read/cub/parser.h"

#include "read/cub/expression_parser.h"
#include "read/cub/maxima.h"

static void parse_number_procs(CubCursor *cursor) {
  const CubToken token = cursor->token;
  if (token.kind != CUB_TOKEN_INTEGER)
    cub_fail_expecting(cursor, "the number of processes");
  else if (number_compare(token.number, number_from_int(MAX_NUMBER_PROCS)) > 0)
    cub_fail(cursor, token.span, "this is more than the limit of %d processes", MAX_NUMBER_PROCS);
  else
    cursor->file->n_processes = (uint32_t)number_small_value(token.number);
  cub_advance(cursor);
}

static void parse_type(CubCursor *cursor, CubStatement *statement) {
  statement->name = cub_expect_name(cursor, CUB_TOKEN_LOWER, "a type");
  if (!cub_accept(cursor, "="))
    return;
  cub_accept(cursor, "|");
  statement->members = cub_expect_names(cursor, CUB_TOKEN_UPPER, "a constructor", "|");
}

static void parse_variable(CubCursor *cursor, CubStatement *statement) {
  statement->name = cub_expect_name(cursor, CUB_TOKEN_UPPER, "a name");
  if (statement->kind == CUB_ARRAY) {
    cub_expect(cursor, "[");
    statement->members = cub_expect_names(cursor, CUB_TOKEN_LOWER, "a type", ",");
    cub_expect(cursor, "]");
  }
  cub_expect(cursor, ":");
  statement->type = cub_expect_name(cursor, CUB_TOKEN_LOWER, "a type");
}

static void parse_parameters(CubCursor *cursor, CubStatement *statement, const char *separator) {
  cub_expect(cursor, "(");
  if (!cub_sees(cursor, ")"))
    statement->members = cub_expect_names(cursor, CUB_TOKEN_LOWER, "a parameter", separator);
  cub_expect(cursor, ")");
}

static void parse_body(CubCursor *cursor, CubStatement *statement) {
  cub_expect(cursor, "{");
  statement->body = cub_parse_formula(cursor);
  cub_expect(cursor, "}");
}

static void parse_predicate(CubCursor *cursor, CubStatement *statement) {
  statement->name = cub_expect_name(cursor, CUB_TOKEN_LOWER, "a name");
  parse_parameters(cursor, statement, ",");
  parse_body(cursor, statement);
}

static void parse_states(CubCursor *cursor, CubStatement *statement) {
  if (cub_sees(cursor, "("))
    parse_parameters(cursor, statement, nullptr);
  parse_body(cursor, statement);
}

static CubBranch *parse_value(CubCursor *cursor, const CubExpression *condition) {
  CubBranch *branch = ARENA_NEW(cursor->arena, CubBranch, 1);
  branch->condition = condition;
  if (!cub_accept(cursor, ".") && !cub_accept(cursor, "?"))
    branch->value = cub_parse_term(cursor);
  return branch;
}

static void parse_branches(CubCursor *cursor, const CubBranch **link) {
  cub_expect(cursor, "|");
  const CubExpression *condition = nullptr;
  do {
    condition = cub_accept(cursor, "_") ? nullptr : cub_parse_formula(cursor);
    cub_expect(cursor, ":");
    CubBranch *branch = parse_value(cursor, condition);
    *link = branch;
    link = &branch->next;
  } while (condition != nullptr && cub_accept(cursor, "|"));
}

static void parse_let(CubCursor *cursor, CubAction *action) {
  const CubName name = cub_expect_name(cursor, CUB_TOKEN_LOWER, "a name");
  const CubExpression target = {.kind = CUB_NAME, .span = name.span, .name = name.text};
  action->target = ARENA_COPY(cursor->arena, CubExpression, &target, 1);
  cub_expect(cursor, "=");
  const CubBranch branch = {.value = cub_parse_term(cursor)};
  action->branches = ARENA_COPY(cursor->arena, CubBranch, &branch, 1);
  cub_expect(cursor, "in");
}

static void parse_assignment(CubCursor *cursor, CubAction *action) {
  action->target = cub_parse_target(cursor);
  cub_expect(cursor, ":=");
  action->is_case = cub_accept(cursor, "case");
  if (action->is_case)
    parse_branches(cursor, &action->branches);
  else
    action->branches = parse_value(cursor, nullptr);
  if (!cub_accept(cursor, ";") && !cub_sees(cursor, "}"))
    cub_fail_expecting(cursor, "';' or '}'");
}

static void parse_transition(CubCursor *cursor, CubStatement *statement) {
  const bool is_upper = cursor->token.kind == CUB_TOKEN_UPPER;
  statement->name = cub_expect_name(cursor, is_upper ? CUB_TOKEN_UPPER : CUB_TOKEN_LOWER, "a name");
  parse_parameters(cursor, statement, nullptr);
  if (cub_accept(cursor, "requires"))
    parse_body(cursor, statement);
  cub_expect(cursor, "{");
  const CubAction **link = &statement->actions;
  while (!cursor->has_failed && !cub_accept(cursor, "}")) {
    CubAction *action = ARENA_NEW(cursor->arena, CubAction, 1);
    action->is_let = cub_accept(cursor, "let");
    (action->is_let ? parse_let : parse_assignment)(cursor, action);
    *link = action;
    link = &action->next;
  }
}

static CubStatement *parse_statement(CubCursor *cursor) {
  static const struct {
    const char *keyword;
    void (*parse)(CubCursor *cursor, CubStatement *statement);
  } forms[] = {
      [CUB_TYPE] = {"type", parse_type},
      [CUB_VAR] = {"var", parse_variable},
      [CUB_CONST] = {"const", parse_variable},
      [CUB_ARRAY] = {"array", parse_variable},
      [CUB_PREDICATE] = {"predicate", parse_predicate},
      [CUB_INIT] = {"init", parse_states},
      [CUB_INVARIANT] = {"invariant", parse_states},
      [CUB_UNSAFE] = {"unsafe", parse_states},
      [CUB_TRANSITION] = {"transition", parse_transition},
  };
  CubStatement *statement = ARENA_NEW(cursor->arena, CubStatement, 1);
  for (size_t kind = 0; kind < G_N_ELEMENTS(forms); kind++) {
    statement->kind = (CubStatementKind)kind;
    statement->name = (CubName){.text = forms[kind].keyword, .span = cursor->token.span};
    if (cub_accept(cursor, forms[kind].keyword)) {
      forms[kind].parse(cursor, statement);
      return statement;
    }
  }
  cub_fail_expecting(cursor, "'type', 'var', 'const', 'array', 'init', 'unsafe', 'invariant', "
                             "'predicate' or 'transition'");
  return statement;
}

bool cub_parse(const Source *source, Arena *arena, CubFile *file, Diagnostics *diagnostics) {
  *file = (CubFile){};
  CubCursor cursor = {
      .scanner.source = source, .arena = arena, .diagnostics = diagnostics, .file = file};
  cub_advance(&cursor);
  if (cub_accept(&cursor, "number_procs"))
    parse_number_procs(&cursor);
  const CubStatement **link = &file->statements;
  while (cursor.token.kind != CUB_TOKEN_END) {
    CubStatement *statement = parse_statement(&cursor);
    *link = statement;
    link = &statement->next;
  }
  return !cursor.has_failed;
}

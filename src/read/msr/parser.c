#include "read/msr/parser.h"

#include "base/suggest.h"
#include "read/msr/declaration_parser.h"
#include "read/msr/expression_parser.h"

#include <string.h>

static const char *const keywords[N_STATEMENT_KINDS] = {
    "domain",  "const", "enum",   "pred",      "shared", "define",
    "initial", "rule",  "unsafe", "reachable", "never",  "bound",
};

const char *statement_keyword(StatementKind kind) {
  return keywords[kind];
}

/* N_STATEMENT_KINDS if the token starts no statement. */
static StatementKind kind_started_by(Token token) {
  StatementKind kind = token.kind == TOKEN_LOWER_NAME ? 0 : N_STATEMENT_KINDS;
  while (kind < N_STATEMENT_KINDS && strcmp(token.name->text, keywords[kind]) != 0)
    kind++;
  return kind;
}

static const Expression *parse_constraint(Cursor *cursor) {
  return cursor_accept(cursor, TOKEN_COLON) ? parse_formula(cursor) : nullptr;
}

static AtomSyntax *parse_constrained_star(Cursor *cursor) {
  AtomSyntax *atom = parse_atom(cursor);
  atom->formula = parse_constraint(cursor);
  cursor_expect(cursor, TOKEN_CLOSE, "')'");
  cursor_expect(cursor, TOKEN_STAR, "'*' after an atom in parentheses");
  atom->is_starred = true;
  return atom;
}

static AtomSyntax *parse_repeated_atom(Cursor *cursor) {
  if (cursor_accept(cursor, TOKEN_OPEN))
    return parse_constrained_star(cursor);
  AtomSyntax *atom = parse_atom(cursor);
  if (cursor_accept(cursor, TOKEN_CARET))
    atom->copies = parse_copies(cursor);
  else
    atom->is_starred = cursor_accept(cursor, TOKEN_STAR);
  return atom;
}

static const AtomSyntax *parse_multiset(Cursor *cursor, StatementKind within) {
  const AtomSyntax *first = nullptr;
  if (cursor_accept(cursor, TOKEN_EMPTY))
    return first;
  const AtomSyntax **link = &first;
  do {
    AtomSyntax *atom = parse_repeated_atom(cursor);
    if (atom->is_starred && within != STATEMENT_INITIAL)
      cursor_fail(cursor, cursor->previous, "'*' is allowed only in 'initial'");
    *link = atom;
    link = &atom->next;
  } while (cursor_accept(cursor, TOKEN_BAR));
  if (cursor_at(cursor, TOKEN_COMMA) || cursor_at(cursor, TOKEN_OR) ||
      cursor_at(cursor, TOKEN_AND) || cursor_at(cursor, TOKEN_PLUS))
    cursor_fail_expecting(cursor, "'|' between atoms");
  return first;
}

static void parse_each(Cursor *cursor, ClauseSyntax *clause) {
  clause->is_each = true;
  clause->left = parse_atom(cursor);
  cursor_expect(cursor, TOKEN_ARROW, "'->' after the one atom that 'each' replaces");
  if (!cursor_accept(cursor, TOKEN_EMPTY))
    clause->right = parse_atom(cursor);
  if (cursor_at(cursor, TOKEN_BAR) || cursor_at(cursor, TOKEN_CARET))
    cursor_fail(cursor, cursor->token.span, "'each' replaces an atom by one atom, or by 'empty'");
  clause->formula = parse_constraint(cursor);
}

static void parse_absence(Cursor *cursor, ClauseSyntax *clause) {
  clause->left = parse_atom(cursor);
  if (cursor_at(cursor, TOKEN_BAR) || cursor_at(cursor, TOKEN_CARET) ||
      cursor_at(cursor, TOKEN_COLON))
    cursor_fail(cursor, cursor->token.span,
                "an absence is one atom; the property's formula goes before 'unless', and each "
                "further absence after an 'unless' of its own");
}

static void parse_clauses(Cursor *cursor, Statement *statement) {
  const ClauseSyntax **link = &statement->clauses;
  bool in_rule = statement->kind == STATEMENT_RULE;
  while (true) {
    if (in_rule && statement->fresh == nullptr && cursor_accept_keyword(cursor, "fresh"))
      parse_variables(cursor, &statement->fresh);
    bool is_each = in_rule && cursor_accept_keyword(cursor, "each");
    if (!is_each && !cursor_accept_keyword(cursor, "unless"))
      return;
    ClauseSyntax *clause = ARENA_NEW(cursor->arena, ClauseSyntax, 1);
    if (is_each) {
      parse_each(cursor, clause);
    } else if (in_rule) {
      clause->left = parse_multiset(cursor, STATEMENT_RULE);
      clause->formula = parse_constraint(cursor);
    } else {
      parse_absence(cursor, clause);
    }
    *link = clause;
    link = &clause->next;
  }
}

static Word parse_label(Cursor *cursor) {
  if (!cursor_accept(cursor, TOKEN_OPEN_BRACKET))
    return (Word){};
  if (cursor->token.name == nullptr) {
    cursor_fail_expecting(cursor, "a label");
    return (Word){};
  }
  Word label = cursor_take_word(cursor);
  cursor_expect(cursor, TOKEN_CLOSE_BRACKET, "']'");
  return label;
}

static void parse_arrow(Cursor *cursor, const Statement *rule) {
  if (!cursor_accept(cursor, TOKEN_ARROW) && cursor_fail_expecting(cursor, "'|' or '->'") &&
      cursor->token.kind == TOKEN_COLON && rule->name.name == nullptr)
    diagnostics_hint(cursor->diagnostics, "a label goes in brackets, and a condition at the end");
}

/* An initial statement, a rule or a property. */
static void parse_body(Cursor *cursor, Statement *statement) {
  StatementKind kind = statement->kind;
  if (kind != STATEMENT_INITIAL)
    statement->name = parse_label(cursor);
  if (kind == STATEMENT_BOUND) {
    statement->formula = parse_formula(cursor);
    return;
  }
  bool has_atoms = !cursor_at(cursor, TOKEN_COLON);
  if (has_atoms)
    statement->left = parse_multiset(cursor, kind);
  if (has_atoms && kind == STATEMENT_RULE) {
    parse_arrow(cursor, statement);
    statement->right = parse_multiset(cursor, kind);
  }
  statement->formula = parse_constraint(cursor);
  if (kind != STATEMENT_INITIAL)
    parse_clauses(cursor, statement);
  if (cursor_accept_keyword(cursor, "with"))
    parse_sorted_variables(cursor, statement);
}

static void fail_without_keyword(Cursor *cursor) {
  const Name *name = cursor->token.name;
  if (!cursor_fail_expecting(cursor, "a statement such as 'rule' or 'unsafe'") || name == nullptr)
    return;
  Suggestion suggestion = {.typed = name->text};
  for (StatementKind kind = 0; kind < N_STATEMENT_KINDS; kind++)
    suggestion_consider(&suggestion, keywords[kind]);
  diagnostics_suggest(cursor->diagnostics, suggestion.best);
}

/* Whether a statement's keyword comes next, as the first token of its line. */
static bool at_fresh_statement(const Cursor *cursor) {
  StatementKind kind = kind_started_by(cursor->token);
  /* `shared` is a common name for a predicate. */
  if (kind == N_STATEMENT_KINDS ||
      (kind == STATEMENT_SHARED && cursor->following.kind != TOKEN_UPPER_NAME))
    return false;
  const char *text = cursor->previous.source->text;
  for (uint32_t i = cursor->previous.offset; i < cursor->token.span.offset; i++) {
    if (text[i] == '\n' || text[i] == '\r')
      return true;
  }
  return false;
}

static void parse_end(Cursor *cursor) {
  if (cursor_accept(cursor, TOKEN_SEMICOLON) || cursor->has_failed)
    return;
  const Name *name = cursor->token.name;
  if (at_fresh_statement(cursor)) {
    Span end = cursor->previous;
    end = (Span){.source = end.source, .offset = end.offset + end.length};
    cursor_fail(cursor, end, "expected ';' at the end of the statement");
  } else if (cursor_fail_expecting(cursor, "';'") && name != nullptr) {
    Suggestion suggestion = {.typed = name->text};
    suggestion_consider(&suggestion, "unless");
    suggestion_consider(&suggestion, "each");
    suggestion_consider(&suggestion, "fresh");
    diagnostics_suggest(cursor->diagnostics, suggestion.best);
  }
}

/* Returns the last statement that it links. */
static Statement *parse_statement(Cursor *cursor, Statement *statement) {
  Statement *last = statement;
  statement->kind = kind_started_by(cursor->token);
  if (statement->kind == N_STATEMENT_KINDS) {
    fail_without_keyword(cursor);
    return last;
  }
  statement->span = cursor_advance(cursor).span;
  if (statement->kind < STATEMENT_INITIAL)
    last = parse_declaration(cursor, statement);
  else
    parse_body(cursor, statement);
  parse_end(cursor);
  statement->span = cursor_span_from(cursor, statement->span);
  return last;
}

static void skip_broken_statement(Cursor *cursor, StatementKind kind) {
  while (cursor->token.kind != TOKEN_END && !at_fresh_statement(cursor) &&
         cursor_advance(cursor).kind != TOKEN_SEMICOLON)
    continue;
  bool may_declare = kind < STATEMENT_INITIAL || kind == N_STATEMENT_KINDS;
  Doubt doubt = may_declare ? DOUBT_DECLARED : DOUBT_PRODUCED;
  for (guint i = 0; i < cursor->passed->len; i++)
    names_doubt(cursor->lexer.names, g_ptr_array_index(cursor->passed, i), doubt);
  cursor->has_failed = false;
}

const Statement *parse_statements(Cursor *cursor) {
  const Statement *first = nullptr;
  const Statement **link = &first;
  while (cursor->token.kind != TOKEN_END) {
    g_ptr_array_set_size(cursor->passed, 0);
    Statement *statement = ARENA_NEW(cursor->arena, Statement, 1);
    Statement *last = parse_statement(cursor, statement);
    if (cursor->has_failed) {
      skip_broken_statement(cursor, statement->kind);
    } else {
      *link = statement;
      link = &last->next;
    }
  }
  return first;
}

const Statement *parse_definition(Cursor *cursor) {
  Statement *statement = ARENA_NEW(cursor->arena, Statement, 1);
  statement->kind = STATEMENT_CONST;
  if (cursor_at(cursor, TOKEN_LOWER_NAME)) {
    /* It is no constant, and will be reported with the one that it resembles. */
    statement->name = cursor_take_word(cursor);
    return statement;
  }
  parse_declaration(cursor, statement);
  cursor_expect(cursor, TOKEN_END, "the end of NAME=VALUE");
  return cursor->has_failed ? nullptr : statement;
}

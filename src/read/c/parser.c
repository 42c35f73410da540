/* The parser's tokens, errors and names. */
#include "read/c/parser.h"

#include "base/suggest.h"

static const CToken end_token = {.kind = C_TOKEN_END, .text = ""};

CParser c_parser_new(Integers integers, Arena *arena, Diagnostics *diagnostics) {
  return (CParser){.arena = arena,
                   .diagnostics = diagnostics,
                   .integers = integers,
                   .token = &end_token,
                   .globals = g_ptr_array_new(),
                   .functions = g_ptr_array_new(),
                   .functions_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                   .labels = g_hash_table_new(g_str_hash, g_str_equal)};
}

void c_parser_clear(CParser *parser) {
  g_ptr_array_unref(parser->globals);
  g_ptr_array_unref(parser->functions);
  g_hash_table_unref(parser->functions_by_name);
  g_hash_table_unref(parser->labels);
}

const CToken *c_take(CParser *parser) {
  return c_at_end(parser) ? parser->token : parser->token++;
}

bool c_accept(CParser *parser, const char *text) {
  const bool is_next = c_at(parser, text);
  parser->token += is_next;
  return is_next;
}

const CToken *c_seek(CParser *parser, const CToken *token) {
  const CToken *present = parser->token;
  if (!parser->has_failed)
    parser->token = token;
  return present;
}

void c_fail(CParser *parser, Span span, const char *format, ...) {
  if (parser->has_failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(parser->diagnostics, span, format, arguments);
  va_end(arguments);
  parser->has_failed = true;
  parser->token = &end_token;
}

const char *c_refused_construct(const CToken *token) {
  static const char *const constructs[][2] = {
      {"*", "pointers"},
      {"&", "pointers"},
      {"->", "pointers"},
      {"NULL", "pointers"},
      {"argv", "pointers"},
      {"scanf", "pointers, which 'scanf' needs,"},
      {"\\valid", "pointers"},
      {"[", "arrays"},
      {"struct", "structs"},
      {".", "structs"},
      {"union", "unions"},
      {"float", "floats"},
      {"double", "floats"},
      {"_Complex", "floats"},
      {"volatile", "volatile variables"},
      {"_Atomic", "atomic variables"},
      {"asm", "'asm' statements"},
      {"__asm__", "'asm' statements"},
      {"...", "variable arguments"},
      {"#", "the operators '#' and '##' of macros"},
      {"\\forall", "quantifiers"},
      {"\\exists", "quantifiers"},
      {"forall", "quantifiers"},
      {"exists", "quantifiers"},
      {"With", "logical variables ('With')"},
      {"behavior", "behaviors"},
      {"ghost", "ghost variables"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(constructs); i++)
    if (c_token_is(token, constructs[i][0]))
      return constructs[i][1];
  return token->kind == C_TOKEN_STRING ? "strings, which are arrays," : nullptr;
}

void c_fail_expecting(CParser *parser, const char *expected) {
  const CToken *token = parser->token;
  const char *construct = c_refused_construct(token);
  if (construct != nullptr)
    c_fail(parser, token->span, "%s are not supported", construct);
  else if (token->text[0] != '\0')
    c_fail(parser, token->span, "expected %s before '%s'", expected, token->text);
  else
    c_fail(parser, token->span, "expected %s before %s", expected,
           token->kind == C_TOKEN_END               ? "the end"
           : token->kind == C_TOKEN_OPEN_ANNOTATION ? "this annotation"
                                                    : "the end of the annotation");
}

void c_expect(CParser *parser, const char *text) {
  if (!c_accept(parser, text))
    c_fail_expecting(parser, arena_printf(parser->arena, "'%s'", text));
}

const CToken *c_expect_name(CParser *parser) {
  static const char *const keywords[] = {
      "if",      "else",  "while",    "do",    "for",    "switch", "case",   "goto", "enum",
      "default", "break", "continue", "union", "struct", "return", "sizeof", nullptr};
  if (parser->token->kind != C_TOKEN_NAME || g_strv_contains(keywords, parser->token->text))
    c_fail_expecting(parser, "a name");
  return c_take(parser);
}

void c_skip_brackets(CParser *parser, const char *open, const char *close) {
  c_expect(parser, open);
  for (uint32_t depth = 1; !c_at_end(parser); c_take(parser)) {
    depth += c_at(parser, open);
    if (c_at(parser, close) && --depth == 0)
      break;
  }
  c_expect(parser, close);
}

void c_descend(CParser *parser) {
  if (++parser->depth > MAX_C_NESTING)
    c_fail(parser, parser->token->span, "this is nested more than %d deep", MAX_C_NESTING);
}

const CVariable *c_find_variable(const CParser *parser, const char *name) {
  const CVariable *variable = parser->scope;
  while (variable != nullptr && !g_str_equal(variable->name, name))
    variable = variable->outer;
  return variable;
}

CVariable *c_declare(CParser *parser, const CToken *name, CVariable variable) {
  for (const CVariable *other = parser->scope; other != parser->block; other = other->outer)
    if (name->text[0] != '\0' && g_str_equal(other->name, name->text))
      c_fail(parser, name->span, "'%s' is declared twice", name->text);
  if (c_is_void(variable.type))
    c_fail(parser, name->span, "a variable cannot be void");
  variable.name = name->text;
  variable.span = name->span;
  variable.outer = parser->scope;
  variable.is_global = parser->function == nullptr;
  CVariable *stored = ARENA_COPY(parser->arena, CVariable, &variable, 1);
  parser->scope = stored;
  if (stored->role != ROLE_VARIABLE)
    return stored;
  stored->slot =
      parser->function == nullptr ? parser->globals->len : parser->function->n_variables++;
  if (stored->is_global)
    g_ptr_array_add(parser->globals, stored);
  return stored;
}

void c_fail_undeclared(CParser *parser, const CToken *name) {
  if (parser->has_failed)
    return;
  Suggestion suggestion = {.typed = name->text};
  for (const CVariable *variable = parser->scope; variable != nullptr; variable = variable->outer)
    suggestion_consider(&suggestion, variable->name);
  for (guint i = 0; i < parser->functions->len; i++)
    suggestion_consider(&suggestion, ((const CFunction *)parser->functions->pdata[i])->name);
  c_fail(parser, name->span, "'%s' is not declared%s", name->text,
         c_at(parser, "(") && suggestion.best == nullptr
             ? "; headers are not read, so define it above, or declare it with a contract"
             : "");
  diagnostics_suggest(parser->diagnostics, suggestion.best);
}

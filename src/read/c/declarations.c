/* Types, variables and functions. */
#include "read/c/parser.h"

typedef enum {
  WORD_VOID,
  WORD_BOOL,
  WORD_CHAR,
  WORD_SHORT,
  WORD_LONG,
  WORD_INT,
  WORD_SIGNED,
  WORD_UNSIGNED,
  /* These do not name a type. */
  WORD_CONST,
  WORD_CONSTEXPR,
  WORD_STATIC,
  WORD_EXTERN,
  WORD_TYPEDEF,
  WORD_INLINE,
  WORD_REGISTER,
  WORD_NORETURN,
  N_WORDS,
} Word;

static const char *const words[N_WORDS] = {
    "void",  "_Bool",     "char",   "short",  "long",    "int",    "signed",   "unsigned",
    "const", "constexpr", "static", "extern", "typedef", "inline", "register", "_Noreturn"};

typedef struct {
  Span span;
  uint32_t counts[N_WORDS];
  CType type;
  bool has_enum;
} Specifiers;

static Word find_word(const CToken *token) {
  Word word = 0;
  while (word < N_WORDS && !c_token_is(token, words[word]))
    word++;
  return word;
}

static bool find_named_type(const CParser *parser, const CToken *token, CVariable *named) {
  if (token->kind != C_TOKEN_NAME)
    return false;
  const CVariable *variable = c_find_variable(parser, token->text);
  if (variable == nullptr)
    return c_standard_type(token->text, &named->type);
  *named = *variable;
  return variable->role == ROLE_TYPE;
}

bool c_starts_type(const CParser *parser, const CToken *token) {
  return find_word(token) != N_WORDS || c_token_is(token, "enum") ||
         find_named_type(parser, token, &(CVariable){});
}

bool c_skip_attributes(CParser *parser) {
  const CToken *first = parser->token;
  for (;;) {
    if (c_accept(parser, "__attribute__"))
      c_skip_brackets(parser, "(", ")");
    else if (c_at(parser, "[") && c_token_is(parser->token + 1, "["))
      c_skip_brackets(parser, "[", "]");
    else
      return parser->token != first;
  }
}

static CType type_of_words(CParser *parser, const Specifiers *specifiers) {
  const uint32_t *counts = specifiers->counts;
  const uint32_t n_sizes = counts[WORD_VOID] + counts[WORD_BOOL] + counts[WORD_CHAR] +
                           counts[WORD_SHORT] + (counts[WORD_LONG] + 1) / 2;
  if (n_sizes > 1 || counts[WORD_INT] > 1 || counts[WORD_SIGNED] + counts[WORD_UNSIGNED] > 1)
    c_fail(parser, specifiers->span, "these words make no type");
  const bool is_signed = counts[WORD_UNSIGNED] == 0;
  if (n_sizes == 0)
    return c_int(parser->integers, is_signed);
  if (counts[WORD_VOID] + counts[WORD_BOOL] > 0)
    return counts[WORD_VOID] > 0 ? C_VOID : C_BOOL;
  return (CType){counts[WORD_CHAR] > 0 ? 8 : counts[WORD_SHORT] > 0 ? 16 : 64, is_signed};
}

static Specifiers parse_specifiers(CParser *parser) {
  Specifiers specifiers = {.span = parser->token->span};
  CVariable named = {};
  bool has_words = false;
  bool has_name = false;
  for (;;) {
    c_skip_attributes(parser);
    const Word word = find_word(parser->token);
    if (word != N_WORDS && !(has_name && word < WORD_CONST)) {
      specifiers.counts[word]++;
      has_words |= word < WORD_CONST;
      c_take(parser);
    } else if (!has_words && !has_name && c_accept(parser, "enum")) {
      named.type = c_parse_enum(parser);
      has_name = specifiers.has_enum = true;
    } else if (!has_words && !has_name && find_named_type(parser, parser->token, &named)) {
      specifiers.counts[WORD_CONST] += named.is_const;
      has_name = true;
      c_take(parser);
    } else {
      break;
    }
  }
  if ((!has_words && !has_name) || c_at(parser, "double") || c_at(parser, "volatile"))
    c_fail_expecting(parser, "a type");
  specifiers.type = has_name ? named.type : type_of_words(parser, &specifiers);
  return specifiers;
}

CType c_parse_type_name(CParser *parser) {
  return parse_specifiers(parser).type;
}

static const CToken *parse_declared_name(CParser *parser) {
  if (c_at(parser, "(") && c_token_is(parser->token + 1, "*"))
    c_take(parser);
  return c_expect_name(parser);
}

static CVariable variable_of(const Specifiers *specifiers) {
  return (CVariable){.type = specifiers->type,
                     .is_const =
                         specifiers->counts[WORD_CONST] + specifiers->counts[WORD_CONSTEXPR] > 0,
                     .role = specifiers->counts[WORD_TYPEDEF] > 0 ? ROLE_TYPE : ROLE_VARIABLE};
}

/* A global may be declared again, until it has a value. */
static CVariable *parse_variable(CParser *parser, const Specifiers *specifiers,
                                 const CToken *name) {
  if (specifiers->counts[WORD_EXTERN] > 0 && !c_at(parser, "["))
    c_fail(parser, specifiers->span, "extern variables are not supported");
  const CVariable *earlier =
      parser->function == nullptr ? c_find_variable(parser, name->text) : nullptr;
  CVariable *variable = earlier != nullptr && earlier->value == nullptr &&
                                earlier->role == ROLE_VARIABLE &&
                                c_same_type(earlier->type, specifiers->type)
                            ? g_ptr_array_index(parser->globals, earlier->slot)
                            : c_declare(parser, name, variable_of(specifiers));
  c_skip_attributes(parser);
  if (variable->role == ROLE_VARIABLE && c_accept(parser, "="))
    variable->value = c_parse_value(parser);
  return variable;
}

CStatement *c_parse_local_declaration(CParser *parser) {
  const Specifiers specifiers = parse_specifiers(parser);
  if (specifiers.counts[WORD_STATIC] > 0)
    c_fail(parser, specifiers.span, "static locals are not supported; use a global");
  CStatement *block = c_statement_new(parser, C_BLOCK, specifiers.span);
  if (specifiers.has_enum && c_accept(parser, ";"))
    return block;
  const CStatement **end = &block->body;
  do {
    const CVariable *variable = parse_variable(parser, &specifiers, parse_declared_name(parser));
    if (variable->role == ROLE_VARIABLE) {
      CStatement *declaration = c_statement_new(parser, C_DECLARE, variable->span);
      *end = declaration;
      end = &declaration->next;
    }
  } while (c_accept(parser, ","));
  c_expect(parser, ";");
  return block;
}

/* `main` may declare `argv`, as long as nothing uses it. */
static bool skip_argv(CParser *parser) {
  static const char *const forms[][6] = {{"char", "*", "*", "argv"},
                                         {"char", "*", "argv", "[", "]"}};
  for (size_t i = 0; c_is_main(parser->function) && i < G_N_ELEMENTS(forms); i++) {
    const CToken *token = parser->token + c_at(parser, "const");
    const char *const *word = forms[i];
    for (; *word != nullptr && c_token_is(token, *word); word++)
      token++;
    if (*word == nullptr)
      return c_seek(parser, token) != nullptr;
  }
  return false;
}

static GPtrArray *parse_parameters(CParser *parser) {
  GPtrArray *parameters = g_ptr_array_new();
  c_expect(parser, "(");
  if (c_at(parser, "void") && c_token_is(parser->token + 1, ")"))
    c_take(parser);
  if (c_accept(parser, ")"))
    return parameters;
  do {
    const Specifiers specifiers = parse_specifiers(parser);
    const CToken unnamed = {.text = "", .span = specifiers.span};
    const CToken *name =
        c_at(parser, ",") || c_at(parser, ")") ? &unnamed : parse_declared_name(parser);
    CVariable parameter = variable_of(&specifiers);
    parameter.role = ROLE_VARIABLE;
    g_ptr_array_add(parameters, c_declare(parser, name, parameter));
  } while (c_accept(parser, ",") && !skip_argv(parser));
  c_expect(parser, ")");
  return parameters;
}

static bool same_signature(const CFunction *a, const CFunction *b) {
  bool is_same = c_same_type(a->type, b->type) && a->n_parameters == b->n_parameters;
  for (uint32_t i = 0; is_same && i < a->n_parameters; i++)
    is_same = c_same_type(a->parameters[i]->type, b->parameters[i]->type);
  return is_same;
}

/* The one record of all the function's declarations, with the parameters of its definition. */
static CFunction *record_function(CParser *parser, const CFunction *declared) {
  CFunction *function = g_hash_table_lookup(parser->functions_by_name, declared->name);
  if (function == nullptr) {
    function = ARENA_COPY(parser->arena, CFunction, declared, 1);
    function->index = parser->functions->len;
    g_ptr_array_add(parser->functions, function);
    g_hash_table_insert(parser->functions_by_name, (char *)function->name, function);
  } else if (!same_signature(function, declared)) {
    c_fail(parser, declared->span, "'%s' was declared with other types", declared->name);
  } else if (function->body == nullptr) {
    function->parameters = declared->parameters;
    function->span = declared->span;
  }
  return function;
}

/* Skips the rest of a built-in function's declaration, if this is one. */
static bool skip_builtin(CParser *parser, const CToken *name) {
  const CToken *start = parser->token;
  c_skip_brackets(parser, "(", ")");
  c_skip_attributes(parser);
  const bool has_contract = c_skip_annotations(parser) != nullptr;
  if (has_contract || !c_is_builtin(name->text, c_at(parser, "{"))) {
    c_seek(parser, start);
    return false;
  }
  if (c_at(parser, "{"))
    c_skip_brackets(parser, "{", "}");
  else
    c_expect(parser, ";");
  return true;
}

static void parse_function(CParser *parser, CType type, const CToken *name,
                           const CToken *annotations) {
  CFunction declared = {.name = name->text, .span = name->span, .type = type};
  parser->function = &declared;
  parser->block = parser->scope;
  g_autoptr(GPtrArray) parameters = parse_parameters(parser);
  declared.n_parameters = parameters->len;
  declared.parameters =
      ARENA_COPY(parser->arena, const CVariable *, parameters->pdata, parameters->len);
  CFunction *function = parser->function = record_function(parser, &declared);
  c_skip_attributes(parser);
  c_parse_contract(parser, annotations);
  c_parse_contract(parser, c_skip_annotations(parser));
  if (function->body != nullptr && c_at(parser, "{"))
    c_fail(parser, name->span, "'%s' is defined twice", name->text);
  if (!c_accept(parser, ";"))
    function->body = c_parse_body(parser);
  parser->scope = parser->block;
  parser->block = nullptr;
  parser->function = nullptr;
}

static void parse_external(CParser *parser) {
  const CToken *annotations = c_skip_annotations(parser);
  if (annotations != nullptr && c_at_end(parser))
    c_fail(parser, annotations->span, "no function follows this annotation");
  const Specifiers specifiers = c_at(parser, "main")
                                    ? (Specifiers){.type = c_int(parser->integers, true)}
                                    : parse_specifiers(parser);
  if (specifiers.has_enum && annotations == nullptr && c_accept(parser, ";"))
    return;
  const CToken *name = parse_declared_name(parser);
  if (c_at(parser, "(")) {
    if (annotations != nullptr || !skip_builtin(parser, name))
      parse_function(parser, specifiers.type, name, annotations);
    return;
  }
  if (annotations != nullptr)
    c_fail(parser, annotations->span, "a contract must stand right before its function");
  parse_variable(parser, &specifiers, name);
  while (c_accept(parser, ","))
    parse_variable(parser, &specifiers, parse_declared_name(parser));
  c_expect(parser, ";");
}

void c_parse_file(CParser *parser) {
  while (!c_at_end(parser))
    if (!c_accept(parser, ";") && !c_accept_static_assertion(parser))
      parse_external(parser);
}

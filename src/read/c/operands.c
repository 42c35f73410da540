/* Constants, names and calls. */
#include "read/c/parser.h"

#include <limits.h>
#include <string.h>

#define NONDET_PREFIX "__VERIFIER_nondet_"

typedef struct {
  const char *name;
  COperator kind;
  bool has_condition; /* otherwise the condition is false */
} Builtin;

static const Builtin builtins[] = {
    {"assume", C_ASSUME, true},
    {"require", C_ASSUME, true},
    {"__VERIFIER_assume", C_ASSUME, true},
    {"assume_abort_if_not", C_ASSUME, true},
    {"abort", C_EXIT, false},
    {"exit", C_EXIT, false},
    {"assert", C_ASSERT, true},
    {"__VERIFIER_assert", C_ASSERT, true},
    {"__VERIFIER_error", C_ASSERT, false},
    {"__assert_fail", C_ASSERT, false},
    {"reach_error", C_ASSERT, false},
    {"printf", C_OUTPUT, true},
    {"fprintf", C_OUTPUT, true},
    {"puts", C_OUTPUT, true},
    {"putchar", C_OUTPUT, true},
    {"fputs", C_OUTPUT, true},
    {"fflush", C_OUTPUT, true},
    {"srand", C_OUTPUT, true},
};

static const Builtin *find_builtin(const char *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
    if (g_str_equal(name, builtins[i].name))
      return &builtins[i];
  return nullptr;
}

/* The type of `unknown()` or of a `__VERIFIER_nondet_` function; void for any other. */
static CType choice_type(Integers integers, const char *name) {
  static const struct {
    const char *suffix;
    CType type; /* no bits for those of `int` */
  } types[] = {{"bool", {1, false}},     {"_Bool", {1, false}},     {"char", {8, true}},
               {"uchar", {8, false}},    {"short", {16, true}},     {"ushort", {16, false}},
               {"int", {0, true}},       {"uint", {0, false}},      {"unsigned", {0, false}},
               {"long", {64, true}},     {"ulong", {64, false}},    {"size_t", {64, false}},
               {"longlong", {64, true}}, {"ulonglong", {64, false}}};
  if (g_str_equal(name, "unknown"))
    return c_int(integers, true);
  for (size_t i = 0; g_str_has_prefix(name, NONDET_PREFIX) && i < G_N_ELEMENTS(types); i++)
    if (g_str_equal(name + strlen(NONDET_PREFIX), types[i].suffix))
      return c_is_void(types[i].type) ? c_int(integers, types[i].type.is_signed) : types[i].type;
  return C_VOID;
}

bool c_is_builtin(const char *name, bool has_body) {
  if (g_str_has_prefix(name, "__VERIFIER_") || g_str_equal(name, "reach_error"))
    return find_builtin(name) != nullptr || g_str_has_prefix(name, NONDET_PREFIX);
  return !has_body && (find_builtin(name) != nullptr || g_str_equal(name, "unknown"));
}

static const CExpression *typed_constant(CParser *parser, Span span, CType type, Number value) {
  return c_expression_new(parser, (CExpression){C_CONSTANT, type, span, .value = value});
}

const CExpression *c_constant(CParser *parser, Span span, int64_t value) {
  return typed_constant(parser, span, c_int(parser->integers, true), number_from_int(value));
}

/* The first type that holds the value, of those that its base and suffix allow; else void. */
static CType literal_type(Integers integers, Number value, bool is_decimal, const char *suffix) {
  const bool is_unsigned = strpbrk(suffix, "uU") != nullptr;
  const CType types[] = {c_int(integers, true), c_int(integers, false), C_LONG, {64, false}};
  for (size_t i = strpbrk(suffix, "lL") != nullptr ? 2 : 0; i < G_N_ELEMENTS(types); i++)
    if ((types[i].is_signed ? !is_unsigned : is_unsigned || !is_decimal) &&
        interval_contains(c_type_limits(types[i]), value))
      return types[i];
  return C_VOID;
}

static bool is_integer_suffix(const char *suffix) {
  static const char *const suffixes[] = {"", "u", "l", "ul", "lu", "ll", "ull", "llu", nullptr};
  g_autofree char *lower = g_ascii_strdown(suffix, -1);
  return g_strv_contains(suffixes, lower);
}

static const CExpression *parse_number(CParser *parser) {
  const CToken *token = c_take(parser);
  g_autoptr(GString) text = g_string_new(token->text);
  g_string_replace(text, "'", "", 0);
  const char *digits = text->str;
  const char marker = digits[0] == '0' ? g_ascii_tolower(digits[1]) : '\0';
  const int base = marker == 'x' ? 16 : marker == 'b' ? 2 : digits[0] == '0' ? 8 : 10;
  digits += base == 16 || base == 2 ? 2 : 0;
  const char *end = digits;
  Number value = NUMBER_ZERO;
  for (; g_ascii_isxdigit(*end) && g_ascii_xdigit_value(*end) < base && end - digits < 1000; end++)
    value = number_add(number_multiply(value, number_from_int(base)),
                       number_from_int(g_ascii_xdigit_value(*end)));
  const CType type = literal_type(parser->integers, value, base == 10, end);
  if (strpbrk(end, ".eEpP") != nullptr)
    c_fail(parser, token->span, "floats are not supported");
  else if (end == digits || !is_integer_suffix(end))
    c_fail(parser, token->span, "this is no integer constant");
  else if (c_is_void(type) && parser->context == IN_CODE && !parser->integers.are_unbounded)
    c_fail(parser, token->span, "this constant fits no integer type");
  return typed_constant(parser, token->span, c_is_void(type) ? C_LONG : type, value);
}

static const CExpression *parse_character(CParser *parser) {
  static const char escapes[] = "0abtnvfr\\'\"";
  static const char values[] = "\0\a\b\t\n\v\f\r\\'\"";
  const CToken *token = c_take(parser);
  const char *text = token->text;
  const char *escape = strlen(text) == 4 && text[1] == '\\' ? strchr(escapes, text[2]) : nullptr;
  if (escape == nullptr && (strlen(text) != 3 || !g_ascii_isprint(text[1])))
    c_fail(parser, token->span, "this character constant is not supported; write its number");
  const Number value = number_from_int(escape != nullptr ? values[escape - escapes] : text[1]);
  return typed_constant(parser, token->span, literal_type(parser->integers, value, true, ""),
                        value);
}

static const CExpression *builtin_call(CParser *parser, const Builtin *builtin, CExpression call) {
  call.kind = builtin->kind;
  if (builtin->has_condition)
    return c_expression_new(parser, call);
  const CExpression *never = c_constant(parser, call.span, 0);
  if (call.n_operands > 0)
    never = c_combine(parser, C_SEQUENCE, call.span, call.operands[0], never);
  call.operands = &never;
  call.n_operands = 1;
  return c_expression_new(parser, call);
}

/* Skips an argument of `printf` that is no integer: a stream, or strings and their like. */
static bool skip_text(CParser *parser) {
  const CToken *first = parser->token;
  if (c_accept(parser, "stdout") || c_accept(parser, "stderr"))
    return true;
  while (parser->token->kind == C_TOKEN_STRING ||
         (parser->token != first && g_str_has_prefix(parser->token->text, "PRI")))
    c_take(parser);
  return parser->token != first;
}

/* `rand()` and `getchar()` are choices between two bounds. null for any other call. */
static const CExpression *parse_input(CParser *parser, const CToken *name) {
  const bool is_random = c_token_is(name, "rand");
  if ((!is_random && !c_token_is(name, "getchar")) ||
      g_hash_table_contains(parser->functions_by_name, name->text))
    return nullptr;
  c_expect(parser, "(");
  c_expect(parser, ")");
  const CType type = c_int(parser->integers, true);
  const int64_t most = number_small_value(c_type_limits(type).high.value);
  const CExpression *bounds[] = {
      c_constant(parser, name->span, is_random ? 0 : -1),
      c_constant(parser, name->span, is_random ? most : MIN(most, UCHAR_MAX))};
  return c_expression_new(
      parser, (CExpression){C_CHOICE, type, name->span, true, .operands = bounds, .n_operands = 2});
}

static const CExpression *parse_call(CParser *parser, const CToken *name) {
  const CFunction *function = g_hash_table_lookup(parser->functions_by_name, name->text);
  const Builtin *builtin = function == nullptr ? find_builtin(name->text) : nullptr;
  const CType type =
      function != nullptr ? function->type : choice_type(parser->integers, name->text);
  if (function == nullptr && builtin == nullptr && c_is_void(type))
    c_fail_undeclared(parser, name);
  g_autoptr(GPtrArray) arguments = g_ptr_array_new();
  c_expect(parser, "(");
  const bool prints = builtin != nullptr && builtin->kind == C_OUTPUT;
  for (bool is_first = true; !c_at(parser, ")") && (is_first || c_accept(parser, ","));
       is_first = false)
    if (!prints || !skip_text(parser))
      g_ptr_array_add(arguments, (CExpression *)c_parse_value(parser));
  c_expect(parser, ")");
  const uint32_t n_wanted = function != nullptr ? function->n_parameters
                                                : builtin != nullptr && (builtin->has_condition ||
                                                                         c_token_is(name, "exit"));
  if (arguments->len != n_wanted && !prints)
    c_fail(parser, name->span, "'%s' takes %u argument%s, not %u", name->text, n_wanted,
           n_wanted == 1 ? "" : "s", arguments->len);
  const CExpression call = {function != nullptr ? C_CALL : C_CHOICE,
                            type,
                            name->span,
                            true,
                            .operands = (const CExpression *const *)arguments->pdata,
                            .n_operands = arguments->len,
                            .function = function};
  return builtin != nullptr ? builtin_call(parser, builtin, call) : c_expression_new(parser, call);
}

/* `\old(e)` and `\at(e, Pre)`. */
static const CExpression *parse_old(CParser *parser, const CToken *name) {
  c_expect(parser, "(");
  const CExpression *operand = c_parse_value(parser);
  if (c_token_is(name, "\\at")) {
    c_expect(parser, ",");
    if (!c_accept(parser, "Old"))
      c_expect(parser, "Pre");
  }
  c_expect(parser, ")");
  return c_expression_new(parser, (CExpression){C_OLD, operand->type, name->span,
                                                .operands = &operand, .n_operands = 1});
}

static const CExpression *parse_result(CParser *parser, const CToken *name) {
  if (parser->context != IN_POSTCONDITION)
    c_fail(parser, name->span, "'%s' may stand only in a postcondition", name->text);
  else if (c_is_void(parser->function->type))
    c_fail(parser, name->span, "'%s' returns no value", parser->function->name);
  return c_expression_new(parser, (CExpression){C_RESULT, C_LONG, .span = name->span});
}

/* The functions of <stdlib.h> and of ACSL that are operators here. */
static const struct {
  const char *name;
  COperator kind;
  bool is_long;
} functional_operators[] = {{"abs", C_ABSOLUTE, false},  {"labs", C_ABSOLUTE, true},
                            {"llabs", C_ABSOLUTE, true}, {"\\abs", C_ABSOLUTE, true},
                            {"\\min", C_MINIMUM, true},  {"\\max", C_MAXIMUM, true}};

/* null if the name is none of them, or the file has its own function. */
static const CExpression *parse_functional(CParser *parser, const CToken *name) {
  for (size_t i = 0; i < G_N_ELEMENTS(functional_operators); i++) {
    if (!c_token_is(name, functional_operators[i].name) ||
        g_hash_table_contains(parser->functions_by_name, name->text))
      continue;
    const COperator kind = functional_operators[i].kind;
    c_expect(parser, "(");
    const CExpression *operands[2] = {c_parse_value(parser)};
    if (kind != C_ABSOLUTE) {
      c_expect(parser, ",");
      operands[1] = c_parse_value(parser);
    }
    c_expect(parser, ")");
    const CType type = functional_operators[i].is_long ? C_LONG : c_int(parser->integers, true);
    return c_expression_new(parser, (CExpression){kind, type, name->span, .operands = operands,
                                                  .n_operands = kind == C_ABSOLUTE ? 1 : 2});
  }
  return nullptr;
}

/* The operand is not evaluated. */
static const CExpression *parse_sizeof(CParser *parser) {
  const Span span = c_take(parser)->span;
  CType type = C_VOID;
  if (c_at(parser, "(") && c_starts_type(parser, parser->token + 1)) {
    c_take(parser);
    type = c_parse_type_name(parser);
    c_expect(parser, ")");
  } else {
    type = c_parse_unary(parser)->type;
  }
  if (c_is_void(type) || (type.bits % CHAR_BIT != 0 && !c_is_bool(type)))
    c_fail(parser, span, "this type has no size in whole bytes");
  return typed_constant(parser, span, (CType){64, false},
                        number_from_int(MAX(type.bits / CHAR_BIT, 1)));
}

static const CExpression *parse_name(CParser *parser) {
  const CVariable *variable = c_find_variable(parser, parser->token->text);
  if (c_starts_type(parser, parser->token) ||
      (variable == nullptr && c_refused_construct(parser->token) != nullptr))
    c_fail_expecting(parser, "an expression");
  const CToken *name = c_expect_name(parser);
  if (variable != nullptr && variable->role == ROLE_ENUMERATOR)
    return typed_constant(parser, name->span, variable->type, variable->value->value);
  if (variable != nullptr)
    return c_expression_new(
        parser, (CExpression){C_VARIABLE, variable->type, name->span, .variable = variable});
  if (c_token_is(name, "\\old") || c_token_is(name, "\\at"))
    return parse_old(parser, name);
  if (c_token_is(name, "\\result") || c_token_is(name, "__return"))
    return parse_result(parser, name);
  if (c_at(parser, "(")) {
    const CExpression *operation = parse_functional(parser, name);
    if (operation == nullptr)
      operation = parse_input(parser, name);
    return operation != nullptr ? operation : parse_call(parser, name);
  }
  if (parser->context != IN_CODE && c_token_is(name, "emp")) /* QCP's empty heap */
    return c_constant(parser, name->span, 1);
  CType type = C_LONG;
  Number value = NUMBER_ZERO;
  if (!c_standard_constant(parser->integers, name->text, &type, &value))
    c_fail_undeclared(parser, name);
  return typed_constant(parser, name->span, type, value);
}

const CExpression *c_parse_operand(CParser *parser) {
  if (parser->token->kind == C_TOKEN_NUMBER)
    return parse_number(parser);
  if (parser->token->kind == C_TOKEN_CHARACTER)
    return parse_character(parser);
  if (c_at(parser, "sizeof"))
    return parse_sizeof(parser);
  if (parser->token->kind == C_TOKEN_NAME)
    return parse_name(parser);
  if (!c_accept(parser, "(")) {
    c_fail_expecting(parser, "an expression");
    return c_constant(parser, parser->token->span, 0);
  }
  const CExpression *inner = c_parse_expression(parser);
  c_expect(parser, ")");
  return inner;
}

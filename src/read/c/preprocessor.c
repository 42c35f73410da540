#include "read/c/preprocessor.h"

#include "read/c/macros.h"
#include "read/c/parser.h"

struct Preprocessor {
  Macros macros;
  GPtrArray *overrides;
  GArray *groups; /* of Group: those that are open */
};

/* From `#if` to `#endif`. */
typedef struct {
  Span span;
  bool is_active;  /* the present branch is read */
  bool is_settled; /* no later branch is */
  bool has_else;
} Group;

Preprocessor *preprocessor_new(Arena *arena, Diagnostics *diagnostics) {
  Preprocessor *preprocessor = g_new(Preprocessor, 1);
  *preprocessor = (Preprocessor){{arena, diagnostics, g_hash_table_new(g_str_hash, g_str_equal), 0},
                                 g_ptr_array_new(),
                                 g_array_new(false, false, sizeof(Group))};
  return preprocessor;
}

void preprocessor_free(Preprocessor *preprocessor) {
  g_hash_table_unref(preprocessor->macros.by_name);
  g_ptr_array_unref(preprocessor->overrides);
  g_array_unref(preprocessor->groups);
  g_free(preprocessor);
}

/* Returns false. */
G_GNUC_PRINTF(3, 4)
static bool refuse(const Preprocessor *preprocessor, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(preprocessor->macros.diagnostics, span, format, arguments);
  va_end(arguments);
  return false;
}

bool preprocessor_override(Preprocessor *preprocessor, const Source *definition) {
  const Macros *macros = &preprocessor->macros;
  g_autoptr(GArray) array = c_lex(definition, true, macros->arena, macros->diagnostics);
  if (array == nullptr)
    return false;
  const CToken *tokens = (const CToken *)array->data;
  if (array->len < 4 || tokens[0].kind != C_TOKEN_NAME || !c_token_is(&tokens[1], "="))
    return refuse(preprocessor, tokens[0].span, "expected NAME=VALUE");
  g_ptr_array_add(
      preprocessor->overrides,
      macros_define(macros, (Macro){tokens, {tokens + 2, array->len - 3}, .is_override = true}));
  return true;
}

void preprocessor_report_unused(const Preprocessor *preprocessor) {
  for (guint i = 0; i < preprocessor->overrides->len; i++) {
    const CToken *name = ((const Macro *)g_ptr_array_index(preprocessor->overrides, i))->name;
    if (!macros_find(&preprocessor->macros, name)->is_mentioned)
      refuse(preprocessor, name->span, "the program has no constant '%s'", name->text);
  }
}

/* In each of these `line` is what follows the `#`. */

static bool define(const Preprocessor *preprocessor, CTokens line) {
  const CToken *name = &line.items[1];
  g_autoptr(GArray) parameters = c_token_array_new();
  const bool takes_arguments = line.size > 2 && c_token_is(name + 1, "(") &&
                               name[1].span.offset == name->span.offset + name->span.length;
  uint32_t next = 2;
  if (takes_arguments) {
    while (++next < line.size && line.items[next].kind == C_TOKEN_NAME) {
      g_array_append_val(parameters, line.items[next]);
      if (!c_token_is(&line.items[++next], ","))
        break;
    }
    if (next >= line.size || !c_token_is(&line.items[next++], ")"))
      return refuse(preprocessor, name->span, "the parameters of a macro must be plain names");
  }
  macros_define(&preprocessor->macros, (Macro){name,
                                               {line.items + next, line.size - next},
                                               c_tokens_of(parameters),
                                               .takes_arguments = takes_arguments});
  return true;
}

static bool change_macro(const Preprocessor *preprocessor, CTokens line) {
  if (line.size < 2 || line.items[1].kind != C_TOKEN_NAME)
    return refuse(preprocessor, line.items->span, "#%s needs a name", line.items->text);
  Macro *earlier = macros_find(&preprocessor->macros, &line.items[1]);
  if (earlier != nullptr && earlier->is_override)
    return earlier->is_mentioned = true;
  if (c_token_is(line.items, "define"))
    return define(preprocessor, line);
  g_hash_table_remove(preprocessor->macros.by_name, line.items[1].text);
  return true;
}

/* Turns a name into 1 if it is a macro, else into 0. */
static bool test_name(const Preprocessor *preprocessor, CToken *token) {
  Macro *macro = macros_find(&preprocessor->macros, token);
  if (token->kind != C_TOKEN_NAME)
    return refuse(preprocessor, token->span, "expected a name");
  const bool is_foreign =
      (g_str_has_prefix(token->text, "__") && !g_str_has_suffix(token->text, "_H__") &&
       !c_token_is(token, "__cplusplus")) ||
      c_standard_constant((Integers){}, token->text, &(CType){}, &(Number){});
  if (macro == nullptr && is_foreign)
    return refuse(preprocessor, token->span,
                  "'%s' depends on the compiler; give it with -D, or drop the test", token->text);
  if (macro != nullptr)
    macro->is_mentioned = true;
  *token = (CToken){C_TOKEN_NUMBER, .text = macro != nullptr ? "1" : "0", .span = token->span};
  return true;
}

/* The condition with numbers for `defined NAME`, and `#ifndef NAME` as `!defined NAME`. */
static bool resolve_defined(const Preprocessor *preprocessor, CTokens line, GArray *output) {
  if (c_token_is(line.items, "ifndef"))
    g_array_append_vals(output,
                        (&(CToken){C_TOKEN_PUNCTUATION, .text = "!", .span = line.items->span}), 1);
  bool is_tested = g_str_has_suffix(line.items->text, "def");
  for (uint32_t i = 1; i < line.size; i++) {
    CToken token = line.items[i];
    if (c_token_is(&token, "defined")) {
      is_tested = true;
      continue;
    }
    if (is_tested && !c_token_is(&token, "(") && !test_name(preprocessor, &token))
      return false;
    is_tested &= c_token_is(&token, "(");
    g_array_append_val(output, token);
  }
  return true;
}

static bool evaluate(Preprocessor *preprocessor, CTokens line, bool *holds) {
  Macros *macros = &preprocessor->macros;
  g_autoptr(GArray) resolved = c_token_array_new();
  g_autoptr(GArray) tokens = c_token_array_new();
  if (!resolve_defined(preprocessor, line, resolved) ||
      !macros_expand(macros, c_tokens_of(resolved), tokens))
    return false;
  for (guint i = 0; i < tokens->len; i++) {
    CToken *token = &g_array_index(tokens, CToken, i);
    if (token->kind == C_TOKEN_NAME && macros_find(macros, token) == nullptr &&
        !test_name(preprocessor, token))
      return false;
  }
  g_array_append_vals(tokens, (&(CToken){C_TOKEN_END, .text = "", .span = line.items->span}), 1);
  g_auto(CParser) parser = c_parser_new((Integers){}, macros->arena, macros->diagnostics);
  c_seek(&parser, (const CToken *)tokens->data);
  *holds = !number_is_zero(c_parse_constant(&parser));
  if (!c_at_end(&parser))
    c_fail_expecting(&parser, "the end of the line");
  return !parser.has_failed;
}

static Group *innermost(const Preprocessor *preprocessor) {
  const GArray *groups = preprocessor->groups;
  return groups->len > 0 ? &g_array_index(groups, Group, groups->len - 1) : nullptr;
}

static bool is_active(const Preprocessor *preprocessor) {
  return innermost(preprocessor) == nullptr || innermost(preprocessor)->is_active;
}

static bool choose_branch(Preprocessor *preprocessor, CTokens line) {
  const CToken *word = line.items;
  if (g_str_has_prefix(word->text, "if")) {
    const Group opened = {word->span, .is_settled = !is_active(preprocessor)};
    g_array_append_val(preprocessor->groups, opened);
  }
  Group *group = innermost(preprocessor);
  const bool ends = c_token_is(word, "endif");
  if (group == nullptr || (group->has_else && !ends))
    return refuse(preprocessor, word->span, "this #%s has no #if", word->text);
  if (ends) {
    g_array_set_size(preprocessor->groups, preprocessor->groups->len - 1);
    return true;
  }
  group->has_else = c_token_is(word, "else");
  group->is_active = !group->is_settled;
  if (group->is_active && !group->has_else && !evaluate(preprocessor, line, &group->is_active))
    return false;
  group->is_settled |= group->is_active;
  return true;
}

static bool run_directive(Preprocessor *preprocessor, CTokens line) {
  static const char *const branches[] = {"if", "ifdef", "ifndef", "elif", "else", "endif", nullptr};
  const CToken *word = line.items;
  if (line.size > 0 && g_strv_contains(branches, word->text))
    return choose_branch(preprocessor, line);
  if (line.size == 0 || (!is_active(preprocessor) && !g_str_has_prefix(word->text, "elif")))
    return true;
  if (c_token_is(word, "define") || c_token_is(word, "undef"))
    return change_macro(preprocessor, line);
  if (!c_token_is(word, "include"))
    return refuse(preprocessor, word->span, "#%s is not supported", word->text);
  return (line.size > 3 && c_token_is(word + 1, "<") && c_token_is(word + line.size - 1, ">")) ||
         refuse(preprocessor, word->span,
                "#include is supported only for standard headers, written as <name.h>");
}

static bool starts_directive(const CToken *token) {
  return token->starts_line && c_token_is(token, "#");
}

const CToken *preprocess(Preprocessor *preprocessor, const Source *source, bool is_condition) {
  Macros *macros = &preprocessor->macros;
  g_autoptr(GArray) input = c_lex(source, is_condition, macros->arena, macros->diagnostics);
  if (input == nullptr)
    return nullptr;
  g_autoptr(GArray) output = g_array_sized_new(false, false, sizeof(CToken), input->len);
  const CToken *tokens = (const CToken *)input->data;
  for (uint32_t next = 0; next < input->len;) {
    const uint32_t first = next++;
    const bool is_directive = starts_directive(&tokens[first]);
    while (next < input->len &&
           !(is_directive ? tokens[next].starts_line : starts_directive(&tokens[next])))
      next++;
    if (is_directive ? !run_directive(preprocessor, (CTokens){tokens + first + 1, next - first - 1})
                     : is_active(preprocessor) &&
                           !macros_expand(macros, (CTokens){tokens + first, next - first}, output))
      return nullptr;
  }
  if (innermost(preprocessor) == nullptr)
    return ARENA_COPY(macros->arena, CToken, output->data, output->len);
  refuse(preprocessor, innermost(preprocessor)->span, "this has no #endif");
  return nullptr;
}

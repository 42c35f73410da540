#include "read/c/macros.h"

constexpr int MAX_EXPANSIONS = 1 << 22;
constexpr int MAX_MACRO_NESTING = 200;

static CTokens copy_tokens(Arena *arena, CTokens tokens) {
  return (CTokens){ARENA_COPY(arena, CToken, tokens.items, tokens.size), tokens.size};
}

Macro *macros_define(const Macros *macros, Macro macro) {
  macro.name = ARENA_COPY(macros->arena, CToken, macro.name, 1);
  macro.body = copy_tokens(macros->arena, macro.body);
  macro.parameters = copy_tokens(macros->arena, macro.parameters);
  Macro *stored = ARENA_COPY(macros->arena, Macro, &macro, 1);
  g_hash_table_insert(macros->by_name, (char *)macro.name->text, stored);
  return stored;
}

Macro *macros_find(const Macros *macros, const CToken *token) {
  return token->kind == C_TOKEN_NAME ? g_hash_table_lookup(macros->by_name, token->text) : nullptr;
}

static bool expand(Macros *macros, CTokens tokens, uint32_t depth, GArray *output);

/* Expands the arguments of the call that the tokens start with, each into an array. Returns the
 * call's length, or zero after an error. */
static uint32_t take_arguments(Macros *macros, const Macro *macro, CTokens call, uint32_t depth,
                               GPtrArray *arguments) {
  for (uint32_t start = 2, end = 2, level = 0; end < call.size; end++) {
    const CToken *token = &call.items[end];
    const bool closes = c_token_is(token, ")");
    if (level > 0 || (!closes && !c_token_is(token, ","))) {
      level = level + c_token_is(token, "(") - closes;
      continue;
    }
    GArray *argument = c_token_array_new();
    g_ptr_array_add(arguments, argument);
    if (!expand(macros, (CTokens){call.items + start, end - start}, depth + 1, argument))
      return 0;
    if (closes &&
        (arguments->len == macro->parameters.size || (end == 2 && macro->parameters.size == 0)))
      return end + 1;
    if (closes)
      break;
    start = end + 1;
  }
  diagnostics_error(macros->diagnostics, call.items->span, "the macro '%s' takes %u argument%s",
                    macro->name->text, macro->parameters.size,
                    macro->parameters.size == 1 ? "" : "s");
  return 0;
}

/* The body's own tokens all take the place of the macro's use. */
static GArray *substitute(const Macro *macro, const GPtrArray *arguments, Span use) {
  GArray *body = c_token_array_new();
  for (uint32_t i = 0; i < macro->body.size && body->len <= MAX_EXPANSIONS; i++) {
    CToken token = macro->body.items[i];
    uint32_t j = 0;
    while (j < macro->parameters.size && !c_token_is(&token, macro->parameters.items[j].text))
      j++;
    token.span = use;
    const CTokens part =
        j < macro->parameters.size ? c_tokens_of(arguments->pdata[j]) : (CTokens){&token, 1};
    g_array_append_vals(body, part.items, part.size);
  }
  return body;
}

/* Of the macro that the tokens start with. Returns how many that takes, or zero after an error. */
static uint32_t expand_use(Macros *macros, Macro *macro, CTokens tokens, uint32_t depth,
                           GArray *output) {
  const Span span = tokens.items->span;
  if (macros->n_expansions > MAX_EXPANSIONS || depth > MAX_MACRO_NESTING) {
    diagnostics_error(macros->diagnostics, span, "this macro expands too far");
    return 0;
  }
  g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  const uint32_t length =
      macro->takes_arguments ? take_arguments(macros, macro, tokens, depth, arguments) : 1;
  if (length == 0)
    return 0;
  g_autoptr(GArray) body = substitute(macro, arguments, span);
  macros->n_expansions += body->len + 1;
  if (body->len > MAX_EXPANSIONS)
    return expand_use(macros, macro, tokens, depth, output); /* to be refused */
  macro->is_mentioned = macro->is_expanding = true;
  const bool is_expanded = expand(macros, c_tokens_of(body), depth + 1, output);
  macro->is_expanding = false;
  return is_expanded ? length : 0;
}

static bool expand(Macros *macros, CTokens tokens, uint32_t depth, GArray *output) {
  for (uint32_t i = 0, length = 1; i < tokens.size; i += length) {
    CToken token = tokens.items[i];
    Macro *macro = macros_find(macros, &token);
    token.is_final |= macro != nullptr && macro->is_expanding;
    const bool is_call = i + 1 < tokens.size && c_token_is(&tokens.items[i + 1], "(");
    length = 1;
    if (macro == nullptr || token.is_final || (macro->takes_arguments && !is_call))
      g_array_append_val(output, token);
    else
      length =
          expand_use(macros, macro, (CTokens){tokens.items + i, tokens.size - i}, depth, output);
    if (length == 0)
      return false;
  }
  return true;
}

bool macros_expand(Macros *macros, CTokens tokens, GArray *output) {
  return expand(macros, tokens, 0, output);
}

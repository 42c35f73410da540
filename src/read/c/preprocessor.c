#include "read/c/preprocessor.h"

#define MAX_EXPANDED_TOKENS (1 << 22)
#define MAX_MACRO_NESTING 200

typedef struct {
  const CToken *name;
  const CToken *body;
  uint32_t size;
  bool is_override;
  bool is_mentioned;
  bool is_expanding;
} Macro;

struct Preprocessor {
  Arena *arena;
  Diagnostics *diagnostics;
  GHashTable *macros; /* by name */
  GPtrArray *overrides;
};

Preprocessor *preprocessor_new(Arena *arena, Diagnostics *diagnostics) {
  Preprocessor *preprocessor = g_new(Preprocessor, 1);
  *preprocessor = (Preprocessor){arena, diagnostics, g_hash_table_new(g_str_hash, g_str_equal),
                                 g_ptr_array_new()};
  return preprocessor;
}

void preprocessor_free(Preprocessor *preprocessor) {
  g_hash_table_unref(preprocessor->macros);
  g_ptr_array_unref(preprocessor->overrides);
  g_free(preprocessor);
}

static Macro *define(Preprocessor *preprocessor, const CToken *name, const CToken *body,
                     uint32_t size) {
  Arena *arena = preprocessor->arena;
  Macro *macro = ARENA_NEW(arena, Macro, 1);
  *macro = (Macro){.name = ARENA_COPY(arena, CToken, name, 1),
                   .body = ARENA_COPY(arena, CToken, body, size),
                   .size = size};
  g_hash_table_insert(preprocessor->macros, (char *)name->text, macro);
  return macro;
}

bool preprocessor_override(Preprocessor *preprocessor, const Source *definition) {
  g_autoptr(GArray) array = c_lex(definition, true, preprocessor->arena, preprocessor->diagnostics);
  if (array == NULL)
    return false;
  const CToken *tokens = (const CToken *)array->data;
  if (array->len < 4 || tokens[0].kind != C_TOKEN_NAME || !c_token_is(&tokens[1], "=")) {
    diagnostics_error(preprocessor->diagnostics, tokens[0].span, "expected NAME=VALUE");
    return false;
  }
  Macro *macro = define(preprocessor, tokens, tokens + 2, array->len - 3);
  macro->is_override = true;
  g_ptr_array_add(preprocessor->overrides, macro);
  return true;
}

void preprocessor_report_unused(const Preprocessor *preprocessor) {
  for (guint i = 0; i < preprocessor->overrides->len; i++) {
    const CToken *name = ((const Macro *)g_ptr_array_index(preprocessor->overrides, i))->name;
    const Macro *last = g_hash_table_lookup(preprocessor->macros, name->text);
    if (!last->is_mentioned)
      diagnostics_error(preprocessor->diagnostics, name->span, "the program has no constant '%s'",
                        name->text);
  }
}

/* `line` is what follows `#define` or `#undef`. */
static bool change_macro(Preprocessor *preprocessor, const CToken *line, uint32_t size,
                         bool defines) {
  if (size > 1 && c_token_is(&line[1], "(") &&
      line[1].span.offset == line->span.offset + line->span.length) {
    diagnostics_error(preprocessor->diagnostics, line->span,
                      "macros with parameters are not supported; make '%s' a function", line->text);
    return false;
  }
  Macro *earlier = g_hash_table_lookup(preprocessor->macros, line->text);
  if (earlier != NULL && earlier->is_override)
    earlier->is_mentioned = true;
  else if (defines)
    define(preprocessor, line, line + 1, size - 1);
  else
    g_hash_table_remove(preprocessor->macros, line->text);
  return true;
}

/* `line` is what follows the `#`. */
static bool run_directive(Preprocessor *preprocessor, const CToken *line, uint32_t size) {
  if (size == 0)
    return true;
  const bool defines = c_token_is(line, "define");
  if ((defines || c_token_is(line, "undef")) && size > 1 && line[1].kind == C_TOKEN_NAME)
    return change_macro(preprocessor, line + 1, size - 1, defines);
  const bool includes = c_token_is(line, "include");
  if (includes && size > 3 && c_token_is(&line[1], "<") && c_token_is(&line[size - 1], ">"))
    return true;
  if (includes)
    diagnostics_error(preprocessor->diagnostics, line->span,
                      "#include is supported only for standard headers, written as <name.h>");
  else if (defines)
    diagnostics_error(preprocessor->diagnostics, line->span, "#define needs a name");
  else
    diagnostics_error(preprocessor->diagnostics, line->span, "#%s is not supported", line->text);
  return false;
}

/* A macro's tokens all take the place of its use. */
static bool expand(Preprocessor *preprocessor, CToken token, uint32_t depth, GArray *output) {
  Macro *macro =
      token.kind == C_TOKEN_NAME ? g_hash_table_lookup(preprocessor->macros, token.text) : NULL;
  if (macro == NULL || macro->is_expanding) {
    g_array_append_val(output, token);
    return true;
  }
  if (output->len > MAX_EXPANDED_TOKENS || depth > MAX_MACRO_NESTING) {
    diagnostics_error(preprocessor->diagnostics, token.span, "this macro expands too far");
    return false;
  }
  macro->is_mentioned = macro->is_expanding = true;
  bool is_expanded = true;
  for (uint32_t i = 0; i < macro->size && is_expanded; i++) {
    CToken part = macro->body[i];
    part.span = token.span;
    is_expanded = expand(preprocessor, part, depth + 1, output);
  }
  macro->is_expanding = false;
  return is_expanded;
}

const CToken *preprocess(Preprocessor *preprocessor, const Source *source, bool is_condition) {
  g_autoptr(GArray) input =
      c_lex(source, is_condition, preprocessor->arena, preprocessor->diagnostics);
  if (input == NULL)
    return NULL;
  g_autoptr(GArray) output = g_array_sized_new(false, false, sizeof(CToken), input->len);
  const CToken *tokens = (const CToken *)input->data;
  for (uint32_t next = 0; next < input->len;) {
    const uint32_t first = next++;
    const bool is_directive = tokens[first].starts_line && c_token_is(&tokens[first], "#");
    while (is_directive && !tokens[next].starts_line)
      next++;
    if (is_directive ? !run_directive(preprocessor, &tokens[first + 1], next - first - 1)
                     : !expand(preprocessor, tokens[first], 0, output))
      return NULL;
  }
  return ARENA_COPY(preprocessor->arena, CToken, output->data, output->len);
}

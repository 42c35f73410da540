/* Building a model. The builder writes .msr text, so one reader gives both their meaning and their
 * checks. Names are quoted and every other text is parsed first, so none can reach past its place.
 */
#include "api/handles.h"
#include "read/msr/fragment.h"
#include "read/msr/names.h"
#include "write/msr_atom.h"
#include "write/msr_statement.h"

#include <inttypes.h>
#include <string.h>

static const char *const keywords[] = {
    [MSRC_PART_INITIAL] = "initial",     [MSRC_PART_RULE] = "rule",   [MSRC_PART_UNSAFE] = "unsafe",
    [MSRC_PART_REACHABLE] = "reachable", [MSRC_PART_NEVER] = "never", [MSRC_PART_BOUND] = "bound",
    [MSRC_PART_UNLESS] = "unless",       [MSRC_PART_EACH] = "each",
};

struct MsrcBuilder {
  char *name;
  GString *text;
  GError *error; /* the first */
  bool is_open;  /* a statement has begun and not ended */
  MsrcPart part; /* that is being filled in, if one is open */
  GString *left;
  GString *right;
  GString *formula;
  GString *fresh;
  GString *sorts;
};

MsrcBuilder *msrc_builder_new(const char *name) {
  MsrcBuilder *builder = g_new(MsrcBuilder, 1);
  *builder = (MsrcBuilder){.name = g_strdup(name),
                           .text = g_string_new(nullptr),
                           .left = g_string_new(nullptr),
                           .right = g_string_new(nullptr),
                           .formula = g_string_new(nullptr),
                           .fresh = g_string_new(nullptr),
                           .sorts = g_string_new(nullptr)};
  return builder;
}

void msrc_builder_free(MsrcBuilder *builder) {
  if (builder == nullptr)
    return;
  GString *texts[] = {builder->text,    builder->left,  builder->right,
                      builder->formula, builder->fresh, builder->sorts};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_string_free(texts[i], TRUE);
  g_clear_error(&builder->error);
  g_free(builder->name);
  g_free(builder);
}

/* Returns the condition. */
static bool insist(MsrcBuilder *builder, bool condition, const char *text, const char *complaint) {
  if (!condition && builder->error == nullptr)
    g_set_error(&builder->error, MSRC_ERROR, MSRC_ERROR_INPUT, "%s: error: '%s' %s", builder->name,
                text, complaint);
  return condition;
}

static GString *append_word(MsrcBuilder *builder, GString *text, const char *word) {
  insist(builder, is_label_name(word), word, "is not a name");
  return g_string_append(text, word);
}

static GString *append_fragment(MsrcBuilder *builder, GString *text, Fragment kind,
                                const char *fragment) {
  g_autoptr(Source) source = source_new(builder->name, fragment, strlen(fragment));
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  if (builder->error == nullptr && !msr_parses_as(kind, source, diagnostics))
    set_input_error(&builder->error, diagnostics);
  bool may_end_in_comment = strchr(fragment, '#') != nullptr || strstr(fragment, "//") != nullptr;
  return g_string_append(g_string_append(text, fragment), may_end_in_comment ? "\n" : "");
}

/* Before an item of a list. */
static GString *separated(GString *list) {
  return g_string_append(list, list->len > 0 ? ", " : "");
}

/* Empties the piece into the text. */
static void flush(MsrcBuilder *builder, const char *opening, GString *piece, const char *if_empty) {
  if (piece->len > 0 || if_empty != nullptr)
    g_string_append_printf(builder->text, "%s%s", opening, piece->len > 0 ? piece->str : if_empty);
  g_string_truncate(piece, 0);
}

static bool has_right_side(MsrcPart part) {
  return part == MSRC_PART_RULE || part == MSRC_PART_EACH;
}

static void end_part(MsrcBuilder *builder) {
  if (builder->part == MSRC_PART_BOUND) {
    flush(builder, " ", builder->formula, "true");
  } else {
    flush(builder, " ", builder->left, "empty");
    flush(builder, " -> ", builder->right, has_right_side(builder->part) ? "empty" : nullptr);
    flush(builder, " : ", builder->formula, nullptr);
  }
}

static void end_statement(MsrcBuilder *builder) {
  if (!builder->is_open)
    return;
  end_part(builder);
  flush(builder, " fresh ", builder->fresh, nullptr);
  flush(builder, " with ", builder->sorts, nullptr);
  g_string_append(builder->text, ";\n");
  builder->is_open = false;
}

void msrc_builder_add_enum(MsrcBuilder *builder, const char *name, const char *const *values) {
  end_statement(builder);
  GString *text = append_word(builder, g_string_append(builder->text, "enum "), name);
  g_string_append(text, " {");
  for (size_t i = 0; values[i] != nullptr; i++)
    append_word(builder, g_string_append(text, i == 0 ? " " : ", "), values[i]);
  g_string_append(text, " };\n");
}

void msrc_builder_add_predicate(MsrcBuilder *builder, const char *name, const MsrcField *fields,
                                size_t arity) {
  end_statement(builder);
  GString *text = builder->text;
  append_predicate_name(g_string_append(text, "pred "), name);
  for (size_t i = 0; i < arity; i++) {
    g_string_append_printf(text, "%s%s", i == 0 ? "(" : ", ", fields[i].is_key ? "key " : "");
    if (fields[i].name != nullptr)
      g_string_append(append_word(builder, text, fields[i].name), ": ");
    append_word(builder, text, fields[i].sort);
  }
  g_string_append(text, arity > 0 ? ");\n" : ";\n");
}

void msrc_builder_add_text(MsrcBuilder *builder, const char *statements) {
  end_statement(builder);
  g_string_append_c(append_fragment(builder, builder->text, FRAGMENT_STATEMENTS, statements), '\n');
}

static bool is_within_statement(MsrcBuilder *builder, const char *text) {
  return insist(builder, builder->is_open, text, "stands outside any statement");
}

void msrc_builder_begin(MsrcBuilder *builder, MsrcPart part, const char *label) {
  g_assert(part <= MSRC_PART_EACH);
  if (part < MSRC_PART_UNLESS) {
    end_statement(builder);
  } else if (is_within_statement(builder, keywords[part])) {
    end_part(builder);
    g_string_append_c(builder->text, ' ');
  }
  builder->part = part;
  builder->is_open = true;
  g_string_append(builder->text, keywords[part]);
  if (label != nullptr) {
    append_label(g_string_append(builder->text, " ["), label);
    g_string_append_c(builder->text, ']');
  }
}

static void add_atom(MsrcBuilder *builder, GString *multiset, MsrcAtom atom) {
  append_separator(multiset, 0);
  append_predicate_name(multiset, atom.predicate);
  size_t arity = 0;
  for (; atom.arguments != nullptr && atom.arguments[arity] != nullptr; arity++)
    append_fragment(builder, g_string_append(multiset, arity == 0 ? "(" : ", "), FRAGMENT_TERM,
                    atom.arguments[arity]);
  g_string_append(multiset, arity > 0 ? ")" : "");
  if (atom.copies == MSRC_ANY_COPIES)
    g_string_append_c(multiset, '*');
  else if (atom.copies > 1)
    g_string_append_printf(multiset, "^%" PRIu64, atom.copies);
}

void msrc_builder_match(MsrcBuilder *builder, MsrcAtom atom) {
  if (is_within_statement(builder, atom.predicate) &&
      insist(builder, builder->part != MSRC_PART_BOUND, atom.predicate,
             "is matched by a bound, which has only a formula"))
    add_atom(builder, builder->left, atom);
}

void msrc_builder_produce(MsrcBuilder *builder, MsrcAtom atom) {
  if (insist(builder, builder->is_open && has_right_side(builder->part), atom.predicate,
             "is produced outside a rule or an 'each'"))
    add_atom(builder, builder->right, atom);
}

void msrc_builder_require(MsrcBuilder *builder, const char *formula) {
  if (!is_within_statement(builder, formula))
    return;
  g_string_append_c(separated(builder->formula), '(');
  g_string_append_c(append_fragment(builder, builder->formula, FRAGMENT_FORMULA, formula), ')');
}

void msrc_builder_set_sort(MsrcBuilder *builder, const char *variable, const char *sort) {
  if (!is_within_statement(builder, variable))
    return;
  append_word(builder, separated(builder->sorts), variable);
  append_word(builder, g_string_append(builder->sorts, ": "), sort);
}

void msrc_builder_set_fresh(MsrcBuilder *builder, const char *variable) {
  if (is_within_statement(builder, variable))
    append_word(builder, separated(builder->fresh), variable);
}

MsrcModel *msrc_builder_finish(MsrcBuilder *builder, const MsrcOptions *options, GError **error) {
  end_statement(builder);
  if (builder->error != nullptr) {
    g_propagate_error(error, g_error_copy(builder->error));
    return nullptr;
  }
  MsrcOptions as_msr = *options;
  as_msr.format = "msr";
  return msrc_model_read(&(MsrcSource){.name = builder->name, .text = builder->text}, &as_msr,
                         error);
}

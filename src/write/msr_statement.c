#include "write/msr_statement.h"

#include "write/msr_atom.h"
#include "write/msr_variables.h"

#include <inttypes.h>
#include <string.h>

Writer writer_new(GString *text, const Model *model, const Sort *domain) {
  return (Writer){.text = text,
                  .model = model,
                  .domain = domain,
                  .clause_separator = " ",
                  .shows_labels = true,
                  .scratch = arena_new(),
                  .buffer = g_string_new(nullptr)};
}

void writer_clear(Writer *writer) {
  arena_free(writer->scratch);
  g_string_free(writer->buffer, TRUE);
}

static void put(Writer *writer, const char *text) {
  g_string_append(writer->text, text);
}

/* Empties the buffer into the scratch arena. */
static const char *take_buffer(Writer *writer) {
  const char *text = arena_string(writer->scratch, writer->buffer->str, writer->buffer->len);
  g_string_truncate(writer->buffer, 0);
  return text;
}

static void begin_statement(Writer *writer, const char *keyword, const char *label) {
  arena_reset(writer->scratch);
  put(writer, keyword);
  if (label != nullptr && writer->shows_labels) {
    put(writer, " [");
    append_label(writer->text, label);
    put(writer, "]");
  }
  put(writer, " ");
}

static void end_statement(Writer *writer, SortedSymbols stated) {
  for (uint32_t i = 0; i < stated.size; i++)
    g_string_append_printf(writer->text, "%s%s: %s", i == 0 ? " with " : ", ",
                           stated.items[i].symbol->text, stated.items[i].sort->name);
  put(writer, ";");
}

void append_copies(GString *text, Copies copies) {
  if (copies != 1)
    g_string_append_printf(text, "^%" PRId64, copies);
}

static const char *argument_text(Writer *writer, const Block *block, const Atom *atom,
                                 uint32_t field) {
  append_term(writer->buffer, block->terms[atom->arguments[field]],
              atom->predicate->fields[field].sort, &block->notation);
  return take_buffer(writer);
}

/* On a right side, `is_kept` says which fields are left out. Elsewhere it is null. */
static void write_atom(Writer *writer, const Block *block, const Atom *atom, const bool *is_kept) {
  const Predicate *predicate = atom->predicate;
  const char **arguments = ARENA_NEW(writer->scratch, const char *, predicate->arity);
  bool *is_any = ARENA_NEW(writer->scratch, bool, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (is_kept != nullptr && is_kept[i])
      continue;
    arguments[i] = argument_text(writer, block, atom, i);
    is_any[i] = strcmp(arguments[i], "_") == 0;
  }
  if (is_kept == nullptr)
    choose_omissions(predicate, is_any, SAVING_ANY_VALUE);
  append_atom(writer->text, predicate, is_kept == nullptr ? is_any : is_kept, arguments);
}

void append_separator(GString *text, size_t start) {
  if (text->len > start)
    g_string_append(text, " | ");
}

static void write_elements(Writer *writer, const Block *block, const Multiset *multiset) {
  size_t start = writer->text->len;
  for (uint32_t i = 0; i < multiset->n_counts; i++) {
    Count count = multiset->counts[i];
    append_separator(writer->text, start);
    append_predicate_name(writer->text, model_predicate(writer->model, count.predicate)->name);
    append_copies(writer->text, count.copies);
  }
  for (uint32_t i = 0; i < multiset->n_atoms; i++) {
    append_separator(writer->text, start);
    write_atom(writer, block, &multiset->atoms[i],
               multiset == &block->right ? block->is_omitted[i] : nullptr);
  }
}

static void write_multiset(Writer *writer, const Block *block, const Multiset *multiset) {
  if (multiset->n_counts == 0 && multiset->n_atoms == 0)
    put(writer, "empty");
  write_elements(writer, block, multiset);
}

static void write_constraint(Writer *writer, const Block *block, SortedSymbols anchored) {
  for (uint32_t i = 0; i < anchored.size; i++) {
    const char *name = anchored.items[i].symbol->text;
    g_string_append_printf(writer->text, "%s%s = %s", i == 0 ? " : " : ", ", name, name);
  }
  if (block->formula == &formula_true)
    return;
  if (anchored.size == 0)
    append_formula(g_string_append(writer->text, " : "), block->formula, &block->notation);
  else
    append_conjunct(g_string_append(writer->text, ", "), block->formula, &block->notation);
}

static Remarks prepare(Writer *writer, Block *blocks, uint32_t n_blocks, bool inlines_equalities) {
  for (uint32_t i = 0; i < n_blocks; i++)
    block_expand(&blocks[i], inlines_equalities, writer->scratch);
  return name_variables(blocks, n_blocks, writer->domain, writer->scratch);
}

static Multiset multiset_of_atom(const Atom *atom) {
  return (Multiset){.atoms = atom, .n_atoms = atom->predicate != nullptr};
}

static void write_star(Writer *writer, const Block *block) {
  bool is_constrained = block->formula != &formula_true;
  put(writer, is_constrained ? "(" : "");
  write_elements(writer, block, &block->left);
  write_constraint(writer, block, (SortedSymbols){});
  put(writer, is_constrained ? ")*" : "*");
}

void write_initial(Writer *writer, const Initial *initial) {
  begin_statement(writer, "initial", nullptr);
  uint32_t n_blocks = 1 + initial->n_stars;
  Block *blocks = ARENA_NEW(writer->scratch, Block, n_blocks);
  blocks[0] =
      (Block){.scope = &initial->scope, .left = initial->multiset, .formula = initial->formula};
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const Star *star = &initial->stars[i];
    blocks[1 + i] = (Block){.kind = BLOCK_STAR,
                            .scope = &star->scope,
                            .left = multiset_of_atom(&star->atom),
                            .formula = star->formula};
  }
  Remarks remarks = prepare(writer, blocks, n_blocks, false);

  size_t start = writer->text->len;
  write_elements(writer, blocks, &blocks->left);
  for (uint32_t i = 1; i < n_blocks; i++) {
    append_separator(writer->text, start);
    write_star(writer, &blocks[i]);
  }
  if (writer->text->len == start)
    put(writer, "empty");
  write_constraint(writer, blocks, remarks.anchored);
  end_statement(writer, remarks.stated);
}

static Block *blocks_of_rule(const Rule *rule, Arena *scratch) {
  Block *blocks = ARENA_NEW(scratch, Block, 1 + rule_written_unless(rule) + rule->n_each);
  Block *block = blocks;
  *block++ = (Block){
      .scope = &rule->scope, .left = rule->left, .right = rule->right, .formula = rule->formula};
  for (uint32_t i = 0; i < rule_written_unless(rule); i++) {
    const UnlessClause *clause = &rule->unless[i];
    *block++ = (Block){.kind = BLOCK_UNLESS,
                       .scope = &clause->scope,
                       .left = clause->pattern,
                       .formula = clause->formula};
  }
  for (uint32_t i = 0; i < rule->n_each; i++) {
    const EachClause *clause = &rule->each[i];
    *block++ = (Block){.kind = BLOCK_EACH,
                       .scope = &clause->scope,
                       .left = multiset_of_atom(&clause->from),
                       .right = multiset_of_atom(&clause->to),
                       .formula = clause->formula};
  }
  return blocks;
}

void write_rule(Writer *writer, const Rule *rule) {
  begin_statement(writer, "rule", rule->name);
  uint32_t n_blocks = 1 + rule_written_unless(rule) + rule->n_each;
  Block *blocks = blocks_of_rule(rule, writer->scratch);
  Remarks remarks = prepare(writer, blocks, n_blocks, false);
  for (const Block *block = blocks; block < blocks + n_blocks; block++) {
    if (block->kind != BLOCK_OWN) {
      put(writer, writer->clause_separator);
      put(writer, block->kind == BLOCK_EACH ? "each " : "unless ");
    }
    write_multiset(writer, block, &block->left);
    if (block->kind != BLOCK_UNLESS) {
      put(writer, " -> ");
      write_multiset(writer, block, &block->right);
    }
    write_constraint(writer, block, block == blocks ? remarks.anchored : (SortedSymbols){});
  }
  end_statement(writer, remarks.stated);
}

static Block block_of_pattern(const Pattern *pattern) {
  return (Block){.scope = &pattern->scope, .left = pattern->multiset, .formula = pattern->formula};
}

static void write_pattern(Writer *writer, const Pattern *pattern) {
  Block block = block_of_pattern(pattern);
  Remarks remarks = prepare(writer, &block, 1, true);
  write_multiset(writer, &block, &block.left);
  write_constraint(writer, &block, remarks.anchored);
  for (uint32_t i = 0; i < pattern->n_absences; i++) {
    if (!kind_is_empty(pattern->absences[i]))
      append_kind(g_string_append(writer->text, " unless "), pattern->absences[i], " unless ",
                  writer->scratch);
  }
  end_statement(writer, remarks.stated);
}

static const char *bound_text(Writer *writer, const Bound *bound) {
  Symbol *symbols = ARENA_NEW(writer->scratch, Symbol, bound->scope.size);
  const Symbol **by_variable = ARENA_NEW(writer->scratch, const Symbol *, bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++) {
    symbols[v].is_sum = append_measure(writer->buffer, bound->measures[v], writer->scratch);
    symbols[v].text = take_buffer(writer);
    symbols[v].rank = bound->measures[v].kind.predicate->id;
    by_variable[v] = &symbols[v];
  }
  Notation notation = {.scope = &bound->scope, .symbols = by_variable, .scratch = writer->scratch};
  append_formula(writer->buffer, bound->formula, &notation);
  return take_buffer(writer);
}

PropertyPieces property_pieces(Writer *writer, const Property *property) {
  if (property->kind == PROPERTY_BOUND)
    return (PropertyPieces){.formula = bound_text(writer, &property->bound)};
  Block block = block_of_pattern(&property->pattern);
  prepare(writer, &block, 1, true);
  g_autoptr(GPtrArray) arguments = g_ptr_array_sized_new(1);
  for (uint32_t i = 0; i < block.left.n_atoms; i++) {
    for (uint32_t field = 0; field < block.left.atoms[i].predicate->arity; field++)
      g_ptr_array_add(arguments,
                      (gpointer)argument_text(writer, &block, &block.left.atoms[i], field));
  }
  append_formula(writer->buffer, block.formula, &block.notation);
  return (PropertyPieces){
      .arguments = ARENA_COPY(writer->scratch, const char *, arguments->pdata, arguments->len),
      .formula = take_buffer(writer)};
}

void write_property(Writer *writer, const Property *property) {
  static const char *const keywords[] = {
      [PROPERTY_UNSAFE] = "unsafe",
      [PROPERTY_REACHABLE] = "reachable",
      [PROPERTY_NEVER] = "never",
      [PROPERTY_BOUND] = "bound",
  };
  begin_statement(writer, keywords[property->kind], property->name);
  if (property->kind == PROPERTY_BOUND)
    g_string_append_printf(writer->text, "%s;", bound_text(writer, &property->bound));
  else
    write_pattern(writer, &property->pattern);
}

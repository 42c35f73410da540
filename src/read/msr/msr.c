#include "read/msr/msr.h"

#include "read/checks.h"
#include "read/msr/declarations.h"
#include "read/msr/expansion.h"
#include "read/msr/labels.h"
#include "read/msr/parser.h"
#include "read/msr/statements.h"

#include <string.h>

constexpr int STATEMENTS_PER_POLL = 16;

/* What parsing yields. */
typedef struct {
  Arena *arena;
  Names names;
  const Statement *statements;
  GPtrArray *overrides; /* of const Statement, from -D */
  Span end;             /* just past the last token */
  bool is_whole;        /* every statement parsed */
} Document;

static void document_clear(Document *document) {
  arena_free(document->arena);
  names_clear(&document->names);
  g_ptr_array_unref(document->overrides);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Document, document_clear)

/* The names go into the given arena, since the result keeps them. */
static Document parse_document(const Source *source, Arena *arena, Budget *budget,
                               Diagnostics *diagnostics) {
  Document document = {
      .arena = arena_new(), .names = names_new(arena), .overrides = g_ptr_array_new()};
  uint32_t n_errors = diagnostics_error_count(diagnostics);
  g_auto(Cursor) cursor = cursor_new(source, &document.names, document.arena, budget, diagnostics);
  document.statements = parse_statements(&cursor);
  document.end =
      (Span){.source = source, .offset = cursor.previous.offset + cursor.previous.length};
  document.is_whole = diagnostics_error_count(diagnostics) == n_errors;
  return document;
}

static void parse_overrides(Document *document, Model *model, const ReadOptions *options,
                            Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < options->n_definitions; i++) {
    Source *source = source_new("-D", options->definitions[i], strlen(options->definitions[i]));
    g_ptr_array_add(model->sources, source);
    g_auto(Cursor) cursor =
        cursor_new(source, &document->names, document->arena, options->budget, diagnostics);
    const Statement *override = parse_definition(&cursor);
    if (override != nullptr)
      g_ptr_array_add(document->overrides, (gpointer) override);
  }
}

/* The first statement whose kind is in the range, or null. */
static const Statement *find_statement(const Document *document, StatementKind first,
                                       StatementKind last) {
  const Statement *statement = document->statements;
  while (statement != nullptr && (statement->kind < first || statement->kind > last))
    statement = statement->next;
  return statement;
}

static bool has_atom(const AtomSyntax *atom, const Name *predicate) {
  while (atom != nullptr && atom->predicate.name != predicate)
    atom = atom->next;
  return atom != nullptr;
}

static bool is_consumed(const Document *document, const Name *predicate) {
  for (const Statement *rule = document->statements; rule != nullptr; rule = rule->next) {
    if (rule->kind == STATEMENT_RULE && has_atom(rule->left, predicate))
      return true;
    for (const ClauseSyntax *clause = rule->clauses; clause != nullptr; clause = clause->next) {
      if (clause->is_each && has_atom(clause->left, predicate))
        return true;
    }
  }
  return false;
}

/* Puts `initial init;` before the statements of a file that has no `initial`. With shared
 * variables, `init` is there only if a rule consumes it. */
static void add_implicit_initial(Document *document, bool is_searched, Diagnostics *diagnostics) {
  if (find_statement(document, STATEMENT_INITIAL, STATEMENT_INITIAL) != nullptr)
    return;
  const Name *init = names_intern(&document->names, "init");
  const Statement *rule = find_statement(document, STATEMENT_RULE, STATEMENT_RULE);
  Span span = {.source = document->end.source, .offset = rule == nullptr ? 0 : rule->span.offset};
  bool has_init = is_consumed(document, init);
  bool has_shared = find_statement(document, STATEMENT_SHARED, STATEMENT_SHARED) != nullptr;
  if (is_searched && document->is_whole && !has_init && !has_shared)
    diagnostics_error(diagnostics, span,
                      "with no 'initial' statement the initial configuration is 'init', but no "
                      "rule consumes it; add an 'initial' statement, or a rule 'init -> ...'");
  AtomSyntax *atom = ARENA_NEW(document->arena, AtomSyntax, 1);
  atom->predicate = (Word){.name = init, .span = span};
  Statement *initial = ARENA_NEW(document->arena, Statement, 1);
  *initial = (Statement){.kind = STATEMENT_INITIAL,
                         .span = span,
                         .left = has_init || !has_shared ? atom : nullptr,
                         .next = document->statements};
  document->statements = initial;
}

static void begin_statement(Reader *reader, const Statement *statement) {
  reader->statement = statement->span;
  reader->has_failed = false;
  arena_reset(reader->scratch);
}

static void add_statement(Model *model, Variables *variables, Labels *labels,
                          const Statement *statement) {
  Reader *reader = variables->reader;
  if (statement->kind < STATEMENT_INITIAL)
    return;
  if (reader->has_sugar)
    statement = expand_statement(reader, statement);
  if (reader->has_failed)
    return;
  if (statement->kind == STATEMENT_INITIAL) {
    Initial initial = build_initial(variables, statement);
    if (!reader->has_failed)
      model_add_initial(model, initial);
  } else if (statement->kind == STATEMENT_RULE) {
    Rule rule = build_rule(variables, statement);
    rule.name = labels_name(labels, statement);
    if (!reader->has_failed)
      model_add_rule(model, rule);
  } else {
    Property property = build_property(variables, statement);
    property.name = labels_name(labels, statement);
    if (!reader->has_failed)
      model_add_property(model, property);
  }
}

/* Returns whether every `initial` statement was added. */
static bool add_statements(Reader *reader, Model *model, const Statement *statements,
                           Budget *budget) {
  g_auto(Variables) variables = variables_new(reader);
  Labels labels = {.reader = reader};
  labels_claim(&labels, statements);
  uint32_t n_statements = 0;
  uint32_t n_initials = 0;
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    if (++n_statements % STATEMENTS_PER_POLL == 0 && !budget_poll(budget))
      return false;
    begin_statement(reader, statement);
    add_statement(model, &variables, &labels, statement);
    n_initials += statement->kind == STATEMENT_INITIAL;
  }
  return n_initials == model->initials->len;
}

void msr_read_model(Model *model, const Source *source, const ReadOptions *options,
                    Diagnostics *diagnostics) {
  g_auto(Document) document = parse_document(source, model->arena, options->budget, diagnostics);
  if (budget_stopped(options->budget))
    return;
  parse_overrides(&document, model, options, diagnostics);
  const bool is_searched = !purpose_is_transformer(options->program.purpose);
  const bool is_empty = document.statements == nullptr;
  add_implicit_initial(&document, is_searched && !is_empty, diagnostics);
  const bool needs_property = !options->needs_no_property || is_empty;
  if (is_searched && needs_property && document.is_whole &&
      find_statement(&document, STATEMENT_UNSAFE, STATEMENT_BOUND) == nullptr)
    diagnostics_error(diagnostics, document.end,
                      "the file has no property; add one, such as 'unsafe use | use;'");

  g_autoptr(GArray) shared = shared_variables_new(document.statements, &document.names);
  g_auto(Reader) reader = reader_new(model, &document.names, diagnostics);
  reader.shared = shared;
  declare_values(&reader, model, document.statements, document.overrides);
  declare_predicates(&reader, model, document.statements, !is_searched);
  if (add_statements(&reader, model, document.statements, options->budget) && document.is_whole)
    check_initials_satisfiable(model, options->budget, diagnostics);
  check_properties_satisfiable(model, options->budget, diagnostics);
}

void msr_read_certificate(Certificate *certificate, const Model *model, const Source *source,
                          Budget *budget, Diagnostics *diagnostics) {
  g_auto(Document) document = parse_document(source, certificate->arena, budget, diagnostics);
  if (budget_stopped(budget))
    return;
  intern_model_names(&document.names, model);
  g_auto(Reader) reader = reader_new(model, &document.names, diagnostics);
  reader.is_certificate = true;
  adopt_model_names(&reader, &document.names);

  g_auto(Variables) variables = variables_new(&reader);
  Labels labels = {.reader = &reader};
  labels_claim(&labels, document.statements);
  for (const Statement *statement = document.statements; statement != nullptr;
       statement = statement->next) {
    if (certificate->lemmas->len % STATEMENTS_PER_POLL == 0 && !budget_poll(budget))
      return;
    begin_statement(&reader, statement);
    if (statement->kind != STATEMENT_NEVER && statement->kind != STATEMENT_BOUND) {
      reader_fail(&reader, statement->span, "a certificate has only 'never' and 'bound', not '%s'",
                  statement_keyword(statement->kind));
      continue;
    }
    Property lemma = build_property(&variables, statement);
    lemma.name = labels_name(&labels, statement);
    g_ptr_array_add(certificate->lemmas, ARENA_COPY(certificate->arena, Property, &lemma, 1));
  }
}

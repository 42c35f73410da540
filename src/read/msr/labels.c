#include "read/msr/labels.h"

static bool *claim_of(const Reader *reader, const Name *name, StatementKind kind) {
  Meaning *meaning = reader_meaning(reader, name);
  return kind == STATEMENT_RULE ? &meaning->labels_rule : &meaning->labels_property;
}

void labels_claim(Labels *labels, const Statement *statements) {
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    Word label = statement->name;
    if (statement->kind < STATEMENT_RULE || label.name == nullptr)
      continue;
    bool *is_claimed = claim_of(labels->reader, label.name, statement->kind);
    if (*is_claimed)
      reader_fail(labels->reader, label.span, "another %s is already labelled '%s'",
                  statement->kind == STATEMENT_RULE ? "rule" : "property", label.name->text);
    *is_claimed = true;
  }
}

const char *labels_name(Labels *labels, const Statement *statement) {
  if (statement->name.name != nullptr)
    return statement->name.name->text;
  const Reader *reader = labels->reader;
  while (true) {
    const char *text = arena_printf(reader->arena, "%s%u", statement_keyword(statement->kind),
                                    ++labels->n_unlabelled[statement->kind]);
    const Name *name = g_hash_table_lookup(reader->names->by_text, text);
    if (name == nullptr || !*claim_of(reader, name, statement->kind))
      return text;
  }
}

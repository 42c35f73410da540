/* Initial statements, rules and properties as text. Each ends in `;`. */
#pragma once

#include "model/model.h"

typedef struct {
  GString *text;
  const Model *model;
  const Sort *domain; /* under which the text will be read; null if that is not known */
  const char *clause_separator;
  bool shows_labels;
  Arena *scratch;
  GString *buffer;
} Writer;

/* It writes labels, and a statement on one line. */
Writer writer_new(GString *text, const Model *model, const Sort *domain);
void writer_clear(Writer *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, writer_clear)

void write_initial(Writer *writer, const Initial *initial);
void write_rule(Writer *writer, const Rule *rule);
void write_property(Writer *writer, const Property *property);

/* What `write_property` puts together. It lasts until the writer's next statement. */
typedef struct {
  const char *const *arguments; /* of the pattern's atoms, one atom after another */
  const char *formula;
} PropertyPieces;

PropertyPieces property_pieces(Writer *writer, const Property *property);

/* Starts an element of the multiset that began at `start`. */
void append_separator(GString *text, size_t start);
/* `^k`, unless k is 1. */
void append_copies(GString *text, Copies copies);

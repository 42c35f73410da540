/* What the stages after parsing share: the meaning of each name, and the way to fail. */
#pragma once

#include "model/model.h"
#include "read/msr/syntax.h"

typedef enum {
  VALUE_NONE,
  VALUE_PENDING,
  VALUE_EVALUATING,
  VALUE_KNOWN,
  VALUE_FAULTY, /* and reported */
  VALUE_DEFINED,
  VALUE_SHARED, /* also with a prime */
} ValueState;

typedef struct SharedVariable SharedVariable;

/* A name may be several of these things at once. */
typedef struct {
  const Predicate *predicate;
  const Sort *enumeration;

  /* As a constant, or a value of an enum. */
  ValueState state;
  const Expression *definition; /* only of a constant that this text declares */
  const Sort *sort;
  Number value;

  const Statement *declaration; /* of a definition or a shared variable */
  SharedVariable *shared;       /* that it names, with or without a prime */
  SharedVariable *holds;        /* as a predicate */
  SharedVariable *is_after;     /* as a variable: whose next value it is */

  /* As a variable of the current statement. */
  uint32_t usage; /* one more than its index among the usages; 0 for none */
  Variable variable;

  bool labels_rule;
  bool labels_property;
} Meaning;

typedef struct {
  const Model *model;
  Arena *arena;   /* of the result */
  Arena *scratch; /* reset after each statement */
  Diagnostics *diagnostics;
  const Names *names;
  Meaning *meanings; /* by the index of the name */
  const Sort *domain;
  GArray *shared; /* of SharedVariable, owned by the document */
  Span statement; /* that is being built, if any */
  bool has_sugar; /* a definition or a shared variable */
  bool is_certificate;
  bool has_failed; /* in the current statement */
  uint32_t depth;  /* of the evaluation of terms */
} Reader;

/* Call when all text is parsed. The result's arena is that of the names. */
Reader reader_new(const Model *model, const Names *names, Diagnostics *diagnostics);
void reader_clear(Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

/* Returns whether the message is shown, and so whether advice on it is worth computing. */
bool reader_fail(Reader *reader, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Fails without a message if a statement that did not parse may have done that much for the name.
 * Returns whether it did. */
bool reader_fail_in_doubt(Reader *reader, const Name *name, Doubt doubt);

/* These two return null after failing. */
const Predicate *reader_find_predicate(Reader *reader, Word name);
const Sort *reader_find_sort(Reader *reader, Word name);

/* The constant, value of an enum, definition or shared variable that a misspelt name most likely
 * stands for, or null. */
const char *reader_nearest_value(const Reader *reader, const Name *name);

static inline Meaning *reader_meaning(const Reader *reader, const Name *name) {
  return &reader->meanings[name->index];
}

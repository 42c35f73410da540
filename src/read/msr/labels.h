/* The names of rules and of properties. No two of either are the same. */
#pragma once

#include "read/msr/reader.h"

/* Starts as `(Labels){.reader = reader}`. */
typedef struct {
  Reader *reader;
  uint32_t n_unlabelled[N_STATEMENT_KINDS];
} Labels;

/* Notes the written labels, and reports those that repeat. */
void labels_claim(Labels *labels, const Statement *statements);

/* The statement's label, or else the next of `rule1`, `rule2`, ... that is not one. */
const char *labels_name(Labels *labels, const Statement *statement);

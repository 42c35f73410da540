/* Names, atoms and kinds as text. */
#pragma once

#include "model/property.h"

/* In quotes, unless the language can do without. */
void append_predicate_name(GString *text, const char *name);
void append_label(GString *text, const char *name);

/* Whether it has one that the language can write. */
bool field_has_name(const Field *field);

/* Whether all its fields have one. */
bool is_record(const Predicate *predicate);

/* About how many characters it saves to leave out a field. */
typedef enum {
  SAVING_ANY_VALUE = 3, /* `_, ` */
  SAVING_KEPT = 6,      /* a variable on each side */
} Saving;

/* Takes the fields that could be left out of an atom, and clears those that are better shown: all
 * of them if the atom has few fields, and is shorter without named fields. */
void choose_omissions(const Predicate *predicate, bool *is_omitted, Saving saving);

/* With named fields if any is omitted. */
void append_atom(GString *text, const Predicate *predicate, const bool *is_omitted,
                 const char *const *arguments);

bool kind_is_empty(Kind kind);
/* The atoms, with `_` and single values, that make up a kind, each after the separator but the
 * first. The kind must not be empty. */
void append_kind(GString *text, Kind kind, const char *separator, Arena *scratch);

/* Returns whether the text is a sum of several counts. */
bool append_measure(GString *text, Measure measure, Arena *scratch);

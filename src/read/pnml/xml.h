/* XML documents as trees. Only xml.c knows Expat. */
#pragma once

#include "base/arena.h"
#include "base/budget.h"
#include "base/diagnostics.h"

#include <string.h>

/* Below that of formulas in .msr, so that a query can be converted. */
constexpr int MAX_XML_DEPTH = 200;

/* All strings are UTF-8. */
typedef struct Element {
  const char *name;              /* without the prefix of a namespace */
  const char *const *attributes; /* names and values in turn, up to a null */
  const char *text; /* of an element without children: trimmed, and each gap is one space */
  const struct Element *children;
  const struct Element *next;
  Span span; /* of the name in its opening tag */
} Element;

/* Elements with a name in `ignored`, which ends in null, are left out with all that they hold.
 * Returns the root; null if it reported an error, or if the budget stopped. */
const Element *xml_parse(const Source *source, const char *const *ignored, Arena *arena,
                         Budget *budget, Diagnostics *diagnostics);

/* These return null if there is none, or no element. */
const Element *element_child(const Element *element, const char *name);
const char *element_attribute(const Element *element, const char *name);

/* Reports an error at the element, and returns false. */
bool element_reject(const Element *element, Diagnostics *diagnostics, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline bool element_is(const Element *element, const char *name) {
  return element->name[0] == name[0] && strcmp(element->name, name) == 0;
}

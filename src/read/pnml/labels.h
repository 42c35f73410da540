/* The labels of PNML elements: what they say, in each tool's way of saying it. */
#pragma once

#include "read/net/net.h"
#include "read/pnml/xml.h"

/* Elements that say nothing about behaviour, up to a null. */
extern const char *const pnml_decorations[];

/* The content of <text> or <value>, the attribute `value`, or else its own text. Empty for null. */
const char *label_text(const Element *label);

/* Leaves `number` alone if the owner has no such label, or an empty one. False after an error. */
bool label_number(const Element *owner, const char *name, Copies *number, Diagnostics *diagnostics);

/* Reports a label that is repeated or not in `known`, which ends in null: to skip one might change
 * the verdict. */
bool check_labels(const Element *owner, const char *const *known, Diagnostics *diagnostics);
bool reject_extension(const Element *element, Diagnostics *diagnostics);

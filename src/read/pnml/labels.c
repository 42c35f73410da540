#include "read/pnml/labels.h"

#include <inttypes.h>

const char *const pnml_decorations[] = {"graphics", "toolspecific",   "arcpath", "orientation",
                                        "rate",     "infiniteServer", "tagged",  nullptr};

const char *label_text(const Element *label) {
  if (label == nullptr)
    return "";
  const Element *content = element_child(label, "text");
  if (content == nullptr)
    content = element_child(label, "value");
  if (content != nullptr)
    return content->text;
  const char *value = element_attribute(label, "value");
  return value != nullptr ? value : label->text;
}

bool label_number(const Element *owner, const char *name, Copies *number,
                  Diagnostics *diagnostics) {
  const Element *label = element_child(owner, name);
  const char *text = label_text(label);
  if (*text == '\0')
    return label == nullptr || label->children == nullptr ||
           element_child(label, "text") != nullptr || element_child(label, "value") != nullptr ||
           reject_extension(label->children, diagnostics);
  /* PIPE puts the colour of its tokens first. */
  const char *digits = g_str_has_prefix(text, "Default,") ? strchr(text, ',') + 1 : text;
  gint64 value = 0;
  if (!g_ascii_string_to_signed(digits, 10, 0, MAX_TOKENS, &value, nullptr))
    return element_reject(label, diagnostics,
                          "expected a number from 0 to %" PRId64 ", not '%.60s'", MAX_TOKENS, text);
  *number = value;
  return true;
}

bool reject_extension(const Element *element, Diagnostics *diagnostics) {
  return element_reject(element, diagnostics,
                        "<%s> is no part of a place/transition net; coloured and timed nets are "
                        "not read",
                        element->name);
}

bool check_labels(const Element *owner, const char *const *known, Diagnostics *diagnostics) {
  static const char *const attributes[] = {"initialMarking", "inscription", "weight", "capacity"};
  for (const Element *label = owner->children; label != nullptr; label = label->next) {
    if (!g_strv_contains(known, label->name))
      return reject_extension(label, diagnostics);
    if (element_child(owner, label->name) != label)
      return element_reject(label, diagnostics, "this <%s> already has <%s>", owner->name,
                            label->name);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
    if (element_attribute(owner, attributes[i]) != nullptr)
      return element_reject(owner, diagnostics,
                            "the attribute '%s' is no part of PNML; export the net as PNML",
                            attributes[i]);
  }
  return true;
}

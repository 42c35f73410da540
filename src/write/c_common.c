#include "write/c_common.h"

#include "write/json.h"

Listing listing_open(GString *text, bool is_json, const char *separator) {
  return (Listing){g_string_append(text, is_json ? "{" : ""), is_json, is_json ? ", " : separator,
                   0};
}

void listing_add_text(Listing *listing, const char *name, const char *value) {
  if (name == nullptr || name[0] == '\0')
    return;
  GString *text = g_string_append(listing->text, listing->count++ > 0 ? listing->separator : "");
  if (listing->is_json) {
    json_append_string(text, name);
    json_append_string(g_string_append(text, ": "), value);
  } else {
    g_string_append_printf(text, "%s = %s", name, value);
  }
}

void listing_add(Listing *listing, const char *name, Number value) {
  g_autoptr(GString) digits = g_string_new(nullptr);
  number_append(digits, value);
  listing_add_text(listing, name, digits->str);
}

void listing_close(const Listing *listing) {
  g_string_append(listing->text, listing->is_json ? "}" : "");
}

void append_lines(GString *text, const Event *events, uint32_t n_events) {
  for (uint32_t i = 0, last = 0; i < n_events; i++) {
    if (events[i].node->kind != NODE_LINE || line_of(events[i].node->span) == last)
      continue;
    g_string_append_printf(text, "%s%u", last == 0 ? "" : ", ", line_of(events[i].node->span));
    last = line_of(events[i].node->span);
  }
}

void append_path_lines(GString *text, const Path *path, Arena *arena) {
  uint32_t n_events = 0;
  const Event *events = path_events(path, arena, &n_events);
  append_lines(text, events, n_events);
}

#include "write/html.h"

#include <string.h>

void html_append_text(GString *html, const char *text, gssize length) {
  g_autofree char *valid = g_utf8_make_valid(text, length);
  g_autofree char *escaped = g_markup_escape_text(valid, -1);
  g_string_append(html, escaped);
}

void html_append_element(GString *html, const char *tag, const char *text) {
  g_string_append_printf(html, "<%s>", tag);
  html_append_text(html, text, -1);
  g_string_append_printf(html, "</%.*s>", (int)strcspn(tag, " "), tag);
}

const char html_style[] = {
#embed "page.css" suffix(, 0)
};

const char html_script[] = {
#embed "page.js" suffix(, 0)
};

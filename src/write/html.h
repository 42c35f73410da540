/* What the parts of an HTML page share. */
#pragma once

#include <glib.h>

/* As content or as a quoted attribute, where it stays text. A negative length is the whole string.
 * Bytes that are not UTF-8 become U+FFFD. */
void html_append_text(GString *html, const char *text, gssize length);

/* `<tag>text</tag>`. The tag may have attributes. */
void html_append_element(GString *html, const char *tag, const char *text);

/* The contents of the page's one style element and its one script. */
extern const char html_style[];
extern const char html_script[];

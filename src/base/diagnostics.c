#include "base/diagnostics.h"

#include <string.h>

/* Of a long line, about so many bytes are shown on each side of the place. */
constexpr int EXCERPT_REACH = 100;

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR, N_SEVERITIES } Severity;

typedef struct {
  char *file; /* null without a place */
  uint32_t offset;
  GString *heading;
  GString *excerpt;
} Message;

struct Diagnostics {
  GPtrArray *messages; /* in the order of their places */
  Message *last;       /* null if it was dropped */
  uint32_t counts[N_SEVERITIES];
};

static const char *const severity_names[N_SEVERITIES] = {"warning", "error"};

static void message_free(gpointer data) {
  Message *message = data;
  g_free(message->file);
  g_string_free(message->heading, TRUE);
  g_string_free(message->excerpt, TRUE);
  g_free(message);
}

Diagnostics *diagnostics_new() {
  Diagnostics *diagnostics = g_new0(Diagnostics, 1);
  diagnostics->messages = g_ptr_array_new_with_free_func(message_free);
  return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics) {
  if (diagnostics == nullptr)
    return;
  g_ptr_array_unref(diagnostics->messages);
  g_free(diagnostics);
}

/* Replaces what a terminal would obey, or not show. Returns the number of characters. */
static uint32_t append_printable(GString *text, const char *bytes, size_t length) {
  g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)length);
  uint32_t width = 0;
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at), width++) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_isspace(character))
      character = ' ';
    g_string_append_unichar(text, g_unichar_isprint(character) ? character : 0xFFFD);
  }
  return width;
}

static void append_excerpt(GString *text, Span span, uint32_t line_number) {
  const char *bytes = span.source->text;
  Span line = span_line(span);
  uint32_t line_end = line.offset + line.length;
  uint32_t place = CLAMP(span.offset, line.offset, line_end);
  uint32_t start = place - MIN(place - line.offset, EXCERPT_REACH);
  uint32_t end = place + MIN(line_end - place, EXCERPT_REACH);
  while (start < place && byte_continues_character(bytes[start]))
    start++;
  while (end > place && byte_continues_character(bytes[end]))
    end--;
  uint32_t marked = MIN(span.length, end - place);

  size_t before = text->len;
  g_string_append_printf(text, "%5u", line_number);
  int margin = (int)(text->len - before);
  const char *cut = start > line.offset ? "..." : "";
  g_string_append_printf(text, " | %s", cut);
  size_t indent = strlen(cut) + append_printable(text, bytes + start, place - start);
  uint32_t width = append_printable(text, bytes + place, marked);
  append_printable(text, bytes + place + marked, end - place - marked);
  g_string_append_printf(text, "%s\n%*s | %*s^", end < line_end ? "..." : "", margin, "",
                         (int)indent, "");
  for (uint32_t i = 1; i < width; i++)
    g_string_append_c(text, '~');
  g_string_append_c(text, '\n');
}

G_GNUC_PRINTF(2, 0)
static void append_formatted(GString *text, const char *format, va_list arguments) {
  g_autofree char *formatted = g_strdup_vprintf(format, arguments);
  append_printable(text, formatted, strlen(formatted));
}

/* Files stay in the order of their first messages. */
static void insert_in_order(GPtrArray *messages, Message *message) {
  guint index = messages->len;
  for (guint i = 0; i < messages->len; i++) {
    const Message *other = g_ptr_array_index(messages, i);
    if (g_strcmp0(other->file, message->file) != 0)
      continue;
    index = other->offset > message->offset ? i : i + 1;
    if (index == i)
      break;
  }
  g_ptr_array_insert(messages, (gint)index, message);
}

G_GNUC_PRINTF(4, 0)
static void report(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                   va_list arguments) {
  diagnostics->last = nullptr;
  if (diagnostics->counts[severity]++ >= MAX_DIAGNOSTICS)
    return;
  Message *message = g_new0(Message, 1);
  message->heading = g_string_new(nullptr);
  message->excerpt = g_string_new(nullptr);
  if (span.source != nullptr) {
    Position position = span_position(span);
    message->file = g_strdup(span.source->name);
    message->offset = span.offset;
    g_string_printf(message->heading, "%s:%u:%u: ", message->file, position.line, position.column);
    append_excerpt(message->excerpt, span, position.line);
  }
  g_string_append_printf(message->heading, "%s: ", severity_names[severity]);
  append_formatted(message->heading, format, arguments);
  insert_in_order(diagnostics->messages, message);
  diagnostics->last = message;
}

void diagnostics_verror(Diagnostics *diagnostics, Span span, const char *format,
                        va_list arguments) {
  report(diagnostics, SEVERITY_ERROR, span, format, arguments);
}

void diagnostics_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diagnostics, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
}

void diagnostics_warning(Diagnostics *diagnostics, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(diagnostics, SEVERITY_WARNING, span, format, arguments);
  va_end(arguments);
}

void diagnostics_hint(Diagnostics *diagnostics, const char *format, ...) {
  if (diagnostics->last == nullptr)
    return;
  g_string_append(diagnostics->last->heading, "; ");
  va_list arguments;
  va_start(arguments, format);
  append_formatted(diagnostics->last->heading, format, arguments);
  va_end(arguments);
}

void diagnostics_suggest(Diagnostics *diagnostics, const char *name) {
  if (name != nullptr)
    diagnostics_hint(diagnostics, "did you mean '%s'?", name);
}

uint32_t diagnostics_error_count(const Diagnostics *diagnostics) {
  return diagnostics->counts[SEVERITY_ERROR];
}

uint32_t diagnostics_warning_count(const Diagnostics *diagnostics) {
  return diagnostics->counts[SEVERITY_WARNING];
}

bool diagnostics_dropped_last(const Diagnostics *diagnostics) {
  return diagnostics->last == nullptr;
}

void diagnostics_append(GString *text, const Diagnostics *diagnostics) {
  for (guint i = 0; i < diagnostics->messages->len; i++) {
    const Message *message = g_ptr_array_index(diagnostics->messages, i);
    g_string_append_printf(text, "%s\n%s", message->heading->str, message->excerpt->str);
  }
  for (Severity severity = 0; severity < N_SEVERITIES; severity++) {
    uint32_t count = diagnostics->counts[severity];
    if (count > MAX_DIAGNOSTICS)
      g_string_append_printf(text, "note: %d of %u %ss are shown\n", MAX_DIAGNOSTICS, count,
                             severity_names[severity]);
  }
}

char *diagnostics_render(const Diagnostics *diagnostics) {
  GString *text = g_string_new(nullptr);
  diagnostics_append(text, diagnostics);
  return g_string_free(text, FALSE);
}

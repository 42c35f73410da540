#include "read/pnml/xml.h"

#include <expat.h>

constexpr int WORK_PER_ELEMENT = 40;

/* An element whose closing tag is still to come. */
typedef struct {
  Element *element;
  const Element **tail; /* where its next child goes */
} OpenElement;

typedef struct {
  XML_Parser parser;
  const Source *source;
  const char *const *ignored;
  Arena *arena;
  Budget *budget;
  Diagnostics *diagnostics;
  OpenElement open[MAX_XML_DEPTH + 1]; /* the first stands for the document */
  uint32_t depth;
  uint32_t ignored_depth; /* within an ignored element */
  GString *text;          /* since the last tag */
  bool has_stopped;
} TreeBuilder;

static Span span_here(const TreeBuilder *builder) {
  XML_Index offset = XML_GetCurrentByteIndex(builder->parser);
  return (Span){builder->source, (uint32_t)CLAMP(offset, 0, (XML_Index)builder->source->length), 1};
}

/* Expat may still call a handler afterwards. */
static void stop(TreeBuilder *builder) {
  builder->has_stopped = true;
  XML_StopParser(builder->parser, XML_FALSE);
}

static const char *copy_string(Arena *arena, const char *text) {
  return arena_duplicate(arena, text, strlen(text) + 1);
}

static const char *const *copy_attributes(Arena *arena, const XML_Char **attributes) {
  size_t size = 0;
  while (attributes[size] != nullptr)
    size++;
  const char **copies = ARENA_NEW(arena, const char *, size + 1);
  for (size_t i = 0; i < size; i++)
    copies[i] = copy_string(arena, attributes[i]);
  return copies;
}

static void add_element(TreeBuilder *builder, Element element) {
  Element *stored = ARENA_COPY(builder->arena, Element, &element, 1);
  OpenElement *parent = &builder->open[builder->depth++];
  *parent->tail = stored;
  parent->tail = &stored->next;
  parent[1] = (OpenElement){stored, &stored->children};
  g_string_truncate(builder->text, 0);
}

static void on_start(void *data, const XML_Char *full_name, const XML_Char **attributes) {
  TreeBuilder *builder = data;
  const char *colon = strrchr(full_name, ':');
  const char *name = colon == nullptr ? full_name : colon + 1;
  Span span = span_here(builder);
  span.length += (uint32_t)strlen(full_name);
  if (!budget_spend(builder->budget, WORK_PER_ELEMENT)) {
    stop(builder);
  } else if (builder->ignored_depth > 0 ||
             (builder->depth > 0 && g_strv_contains(builder->ignored, name))) {
    builder->ignored_depth++;
  } else if (builder->depth == MAX_XML_DEPTH) {
    diagnostics_error(builder->diagnostics, span, "elements are nested deeper than the limit of %d",
                      MAX_XML_DEPTH);
    stop(builder);
  } else {
    add_element(builder, (Element){.name = copy_string(builder->arena, name),
                                   .attributes = copy_attributes(builder->arena, attributes),
                                   .text = "",
                                   .span = span});
  }
}

static void on_text(void *data, const XML_Char *text, int length) {
  TreeBuilder *builder = data;
  GString *kept = builder->text;
  for (int i = 0; builder->ignored_depth == 0 && i < length; i++) {
    if (!g_ascii_isspace(text[i]))
      g_string_append_c(kept, text[i]);
    else if (kept->len > 0 && kept->str[kept->len - 1] != ' ')
      g_string_append_c(kept, ' ');
  }
}

static void on_end(void *data, [[maybe_unused]] const XML_Char *name) {
  TreeBuilder *builder = data;
  if (builder->has_stopped)
    return;
  if (builder->ignored_depth > 0) {
    builder->ignored_depth--;
    return;
  }
  Element *element = builder->open[builder->depth--].element;
  if (element->children == nullptr && builder->text->len > 0)
    element->text = copy_string(builder->arena, g_strchomp(builder->text->str));
}

/* Expat would skip an entity that lies in another file, and with it a part of the net. */
static void on_skipped_entity(void *data, [[maybe_unused]] const XML_Char *name,
                              [[maybe_unused]] int is_parameter) {
  TreeBuilder *builder = data;
  diagnostics_error(builder->diagnostics, span_here(builder),
                    "this entity lies in another file, which is not read");
  stop(builder);
}

static int on_external_entity(XML_Parser parser, const XML_Char *context,
                              [[maybe_unused]] const XML_Char *base,
                              [[maybe_unused]] const XML_Char *system_id,
                              [[maybe_unused]] const XML_Char *public_id) {
  on_skipped_entity(XML_GetUserData(parser), context, false);
  return XML_STATUS_ERROR;
}

const Element *xml_parse(const Source *source, const char *const *ignored, Arena *arena,
                         Budget *budget, Diagnostics *diagnostics) {
  const Element *root = nullptr;
  g_autoptr(GString) text = g_string_new(nullptr);
  TreeBuilder builder = {.parser = XML_ParserCreate(nullptr),
                         .source = source,
                         .ignored = ignored,
                         .arena = arena,
                         .budget = budget,
                         .diagnostics = diagnostics,
                         .open = {{.tail = &root}},
                         .text = text};
  XML_SetUserData(builder.parser, &builder);
  XML_SetElementHandler(builder.parser, on_start, on_end);
  XML_SetCharacterDataHandler(builder.parser, on_text);
  XML_SetExternalEntityRefHandler(builder.parser, on_external_entity);
  XML_SetSkippedEntityHandler(builder.parser, on_skipped_entity);
  bool is_whole =
      XML_Parse(builder.parser, source->text, (int)source->length, XML_TRUE) == XML_STATUS_OK;
  if (!is_whole && !builder.has_stopped)
    diagnostics_error(diagnostics, span_here(&builder), "malformed XML: %s",
                      XML_ErrorString(XML_GetErrorCode(builder.parser)));
  XML_ParserFree(builder.parser);
  return is_whole ? root : nullptr;
}

const Element *element_child(const Element *element, const char *name) {
  const Element *child = element == nullptr ? nullptr : element->children;
  while (child != nullptr && !element_is(child, name))
    child = child->next;
  return child;
}

const char *element_attribute(const Element *element, const char *name) {
  if (element == nullptr)
    return nullptr;
  for (const char *const *attribute = element->attributes; *attribute != nullptr; attribute += 2) {
    if (strcmp(attribute[0], name) == 0)
      return attribute[1];
  }
  return nullptr;
}

bool element_reject(const Element *element, Diagnostics *diagnostics, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(diagnostics, element->span, format, arguments);
  va_end(arguments);
  return false;
}

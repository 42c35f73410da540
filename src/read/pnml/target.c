#include "read/pnml/target.h"

#include <inttypes.h>

#define EXAMPLE "a target looks like 'idle^2 | busy unless lock'"

typedef struct {
  const Graph *graph;
  Scanner scanner;
  Diagnostics *diagnostics;
  GArray *ranges; /* of Range; a place may repeat */
  bool *is_exact; /* by place */
} Parser;

static const char *const no_comments[] = {nullptr};

static const char *next(Parser *parser) {
  scanner_skip_blanks(&parser->scanner, no_comments);
  return scanner_rest(&parser->scanner);
}

static bool reject(const Parser *parser, const char *expected) {
  diagnostics_error(parser->diagnostics, scanner_span(&parser->scanner, parser->scanner.offset),
                    "expected %s; " EXAMPLE, expected);
  return false;
}

static bool accept(Parser *parser, const char *symbol) {
  next(parser);
  return scanner_accept(&parser->scanner, symbol);
}

/* Of the name without quotes that comes next. */
static uint32_t word_length(Parser *parser) {
  next(parser);
  Scanner end = parser->scanner;
  for (Scanner ahead = end;
       strchr("|^\"", *scanner_rest(&end)) == nullptr && !scanner_skip_blank(&ahead, no_comments);
       ahead = end)
    scanner_skip_character(&end);
  return end.offset - parser->scanner.offset;
}

static bool accept_word(Parser *parser, const char *word) {
  return word_length(parser) == strlen(word) && accept(parser, word);
}

/* null after an error. The caller frees it. */
static char *parse_name(Parser *parser) {
  bool is_quoted = accept(parser, "\"");
  const char *start = scanner_rest(&parser->scanner);
  uint32_t length = is_quoted ? 0 : word_length(parser);
  while (is_quoted && start[length] != '"' && start[length] != '\0')
    length += start[length] == '\\' && start[length + 1] != '\0' ? 2 : 1;
  parser->scanner.offset += length;
  if (is_quoted ? !scanner_accept(&parser->scanner, "\"") : length == 0) {
    reject(parser, is_quoted ? "a closing quote" : "a place");
    return nullptr;
  }
  g_autofree char *written = g_strndup(start, length);
  return is_quoted ? g_strcompress(written) : g_steal_pointer(&written);
}

static bool parse_place(Parser *parser, PredicateId *place) {
  next(parser);
  uint32_t start = parser->scanner.offset;
  g_autofree char *name = parse_name(parser);
  const Node *node = name == nullptr
                         ? nullptr
                         : graph_find(parser->graph, NODE_PLACE, name,
                                      scanner_span(&parser->scanner, start), parser->diagnostics);
  if (node != nullptr)
    *place = node->index;
  return node != nullptr;
}

static bool parse_tokens(Parser *parser) {
  do {
    Range range = {.least = 1, .most = UNBOUNDED};
    if (!parse_place(parser, &range.place))
      return false;
    if (accept(parser, "^") &&
        !(g_ascii_isdigit(*next(parser))
              ? net_scan_number(&parser->scanner, &range.least, parser->diagnostics)
              : reject(parser, "a number")))
      return false;
    g_array_append_val(parser->ranges, range);
  } while (accept(parser, "|"));
  return true;
}

static bool parse_pattern(Parser *parser) {
  if (!accept_word(parser, "empty") && !parse_tokens(parser))
    return false;
  while (accept_word(parser, "unless")) {
    Range range = {.most = UNBOUNDED};
    if (!parse_place(parser, &range.place))
      return false;
    parser->is_exact[range.place] = true;
    g_array_append_val(parser->ranges, range);
  }
  accept(parser, ";");
  return *next(parser) == '\0' || reject(parser, "'|', 'unless' or the end");
}

void pnml_add_target(Model *model, const Graph *graph, const Source *text,
                     Diagnostics *diagnostics) {
  g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
  Parser parser = {.graph = graph,
                   .scanner = {.source = text},
                   .diagnostics = diagnostics,
                   .ranges = ranges,
                   .is_exact = ARENA_NEW(graph->arena, bool, model->predicates->len)};
  if (!parse_pattern(&parser))
    return;
  Box box = net_sum_ranges(graph->arena, ranges, scanner_span(&parser.scanner, 0));
  Range *sums = ARENA_COPY(graph->arena, Range, box.ranges, box.n_ranges);
  for (Range *sum = sums; sum < sums + box.n_ranges; sum++) {
    if (sum->least > MAX_TOKENS) {
      diagnostics_error(diagnostics, box.span,
                        "the tokens of one place add up to more than the limit of %" PRId64,
                        MAX_TOKENS);
      return;
    }
    if (parser.is_exact[sum->place])
      sum->most = sum->least;
  }
  box.ranges = sums;
  g_auto(NetBuilder) builder = net_builder_new(model);
  net_add_target(&builder, &box, 1);
}

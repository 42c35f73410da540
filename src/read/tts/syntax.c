#include "read/tts/syntax.h"

#include "read/net/net.h"

#include <inttypes.h>
#include <stdlib.h>

constexpr int WORK_PER_LINE = 30;

typedef struct {
  ThreadSystem *system;
  Scanner scanner; /* never at a blank, unless that ends a line */
  Diagnostics *diagnostics;
  bool is_lenient;
  uint32_t line;
  uint32_t token_end; /* of the last one */
} Parser;

static GlobalState global_state_new() {
  return (GlobalState){.threads = g_array_new(FALSE, FALSE, sizeof(StateNumber)),
                       .pools = g_array_new(FALSE, FALSE, sizeof(StateNumber))};
}

static void global_state_clear(GlobalState *state) {
  g_array_unref(state->threads);
  g_array_unref(state->pools);
}

ThreadSystem thread_system_new() {
  return (ThreadSystem){.transitions = g_array_new(FALSE, FALSE, sizeof(ThreadTransition)),
                        .transfers = g_array_new(FALSE, FALSE, sizeof(Transfer)),
                        .initial = global_state_new(),
                        .target = global_state_new()};
}

void thread_system_clear(ThreadSystem *system) {
  g_array_unref(system->transitions);
  g_array_unref(system->transfers);
  global_state_clear(&system->initial);
  global_state_clear(&system->target);
}

static char peek(const Parser *parser) {
  return *scanner_rest(&parser->scanner);
}

static bool at_line_end(const Parser *parser) {
  return peek(parser) == '\n' || peek(parser) == '\r' || scanner_at_end(&parser->scanner);
}

static void end_token(Parser *parser) {
  static const char *const comment_openers[] = {"#", nullptr};
  parser->token_end = parser->scanner.offset;
  while (peek(parser) == ' ')
    parser->scanner.offset++;
  while (!g_ascii_isdigit(peek(parser)) && !at_line_end(parser) &&
         scanner_skip_blank(&parser->scanner, comment_openers))
    continue;
}

static void skip_empty_lines(Parser *parser) {
  while (scanner_accept(&parser->scanner, "\n") || scanner_accept(&parser->scanner, "\r\n") ||
         scanner_accept(&parser->scanner, "\r")) {
    parser->line++;
    end_token(parser);
  }
}

static Parser parser_new(ThreadSystem *system, const Source *source, Diagnostics *diagnostics) {
  Parser parser = {
      .system = system, .scanner = {.source = source}, .diagnostics = diagnostics, .line = 1};
  end_token(&parser);
  skip_empty_lines(&parser);
  return parser;
}

static Span span_since(const Parser *parser, uint32_t start) {
  return (Span){parser->scanner.source, start, parser->token_end - start};
}

static bool accept(Parser *parser, const char *symbol) {
  if (!scanner_accept(&parser->scanner, symbol))
    return false;
  end_token(parser);
  return true;
}

static bool reject(const Parser *parser, const char *expected) {
  Span span = {parser->scanner.source, parser->scanner.offset, 1};
  if (at_line_end(parser))
    diagnostics_error(parser->diagnostics, span_since(parser, parser->token_end),
                      "expected %s, but the line ends", expected);
  else if (g_ascii_isgraph(peek(parser)))
    diagnostics_error(parser->diagnostics, span, "expected %s, not '%c'", expected, peek(parser));
  else
    report_stray_character(parser->diagnostics, span);
  return false;
}

static bool parse_number(Parser *parser, const char *what, Copies *number) {
  if (!g_ascii_isdigit(peek(parser)))
    return reject(parser, what);
  if (!net_scan_number(&parser->scanner, number, parser->diagnostics))
    return false;
  end_token(parser);
  return true;
}

static bool parse_between(Parser *parser, const char *what, StateNumber least, StateNumber most,
                          StateNumber *state) {
  uint32_t start = parser->scanner.offset;
  Copies number = 0;
  if (!parse_number(parser, what, &number))
    return false;
  *state = (StateNumber)number;
  if (number >= least && number <= most)
    return true;
  if (parser->is_lenient && number <= UINT32_MAX) {
    diagnostics_warning(parser->diagnostics, span_since(parser, start),
                        "expected %s from %u to %u; nothing can reach this one", what, least, most);
    return true;
  }
  diagnostics_error(parser->diagnostics, span_since(parser, start),
                    "expected %s from %u to %u, not %" PRId64, what, least, most, number);
  return false;
}

static bool parse_shared(Parser *parser, StateNumber *shared) {
  return parse_between(parser, "a shared state", 0, parser->system->size.shared - 1, shared);
}

static bool parse_local(Parser *parser, StateNumber *local) {
  return parse_between(parser, "a local state", 0, parser->system->size.local - 1, local);
}

static bool parse_locals(Parser *parser, bool may_be_empty, GArray *locals) {
  if (may_be_empty && !g_ascii_isdigit(peek(parser)))
    return true;
  do {
    StateNumber local = 0;
    if (!parse_local(parser, &local))
      return false;
    g_array_append_val(locals, local);
  } while (accept(parser, ","));
  return true;
}

/* What follows the shared state, which began at `start`. */
static bool parse_threads(Parser *parser, GlobalState *state, uint32_t start) {
  bool is_initial = state == &parser->system->initial;
  g_array_set_size(state->threads, 0);
  bool has_threads = accept(parser, "|") || accept(parser, "B");
  if (has_threads && !parse_locals(parser, is_initial, state->threads))
    return false;
  bool has_pools = is_initial && (accept(parser, "/") || accept(parser, "U"));
  if (has_pools && !parse_locals(parser, true, state->pools))
    return false;
  if (!has_threads && !has_pools)
    return reject(parser, is_initial ? "'|' or '/'" : "'|'");
  state->span = span_since(parser, start);
  return at_line_end(parser) || reject(parser, "',' or the end of the line");
}

bool tts_parse_state(ThreadSystem *system, GlobalState *state, const Source *source,
                     bool is_lenient, Diagnostics *diagnostics) {
  Parser parser = parser_new(system, source, diagnostics);
  parser.is_lenient = is_lenient;
  uint32_t start = parser.scanner.offset;
  if (!parse_shared(&parser, &state->shared) || !parse_threads(&parser, state, start))
    return false;
  skip_empty_lines(&parser);
  if (!scanner_at_end(&parser.scanner))
    diagnostics_warning(diagnostics, (Span){source, parser.scanner.offset, 1},
                        "only the first line counts; the rest is ignored");
  return true;
}

static int compare_transfers(const void *a, const void *b) {
  const Transfer *x = a;
  const Transfer *y = b;
  return x->from != y->from ? (x->from > y->from) - (x->from < y->from)
                            : (x->to > y->to) - (x->to < y->to);
}

/* Sorts them, and returns the number of distinct ones, which come first. */
static uint32_t normalise_transfers(Transfer *transfers, uint32_t n_transfers) {
  qsort(transfers, n_transfers, sizeof *transfers, compare_transfers);
  uint32_t n_kept = 1;
  for (uint32_t i = 1; i < n_transfers; i++) {
    if (compare_transfers(&transfers[n_kept - 1], &transfers[i]) != 0)
      transfers[n_kept++] = transfers[i];
  }
  return n_kept;
}

static bool parse_transfers(Parser *parser, ThreadTransition *transition) {
  GArray *transfers = parser->system->transfers;
  uint32_t first = transfers->len;
  if (transition->arrow != ARROW_STEP)
    return reject(parser, "the end of the line");
  if (transition->before.shared == transition->after.shared &&
      transition->before.local == transition->after.local)
    return reject(parser, "no transfers after a step that changes nothing");
  while (!at_line_end(parser)) {
    Transfer transfer = {};
    if (!parse_local(parser, &transfer.from) || !(accept(parser, "~>") || reject(parser, "'~>'")) ||
        !parse_local(parser, &transfer.to))
      return false;
    g_array_append_val(transfers, transfer);
  }
  transition->first_transfer = first;
  transition->n_transfers =
      normalise_transfers(&g_array_index(transfers, Transfer, first), transfers->len - first);
  return true;
}

static bool parse_arrow(Parser *parser, Arrow *arrow) {
  static const char *const symbols[] = {
      [ARROW_STEP] = "->", [ARROW_SPAWN] = "+>", [ARROW_BROADCAST] = "~>"};
  for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
    *arrow = (Arrow)i;
    if (accept(parser, symbols[i]))
      return true;
  }
  return reject(parser, "'->', '+>' or '~>'");
}

static bool parse_target_line(Parser *parser, StateNumber shared, uint32_t start) {
  GlobalState *target = &parser->system->target;
  if (target->span.source != nullptr) {
    diagnostics_error(parser->diagnostics, span_since(parser, start),
                      "the file already has a target");
    return false;
  }
  target->shared = shared;
  return parse_threads(parser, target, start);
}

static bool parse_line(Parser *parser) {
  uint32_t start = parser->scanner.offset;
  ThreadTransition transition = {.line = parser->line};
  if (!parse_shared(parser, &transition.before.shared))
    return false;
  if (peek(parser) == '|' || peek(parser) == 'B')
    return parse_target_line(parser, transition.before.shared, start);
  if (!parse_local(parser, &transition.before.local) || !parse_arrow(parser, &transition.arrow) ||
      !parse_shared(parser, &transition.after.shared) ||
      !parse_local(parser, &transition.after.local) ||
      (!at_line_end(parser) && !parse_transfers(parser, &transition)))
    return false;
  transition.span = span_since(parser, start);
  g_array_append_val(parser->system->transitions, transition);
  return true;
}

bool tts_parse_system(ThreadSystem *system, const Source *source, Budget *budget,
                      Diagnostics *diagnostics) {
  Parser parser = parser_new(system, source, diagnostics);
  if (!parse_between(&parser, "the number of shared states", 1, UINT32_MAX, &system->size.shared))
    return false;
  skip_empty_lines(&parser);
  if (!parse_between(&parser, "the number of local states", 1, UINT32_MAX, &system->size.local))
    return false;
  for (skip_empty_lines(&parser); !scanner_at_end(&parser.scanner); skip_empty_lines(&parser)) {
    if (!parse_line(&parser) || !budget_spend(budget, WORK_PER_LINE))
      return false;
  }
  return true;
}

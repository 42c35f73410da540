#include "read/spec/parser.h"

#include "base/suggest.h"
#include "read/spec/lexer.h"

constexpr int WORK_PER_ITEM = 20;
constexpr int MAX_LISTED_COUNTERS = 5;

/* Where a counter was last listed: in which list of ranges or updates, and at which index. */
typedef struct {
  uint32_t list;
  uint32_t index;
} Mention;

typedef struct {
  Spec *spec;
  SpecLexer lexer;
  Budget *budget;
  Diagnostics *diagnostics;
  uint32_t list;     /* the number of the current one */
  Mention *mentions; /* by counter */
  Range *ranges;     /* of the current list, which has each counter at most once */
  Update *updates;   /* likewise */
  GArray *sources;   /* of PredicateId */
} Parser;

Spec spec_new() {
  return (Spec){.arena = arena_new(),
                .counters = g_array_new(FALSE, FALSE, sizeof(Counter)),
                .rules = g_array_new(FALSE, FALSE, sizeof(SpecRule)),
                .targets = g_array_new(FALSE, FALSE, sizeof(Box)),
                .invariants = g_array_new(FALSE, FALSE, sizeof(Box))};
}

void spec_clear(Spec *spec) {
  g_array_unref(spec->invariants);
  g_array_unref(spec->targets);
  g_array_unref(spec->rules);
  g_array_unref(spec->counters);
  arena_free(spec->arena);
}

static void parser_clear(Parser *parser) {
  spec_lexer_clear(&parser->lexer);
  g_free(parser->mentions);
  g_free(parser->ranges);
  g_free(parser->updates);
  g_array_unref(parser->sources);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, parser_clear)

static bool parse_declarations(Parser *parser, Arena *names) {
  SpecLexer *lexer = &parser->lexer;
  GArray *counters = parser->spec->counters;
  if (!spec_expect(lexer, SPEC_VARS, "'vars'"))
    return false;
  for (; lexer->token == SPEC_NAME; spec_lexer_advance(lexer)) {
    SpecWord *word = lexer->word;
    Counter counter = {arena_string(names, word->text, word->length), spec_token_span(lexer)};
    if (word->counter != NO_PREDICATE) {
      diagnostics_error(parser->diagnostics, counter.span, "'%s' is declared twice", counter.name);
      return false;
    }
    word->counter = counters->len;
    g_array_append_val(counters, counter);
    if (!budget_spend(parser->budget, WORK_PER_ITEM))
      return false;
  }
  parser->mentions = g_new0(Mention, counters->len);
  parser->ranges = g_new(Range, counters->len);
  parser->updates = g_new(Update, counters->len);
  return spec_expect(lexer, SPEC_RULES, "a variable or 'rules'");
}

static bool report_undeclared(const Parser *parser) {
  g_autofree char *name = g_strndup(parser->lexer.word->text, parser->lexer.word->length);
  Suggestion suggestion = {.typed = name};
  for (PredicateId counter = 0; counter < parser->spec->counters->len; counter++)
    suggestion_consider(&suggestion, spec_counter(parser->spec, counter)->name);
  diagnostics_error(parser->diagnostics, spec_token_span(&parser->lexer),
                    "'%s' is not declared in 'vars'", name);
  diagnostics_suggest(parser->diagnostics, suggestion.best);
  return false;
}

static bool parse_counter(Parser *parser, PredicateId *counter) {
  SpecLexer *lexer = &parser->lexer;
  *counter = lexer->token == SPEC_NAME ? lexer->word->counter : NO_PREDICATE;
  if (lexer->token == SPEC_NAME && *counter == NO_PREDICATE)
    return report_undeclared(parser);
  return spec_expect(lexer, SPEC_NAME, "a variable") && budget_spend(parser->budget, WORK_PER_ITEM);
}

static bool parse_number(SpecLexer *lexer, Copies *number) {
  *number = lexer->number;
  return spec_expect(lexer, SPEC_NUMBER, "a number");
}

static bool parse_interval(SpecLexer *lexer, Range *range) {
  uint32_t start = lexer->start;
  if (!spec_expect(lexer, SPEC_OPEN, "'['") || !parse_number(lexer, &range->least) ||
      !spec_expect(lexer, SPEC_COMMA, "','") || !parse_number(lexer, &range->most) ||
      !spec_expect(lexer, SPEC_CLOSE, "']'"))
    return false;
  if (range->least > range->most)
    diagnostics_error(lexer->diagnostics, spec_span_since(lexer, start), "this interval is empty");
  return range->least <= range->most;
}

static bool parse_limits(SpecLexer *lexer, Range *range) {
  range->most = UNBOUNDED;
  if (spec_accept(lexer, SPEC_AT_LEAST))
    return parse_number(lexer, &range->least);
  if (spec_accept(lexer, SPEC_IN))
    return parse_interval(lexer, range);
  if (!spec_expect(lexer, SPEC_EQUAL, "'>=', '=' or 'in'") || !parse_number(lexer, &range->least))
    return false;
  range->most = range->least;
  return true;
}

static bool parse_range(Parser *parser, uint32_t *n_ranges) {
  Span span = spec_token_span(&parser->lexer);
  Range range = {};
  if (!parse_counter(parser, &range.place) || !parse_limits(&parser->lexer, &range))
    return false;
  if (parser->mentions[range.place].list == parser->list) {
    diagnostics_error(parser->diagnostics, span, "'%s' occurs twice in this list",
                      spec_counter(parser->spec, range.place)->name);
    return false;
  }
  parser->mentions[range.place].list = parser->list;
  parser->ranges[(*n_ranges)++] = range;
  return true;
}

/* Line ends mean nothing: a box goes on for as long as there is a comma. */
static bool parse_box(Parser *parser, Box *box) {
  SpecLexer *lexer = &parser->lexer;
  uint32_t start = lexer->start;
  uint32_t n_ranges = 0;
  parser->list++;
  do {
    if (!spec_accept(lexer, SPEC_TRUE) && !parse_range(parser, &n_ranges))
      return false;
  } while (spec_accept(lexer, SPEC_COMMA));
  *box = (Box){ARENA_COPY(parser->spec->arena, Range, parser->ranges, n_ranges), n_ranges,
               spec_span_since(lexer, start)};
  return true;
}

static bool parse_sum(Parser *parser, Copies *constant) {
  SpecLexer *lexer = &parser->lexer;
  g_array_set_size(parser->sources, 0);
  do {
    if (lexer->token == SPEC_NUMBER)
      return parse_number(lexer, constant);
    if (lexer->token != SPEC_NAME)
      return spec_lexer_reject(lexer, "a variable or a number");
    PredicateId source;
    if (!parse_counter(parser, &source))
      return false;
    g_array_append_val(parser->sources, source);
  } while (spec_accept(lexer, SPEC_PLUS));
  if (spec_accept(lexer, SPEC_MINUS) && !parse_number(lexer, constant))
    return false;
  *constant = -*constant;
  return true;
}

static bool parse_update(Parser *parser, uint32_t *n_updates) {
  SpecLexer *lexer = &parser->lexer;
  uint32_t start = lexer->start;
  Update update = {};
  if (!parse_counter(parser, &update.counter) ||
      !spec_expect(lexer, SPEC_PRIME, "a prime, as in x' = x + 1") ||
      !spec_expect(lexer, SPEC_EQUAL, "'='") || !parse_sum(parser, &update.constant))
    return false;
  update.span = spec_span_since(lexer, start);
  update.n_sources = parser->sources->len;
  update.sources =
      ARENA_COPY(parser->spec->arena, PredicateId, parser->sources->data, update.n_sources);
  Mention *mention = &parser->mentions[update.counter];
  if (mention->list == parser->list)
    diagnostics_warning(parser->diagnostics, update.span,
                        "this rule has already updated '%s'; only the last update counts, whereas "
                        "mist applies both",
                        spec_counter(parser->spec, update.counter)->name);
  else
    *mention = (Mention){parser->list, (*n_updates)++};
  parser->updates[mention->index] = update;
  return true;
}

static bool parse_rule(Parser *parser) {
  SpecLexer *lexer = &parser->lexer;
  uint32_t start = lexer->start;
  SpecRule rule = {};
  if ((lexer->token != SPEC_ARROW && !parse_box(parser, &rule.guard)) ||
      !spec_expect(lexer, SPEC_ARROW, "',' or '->'"))
    return false;
  parser->list++;
  for (bool has_more = lexer->token != SPEC_SEMICOLON; has_more;
       has_more = spec_accept(lexer, SPEC_COMMA)) {
    if (!parse_update(parser, &rule.n_updates))
      return false;
  }
  if (!spec_expect(lexer, SPEC_SEMICOLON, "',' or ';'"))
    return false;
  rule.updates = ARENA_COPY(parser->spec->arena, Update, parser->updates, rule.n_updates);
  rule.span = spec_span_since(lexer, start);
  g_array_append_val(parser->spec->rules, rule);
  return budget_spend(parser->budget, WORK_PER_ITEM);
}

static bool starts_box(const SpecLexer *lexer) {
  return lexer->token == SPEC_NAME || lexer->token == SPEC_TRUE;
}

static bool parse_rules(Parser *parser) {
  while (starts_box(&parser->lexer) || parser->lexer.token == SPEC_ARROW) {
    if (!parse_rule(parser))
      return false;
  }
  return true;
}

/* Adds the counters that the box just parsed leaves out, with any value. */
static void complete_initial(Parser *parser, Span keyword) {
  Spec *spec = parser->spec;
  g_autoptr(GString) names = g_string_new(nullptr);
  uint32_t n_missing = 0;
  for (PredicateId counter = 0; counter < spec->counters->len; counter++) {
    if (parser->mentions[counter].list == parser->list)
      continue;
    parser->ranges[spec->initial.n_ranges++] = (Range){counter, 0, UNBOUNDED};
    if (n_missing++ < MAX_LISTED_COUNTERS)
      g_string_append_printf(names, "%s'%s'", n_missing == 1 ? "" : ", ",
                             spec_counter(spec, counter)->name);
  }
  if (n_missing == 0)
    return;
  spec->initial.ranges = ARENA_COPY(spec->arena, Range, parser->ranges, spec->initial.n_ranges);
  if (n_missing > MAX_LISTED_COUNTERS)
    g_string_append_printf(names, " and %u more", n_missing - MAX_LISTED_COUNTERS);
  diagnostics_warning(parser->diagnostics, keyword,
                      "'init' leaves out %s, which may start at any value", names->str);
}

static bool parse_initial(Parser *parser) {
  SpecLexer *lexer = &parser->lexer;
  Span keyword = spec_token_span(lexer);
  if (!spec_expect(lexer, SPEC_INIT, "a rule or 'init'") ||
      !parse_box(parser, &parser->spec->initial) ||
      !spec_expect(lexer, SPEC_TARGET, "',' or 'target'"))
    return false;
  complete_initial(parser, keyword);
  return true;
}

static bool parse_boxes(Parser *parser, GArray *boxes) {
  while (starts_box(&parser->lexer)) {
    Box box;
    if (!parse_box(parser, &box))
      return false;
    g_array_append_val(boxes, box);
  }
  return true;
}

bool spec_parse(Spec *spec, const Source *source, Arena *names, Budget *budget,
                Diagnostics *diagnostics) {
  g_auto(Parser) parser = {.spec = spec,
                           .lexer = spec_lexer_new(source, spec->arena, diagnostics),
                           .budget = budget,
                           .diagnostics = diagnostics,
                           .sources = g_array_new(FALSE, FALSE, sizeof(PredicateId))};
  SpecLexer *lexer = &parser.lexer;
  return parse_declarations(&parser, names) && parse_rules(&parser) && parse_initial(&parser) &&
         (starts_box(lexer) || spec_lexer_reject(lexer, "a constraint such as 'x >= 1'")) &&
         parse_boxes(&parser, spec->targets) &&
         (!spec_accept(lexer, SPEC_INVARIANTS) || parse_boxes(&parser, spec->invariants)) &&
         spec_expect(lexer, SPEC_END, "',', a variable or the end of the file");
}

/* Reading a C file: which functions are entries, and under which contracts. */
#include "read/c/program.h"

#include "base/suggest.h"
#include "constraint/cases.h"
#include "read/c/effects.h"
#include "read/c/lowering.h"
#include "read/c/parser.h"
#include "read/c/preprocessor.h"

#include <string.h>

constexpr int MAX_FUNCTIONS = 5000;

typedef struct {
  Model *model;
  const ReadOptions *options;
  Diagnostics *diagnostics;
  Preprocessor *preprocessor;
  Program *program;
  CFunction *chosen; /* null if every entry is checked */
} CReader;

static const Source *add_source(const CReader *reader, const char *name, const char *text) {
  Source *source = source_new(name, text, strlen(text));
  g_ptr_array_add(reader->model->sources, source);
  return source;
}

static Span file_span(const CReader *reader) {
  return (Span){.source = reader->program->source};
}

static bool is_called(const CUnit *unit, const CFunction *function) {
  for (uint32_t i = 0; i < unit->n_functions; i++)
    if (unit->functions[i]->reaches[function->index] && !function->reaches[i])
      return true;
  return false;
}

static CFunction *find_named(const CReader *reader, const char *name) {
  const CUnit *unit = &reader->program->unit;
  Suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; i < unit->n_functions; i++) {
    if (unit->functions[i]->body == nullptr)
      continue;
    if (g_str_equal(unit->functions[i]->name, name))
      return unit->functions[i];
    suggestion_consider(&suggestion, unit->functions[i]->name);
  }
  diagnostics_error(reader->diagnostics, file_span(reader), "the file defines no function '%s'",
                    name);
  diagnostics_suggest(reader->diagnostics, suggestion.best);
  return nullptr;
}

/* The only function; to run a file, `main` will do. */
static CFunction *find_only(const CReader *reader) {
  const CUnit *unit = &reader->program->unit;
  const Purpose purpose = reader->options->program.purpose;
  g_autoptr(GString) names = g_string_new(nullptr);
  CFunction *only = nullptr;
  for (uint32_t i = 0; i < unit->n_functions; i++) {
    CFunction *function = unit->functions[i];
    if (function->body == nullptr)
      continue;
    if (c_is_main(function) && (purpose == PURPOSE_RUN || purpose == PURPOSE_SYMBOLIC))
      return function;
    only = names->len == 0 ? function : nullptr;
    g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", function->name);
  }
  if (only == nullptr)
    diagnostics_error(reader->diagnostics, file_span(reader),
                      "the file has several functions; choose one with --function: %s", names->str);
  return only;
}

static bool choose_function(CReader *reader) {
  const char *const *inputs = reader->options->inputs;
  const CUnit *unit = &reader->program->unit;
  bool has_body = false;
  for (uint32_t i = 0; i < unit->n_functions; i++)
    has_body |= unit->functions[i]->body != nullptr;
  if (!has_body)
    diagnostics_error(reader->diagnostics, file_span(reader), "the file defines no function");
  else if (inputs[INPUT_FUNCTION] != nullptr)
    reader->chosen = find_named(reader, inputs[INPUT_FUNCTION]);
  else if (reader->options->program.purpose > PURPOSE_CONDITIONS || inputs[INPUT_PRE] != nullptr ||
           inputs[INPUT_POST] != nullptr)
    reader->chosen = find_only(reader);
  else
    return true;
  return reader->chosen != nullptr;
}

/* For the transformers the file's own clause becomes `true`, which still allows recursion. */
static bool replace_clause(const CReader *reader, CParser *parser, CClause *clause,
                           const char *text, CContext context) {
  if (purpose_is_transformer(reader->options->program.purpose))
    clause->condition =
        clause->condition != nullptr ? c_constant(parser, clause->span, 1) : nullptr;
  if (text == nullptr)
    return true;
  const Source *source = add_source(reader, context == IN_POSTCONDITION ? "--post" : "--pre", text);
  const CToken *tokens = preprocess(reader->preprocessor, source, true);
  if (tokens == nullptr)
    return false;
  *clause = c_parse_condition(parser, tokens, reader->chosen, context);
  return !parser->has_failed;
}

static bool choose_integers(const CReader *reader, Integers *integers) {
  const char *kind = reader->options->inputs[INPUT_INTEGERS];
  const char *width = reader->options->inputs[INPUT_INT_BITS];
  guint64 bits = 0;
  const char *problem = nullptr;
  integers->are_unbounded = g_strcmp0(kind, "unbounded") == 0;
  if (kind != nullptr && !integers->are_unbounded && !g_str_equal(kind, "c"))
    problem = "--integers needs 'c' or 'unbounded'";
  else if (width != nullptr && !g_ascii_string_to_unsigned(width, 10, 2, 32, &bits, nullptr))
    problem = "--int-bits needs a number from 2 to 32";
  else if (width != nullptr && integers->are_unbounded)
    problem = "unbounded integers have no --int-bits";
  if (problem != nullptr)
    diagnostics_error(reader->diagnostics, (Span){}, "%s", problem);
  integers->int_bits = (uint8_t)bits;
  return problem == nullptr;
}

static bool parse(CReader *reader) {
  Integers integers;
  if (!choose_integers(reader, &integers))
    return false;
  const ReadOptions *options = reader->options;
  Arena *arena = reader->model->arena;
  const uint32_t n_errors = diagnostics_error_count(reader->diagnostics);
  for (uint32_t i = 0; i < options->n_definitions; i++)
    if (!preprocessor_override(reader->preprocessor,
                               add_source(reader, "-D", options->definitions[i])))
      return false;
  const CToken *tokens = preprocess(reader->preprocessor, reader->program->source, false);
  if (tokens == nullptr)
    return false;
  g_auto(CParser) parser = c_parser_new(integers, arena, reader->diagnostics);
  c_seek(&parser, tokens);
  c_parse_file(&parser);
  if (parser.functions->len > MAX_FUNCTIONS)
    c_fail(&parser, file_span(reader), "the file has more than %d functions", MAX_FUNCTIONS);
  if (parser.has_failed)
    return false;
  reader->program->unit =
      (CUnit){parser.integers,
              ARENA_COPY(arena, const CVariable *, parser.globals->pdata, parser.globals->len),
              ARENA_COPY(arena, CFunction *, parser.functions->pdata, parser.functions->len),
              parser.globals->len, parser.functions->len};
  if (!choose_function(reader))
    return false;
  if (reader->chosen != nullptr && !(replace_clause(reader, &parser, &reader->chosen->precondition,
                                                    options->inputs[INPUT_PRE], IN_ASSERTION) &&
                                     replace_clause(reader, &parser, &reader->chosen->postcondition,
                                                    options->inputs[INPUT_POST], IN_POSTCONDITION)))
    return false;
  preprocessor_report_unused(reader->preprocessor);
  c_find_effects(&reader->program->unit, arena, reader->diagnostics);
  return diagnostics_error_count(reader->diagnostics) == n_errors;
}

/* A function without a contract is checked where it is called, unless nothing calls it. A contract
 * that stands for a body is always proved too. */
static bool is_entry(const CReader *reader, const Lowering *lowering, const CFunction *function) {
  if (function->body == nullptr)
    return false;
  if (reader->chosen == nullptr)
    return c_is_main(function) || c_has_contract(function) || !is_called(lowering->unit, function);
  return function == reader->chosen ||
         (lowering->is_summarised[function->index] && lowering->options->purpose == PURPOSE_CHECK);
}

static bool lower_entries(const CReader *reader, Lowering *lowering) {
  Program *program = reader->program;
  const CUnit *unit = &program->unit;
  const Routine **routines = ARENA_NEW(lowering->arena, const Routine *, unit->n_functions);
  bool *is_lowered = ARENA_NEW(lowering->arena, bool, unit->n_functions);
  for (uint32_t n_before = UINT32_MAX; n_before != program->n_routines;) {
    n_before = program->n_routines;
    for (uint32_t i = 0; i < unit->n_functions && !lowering->has_failed; i++) {
      if (!is_lowered[i] && is_entry(reader, lowering, unit->functions[i])) {
        is_lowered[i] = true;
        routines[program->n_routines++] = lower_routine(lowering, unit->functions[i]);
      }
    }
  }
  program->chosen = reader->chosen;
  program->is_summarised = lowering->is_summarised;
  program->routines = routines;
  return !lowering->has_failed;
}

static int compare_sites(const void *a, const void *b) {
  const Site *x = *(const Site *const *)a;
  const Site *y = *(const Site *const *)b;
  const int by_line = (x->span.offset > y->span.offset) - (x->span.offset < y->span.offset);
  return by_line != 0 ? by_line : (int)x->kind - (int)y->kind;
}

/* `assert_12`, and `assert_12_2` for a second one on that line. */
static void name_sites(Program *program, const Lowering *lowering) {
  GPtrArray *sites = lowering->sites;
  g_ptr_array_sort(sites, compare_sites);
  for (guint i = 0; i < sites->len; i++) {
    Site *site = g_ptr_array_index(sites, i);
    const uint32_t line = span_position(site->span).line;
    uint32_t count = 1;
    for (guint j = i; j > 0 && span_position(((Site *)sites->pdata[j - 1])->span).line == line; j--)
      count += ((Site *)sites->pdata[j - 1])->kind == site->kind;
    site->index = i;
    site->name = arena_printf(lowering->arena, "%s_%u", site_kind_name(site->kind), line);
    if (count > 1)
      site->name = arena_printf(lowering->arena, "%s_%u", site->name, count);
  }
  program->sites = ARENA_COPY(lowering->arena, const Site *, sites->pdata, sites->len);
  program->n_sites = sites->len;
}

/* With C's integers there is always the claim that nothing overflows. */
static void demand_a_site(const CReader *reader, Lowering *lowering) {
  if (lowering->sites->len > 0 || lowering->options->purpose > PURPOSE_CONDITIONS)
    return;
  const Span span = reader->program->routines[0]->function->span;
  const char *message = "there is no assertion, no postcondition and nothing that can overflow";
  if (lowering->unit->integers.are_unbounded) {
    diagnostics_error(reader->diagnostics, span, "%s; add a property, or give --post", message);
  } else {
    diagnostics_warning(reader->diagnostics, span, "%s", message);
    lowering_site(lowering, SITE_OVERFLOW, span);
  }
}

static void warn_of_empty_precondition(const CReader *reader, const Routine *routine) {
  if (routine->function->precondition.condition == nullptr)
    return;
  g_autoptr(Arena) arena = arena_new();
  const Solver solver = {.budget = reader->options->budget};
  const Condition admitted = routine_admitted(routine, arena);
  if (!formula_satisfy(&solver, &admitted.scope, admitted.formula, nullptr) &&
      !budget_stopped(solver.budget))
    diagnostics_warning(reader->diagnostics, routine->function->precondition.span,
                        "no input meets the precondition of '%s', so all claims on it hold",
                        routine->function->name);
}

void c_read_model(Model *model, const Source *source, const ReadOptions *options,
                  Diagnostics *diagnostics) {
  g_autoptr(Preprocessor) preprocessor = preprocessor_new(model->arena, diagnostics);
  Program *program = ARENA_NEW(model->arena, Program, 1);
  program->source = source;
  model->program = program;
  CReader reader = {model, options, diagnostics, preprocessor, .program = program};
  if (!parse(&reader))
    return;
  g_auto(Lowering) lowering =
      lowering_new(&program->unit, &options->program, model->arena, diagnostics);
  if (!lower_entries(&reader, &lowering))
    return;
  demand_a_site(&reader, &lowering);
  name_sites(program, &lowering);
  const Purpose purpose = options->program.purpose;
  for (uint32_t i = 0; i < program->n_routines && purpose <= PURPOSE_CONDITIONS; i++)
    warn_of_empty_precondition(&reader, program->routines[i]);
  if (purpose == PURPOSE_CHECK || purpose == PURPOSE_PLOT || purpose_is_transformer(purpose))
    program_add_rules(program, model, false, options->budget);
}

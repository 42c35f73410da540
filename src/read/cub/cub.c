#include "read/cub/cub.h"

#include "read/checks.h"
#include "read/cub/parser.h"
#include "read/cub/statements.h"

static void define_predicate(CubSystem *system, const CubStatement *statement) {
  if (!g_hash_table_insert(system->definitions, (char *)statement->name.text,
                           (CubStatement *)statement))
    diagnostics_error(system->diagnostics, statement->name.span, "'%s' is already declared",
                      statement->name.text);
}

/* The statement is the `number`-th of its kind. */
static void read_statement(CubSystem *system, const CubStatement *statement, uint32_t number) {
  g_auto(CubDraft) draft = cub_draft_new(system, statement);
  if (statement->kind == CUB_TRANSITION)
    cub_add_transition(&draft);
  else if (statement->kind != CUB_INIT)
    cub_add_property(&draft, number);
  else if (number == 1)
    cub_add_init(&draft);
  else
    cub_draft_fail(&draft, statement->name.span, "a file has only one 'init'");
}

static void read_statements(CubSystem *system, const Source *source) {
  uint32_t counts[CUB_TRANSITION + 1] = {};
  for (const CubStatement *at = system->file->statements;
       at != nullptr && !budget_stopped(system->budget); at = at->next) {
    if (at->kind == CUB_PREDICATE)
      define_predicate(system, at);
    else if (at->kind > CUB_PREDICATE)
      read_statement(system, at, ++counts[at->kind]);
  }
  if (budget_stopped(system->budget))
    return;
  const Span start = {.source = source};
  if (counts[CUB_INIT] == 0)
    diagnostics_error(system->diagnostics, start, "the file has no 'init'");
  if (counts[CUB_UNSAFE] == 0 && system->model->properties->len == 0)
    diagnostics_error(system->diagnostics, start,
                      "the file has no 'unsafe', so there is nothing to check");
}

void cub_read_model(Model *model, const Source *source, const ReadOptions *options,
                    Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < options->n_definitions; i++)
    diagnostics_error(diagnostics, (Span){},
                      "-D %s: a Cubicle file has no constant to override; constrain it in 'init'",
                      options->definitions[i]);
  g_autoptr(Arena) arena = arena_new();
  CubFile file;
  if (!cub_parse(source, arena, &file, diagnostics))
    return;
  g_auto(CubSystem) system = {.model = model,
                              .file = &file,
                              .arena = arena,
                              .diagnostics = diagnostics,
                              .budget = options->budget};
  if (!cub_system_declare(&system))
    return;
  read_statements(&system, source);
  check_initials_satisfiable(model, options->budget, diagnostics);
}

#include "read/cub/system.h"

#include "base/suggest.h"
#include "read/cub/maxima.h"

#include <string.h>

const CubType cub_type_proc = {"proc", &sort_id};
const CubType cub_type_int = {"int", &sort_int};
const CubType cub_type_real = {"real", &sort_real};
static const CubType type_bool = {"bool", &sort_bool};

static const char *keep(const CubSystem *system, const char *text) {
  return arena_string(system->model->arena, text, strlen(text));
}

const char *cub_nearest(GHashTable *table, const char *name) {
  g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
  Suggestion suggestion = {.typed = name};
  for (const GList *key = keys; key != nullptr; key = key->next)
    suggestion_consider(&suggestion, key->data);
  return suggestion.best;
}

static void enter(CubSystem *system, GHashTable *table, CubName name, gconstpointer meaning) {
  if (!g_hash_table_insert(table, (char *)name.text, (gpointer)meaning))
    diagnostics_error(system->diagnostics, name.span, "'%s' is already declared", name.text);
}

static void declare_symbol(CubSystem *system, CubName name, CubSymbol symbol) {
  enter(system, system->symbols, name, ARENA_COPY(system->arena, CubSymbol, &symbol, 1));
}

static void declare_built_ins(CubSystem *system) {
  static const CubType *const types[] = {&cub_type_proc, &cub_type_int, &cub_type_real, &type_bool};
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    enter(system, system->types, (CubName){.text = types[i]->name}, types[i]);
  declare_symbol(system, (CubName){.text = "False"}, (CubSymbol){CUB_TYPE, &type_bool, 0});
  declare_symbol(system, (CubName){.text = "True"}, (CubSymbol){CUB_TYPE, &type_bool, 1});
}

static void declare_type(CubSystem *system, const CubStatement *statement) {
  CubType *type = ARENA_NEW(system->arena, CubType, 1);
  *type = (CubType){statement->name.text, &sort_id};
  enter(system, system->types, statement->name, type);
  uint32_t n_values = 0;
  for (const CubName *value = statement->members; value != nullptr; value = value->next)
    declare_symbol(system, *value, (CubSymbol){CUB_TYPE, type, n_values++});
  if (n_values > MAX_ENUM_VALUES)
    diagnostics_error(system->diagnostics, statement->name.span,
                      "'%s' has more than the limit of %d constructors", type->name,
                      MAX_ENUM_VALUES);
}

/* An enum's name starts in upper case, and differs from those of all values and other enums. */
static const char *enum_name(CubSystem *system, GHashTable *taken, const char *type) {
  const char *name = arena_printf(system->model->arena, "%c%s", g_ascii_toupper(*type), type + 1);
  while (g_hash_table_contains(system->symbols, name) || !g_hash_table_add(taken, (char *)name))
    name = arena_printf(system->model->arena, "%s_t", name);
  return name;
}

static void add_enums(CubSystem *system) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (const CubStatement *at = system->file->statements; at != nullptr; at = at->next) {
    if (at->kind != CUB_TYPE || at->members == nullptr)
      continue;
    const char *names[MAX_ENUM_VALUES];
    Sort sort = {.kind = SORT_ENUM, .name = enum_name(system, taken, at->name.text)};
    for (const CubName *value = at->members; value != nullptr; value = value->next)
      names[sort.n_values++] = keep(system, value->text);
    sort.value_names = ARENA_COPY(system->model->arena, const char *, names, sort.n_values);
    CubType *type = g_hash_table_lookup(system->types, at->name.text);
    type->sort = model_add_enum(system->model, sort);
  }
}

static void check_indices(CubSystem *system, const CubStatement *array) {
  if (array->members->next != nullptr)
    diagnostics_error(system->diagnostics, array->name.span,
                      "the array '%s' has more than one index, which is not supported",
                      array->name.text);
  else if (strcmp(array->members->text, cub_type_proc.name) != 0)
    diagnostics_error(system->diagnostics, array->members->span,
                      "the index of an array has the type 'proc'");
}

static void declare_field(CubSystem *system, const CubStatement *statement, GArray *fields) {
  const CubType *type = g_hash_table_lookup(system->types, statement->type.text);
  if (statement->kind == CUB_ARRAY)
    check_indices(system, statement);
  if (type == nullptr) {
    diagnostics_error(system->diagnostics, statement->type.span, "unknown type '%s'",
                      statement->type.text);
    if (!diagnostics_dropped_last(system->diagnostics))
      diagnostics_suggest(system->diagnostics, cub_nearest(system->types, statement->type.text));
    return;
  }
  if (fields->len - (statement->kind == CUB_ARRAY) == MAX_FIELDS)
    diagnostics_error(system->diagnostics, statement->name.span, "'%s' is past the limit of %d %s",
                      statement->name.text, MAX_FIELDS,
                      statement->kind == CUB_ARRAY ? "arrays" : "variables and constants");
  declare_symbol(system, statement->name, (CubSymbol){statement->kind, type, fields->len});
  const Field field = {.name = keep(system, statement->name.text), .sort = type->sort};
  g_array_append_val(fields, field);
}

static const Predicate *add_predicate(Model *model, const char *name, const GArray *fields) {
  if (fields->len == 0)
    return nullptr;
  return model_add_predicate(
      model, (Predicate){.name = name,
                         .fields = ARENA_COPY(model->arena, Field, fields->data, fields->len),
                         .arity = fields->len});
}

static void declare_fields(CubSystem *system) {
  g_autoptr(GArray) globals = g_array_new(false, false, sizeof(Field));
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Field));
  const Field identity = {.name = "id", .sort = &sort_id, .is_key = true};
  g_array_append_val(cells, identity);
  for (const CubStatement *at = system->file->statements; at != nullptr; at = at->next)
    if (at->kind == CUB_VAR || at->kind == CUB_CONST || at->kind == CUB_ARRAY)
      declare_field(system, at, at->kind == CUB_ARRAY ? cells : globals);
  system->first_numbered = globals->len;
  for (uint32_t k = 1; k <= system->file->n_numbered; k++) {
    const Field field = {.name = arena_printf(system->model->arena, "proc%u", k), .sort = &sort_id};
    g_array_append_val(globals, field);
  }
  system->n_globals = globals->len;
  system->globals = add_predicate(system->model, "globals", globals);
  system->proc = add_predicate(system->model, "proc", cells);
}

bool cub_system_declare(CubSystem *system) {
  GHashTable **tables[] = {&system->types, &system->symbols, &system->definitions, &system->labels};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    *tables[i] = g_hash_table_new(g_str_hash, g_str_equal);
  const uint32_t n_errors = diagnostics_error_count(system->diagnostics);
  declare_built_ins(system);
  for (const CubStatement *at = system->file->statements; at != nullptr; at = at->next) {
    if (at->kind == CUB_TYPE)
      declare_type(system, at);
    else if (at->kind == CUB_TRANSITION)
      g_hash_table_insert(system->labels, (char *)at->name.text, nullptr);
  }
  if (diagnostics_error_count(system->diagnostics) > n_errors)
    return false;
  add_enums(system);
  declare_fields(system);
  return diagnostics_error_count(system->diagnostics) == n_errors;
}

void cub_system_clear(CubSystem *system) {
  g_clear_pointer(&system->types, g_hash_table_unref);
  g_clear_pointer(&system->symbols, g_hash_table_unref);
  g_clear_pointer(&system->definitions, g_hash_table_unref);
  g_clear_pointer(&system->labels, g_hash_table_unref);
}

const char *cub_label(CubSystem *system, const char *name) {
  const char *stem = keep(system, name);
  const char *label = stem;
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(system->labels, stem));
  if (number++ > 0) {
    while (g_hash_table_contains(system->labels,
                                 label = arena_printf(system->model->arena, "%s_%u", stem, number)))
      number++;
    g_hash_table_insert(system->labels, (char *)label, GUINT_TO_POINTER(1));
  }
  g_hash_table_insert(system->labels, (char *)stem, GUINT_TO_POINTER(number));
  return label;
}

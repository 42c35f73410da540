#include "write/saved_report.h"

#include "write/trace_text.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

/* Atoms with arguments are stored copy by copy; the others are only added up. */
constexpr int MAX_STORED_ATOMS = 10'000'000;
constexpr int64_t MAX_COUNTED_ATOMS = INT64_C(1) << 61;

static void saved_report_free(gpointer data) {
  SavedReport *report = data;
  json_decref(report->json);
  g_ptr_array_unref(report->definitions);
  g_array_unref(report->findings);
  g_free(report);
}

static const char *string_member(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

/* Returns what is wrong with the report's shape, or null. */
static const char *fill_report(SavedReport *report) {
  json_t *properties = json_object_get(report->json, "properties");
  if (!json_is_array(properties))
    return "it has no array \"properties\"";
  report->run = json_object_get(report->json, "trace");
  report->file = string_member(report->json, "file");
  for (size_t i = 0; i < N_INPUTS; i++)
    report->inputs[i] = string_member(report->json, read_input_name((Input)i));

  const char *name;
  json_t *value;
  json_object_foreach(json_object_get(report->json, "definitions"), name, value) {
    if (!json_is_string(value))
      return "a definition is not a string";
    g_ptr_array_add(report->definitions, g_strconcat(name, "=", json_string_value(value), nullptr));
  }

  size_t i;
  json_array_foreach(properties, i, value) {
    SavedFinding finding = {string_member(value, "name"), string_member(value, "verdict"),
                            report->run != nullptr ? report->run : json_object_get(value, "trace"),
                            SIZE_MAX};
    const json_t *step = json_object_get(value, "step");
    if (json_is_integer(step) && json_integer_value(step) >= 0)
      finding.n_entries = (size_t)json_integer_value(step) + 1;
    if (finding.property == nullptr || finding.verdict == nullptr)
      return "a property has no \"name\" or no \"verdict\"";
    if (json_is_array(finding.trace) || g_str_equal(finding.verdict, "unsafe") ||
        g_str_equal(finding.verdict, "reachable"))
      g_array_append_val(report->findings, finding);
  }
  return nullptr;
}

/* Reads the report at `*offset`, and moves past it. */
static bool read_report(const Source *source, size_t *offset, GPtrArray *reports,
                        Diagnostics *diagnostics) {
  json_error_t error;
  errno = 0;
  json_t *json = json_loadb(source->text + *offset, source->length - *offset,
                            JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
  if (json == nullptr && errno == ENOMEM) /* Jansson would blame the text. */
    g_error("failed to allocate memory for JSON");
  Span span = {source, (uint32_t)*offset, *offset < source->length};
  *offset += (size_t)error.position;
  if (json == nullptr) {
    span.offset += (uint32_t)MAX(error.position - 1, 0);
    diagnostics_error(diagnostics, span, "this is not JSON: %s", error.text);
    diagnostics_hint(diagnostics, "'msrc check --json' writes what is needed");
    return false;
  }
  SavedReport *report = g_new(SavedReport, 1);
  *report = (SavedReport){.json = json,
                          .definitions = g_ptr_array_new_with_free_func(g_free),
                          .findings = g_array_new(FALSE, FALSE, sizeof(SavedFinding))};
  g_ptr_array_add(reports, report);
  const char *problem = fill_report(report);
  if (problem != nullptr)
    diagnostics_error(diagnostics, span, "this is no result of 'msrc check --json': %s", problem);
  return problem == nullptr;
}

GPtrArray *saved_reports_read(const Source *source, Diagnostics *diagnostics) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func(saved_report_free);
  size_t offset = g_str_has_prefix(source->text, byte_order_mark) ? strlen(byte_order_mark) : 0;
  do {
    if (!read_report(source, &offset, reports, diagnostics))
      return nullptr;
    offset += strspn(source->text + offset, " \t\r\n");
  } while (offset < source->length);
  return g_steal_pointer(&reports);
}

typedef struct {
  const Model *model;
  GHashTable *rules; /* by name */
  Trace *trace;
  GString *problem;
} TraceReader;

/* Returns false. */
G_GNUC_PRINTF(2, 3) static bool reject_step(TraceReader *reader, const char *format, ...) {
  g_string_printf(reader->problem, "step %u: ", reader->trace->steps->len);
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(reader->problem, format, arguments);
  va_end(arguments);
  return false;
}

static bool read_configuration(TraceReader *reader, json_t *object, Configuration **configuration) {
  if (!json_is_object(object))
    return reject_step(reader, "it has no object \"configuration\"");
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
  g_autoptr(GArray) atoms = g_array_new(FALSE, FALSE, sizeof(GroundAtom));
  Copies counted = 0;
  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    GroundAtom atom;
    if (!read_ground_atom(reader->model, key, arena, &atom, diagnostics)) {
      g_autofree char *message = g_strchomp(diagnostics_render(diagnostics));
      return reject_step(reader, "'%s' is no atom of the specification (%s)", key, message);
    }
    Copies copies = json_integer_value(value);
    bool is_counted = atom.predicate->arity == 0;
    if (!json_is_integer(value) || copies < 0)
      return reject_step(reader, "the number of copies of '%s' is no natural number", key);
    if (copies > (is_counted ? MAX_COUNTED_ATOMS - counted : MAX_STORED_ATOMS - atoms->len))
      return reject_step(reader, "there are too many copies of '%s'", key);
    if (is_counted) {
      Count count = {atom.predicate->id, copies};
      g_array_append_val(counts, count);
      counted += copies;
    }
    for (Copies i = 0; !is_counted && i < copies; i++)
      g_array_append_val(atoms, atom);
  }
  *configuration = configuration_new((const Count *)counts->data, counts->len,
                                     (const GroundAtom *)atoms->data, atoms->len);
  return true;
}

static bool read_bindings(TraceReader *reader, const Rule *rule, json_t *object, GArray *bindings) {
  if (object != nullptr && !json_is_object(object))
    return reject_step(reader, "\"bindings\" is no object");
  const char *name;
  json_t *value;
  json_object_foreach(object, name, value) {
    Binding binding = {.variable = rule_variable_named(rule, name)};
    if (binding.variable == NO_VARIABLE)
      return reject_step(reader, "rule %s has no variable '%s'", rule->name, name);
    const Sort *sort = scope_sort(&rule->scope, binding.variable);
    if (!json_is_string(value) || !sort_parse_value(sort, json_string_value(value),
                                                    json_string_length(value), &binding.value))
      return reject_step(reader, "'%s' is not bound to a string that holds a value of sort %s",
                         name, sort->name);
    g_array_append_val(bindings, binding);
  }
  return true;
}

static bool read_step(TraceReader *reader, const json_t *step) {
  const char *name = string_member(step, "rule");
  const Rule *rule = nullptr;
  g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
  if (reader->trace->steps->len == 0) {
    if (name != nullptr)
      return reject_step(reader, "a trace starts with an initial configuration, not with a rule");
  } else {
    if (name == nullptr)
      return reject_step(reader, "it names no rule");
    rule = g_hash_table_lookup(reader->rules, name);
    if (rule == nullptr)
      return reject_step(reader, "the specification has no rule '%s'", name);
    if (!read_bindings(reader, rule, json_object_get(step, "bindings"), bindings))
      return false;
  }
  Configuration *configuration = nullptr;
  if (!read_configuration(reader, json_object_get(step, "configuration"), &configuration))
    return false;
  trace_append(reader->trace, rule, configuration, (const Binding *)bindings->data, bindings->len);
  return true;
}

Trace *saved_finding_trace(const SavedFinding *finding, const Model *model, GString *problem) {
  if (json_array_size(finding->trace) == 0) {
    g_string_printf(problem, "the verdict '%s' comes with no trace", finding->verdict);
    return nullptr;
  }
  g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < model->rules->len; i++)
    g_hash_table_insert(rules, (gpointer)model_rule(model, i)->name, model->rules->pdata[i]);
  g_autoptr(Trace) trace = trace_new();
  TraceReader reader = {model, rules, trace, problem};
  for (size_t i = 0; i < MIN(json_array_size(finding->trace), finding->n_entries); i++)
    if (!read_step(&reader, json_array_get(finding->trace, i)))
      return nullptr;
  return g_steal_pointer(&trace);
}

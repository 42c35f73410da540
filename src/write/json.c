#include "write/json.h"

#include "write/msr.h"

#include <jansson.h>
#include <string.h>

static int append_bytes(const char *bytes, size_t size, void *text) {
  g_string_append_len(text, bytes, (gssize)size);
  return 0;
}

/* Takes the value. */
static void append_value(GString *text, json_t *value) {
  if (json_dump_callback(value, append_bytes, text, JSON_ENCODE_ANY) != 0)
    g_error("failed to allocate memory for JSON");
  json_decref(value);
}

static json_t *string_value(const char *string) {
  g_autofree char *valid = g_utf8_make_valid(string, -1);
  return json_string_nocheck(valid);
}

/* Takes the value. */
static void set_member(json_t *object, const char *key, json_t *value) {
  g_autofree char *valid = g_utf8_make_valid(key, -1);
  if (json_object_set_new_nocheck(object, valid, value) != 0)
    g_error("failed to allocate memory for JSON");
}

void json_append_string(GString *text, const char *string) {
  append_value(text, string_value(string));
}

void json_append_definitions(GString *text, const GPtrArray *definitions) {
  json_t *object = json_object();
  for (guint i = 0; i < definitions->len; i++) {
    g_auto(GStrv) parts = g_strsplit(g_ptr_array_index(definitions, i), "=", 2);
    if (g_strv_length(parts) == 2)
      set_member(object, g_strstrip(parts[0]), string_value(parts[1]));
  }
  append_value(text, object);
}

static json_t *configuration_value(const Configuration *configuration, const Model *model) {
  json_t *object = json_object();
  g_autoptr(GString) key = g_string_new(nullptr);
  for (uint32_t i = 0; i < configuration->n_counts; i++) {
    Count count = configuration->counts[i];
    GroundAtom atom = {.predicate = model_predicate(model, count.predicate)};
    msr_append_ground_atom(g_string_truncate(key, 0), atom);
    set_member(object, key->str, json_integer(count.copies));
  }
  const GroundAtom *atoms = configuration->atoms;
  for (uint32_t first = 0, end = 0; first < configuration->n_atoms; first = end) {
    while (end < configuration->n_atoms && ground_atom_compare(&atoms[first], &atoms[end]) == 0)
      end++;
    msr_append_ground_atom(g_string_truncate(key, 0), atoms[first]);
    set_member(object, key->str, json_integer(end - first));
  }
  return object;
}

static json_t *bindings_value(const Step *step) {
  json_t *object = json_object();
  g_autoptr(GString) value = g_string_new(nullptr);
  for (uint32_t i = 0; i < step->n_bindings; i++) {
    const VariableInfo *variable = &step->rule->scope.variables[step->bindings[i].variable];
    if (variable->name == nullptr)
      continue;
    sort_append_value(g_string_truncate(value, 0), variable->sort, step->bindings[i].value);
    set_member(object, variable->name, string_value(value->str));
  }
  return object;
}

static json_t *step_value(const Step *step, const Model *model) {
  json_t *object = json_object();
  set_member(object, "rule", step->rule != nullptr ? string_value(step->rule->name) : json_null());
  set_member(object, "configuration", configuration_value(step->configuration, model));
  if (step->rule != nullptr)
    set_member(object, "bindings", bindings_value(step));
  return object;
}

/* Step by step, so that a long trace is never a tree in memory. */
void json_append_trace(GString *text, const Trace *trace, const Model *model) {
  for (uint32_t i = 0; i < trace->steps->len; i++) {
    g_string_append(text, i == 0 ? "[" : ", ");
    append_value(text, step_value(trace_step(trace, i), model));
  }
  g_string_append_c(text, ']');
}

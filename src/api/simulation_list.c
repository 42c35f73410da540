/* The steps that a simulation can take next. */
#include "api/simulation.h"

#include "base/suggest.h"
#include "write/trace_text.h"

#include <string.h>

constexpr int MOST_OF_EACH_RULE = 8;
constexpr int MOST_OF_A_WISH = 100;

/* Returns false. */
G_GNUC_PRINTF(2, 3) static bool refuse(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(MSRC_ERROR, MSRC_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return false;
}

/* The one with the longest name that starts the text, since a name may hold spaces. */
static const Rule *read_rule(const Model *model, const char *text, GError **error) {
  g_autofree char *word = g_strndup(text, strcspn(text, " \t"));
  Suggestion suggestion = {.typed = word};
  const Rule *found = nullptr;
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    const size_t length = strlen(rule->name);
    suggestion_consider(&suggestion, rule->name);
    if (g_str_has_prefix(text, rule->name) && strchr(" \t", text[length]) != nullptr &&
        (found == nullptr || length > strlen(found->name)))
      found = rule;
  }
  if (found == nullptr && suggestion.best != nullptr)
    refuse(error, "there is no rule '%s'; did you mean '%s'?", word, suggestion.best);
  else if (found == nullptr)
    refuse(error, "there is no rule '%s'", word);
  return found;
}

/* Names and values by turns, as in `[t = 1, u = 2]` or `t=1 u=2`. */
static bool read_bindings(const Rule *rule, const char *text, GArray *bindings, GError **error) {
  g_auto(GStrv) words = g_strsplit_set(text, " \t,=[]", -1);
  const char *name = nullptr;
  for (char **word = words; *word != nullptr; word++) {
    if (**word == '\0')
      continue;
    if (name == nullptr) {
      name = *word;
      continue;
    }
    Binding binding = {.variable = rule_variable_named(rule, name)};
    if (binding.variable == NO_VARIABLE)
      return refuse(error, "rule %s has no variable '%s'", rule->name, name);
    const Sort *sort = scope_sort(&rule->scope, binding.variable);
    if (!sort_parse_value(sort, *word, strlen(*word), &binding.value))
      return refuse(error, "'%s' is no value of sort %s", *word, sort->name);
    g_array_append_val(bindings, binding);
    name = nullptr;
  }
  return name == nullptr || refuse(error, "'%s' needs a value, as in %s = 1", name, name);
}

static void list(MsrcSimulation *simulation, Wish wish, uint32_t most, GString *remarks) {
  if (!simulator_list(simulation->simulator, simulation_now(simulation), wish, most,
                      simulation->listed))
    g_string_append_printf(remarks, "        (there are more steps of %s)\n", wish.rule->name);
}

char *msrc_simulation_list(MsrcSimulation *simulation, const char *wish, GError **error) {
  const Rule *rule = wish != nullptr ? read_rule(simulation->model, wish, error) : nullptr;
  g_autoptr(GArray) bindings = g_array_new(false, false, sizeof(Binding));
  if (wish != nullptr &&
      (rule == nullptr || !read_bindings(rule, wish + strlen(rule->name), bindings, error)))
    return nullptr;

  g_array_set_size(simulation->listed->steps, 0);
  g_autoptr(GString) remarks = g_string_new(nullptr);
  if (rule != nullptr)
    list(simulation, (Wish){rule, (const Binding *)bindings->data, bindings->len}, MOST_OF_A_WISH,
         remarks);
  for (uint32_t i = 0; rule == nullptr && i < simulation->model->rules->len; i++)
    list(simulation, (Wish){.rule = model_rule(simulation->model, i)}, MOST_OF_EACH_RULE, remarks);
  if (!simulation_goes_on(simulation, error)) {
    g_array_set_size(simulation->listed->steps, 0);
    return nullptr;
  }
  GString *text = g_string_new(nullptr);
  append_alternatives(text, simulation_now(simulation), simulation->listed, simulation->model);
  return g_string_free(g_string_append(text, remarks->str), FALSE);
}

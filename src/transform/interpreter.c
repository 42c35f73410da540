#include "transform/interpreter.h"

#include "base/suggest.h"

constexpr int MAX_SAVED_VALUES = 1 << 24;
#define UNKNOWN_NAME "unknown"

typedef struct {
  const Routine *routine;
  const Setting *settings;
  uint32_t n_settings;
  uint32_t next_unknown; /* among the settings */
  Diagnostics *diagnostics;
  Run run;
  bool *has_warned; /* by the order of the node */
  GPtrArray *calls; /* of const Node */
  GArray *saved;    /* of Number: for each call, the variables that are not globals */
} Machine;

static const char *name_of_choice(const Routine *routine, const Node *node) {
  const char *name =
      node->kind == NODE_CHOOSE ? routine->scope.variables[node->target].name : nullptr;
  return name != nullptr ? name : UNKNOWN_NAME;
}

static const Named *find_input(const Routine *routine, const char *name) {
  for (uint32_t i = 0; i < routine->inputs.size; i++)
    if (g_str_equal(routine->inputs.items[i].name, name))
      return &routine->inputs.items[i];
  return nullptr;
}

/* False if nothing has that name. */
static bool find_range(const Routine *routine, Suggestion *name, Interval *range) {
  const Named *input = find_input(routine, name->typed);
  if (input != nullptr) {
    *range = interval_is_point(input->range) ? routine->ranges[input->variable] : input->range;
    return true;
  }
  for (uint32_t i = 0; i < routine->inputs.size; i++)
    suggestion_consider(name, routine->inputs.items[i].name);
  for (uint32_t i = 0; i < routine->n_nodes; i++) {
    const Node *node = routine->nodes[i];
    if (node->kind == NODE_CHOOSE && g_str_equal(name_of_choice(routine, node), name->typed)) {
      *range = node->range;
      return true;
    }
  }
  return false;
}

bool settings_are_valid(const Routine *routine, const Setting *settings, uint32_t n_settings,
                        Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < n_settings; i++) {
    Suggestion name = {.typed = settings[i].name};
    Interval range = {};
    if (g_str_equal(name.typed, UNKNOWN_NAME))
      continue;
    if (!find_range(routine, &name, &range)) {
      diagnostics_error(diagnostics, routine->function->span,
                        "'%s' has no parameter, global or uninitialised local '%s'",
                        routine->function->name, name.typed);
      diagnostics_suggest(diagnostics, name.best);
    } else if (!interval_contains(range, settings[i].value)) {
      diagnostics_error(diagnostics, routine->function->span,
                        "the value given to '%s' is outside its type", name.typed);
    }
  }
  return diagnostics_error_count(diagnostics) == 0;
}

static bool is_first_warning(const Machine *machine, const Node *node) {
  const bool is_first = !machine->has_warned[node->order];
  machine->has_warned[node->order] = true;
  return is_first;
}

static const Setting *find_setting(Machine *machine, const char *name) {
  if (g_str_equal(name, UNKNOWN_NAME)) {
    while (machine->next_unknown < machine->n_settings)
      if (g_str_equal(machine->settings[machine->next_unknown++].name, name))
        return &machine->settings[machine->next_unknown - 1];
    return nullptr;
  }
  for (uint32_t i = machine->n_settings; i-- > 0;)
    if (g_str_equal(machine->settings[i].name, name))
      return &machine->settings[i];
  return nullptr;
}

static Number choose(Machine *machine, const Node *node) {
  const char *name = name_of_choice(machine->routine, node);
  const Setting *setting = find_setting(machine, name);
  if (setting != nullptr && interval_contains(node->range, setting->value))
    return setting->value;
  if ((node->kind != NODE_CHOOSE || node_needs(node->next, node->target)) &&
      is_first_warning(machine, node))
    diagnostics_warning(machine->diagnostics, node->span,
                        "no %svalue is given for '%s' here, so it is 0; add %s=VALUE",
                        setting != nullptr ? "fitting " : "", name, name);
  return NUMBER_ZERO;
}

static void store(Machine *machine, Variable variable, Number value) {
  machine->run.values[variable] = value;
  machine->run.has_value[variable] = true;
}

static uint32_t n_private(const Machine *machine) {
  return machine->routine->scope.size - machine->routine->n_shared;
}

static const Node *call(Machine *machine, const Node *node) {
  Number *values = machine->run.values;
  if (machine->saved->len > MAX_SAVED_VALUES || machine->calls->len > MAX_SAVED_VALUES) {
    diagnostics_warning(machine->diagnostics, node->span, "the calls are nested too deep");
    machine->run.ending = RUN_STOPPED;
    return nullptr;
  }
  g_ptr_array_add(machine->calls, (Node *)node);
  g_array_append_vals(machine->saved, values + machine->routine->n_shared, n_private(machine));
  g_autofree Number *arguments = g_new(Number, node->function->n_parameters + 1);
  for (uint32_t i = 0; i < node->function->n_parameters; i++)
    arguments[i] = term_value(node->arguments[i], values);
  for (uint32_t i = 0; i < node->function->n_parameters; i++)
    store(machine, node->parameters[i], arguments[i]);
  return node->other;
}

/* A function that was entered in line just goes on. */
static const Node *leave(Machine *machine, const Node *node) {
  GPtrArray *calls = machine->calls;
  const Node *caller = calls->len > 0 ? g_ptr_array_index(calls, calls->len - 1) : nullptr;
  if (caller == nullptr || caller->function != node->function)
    return node->next;
  Number *values = machine->run.values;
  const Number result = node->target != NO_VARIABLE ? values[node->target] : NUMBER_ZERO;
  const guint start = machine->saved->len - n_private(machine);
  for (uint32_t i = 0; i < n_private(machine); i++)
    values[machine->routine->n_shared + i] = g_array_index(machine->saved, Number, start + i);
  g_array_set_size(machine->saved, start);
  g_ptr_array_remove_index(calls, calls->len - 1);
  if (caller->target != NO_VARIABLE)
    store(machine, caller->target, result);
  return caller->next;
}

/* At an assumption or a check whose formula is false. */
static const Node *object(Machine *machine, const Node *node) {
  Run *run = &machine->run;
  if (node->exits) {
    run->ending = RUN_EXITED;
    return nullptr;
  }
  if (is_first_warning(machine, node))
    diagnostics_warning(machine->diagnostics, node->span, "%s",
                        node->site != nullptr ? site_failure(node->site)
                                              : "the assumption is false");
  run->was_discarded |= node->site == nullptr && run->failure == nullptr;
  if (run->failure == nullptr)
    run->failure = node->site;
  if (node->site == nullptr || node->site->kind != SITE_OVERFLOW)
    return node->next;
  run->ending = RUN_OVERFLOWED;
  return nullptr;
}

static const Node *step(Machine *machine, const Node *node) {
  const Number *values = machine->run.values;
  switch (node->kind) {
  case NODE_ASSIGN:
    store(machine, node->target, term_value(node->term, values));
    return node->next;
  case NODE_CHOOSE:
    store(machine, node->target, choose(machine, node));
    return node->next;
  case NODE_DIVIDE:
    store(machine, node->target,
          division_result(node->division, term_value(node->division.dividend, values)));
    return node->next;
  case NODE_ASSUME:
  case NODE_CHECK:
    return formula_holds(node->formula, values) ? node->next : object(machine, node);
  case NODE_BRANCH:
    return (node->formula != nullptr ? formula_holds(node->formula, values)
                                     : !number_is_zero(choose(machine, node)))
               ? node->next
               : node->other;
  case NODE_CALL:
    return call(machine, node);
  case NODE_RETURN:
    return leave(machine, node);
  default:
    return node->next;
  }
}

static void set_inputs(Machine *machine) {
  const Routine *routine = machine->routine;
  for (uint32_t i = 0; i < routine->inputs.size; i++) {
    const Named *input = &routine->inputs.items[i];
    const Setting *setting =
        find_input(routine, input->name) == input ? find_setting(machine, input->name) : nullptr;
    store(machine, input->variable, setting != nullptr ? setting->value : input->initial);
    if (setting == nullptr && i < routine->function->n_parameters && input->name[0] != '\0')
      diagnostics_warning(machine->diagnostics, routine->function->parameters[i]->span,
                          "no value is given for '%s', so it is 0; add %s=VALUE", input->name,
                          input->name);
  }
}

Run interpret(const Routine *routine, const Setting *settings, uint32_t n_settings, Budget *budget,
              Arena *arena, Diagnostics *diagnostics) {
  g_autoptr(GPtrArray) calls = g_ptr_array_new();
  g_autoptr(GArray) saved = g_array_new(false, false, sizeof(Number));
  Machine machine = {routine,
                     settings,
                     n_settings,
                     .diagnostics = diagnostics,
                     .run = {.values = ARENA_NEW(arena, Number, routine->scope.size),
                             .has_value = ARENA_NEW(arena, bool, routine->scope.size)},
                     ARENA_NEW(arena, bool, routine->n_nodes),
                     calls,
                     saved};
  set_inputs(&machine);
  for (const Node *node = routine->entry; node != nullptr; node = step(&machine, node)) {
    if (!budget_spend(budget, 1)) {
      machine.run.ending = RUN_STOPPED;
      break;
    }
  }
  return machine.run;
}

/* Calls, by body or by contract, and whole routines. */
#include "read/c/lowering.h"

/* The transformers follow a recursion through so many copies of a function. */
constexpr int MAX_UNROLLED_CALLS = 4;
/* In a file with more globals, a function's inputs are only those that it touches. */
constexpr int MAX_IDLE_GLOBALS = 16;

static Interval range_of(const Lowering *lowering, Variable variable) {
  return g_array_index(lowering->ranges, Interval, variable);
}

static Variable variable_of(Lowering *lowering, const char *name, CType type) {
  return lowering_variable(lowering, name, c_held_range(lowering->unit->integers, type));
}

static void open_frame(Lowering *lowering, Frame *frame, const CFunction *function) {
  Arena *arena = lowering->arena;
  *frame = (Frame){.function = function,
                   .bindings = ARENA_NEW(arena, Term, function->n_variables),
                   .entry_values = ARENA_NEW(arena, Term, function->n_parameters),
                   .entry_globals = ARENA_NEW(arena, Term, lowering->unit->n_globals),
                   .parameters = ARENA_NEW(arena, Variable, function->n_parameters),
                   .result = NO_VARIABLE,
                   .start = label_node(lowering),
                   .exit = label_node(lowering),
                   .labels = ARENA_NEW(arena, Node *, function->n_labels),
                   .caller = lowering->frame};
  for (uint32_t i = 0; i < function->n_parameters; i++) {
    const CVariable *parameter = function->parameters[i];
    frame->parameters[i] = variable_of(lowering, parameter->name, parameter->type);
    frame->bindings[i] = lowering_term(lowering, frame->parameters[i]);
  }
  if (!c_is_void(function->type))
    frame->result = variable_of(lowering, "__return", function->type);
  lowering->frame = frame;
}

/* A variable that is never written is its own value on entry. */
static Term entry_value(Lowering *lowering, const CVariable *variable, bool is_written) {
  const Term binding = *lowering_binding(lowering, variable);
  if (!is_written)
    return binding;
  const Variable copy = variable_of(
      lowering, arena_printf(lowering->arena, "%s@pre", variable->name), variable->type);
  emit_assignment(lowering, copy, binding);
  return lowering_term(lowering, copy);
}

static bool writes(const CFunction *function, uint32_t global) {
  return (function->access[global] & ACCESS_WRITE) != 0;
}

static void keep_entry_values(Lowering *lowering) {
  const Frame *frame = lowering->frame;
  const CFunction *function = frame->function;
  emit_label(lowering, frame->start);
  for (uint32_t i = 0; i < function->n_parameters; i++)
    frame->entry_values[i] =
        entry_value(lowering, function->parameters[i], function->parameters[i]->is_written);
  for (uint32_t i = 0; i < lowering->unit->n_globals; i++)
    frame->entry_globals[i] =
        entry_value(lowering, lowering->unit->globals[i], writes(function, i));
}

static void choose_result(Lowering *lowering, Span span) {
  const Variable result = lowering->frame->result;
  if (result != NO_VARIABLE)
    emit_choice(lowering, result, range_of(lowering, result), span);
}

static void lower_body(Lowering *lowering) {
  const Frame *frame = lowering->frame;
  lower_statement(lowering, frame->function->body);
  if (c_is_main(frame->function) && frame->result != NO_VARIABLE)
    emit_assignment(lowering, frame->result, (Term){});
  else
    choose_result(lowering, frame->function->span);
  emit_label(lowering, frame->exit);
}

static void emit_return(Lowering *lowering) {
  const Frame *frame = lowering->frame;
  emit(lowering, (Node){NODE_RETURN, .target = frame->result, .function = frame->function});
}

/* Over unbounded integers a contract is proved only for unsigned inputs that are not negative. */
static const Formula *inputs_are_admissible(Lowering *lowering) {
  const CUnit *unit = lowering->unit;
  const CFunction *function = lowering->frame->function;
  const Formula *all = &formula_true;
  for (uint32_t i = 0; i < function->n_parameters + unit->n_globals; i++) {
    const CVariable *input = i < function->n_parameters ? function->parameters[i]
                                                        : unit->globals[i - function->n_parameters];
    if (unit->integers.are_unbounded && !input->type.is_signed && !c_is_bool(input->type) &&
        (!input->is_global || function->access[input->slot] != 0))
      all = formula_and(lowering->arena, all,
                        lowering_compare(lowering, (Term){}, RELATION_AT_MOST,
                                         *lowering_binding(lowering, input)));
  }
  return all;
}

static void check_precondition(Lowering *lowering, Span span, const Formula *further) {
  const CExpression *condition = lowering->frame->function->precondition.condition;
  if (condition != nullptr || further != &formula_true)
    emit_check(lowering, SITE_PRECONDITION, span,
               formula_and(lowering->arena, lower_claim(lowering, condition, false), further));
}

static void call_by_contract(Lowering *lowering, Span span) {
  const CFunction *function = lowering->frame->function;
  if (function->body != nullptr) {
    lowering->is_summarised[function->index] = true;
    emit(lowering, (Node){NODE_CONTRACT, span, .function = function});
  }
  check_precondition(lowering, span,
                     function->body != nullptr ? inputs_are_admissible(lowering) : &formula_true);
  for (uint32_t i = 0; i < lowering->unit->n_globals; i++) {
    const Variable global = term_as_variable(lowering->globals[i]);
    if (writes(function, i))
      emit_choice(lowering, global, range_of(lowering, global), span);
  }
  choose_result(lowering, span);
  emit(lowering, (Node){NODE_ASSUME, function->postcondition.span,
                        .formula = lower_claim(lowering, function->postcondition.condition, true)});
}

static void call_by_body(Lowering *lowering, Span span) {
  if (!purpose_is_transformer(lowering->options->purpose))
    check_precondition(lowering, span, &formula_true);
  lower_body(lowering);
  emit_return(lowering);
}

/* The number of frames of the function that are open, and the innermost. */
static uint32_t count_frames(const Lowering *lowering, const CFunction *function,
                             const Frame **innermost) {
  uint32_t count = 0;
  for (const Frame *frame = lowering->frame; frame != nullptr; frame = frame->caller)
    if (frame->function == function && count++ == 0)
      *innermost = frame;
  return count;
}

static bool uses_contract(const Lowering *lowering, const CFunction *function) {
  const ProgramOptions *options = lowering->options;
  if (function->body == nullptr)
    return true;
  return c_has_contract(function) && options->purpose != PURPOSE_RUN &&
         !purpose_is_transformer(options->purpose) &&
         (options->prefers_contracts || function->reaches[function->index]);
}

/* A call of a function that is being run, and whose contract is not used. */
static Term call_again(Lowering *lowering, const CExpression *call, const Frame *frame,
                       Term *arguments) {
  const CFunction *function = call->function;
  const Purpose purpose = lowering->options->purpose;
  const Variable result =
      c_is_void(function->type) ? NO_VARIABLE : variable_of(lowering, nullptr, function->type);
  if (purpose == PURPOSE_RUN) {
    Frame callee = {function, .bindings = arguments, .entry_values = arguments,
                    .entry_globals = lowering->globals, .caller = lowering->frame};
    lowering->frame = &callee;
    check_precondition(lowering, call->span, &formula_true);
    lowering->frame = callee.caller;
    emit(lowering,
         (Node){NODE_CALL, call->span, .other = frame->start, .target = result,
                .function = function, .arguments = arguments, .parameters = frame->parameters});
  } else {
    emit_check(lowering, SITE_DEPTH, call->span, &formula_false);
  }
  return result != NO_VARIABLE ? lowering_term(lowering, result) : (Term){};
}

/* Whether a cycle of calls through the open frames of the function has no contract on it. */
static bool recurses_without_contract(const Lowering *lowering, const CFunction *function) {
  for (const Frame *frame = lowering->frame; frame != nullptr; frame = frame->caller) {
    if (c_has_contract(frame->function))
      return false;
    if (frame->function == function)
      return true;
  }
  return false;
}

Term lower_call(Lowering *lowering, const CExpression *call) {
  const CFunction *function = call->function;
  Term *arguments = ARENA_NEW(lowering->arena, Term, function->n_parameters);
  for (uint32_t i = 0; i < function->n_parameters; i++)
    arguments[i] = lower_as(lowering, call->operands[i], function->parameters[i]->type);
  if (function->body == nullptr && !c_has_contract(function) &&
      function->assigns.condition == nullptr)
    lowering_fail(
        lowering, call->span,
        "'%s' has neither a body nor a contract; if it may return anything and changes no "
        "global, put /*@ assigns \\nothing; */ before it",
        function->name);
  if (recurses_without_contract(lowering, function))
    lowering_fail(lowering, call->span,
                  "recursion without a contract is not supported; give '%s' one", function->name);
  if (lowering->has_failed)
    return (Term){};
  const Frame *open = nullptr;
  const uint32_t n_open = count_frames(lowering, function, &open);
  if (!uses_contract(lowering, function) && open != nullptr &&
      (lowering->options->purpose == PURPOSE_RUN || n_open >= MAX_UNROLLED_CALLS))
    return call_again(lowering, call, open, arguments);
  Frame frame;
  open_frame(lowering, &frame, function);
  for (uint32_t i = 0; i < function->n_parameters; i++)
    emit_assignment(lowering, frame.parameters[i], arguments[i]);
  keep_entry_values(lowering);
  (uses_contract(lowering, function) ? call_by_contract : call_by_body)(lowering, call->span);
  lowering->frame = frame.caller;
  return frame.result != NO_VARIABLE ? lowering_term(lowering, frame.result) : (Term){};
}

/* Adds the variable that the term is, if it is one and the name is not taken. */
static void add_named(const Lowering *lowering, GArray *list, const char *name, Term term) {
  if (term.size == 0)
    return;
  for (guint i = 0; i < list->len; i++)
    if (g_str_equal(g_array_index(list, Named, i).name, name))
      return;
  const Named named = {name, term_as_variable(term),
                       .range = range_of(lowering, term_as_variable(term))};
  g_array_append_val(list, named);
}

/* Takes the array. */
static NamedList finish_list(const Lowering *lowering, GArray *list) {
  const NamedList named = {ARENA_COPY(lowering->arena, Named, list->data, list->len), list->len};
  g_array_unref(list);
  return named;
}

static int compare_variables(const void *a, const void *b) {
  return (int)((const Named *)a)->variable - (int)((const Named *)b)->variable;
}

NamedList lowering_visible(Lowering *lowering, const CVariable *scope, bool with_entry_values) {
  const Frame *frame = lowering->frame;
  GArray *list = g_array_new(false, false, sizeof(Named));
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (const CVariable *variable = scope; variable != nullptr; variable = variable->outer) {
    if (!g_hash_table_add(seen, (char *)variable->name) || variable->role != ROLE_VARIABLE)
      continue;
    const Term now = *lowering_binding(lowering, variable);
    add_named(lowering, list, variable->name, now);
    const Term before = variable->is_global ? frame->entry_globals[variable->slot]
                        : variable->slot < frame->function->n_parameters
                            ? frame->entry_values[variable->slot]
                            : now;
    if (with_entry_values && !term_equal(before, now))
      add_named(lowering, list, arena_printf(lowering->arena, "%s@pre", variable->name), before);
  }
  g_array_sort(list, compare_variables);
  return finish_list(lowering, list);
}

static bool is_left_out(const Lowering *lowering, const CFunction *function, uint32_t global) {
  const Purpose purpose = lowering->options->purpose;
  return lowering->unit->n_globals > MAX_IDLE_GLOBALS && function->access[global] == 0 &&
         (purpose <= PURPOSE_CONDITIONS || purpose == PURPOSE_BACKWARD ||
          (purpose == PURPOSE_FORWARD && !c_is_main(function)));
}

/* The globals of `main` start with their initial values, which become their ranges as inputs. */
static void declare_globals(Lowering *lowering, const CFunction *function, GArray *inputs) {
  const CUnit *unit = lowering->unit;
  const bool starts = c_is_main(function) && lowering->options->purpose != PURPOSE_BACKWARD;
  lowering->globals = ARENA_NEW(lowering->arena, Term, unit->n_globals);
  for (uint32_t i = 0; i < unit->n_globals; i++) {
    const CVariable *global = unit->globals[i];
    const Number value = global->value != nullptr
                             ? lower_constant(lowering, global->value, global->type)
                             : NUMBER_ZERO;
    lowering->globals[i] = term_of_constant(value);
    if (global->is_const || is_left_out(lowering, function, i))
      continue;
    const Named input = {global->name, variable_of(lowering, global->name, global->type),
                         starts ? (Interval){limit_at(value), limit_at(value)}
                                : c_input_range(unit->integers, global->type),
                         value};
    lowering->globals[i] = lowering_term(lowering, input.variable);
    g_array_append_val(inputs, input);
  }
  lowering->routine->n_shared = lowering->routine->scope.size;
}

static NamedList find_outputs(Lowering *lowering) {
  const Frame *frame = lowering->frame;
  const CFunction *function = frame->function;
  const Purpose purpose = lowering->options->purpose;
  GArray *list = g_array_new(false, false, sizeof(Named));
  if (purpose == PURPOSE_RUN || purpose == PURPOSE_SYMBOLIC) {
    const NamedList state = lowering_visible(lowering, function->body->scope, false);
    g_array_append_vals(list, state.items, state.size);
  } else if (purpose == PURPOSE_FORWARD) {
    for (uint32_t i = 0; i < function->n_parameters; i++)
      add_named(lowering, list, function->parameters[i]->name, frame->entry_values[i]);
  } else {
    return finish_list(lowering, list);
  }
  for (uint32_t i = 0; i < lowering->unit->n_globals; i++)
    add_named(lowering, list, lowering->unit->globals[i]->name, lowering->globals[i]);
  if (frame->result != NO_VARIABLE)
    add_named(lowering, list, "__return", lowering_term(lowering, frame->result));
  return finish_list(lowering, list);
}

static void lower_entry(Lowering *lowering) {
  Routine *routine = lowering->routine;
  const CFunction *function = routine->function;
  keep_entry_values(lowering);
  emit(lowering, (Node){NODE_ASSUME, function->precondition.span,
                        .formula = lower_claim(lowering, function->precondition.condition, false)});
  emit_label(lowering, routine->admitted);
  lower_body(lowering);
  if (function->postcondition.condition != nullptr)
    emit_check(lowering, SITE_POSTCONDITION, function->postcondition.span,
               lower_claim(lowering, function->postcondition.condition, true));
  emit_return(lowering);
  emit_jump(lowering, routine->end);
  routine->end->kind = NODE_END;
}

Routine *lower_routine(Lowering *lowering, const CFunction *function) {
  Arena *arena = lowering->arena;
  Routine *routine = lowering->routine = ARENA_NEW(arena, Routine, 1);
  lowering->n_nodes = 0;
  *routine = (Routine){.function = function,
                       .scope.arena = arena,
                       .entry = label_node(lowering),
                       .admitted = label_node(lowering),
                       .end = label_node(lowering)};
  g_array_set_size(lowering->ranges, 0);
  g_array_set_size(lowering->temporaries, lowering->n_taken = 0);
  lowering->cursor = routine->entry;
  GArray *inputs = g_array_new(false, false, sizeof(Named));
  declare_globals(lowering, function, inputs);
  Frame frame;
  open_frame(lowering, &frame, function);
  for (uint32_t i = 0; i < function->n_parameters; i++) {
    const Named input = {
        function->parameters[i]->name, frame.parameters[i],
        .range = c_input_range(lowering->unit->integers, function->parameters[i]->type)};
    g_array_insert_val(inputs, i, input);
  }
  routine->inputs = finish_list(lowering, inputs);
  lower_entry(lowering);
  routine->outputs = find_outputs(lowering);
  routine->ranges = ARENA_COPY(arena, Interval, lowering->ranges->data, lowering->ranges->len);
  lowering->frame = nullptr;
  if (lowering->has_failed)
    return nullptr;
  routine_analyse(routine, arena);
  return routine;
}

/* Statements. */
#include "read/c/effects.h"
#include "read/c/lowering.h"

constexpr int MAX_CASES_IN_A_ROW = 12;

static Node *node_of_label(Lowering *lowering, const CStatement *label) {
  Node **node = &lowering->frame->labels[label->label];
  if (*node == nullptr)
    *node = label_node(lowering);
  return *node;
}

/* A jump may come before the declaration, so the first to ask makes the variable. */
static Variable variable_of_local(Lowering *lowering, const CVariable *local) {
  Term *binding = lowering_binding(lowering, local);
  if (binding->size == 0)
    *binding = lowering_term(
        lowering, lowering_variable(lowering, local->name,
                                    c_held_range(lowering->unit->integers, local->type)));
  return term_as_variable(*binding);
}

static void leave_uninitialised(Lowering *lowering, const CVariable *local) {
  emit_choice(lowering, variable_of_local(lowering, local),
              c_input_range(lowering->unit->integers, local->type), local->span);
}

static void lower_declaration(Lowering *lowering, const CVariable *local) {
  if (local->value == nullptr || c_touches(local->value, local))
    leave_uninitialised(lowering, local);
  if (local->value == nullptr)
    return;
  emit_line(lowering, local->span);
  const Term value = lower_as(lowering, local->value, local->type);
  Term *binding = lowering_binding(lowering, local);
  if (local->is_const && value.size == 0 && binding->size == 0)
    *binding = value;
  else
    emit_assignment(lowering, variable_of_local(lowering, local), value);
}

static bool is_in_scope(const CVariable *variable, const CVariable *scope) {
  while (scope != nullptr && scope != variable)
    scope = scope->outer;
  return scope != nullptr;
}

/* The declarations that a jump passes leave their variables uninitialised. */
static void lower_jump(Lowering *lowering, const CStatement *from, const CStatement *label) {
  for (const CVariable *local = label->scope; local != nullptr && !is_in_scope(local, from->scope);
       local = local->outer)
    if (local->role == ROLE_VARIABLE &&
        !(local->is_const && label->span.offset < from->span.offset &&
          lowering_binding(lowering, local)->size == 0))
      leave_uninitialised(lowering, local);
  emit_jump(lowering, node_of_label(lowering, label));
}

static bool has_invariant(const Lowering *lowering, const CStatement *loop) {
  return loop->invariant.condition != nullptr &&
         !purpose_is_transformer(lowering->options->purpose);
}

static void check_invariant(Lowering *lowering, const CStatement *loop, SiteKind kind) {
  if (has_invariant(lowering, loop))
    emit_check(lowering, kind, loop->invariant.span,
               lower_claim(lowering, loop->invariant.condition, false));
}

/* The invariant was checked on each way here, so assuming it discards no run. */
static void open_loop(Lowering *lowering, const CStatement *statement, Node *head) {
  const Loop loop = {statement, lowering->frame->caller != nullptr,
                     lowering_visible(lowering, statement->scope, true)};
  head->loop = ARENA_COPY(lowering->arena, Loop, &loop, 1);
  emit_label(lowering, head);
  const Purpose purpose = lowering->options->purpose;
  if (!has_invariant(lowering, statement) || purpose == PURPOSE_RUN || purpose == PURPOSE_SYMBOLIC)
    return;
  head->is_cut = true;
  emit(lowering, (Node){NODE_ASSUME, statement->invariant.span,
                        .formula = lower_claim(lowering, statement->invariant.condition, false)});
}

static void lower_test(Lowering *lowering, const CExpression *test, Node *if_false) {
  Node *if_true = label_node(lowering);
  emit_line(lowering, test->span);
  lower_branch(lowering, test, if_true, if_false);
  emit_label(lowering, if_true);
}

static void lower_loop(Lowering *lowering, const CStatement *loop) {
  Frame *frame = lowering->frame;
  Node *outer_break = frame->break_target;
  Node *outer_continue = frame->continue_target;
  Node *head = label_node(lowering);
  frame->break_target = label_node(lowering);
  frame->continue_target = label_node(lowering);
  check_invariant(lowering, loop, SITE_INVARIANT_ENTRY);
  open_loop(lowering, loop, head);
  if (loop->kind == C_WHILE)
    lower_test(lowering, loop->expression, frame->break_target);
  lower_statement(lowering, loop->body);
  emit_label(lowering, frame->continue_target);
  lower_statement(lowering, loop->other);
  if (loop->kind == C_DO)
    lower_test(lowering, loop->expression, frame->break_target);
  check_invariant(lowering, loop, SITE_INVARIANT_KEPT);
  emit_jump(lowering, head);
  emit_label(lowering, frame->break_target);
  frame->break_target = outer_break;
  frame->continue_target = outer_continue;
}

static void lower_label(Lowering *lowering, const CStatement *label) {
  Node *head = node_of_label(lowering, label);
  if (has_invariant(lowering, label)) {
    emit_label(lowering, head);
    check_invariant(lowering, label, SITE_INVARIANT_LABEL);
    head = label_node(lowering);
  }
  open_loop(lowering, label, head);
  lower_statement(lowering, label->body);
}

static void lower_if(Lowering *lowering, const CStatement *statement) {
  Node *otherwise = label_node(lowering);
  Node *done = label_node(lowering);
  lower_test(lowering, statement->expression, otherwise);
  lower_statement(lowering, statement->body);
  emit_jump(lowering, done);
  emit_label(lowering, otherwise);
  lower_statement(lowering, statement->other);
  emit_label(lowering, done);
}

typedef struct {
  Number constant;
  const CStatement *label;
} Case;

static int compare_cases(const void *a, const void *b) {
  return number_compare(((const Case *)a)->constant, ((const Case *)b)->constant);
}

/* Of Case, by constant. */
static GArray *find_cases(Lowering *lowering, const CStatement *statement,
                          const CStatement **fallback) {
  const CType type = c_promote(lowering->unit->integers, statement->expression->type);
  GArray *cases = g_array_new(false, false, sizeof(Case));
  for (const CStatement *label = statement->next_case; label != nullptr; label = label->next_case) {
    if (label->expression != nullptr)
      g_array_append_vals(cases,
                          (&(Case){lower_constant(lowering, label->expression, type), label}), 1);
    else if (*fallback != nullptr)
      lowering_fail(lowering, label->span, "the switch has 'default' twice");
    else
      *fallback = label;
  }
  g_array_sort(cases, compare_cases);
  for (guint i = 1; i < cases->len; i++)
    if (compare_cases(&g_array_index(cases, Case, i - 1), &g_array_index(cases, Case, i)) == 0)
      lowering_fail(lowering, g_array_index(cases, Case, i).label->span,
                    "the switch has this case twice");
  return cases;
}

/* Goes on if the value is so related to the constant, and returns where it goes otherwise. */
static Node *emit_test(Lowering *lowering, Term value, Relation relation, Number constant) {
  Node *holds = label_node(lowering);
  Node *otherwise = label_node(lowering);
  emit_branch(lowering, lowering_compare(lowering, value, relation, term_of_constant(constant)),
              holds, otherwise);
  emit_label(lowering, holds);
  return otherwise;
}

/* Many cases are halved, so that the path to one does not have to deny all those before it. */
static void dispatch(Lowering *lowering, const CStatement *statement, Term value, const Case *cases,
                     uint32_t n_cases, Node *unmatched) {
  if (n_cases > MAX_CASES_IN_A_ROW) {
    const uint32_t half = n_cases / 2;
    Node *upper = emit_test(lowering, value, RELATION_BELOW, cases[half].constant);
    dispatch(lowering, statement, value, cases, half, unmatched);
    emit_label(lowering, upper);
    dispatch(lowering, statement, value, cases + half, n_cases - half, unmatched);
    return;
  }
  for (uint32_t i = 0; i < n_cases; i++) {
    Node *differs = emit_test(lowering, value, RELATION_EQUAL, cases[i].constant);
    lower_jump(lowering, statement, cases[i].label);
    emit_label(lowering, differs);
  }
  emit_jump(lowering, unmatched);
}

static void lower_switch(Lowering *lowering, const CStatement *statement) {
  Frame *frame = lowering->frame;
  Node *outer_break = frame->break_target;
  frame->break_target = label_node(lowering);
  emit_line(lowering, statement->span);
  const Term value = lower_value(lowering, statement->expression);
  const CStatement *fallback = nullptr;
  g_autoptr(GArray) cases = find_cases(lowering, statement, &fallback);
  Node *unmatched = label_node(lowering);
  dispatch(lowering, statement, value, (const Case *)cases->data, cases->len, unmatched);
  emit_label(lowering, unmatched);
  if (fallback != nullptr)
    lower_jump(lowering, statement, fallback);
  emit_jump(lowering, frame->break_target);
  lower_statement(lowering, statement->body);
  emit_label(lowering, frame->break_target);
  frame->break_target = outer_break;
}

static void lower_return(Lowering *lowering, const CStatement *statement) {
  const Frame *frame = lowering->frame;
  const CType type = frame->function->type;
  if (statement->expression != nullptr) {
    const Term value = lower_as(lowering, statement->expression, type);
    if (!c_is_void(type))
      emit_assignment(lowering, frame->result, value);
  } else if (!c_is_void(type)) {
    emit_choice(lowering, frame->result, c_held_range(lowering->unit->integers, type),
                statement->span);
  }
  emit_jump(lowering, frame->exit);
}

static void lower_simple(Lowering *lowering, const CStatement *statement) {
  const Frame *frame = lowering->frame;
  emit_line(lowering, statement->span);
  if (statement->kind == C_EVALUATE)
    lower_value(lowering, statement->expression);
  else if (statement->kind == C_CLAIM)
    emit_check(lowering, SITE_ASSERTION, statement->span,
               lower_claim(lowering, statement->expression, false));
  else if (statement->kind == C_GOTO)
    lower_jump(lowering, statement, statement->other);
  else if (statement->kind == C_RETURN)
    lower_return(lowering, statement);
  else
    emit_jump(lowering, statement->kind == C_BREAK ? frame->break_target : frame->continue_target);
}

void lower_statement(Lowering *lowering, const CStatement *statement) {
  if (statement == nullptr || !lowering_descend(lowering, statement->span))
    return;
  const uint32_t n_taken = lowering->n_taken;
  if (statement->kind == C_BLOCK)
    for (const CStatement *item = statement->body; item != nullptr; item = item->next)
      lower_statement(lowering, item);
  else if (statement->kind == C_DECLARE)
    lower_declaration(lowering, statement->scope);
  else if (statement->kind == C_IF)
    lower_if(lowering, statement);
  else if (statement->kind == C_WHILE || statement->kind == C_DO)
    lower_loop(lowering, statement);
  else if (statement->kind == C_SWITCH)
    lower_switch(lowering, statement);
  else if (statement->kind == C_LABEL)
    lower_label(lowering, statement);
  else
    lower_simple(lowering, statement);
  lowering->n_taken = n_taken;
  lowering->depth--;
}

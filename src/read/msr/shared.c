#include "read/msr/shared.h"

/* `NextTicket` gives `next_ticket`, and `MAX_ID` gives `max_id`. */
static GString *snake_case(const char *name) {
  GString *text = g_string_new(nullptr);
  for (const char *next = name; *next != '\0'; next++) {
    if (next != name && g_ascii_isupper(*next) && g_ascii_islower(next[-1]))
      g_string_append_c(text, '_');
    g_string_append_c(text, g_ascii_tolower(*next));
  }
  return text;
}

static const Name *intern_primed(Names *names, const char *text) {
  g_autofree char *primed = g_strconcat(text, "'", nullptr);
  return names_intern(names, primed);
}

static bool is_unused_variable_name(const Names *names, const char *text) {
  g_autofree char *primed = g_strconcat(text, "'", nullptr);
  return is_variable_name(text) && !g_hash_table_contains(names->by_text, text) &&
         !g_hash_table_contains(names->by_text, primed);
}

static SharedVariable shared_variable_new(const Statement *declaration, Names *names) {
  g_autoptr(GString) predicate = snake_case(declaration->name.name->text);
  g_autoptr(GString) variable = g_string_new(predicate->str);
  for (unsigned suffix = 1; !is_unused_variable_name(names, variable->str); suffix++)
    g_string_printf(variable, "%s%u", predicate->str, suffix);
  SharedVariable shared = {.declaration = declaration};
  shared.primed = intern_primed(names, declaration->name.name->text);
  shared.predicate = names_intern(names, predicate->str);
  shared.before = names_intern(names, variable->str);
  shared.after = intern_primed(names, variable->str);
  return shared;
}

GArray *shared_variables_new(const Statement *statements, Names *names) {
  GArray *variables = g_array_new(FALSE, FALSE, sizeof(SharedVariable));
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    if (statement->kind != STATEMENT_SHARED)
      continue;
    SharedVariable variable = shared_variable_new(statement, names);
    g_array_append_val(variables, variable);
  }
  return variables;
}

const Name *shared_mention(GPtrArray *mentioned, SharedVariable *variable, Word word) {
  if (variable->mention.source == nullptr) {
    variable->mention = word.span;
    g_ptr_array_add(mentioned, variable);
  }
  if (word.name == nullptr)
    return nullptr;
  ++*(word.name->is_primed ? &variable->n_writes : &variable->n_reads);
  return word.name->is_primed ? variable->after : variable->before;
}

/* A second atom of the predicate would make a rule dead, or a property hold for no good reason. */
static void refuse_own_atoms(Reader *reader, const AtomSyntax *atoms, bool is_property) {
  for (const AtomSyntax *atom = atoms; atom != nullptr; atom = atom->next) {
    const SharedVariable *variable = reader_meaning(reader, atom->predicate.name)->holds;
    if (variable != nullptr && (!is_property || variable->mention.source != nullptr))
      reader_fail(reader, atom->predicate.span,
                  "'%s' is the atom of the shared variable '%s'; use the variable",
                  variable->predicate->text, variable->declaration->name.name->text);
  }
}

static Expression *expression_new(Reader *reader, Expression expression) {
  return ARENA_COPY(reader->scratch, Expression, &expression, 1);
}

/* null gives `_`. */
static Expression *variable_new(Reader *reader, const Name *name, Span span) {
  ExpressionKind kind = name == nullptr ? EXPRESSION_ANY : EXPRESSION_NAME;
  return expression_new(reader, (Expression){.kind = kind, .span = span, .name = name});
}

/* Takes each conjunct `X' = term` out of the formula, if nothing else mentions `X'`. The term then
 * stands in the atom, as one would write it by hand. */
static void take_assignments(Reader *reader, Expression *formula) {
  if (formula->kind == EXPRESSION_AND) {
    for (const Expression *part = formula->operands; part != nullptr; part = part->next)
      take_assignments(reader, (Expression *)part);
  }
  if (formula->kind != EXPRESSION_CHAIN || formula->operands->kind != EXPRESSION_NAME)
    return;
  const Expression *term = formula->operands->next;
  SharedVariable *variable = reader_meaning(reader, formula->operands->name)->is_after;
  if (variable == nullptr || variable->n_writes != 1 || term->joint != TOKEN_EQUAL ||
      term->next != nullptr || expression_is_formula(term))
    return;
  variable->value = term;
  formula->kind = EXPRESSION_TRUTH;
  formula->number = NUMBER_ONE;
}

static void conjoin_equality(Reader *reader, Statement *statement, Expression *left,
                             const Expression *right) {
  Expression *term = expression_new(reader, *right);
  term->joint = TOKEN_EQUAL;
  left->next = term;
  Expression equality = {
      .kind = EXPRESSION_CHAIN, .span = right->span, .operands = left, .next = statement->formula};
  Expression both = {
      .kind = EXPRESSION_AND, .span = right->span, .operands = expression_new(reader, equality)};
  statement->formula = expression_new(reader, both);
}

/* Returns the new end of the list. */
static const AtomSyntax **append_atom(Reader *reader, const AtomSyntax **end,
                                      const SharedVariable *variable, const Expression *value) {
  while (*end != nullptr)
    end = (const AtomSyntax **)&(*end)->next;
  AtomSyntax atom = {.predicate = {.name = variable->predicate, .span = variable->mention},
                     .arguments =
                         ARENA_COPY(reader->scratch, Argument, &(Argument){.value = value}, 1),
                     .n_arguments = 1};
  *end = ARENA_COPY(reader->scratch, AtomSyntax, &atom, 1);
  return end;
}

static const Expression *value_before(Reader *reader, Statement *statement,
                                      const SharedVariable *variable) {
  Span span = variable->declaration->name.span;
  bool has_value = statement->kind == STATEMENT_INITIAL && variable->value != nullptr;
  if (variable->n_reads == 0)
    return has_value ? variable->value : variable_new(reader, nullptr, span);
  if (has_value)
    conjoin_equality(reader, statement, variable_new(reader, variable->before, span),
                     variable->value);
  return variable_new(reader, variable->before, span);
}

static const Expression *value_after(Reader *reader, const SharedVariable *variable) {
  if (variable->value != nullptr)
    return variable->value;
  return variable_new(reader, variable->n_writes > 0 ? variable->after : variable->before,
                      variable->declaration->name.span);
}

void shared_add_atoms(Reader *reader, GPtrArray *mentioned, Statement *statement) {
  bool is_property = statement->kind > STATEMENT_RULE;
  refuse_own_atoms(reader, statement->left, is_property);
  refuse_own_atoms(reader, statement->right, is_property);
  for (const ClauseSyntax *clause = statement->clauses; clause != nullptr; clause = clause->next) {
    refuse_own_atoms(reader, clause->left, is_property);
    refuse_own_atoms(reader, clause->right, is_property);
  }
  if (statement->kind == STATEMENT_RULE && statement->formula != nullptr)
    take_assignments(reader, (Expression *)statement->formula);

  const AtomSyntax **left = &statement->left;
  const AtomSyntax **right = &statement->right;
  for (guint i = 0; i < mentioned->len; i++) {
    SharedVariable *variable = g_ptr_array_index(mentioned, i);
    left = append_atom(reader, left, variable, value_before(reader, statement, variable));
    if (statement->kind == STATEMENT_RULE)
      right = append_atom(reader, right, variable, value_after(reader, variable));
    variable->mention = (Span){};
    variable->n_reads = variable->n_writes = 0;
    variable->value = nullptr;
  }
  g_ptr_array_set_size(mentioned, 0);
}

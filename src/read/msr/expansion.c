#include "read/msr/expansion.h"

#include "base/suggest.h"
#include "read/msr/maxima.h"

/* A use of a definition that is being written out. */
typedef struct Call Call;
struct Call {
  const Statement *definition;
  const Argument *arguments;
  const Call *caller; /* gives the names in the arguments their meaning; null in the statement */
};

typedef struct {
  Reader *reader;
  const Statement *statement;
  GPtrArray *mentioned; /* of SharedVariable */
  uint32_t n_added;     /* parts that come from definitions */
  uint32_t depth;       /* of those parts */
} Expansion;

static void report_free_variable(Reader *reader, const Statement *declaration, Word name) {
  if (!reader_fail(reader, name.span, "'%s' is not a parameter of '%s'", name.name->text,
                   declaration->name.name->text))
    return;
  Suggestion suggestion = {.typed = name.name->text};
  const char *value = reader_nearest_value(reader, name.name);
  if (value != nullptr)
    suggestion_consider(&suggestion, value);
  for (const Member *member = declaration->parameters; member != nullptr; member = member->next)
    suggestion_consider(&suggestion, member->name.name->text);
  diagnostics_suggest(reader->diagnostics, suggestion.best);
}

static void check_closed(Reader *reader, const Statement *declaration, const Expression *part) {
  if (part->kind == EXPRESSION_NAME &&
      member_find(declaration->parameters, part->name) == nullptr) {
    report_free_variable(reader, declaration, (Word){.name = part->name, .span = part->span});
  } else if (part->kind == EXPRESSION_ATOM) {
    reader_fail(reader, part->span, "a definition has no atoms");
  } else if (part->kind == EXPRESSION_CALL) {
    for (const Argument *each = part->atom->arguments; each != nullptr; each = each->next)
      check_closed(reader, declaration, each->value);
  } else if (expression_has_operands(part)) {
    for (const Expression *operand = part->operands; operand != nullptr; operand = operand->next)
      check_closed(reader, declaration, operand);
  }
}

void check_definition(Reader *reader, const Statement *declaration) {
  for (const Member *member = declaration->parameters; member != nullptr; member = member->next) {
    if (member_find(declaration->parameters, member->name.name) != member)
      reader_fail(reader, member->name.span, "there are two parameters '%s'",
                  member->name.name->text);
  }
  if (declaration->formula != nullptr)
    check_closed(reader, declaration, declaration->formula);
}

static Expression *expand(Expansion *expansion, const Expression *expression, const Call *call);

static Expression *copy_of(const Expansion *expansion, const Expression *expression) {
  return ARENA_COPY(expansion->reader->scratch, Expression, expression, 1);
}

static const AtomSyntax *expand_atoms(Expansion *expansion, const AtomSyntax *atoms,
                                      const Call *call) {
  Arena *scratch = expansion->reader->scratch;
  for (const AtomSyntax **link = &atoms; *link != nullptr;) {
    AtomSyntax *atom = ARENA_COPY(scratch, AtomSyntax, *link, 1);
    for (const Argument **next = &atom->arguments; *next != nullptr;) {
      Argument *argument = ARENA_COPY(scratch, Argument, *next, 1);
      argument->value = expand(expansion, argument->value, call);
      *next = argument;
      next = &argument->next;
    }
    atom->copies = expand(expansion, atom->copies, call);
    atom->formula = expand(expansion, atom->formula, call);
    *link = atom;
    link = &atom->next;
  }
  return atoms;
}

static Expression *expand_parameter(Expansion *expansion, const Name *name, const Call *call) {
  const Argument *argument = call->arguments;
  for (const Member *member = call->definition->parameters; member->name.name != name;
       member = member->next)
    argument = argument->next;
  return expand(expansion, argument->value, call->caller);
}

static bool check_call(Reader *reader, const Call *call, Word name, uint32_t n_arguments) {
  uint32_t arity = call->definition->n_members;
  if (n_arguments != arity)
    reader_fail(reader, name.span, "wrong arity: '%s' takes %u argument%s, not %u", name.name->text,
                arity, arity == 1 ? "" : "s", n_arguments);
  for (const Argument *argument = call->arguments; argument != nullptr; argument = argument->next) {
    if (argument->field.name != nullptr)
      reader_fail(reader, argument->field.span, "the arguments of a definition have no names");
  }
  for (const Call *outer = call->caller; outer != nullptr; outer = outer->caller) {
    if (outer->definition == call->definition)
      reader_fail(reader, name.span, "'%s' is defined in terms of itself", name.name->text);
  }
  return !reader->has_failed;
}

/* null if the name stays. */
static Expression *expand_name(Expansion *expansion, const AtomSyntax *use, const Call *caller) {
  Reader *reader = expansion->reader;
  Word name = use->predicate;
  const Meaning *meaning = reader_meaning(reader, name.name);
  if (meaning->state == VALUE_DEFINED) {
    Call call = {.definition = meaning->declaration, .arguments = use->arguments, .caller = caller};
    return check_call(reader, &call, name, use->n_arguments)
               ? expand(expansion, call.definition->formula, &call)
               : nullptr;
  }
  if (meaning->state != VALUE_SHARED || use->n_arguments > 0)
    return nullptr;
  if (name.name->is_primed && expansion->statement->kind != STATEMENT_RULE)
    reader_fail(reader, name.span, "only a rule has a next value, such as %s", name.name->text);
  if (expansion->statement->kind == STATEMENT_BOUND)
    return nullptr;
  const Name *variable = shared_mention(expansion->mentioned, meaning->shared, name);
  return copy_of(expansion,
                 &(Expression){.kind = EXPRESSION_NAME, .span = name.span, .name = variable});
}

/* null if it stays. */
static Expression *expand_by_kind(Expansion *expansion, const Expression *expression,
                                  const Call *call) {
  if (expression->kind == EXPRESSION_NAME && call != nullptr)
    return expand_parameter(expansion, expression->name, call);
  if (expression->kind == EXPRESSION_CONSTANT)
    return expand_name(expansion, &(AtomSyntax){.predicate = {expression->name, expression->span}},
                       call);
  if (expression->kind == EXPRESSION_CALL)
    return expand_name(expansion, expression->atom, call);
  Expression *copy = copy_of(expansion, expression);
  if (copy->kind == EXPRESSION_ATOM)
    copy->atom = expand_atoms(expansion, copy->atom, call);
  for (const Expression **link = &copy->operands;
       expression_has_operands(copy) && *link != nullptr;) {
    Expression *operand = expand(expansion, *link, call);
    *link = operand;
    link = &operand->next;
  }
  return copy;
}

/* The copy keeps the joint and the successor of the original. */
static Expression *expand(Expansion *expansion, const Expression *expression, const Call *call) {
  if (expression == nullptr)
    return nullptr;
  Reader *reader = expansion->reader;
  bool is_added = call != nullptr || expansion->depth > 0;
  expansion->n_added += is_added;
  expansion->depth += is_added;
  if (!reader->has_failed &&
      (expansion->n_added > MAX_EXPANSION || expansion->depth > MAX_EXPANSION_DEPTH))
    reader_fail(reader, expansion->statement->span,
                "written out, the definitions in this statement are past the limit of %d parts, "
                "nested %d deep",
                MAX_EXPANSION, MAX_EXPANSION_DEPTH);
  Expression *result = reader->has_failed ? nullptr : expand_by_kind(expansion, expression, call);
  expansion->depth -= is_added;
  if (result == nullptr)
    return copy_of(expansion, expression);
  result->joint = expression->joint;
  result->next = expression->next;
  return result;
}

/* An initial configuration has every shared variable. */
static void mention_all(Expansion *expansion) {
  Reader *reader = expansion->reader;
  for (guint i = 0; i < reader->shared->len; i++) {
    SharedVariable *variable = &g_array_index(reader->shared, SharedVariable, i);
    Word name = variable->declaration->name;
    const Meaning *meaning = reader_meaning(reader, name.name);
    if (meaning->state != VALUE_SHARED || meaning->shared != variable) {
      reader->has_failed = true;
      return;
    }
    shared_mention(expansion->mentioned, variable, (Word){.span = name.span});
    variable->value = expand(expansion, variable->declaration->formula, nullptr);
  }
}

const Statement *expand_statement(Reader *reader, const Statement *statement) {
  g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
  Expansion expansion = {.reader = reader, .statement = statement, .mentioned = mentioned};
  Statement *copy = ARENA_COPY(reader->scratch, Statement, statement, 1);
  if (copy->kind == STATEMENT_INITIAL)
    mention_all(&expansion);
  copy->left = expand_atoms(&expansion, copy->left, nullptr);
  copy->right = expand_atoms(&expansion, copy->right, nullptr);
  copy->formula = expand(&expansion, copy->formula, nullptr);
  for (const ClauseSyntax **link = &copy->clauses; *link != nullptr;) {
    ClauseSyntax *clause = ARENA_COPY(reader->scratch, ClauseSyntax, *link, 1);
    clause->left = expand_atoms(&expansion, clause->left, nullptr);
    clause->right = expand_atoms(&expansion, clause->right, nullptr);
    clause->formula = expand(&expansion, clause->formula, nullptr);
    *link = clause;
    link = &clause->next;
  }
  shared_add_atoms(reader, mentioned, copy);
  return copy;
}

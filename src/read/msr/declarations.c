#include "read/msr/declarations.h"

#include "read/msr/expansion.h"
#include "read/msr/maxima.h"
#include "read/msr/terms.h"

static void declare_domain(Reader *reader, Model *model, const Statement *statement) {
  const Sort *sort = reader_find_sort(reader, statement->name);
  if (sort == nullptr)
    return;
  if (!sort_is_numeric(sort))
    reader_fail(reader, statement->name.span, "the domain is int, nat or real");
  else if (model->domain != nullptr && model->domain != sort)
    reader_fail(reader, statement->name.span, "the domain is already %s", model->domain->name);
  else
    reader->domain = model->domain = sort;
}

/* null if the name is taken. */
static Meaning *claim_value(Reader *reader, Word name) {
  Meaning *meaning = reader_meaning(reader, name.name);
  if (meaning->state == VALUE_NONE)
    return meaning;
  if (meaning->definition != nullptr)
    reader_fail(reader, name.span, "'%s' is already a constant", name.name->text);
  else if (meaning->declaration != nullptr)
    reader_fail(reader, name.span, "'%s' is already declared with '%s'", name.name->text,
                statement_keyword(meaning->declaration->kind));
  else
    reader_fail(reader, name.span, "'%s' is already a value of an enum, and can be of only one",
                name.name->text);
  return nullptr;
}

static void set_value(Meaning *meaning, const Sort *sort, Number value) {
  meaning->state = VALUE_KNOWN;
  meaning->sort = sort;
  meaning->value = value;
}

static void declare_enum(Reader *reader, Model *model, const Statement *statement) {
  Word name = statement->name;
  Meaning *meaning = reader_meaning(reader, name.name);
  if (meaning->enumeration != nullptr)
    reader_fail(reader, name.span, "the enum '%s' is declared twice", name.name->text);
  if (statement->n_members > MAX_ENUM_VALUES)
    reader_fail(reader, name.span, "'%s' has %u values, and the limit is %d", name.name->text,
                statement->n_members, MAX_ENUM_VALUES);
  const char **value_names = ARENA_NEW(reader->arena, const char *, statement->n_members);
  uint32_t n_values = MIN(statement->n_members, MAX_ENUM_VALUES);
  meaning->enumeration = model_add_enum(model, (Sort){.kind = SORT_ENUM,
                                                      .name = name.name->text,
                                                      .value_names = value_names,
                                                      .n_values = n_values});
  uint32_t index = 0;
  for (const Member *member = statement->members; member != nullptr;
       member = member->next, index++) {
    value_names[index] = member->name.name->text;
    Meaning *value = claim_value(reader, member->name);
    if (value != nullptr && index < n_values)
      set_value(value, meaning->enumeration, number_from_int(index));
    else if (value != nullptr)
      value->state = VALUE_FAULTY;
  }
}

static void declare_constant(Reader *reader, const Statement *statement) {
  Meaning *meaning = claim_value(reader, statement->name);
  if (meaning == nullptr)
    return;
  meaning->state = VALUE_PENDING;
  meaning->definition = statement->formula;
}

/* Of a definition or a shared variable. */
static void declare_sugar(Reader *reader, const Statement *statement) {
  reader->has_sugar = true;
  Meaning *meaning = claim_value(reader, statement->name);
  if (meaning == nullptr)
    return;
  meaning->state = statement->kind == STATEMENT_SHARED ? VALUE_SHARED : VALUE_DEFINED;
  meaning->declaration = statement;
}

static void override_constant(Reader *reader, const Statement *override) {
  Word name = override->name;
  Meaning *meaning = reader_meaning(reader, name.name);
  if (meaning->definition != nullptr) {
    meaning->definition = override->formula;
  } else if (!reader_fail_in_doubt(reader, name.name, DOUBT_DECLARED) &&
             reader_fail(reader, name.span, "unknown constant '%s'", name.name->text)) {
    const char *nearest = reader_nearest_value(reader, name.name);
    diagnostics_suggest(reader->diagnostics, nearest);
    if (nearest == nullptr)
      diagnostics_hint(reader->diagnostics, "-D overrides what the file declares with 'const'");
  }
}

static void evaluate_constants(Reader *reader, Model *model, const Statement *statements) {
  g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(Constant));
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    if (statement->kind != STATEMENT_CONST)
      continue;
    Operand operand = evaluate_constant(reader, statement->name);
    Constant constant = {statement->name.name->text, operand.sort, operand.term.constant};
    g_array_append_val(constants, constant);
  }
  if (constants->len > 0)
    model->constants = ARENA_COPY(reader->arena, Constant, constants->data, constants->len);
  model->n_constants = constants->len;
}

void declare_values(Reader *reader, Model *model, const Statement *statements,
                    const GPtrArray *overrides) {
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    if (statement->kind == STATEMENT_DOMAIN)
      declare_domain(reader, model, statement);
    else if (statement->kind == STATEMENT_ENUM)
      declare_enum(reader, model, statement);
    else if (statement->kind == STATEMENT_CONST)
      declare_constant(reader, statement);
    else if (statement->kind == STATEMENT_SHARED || statement->kind == STATEMENT_DEFINE)
      declare_sugar(reader, statement);
  }
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    if (statement->kind != STATEMENT_SHARED && statement->kind != STATEMENT_DEFINE)
      continue;
    reader->has_failed = false;
    check_definition(reader, statement);
    if (reader->has_failed)
      reader_meaning(reader, statement->name.name)->state = VALUE_FAULTY;
  }
  for (guint i = 0; i < overrides->len; i++)
    override_constant(reader, g_ptr_array_index(overrides, i));
  evaluate_constants(reader, model, statements);
}

static void add_predicate(Reader *reader, Model *model, Word name, const Field *fields,
                          uint32_t arity, const char *variable) {
  const Predicate predicate = {.name = name.name->text,
                               .fields = fields,
                               .arity = arity,
                               .span = name.span,
                               .variable = variable};
  reader_meaning(reader, name.name)->predicate = model_add_predicate(model, predicate);
}

static Field read_field(Reader *reader, const Member *members, const Member *member) {
  const Name *name = member->name.name;
  Field field = {.sort = reader_find_sort(reader, member->sort), .is_key = member->is_key};
  if (name == nullptr)
    return field;
  if (member_find(members, name) != member)
    reader_fail(reader, member->name.span, "there are two fields '%s'", name->text);
  field.name = name->text;
  return field;
}

static void declare_predicate(Reader *reader, Model *model, const Statement *statement) {
  Word name = statement->name;
  Meaning *meaning = reader_meaning(reader, name.name);
  reader->has_failed = false;
  if (meaning->predicate != nullptr &&
      reader_fail(reader, name.span, "'%s' is declared twice", name.name->text))
    diagnostics_hint(reader->diagnostics, "see line %u",
                     span_position(meaning->predicate->span).line);
  if (statement->n_members > MAX_ARITY)
    reader_fail(reader, name.span, "a predicate has at most %d fields", MAX_ARITY);
  Field *fields = ARENA_NEW(reader->arena, Field, statement->n_members);
  uint32_t arity = 0;
  for (const Member *member = statement->members; member != nullptr && arity < MAX_ARITY;
       member = member->next)
    fields[arity++] = read_field(reader, statement->members, member);
  if (reader->has_failed)
    names_doubt(reader->names, name.name, DOUBT_DECLARED);
  else
    add_predicate(reader, model, name, fields, arity, nullptr);
}

static void declare_shared(Reader *reader, Model *model, SharedVariable *variable) {
  Word name = variable->declaration->name;
  Meaning *meaning = reader_meaning(reader, name.name);
  if (meaning->declaration != variable->declaration)
    return;
  Meaning *atom = reader_meaning(reader, variable->predicate);
  Field field = read_field(reader, nullptr, variable->declaration->members);
  if (atom->predicate != nullptr) {
    reader_fail(reader, name.span, "the atom of '%s' is called '%s', but line %u takes that name",
                name.name->text, variable->predicate->text,
                span_position(atom->predicate->span).line);
    meaning->state = VALUE_FAULTY;
  } else if (field.sort == nullptr) {
    meaning->state = VALUE_FAULTY;
  } else {
    add_predicate(reader, model, (Word){.name = variable->predicate, .span = name.span},
                  ARENA_COPY(reader->arena, Field, &field, 1), 1, name.name->text);
    atom->holds = reader_meaning(reader, variable->after)->is_after = meaning->shared = variable;
  }
  *reader_meaning(reader, variable->primed) =
      (Meaning){.state = meaning->state, .shared = variable};
}

static void declare_produced(Reader *reader, Model *model, const AtomSyntax *atoms) {
  for (const AtomSyntax *atom = atoms; atom != nullptr; atom = atom->next) {
    const Name *name = atom->predicate.name;
    if (reader_meaning(reader, name)->predicate != nullptr || name->doubt == DOUBT_DECLARED)
      continue;
    Field *fields = ARENA_NEW(reader->arena, Field, atom->n_arguments);
    for (uint32_t i = 0; i < atom->n_arguments; i++)
      fields[i].sort = reader->domain;
    add_predicate(reader, model, atom->predicate, fields, atom->n_arguments, nullptr);
  }
}

void declare_predicates(Reader *reader, Model *model, const Statement *statements,
                        bool has_any_start) {
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    if (statement->kind == STATEMENT_PRED)
      declare_predicate(reader, model, statement);
  }
  for (guint i = 0; i < reader->shared->len; i++)
    declare_shared(reader, model, &g_array_index(reader->shared, SharedVariable, i));
  for (const Statement *statement = statements; statement != nullptr; statement = statement->next) {
    bool is_initial = statement->kind == STATEMENT_INITIAL;
    declare_produced(reader, model, is_initial ? statement->left : statement->right);
    if (has_any_start && statement->kind == STATEMENT_RULE)
      declare_produced(reader, model, statement->left);
    for (const ClauseSyntax *clause = statement->clauses; clause != nullptr; clause = clause->next)
      declare_produced(reader, model, clause->right);
  }
}

void intern_model_names(Names *names, const Model *model) {
  for (guint i = 0; i < model->enums->len; i++) {
    const Sort *sort = g_ptr_array_index(model->enums, i);
    names_intern(names, sort->name);
    for (uint32_t value = 0; value < sort->n_values; value++)
      names_intern(names, sort->value_names[value]);
  }
  for (uint32_t i = 0; i < model->n_constants; i++)
    names_intern(names, model->constants[i].name);
}

void adopt_model_names(Reader *reader, Names *names) {
  const Model *model = reader->model;
  for (guint i = 0; i < names->all->len; i++)
    reader->meanings[i].predicate = model_find_predicate(model, names_at(names, i)->text);
  for (guint i = 0; i < model->enums->len; i++) {
    const Sort *sort = g_ptr_array_index(model->enums, i);
    reader_meaning(reader, names_intern(names, sort->name))->enumeration = sort;
    for (uint32_t value = 0; value < sort->n_values; value++)
      set_value(reader_meaning(reader, names_intern(names, sort->value_names[value])), sort,
                number_from_int(value));
  }
  for (uint32_t i = 0; i < model->n_constants; i++) {
    const Constant *constant = &model->constants[i];
    set_value(reader_meaning(reader, names_intern(names, constant->name)), constant->sort,
              constant->value);
  }
}

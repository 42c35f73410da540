#include "read/msr/fresh.h"

#include "read/msr/terms.h"

/* Adds the relation of each of the values to each of the others that can be compared with it. */
static void relate(GPtrArray *parts, const Scope *scope, const Variable *others, uint32_t n_others,
                   Relation relation, const Variable *values, uint32_t n_values) {
  for (uint32_t i = 0; i < n_values; i++) {
    for (uint32_t j = 0; j < n_others; j++) {
      if (!sorts_are_compatible(scope_sort(scope, values[i]), scope_sort(scope, others[j])))
        continue;
      const Term *definition = scope->variables[others[j]].definition;
      Term other = definition != nullptr ? *definition : term_of_variable(scope->arena, others[j]);
      g_ptr_array_add(parts, (gpointer)formula_compare(scope, other, relation,
                                                       term_of_variable(scope->arena, values[i])));
    }
  }
}

static void keep_from_left_side(Rule *rule, const Variable *values, uint32_t n_values) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  g_ptr_array_add(parts, (gpointer)rule->formula);
  for (uint32_t i = 0; i < rule->left.n_atoms; i++) {
    const Atom *atom = &rule->left.atoms[i];
    relate(parts, &rule->scope, atom->arguments, atom->predicate->arity, RELATION_UNEQUAL, values,
           n_values);
  }
  for (uint32_t i = 1; i < n_values; i++)
    relate(parts, &rule->scope, values, i, RELATION_UNEQUAL, &values[i], 1);
  rule->formula = formula_all(rule->scope.arena, (const Formula *const *)parts->pdata, parts->len);
}

static bool may_hold(const Predicate *predicate, const Scope *scope, const Variable *values,
                     uint32_t n_values) {
  for (uint32_t i = 0; i < n_values; i++) {
    for (uint32_t field = 0; field < predicate->arity; field++) {
      if (sorts_are_compatible(predicate->fields[field].sort, scope_sort(scope, values[i])))
        return true;
    }
  }
  return false;
}

static UnlessClause unless_held(const Rule *rule, const Predicate *predicate,
                                const Variable *values, uint32_t n_values) {
  Arena *arena = rule->scope.arena;
  UnlessClause clause = {.scope = scope_extend(arena, &rule->scope)};
  Atom atom = atom_with_fresh_arguments(&clause.scope, predicate);
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  relate(parts, &clause.scope, atom.arguments, predicate->arity, RELATION_EQUAL, values, n_values);
  clause.pattern = multiset_new(arena, nullptr, 0, &atom, 1);
  clause.formula = formula_any(arena, (const Formula *const *)parts->pdata, parts->len);
  return clause;
}

static void keep_from_bystanders(const Model *model, Rule *rule, const Variable *values,
                                 uint32_t n_values) {
  g_autoptr(GArray) clauses = g_array_sized_new(FALSE, FALSE, sizeof(UnlessClause), 1);
  g_array_append_vals(clauses, rule->unless, rule->n_unless);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    if (!may_hold(model_predicate(model, id), &rule->scope, values, n_values))
      continue;
    UnlessClause clause = unless_held(rule, model_predicate(model, id), values, n_values);
    g_array_append_val(clauses, clause);
  }
  rule->unless = ARENA_COPY(rule->scope.arena, UnlessClause, clauses->data, clauses->len);
  rule->n_unless = clauses->len;
}

static bool is_argument(const Multiset *multiset, Variable variable) {
  for (uint32_t i = 0; i < multiset->n_atoms; i++) {
    for (uint32_t field = 0; field < multiset->atoms[i].predicate->arity; field++) {
      if (multiset->atoms[i].arguments[field] == variable)
        return true;
    }
  }
  return false;
}

void add_freshness(Reader *reader, const Member *fresh, Rule *rule) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Variable));
  for (const Member *member = fresh; member != nullptr; member = member->next) {
    Word name = member->name;
    Variable variable = reader_meaning(reader, name.name)->variable;
    const Sort *sort = scope_sort(&rule->scope, variable);
    if (member_find(fresh, name.name) != member)
      reader_fail(reader, name.span, "'%s' is fresh twice", name.name->text);
    else if (sort_is_finite(sort))
      reader_fail(reader, name.span, "the sort %s is finite, so it has no fresh values",
                  sort->name);
    else if (is_argument(&rule->left, variable))
      reader_fail(reader, name.span, "the left side holds '%s', so it is not fresh",
                  name.name->text);
    g_array_append_val(values, variable);
  }
  if (reader->has_failed)
    return;
  keep_from_left_side(rule, (Variable *)values->data, values->len);
  keep_from_bystanders(reader->model, rule, (Variable *)values->data, values->len);
}

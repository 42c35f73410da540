#include "search/counting/conditions.h"

constexpr int MOST_CONDITIONS = 400;
constexpr int MOST_CONSTANTS = 24;

static void add_constant(Axes *axes, Number constant) {
  GArray *constants = axes->constants;
  guint place = 0;
  while (place < constants->len &&
         number_compare(g_array_index(constants, Number, place), constant) < 0)
    place++;
  if (place == constants->len || !number_equal(g_array_index(constants, Number, place), constant))
    g_array_insert_val(constants, place, constant);
}

/* `term RELATION 0`, unless the sorts decide it. */
static void add_condition(Axes *axes, Term term, Relation relation) {
  const Scope *scope = &axes->scope;
  if (axes->conditions->len >= MOST_CONDITIONS)
    return;
  const Formula *formula = formula_compare(scope, term, relation, term_of_constant(NUMBER_ZERO));
  if (formula->kind != FORMULA_LITERAL)
    return;
  for (uint32_t i = 0; i < axes->conditions->len; i++)
    if (literal_equal(axes_condition(axes, i), &formula->literal))
      return;
  const Literal both[] = {formula->literal, literal_negate(scope->arena, &formula->literal)};
  g_array_append_vals(axes->conditions, both, G_N_ELEMENTS(both));
}

static void add_sign_conditions(Axes *axes, Term term) {
  if (term.size == 0)
    return;
  add_condition(axes, term, RELATION_AT_MOST);
  add_condition(axes, term, RELATION_BELOW);
  if (axes->constants->len < MOST_CONSTANTS) {
    add_constant(axes, term.constant);
    add_constant(axes, number_negate(term.constant));
  }
}

static void compare_axis(Axes *axes, Variable axis, Copies value) {
  Term term = term_of_variable(axes->scope.arena, axis);
  term.constant = number_from_int(-value);
  add_sign_conditions(axes, term);
}

/* A literal whose variables all have a term over the axes carries over to them. */
static void gather_from_formula(Axes *axes, const Formula *formula, const Term *terms) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    gather_from_formula(axes, formula->children[i], terms);
  if (formula->kind != FORMULA_LITERAL || axes->conditions->len >= MOST_CONDITIONS)
    return;
  const Literal *literal = &formula->literal;
  for (uint32_t i = 0; i < literal_size(literal); i++)
    if (terms[literal_variable(literal, i)].size == 0)
      return;
  Arena *arena = axes->scope.arena;
  add_sign_conditions(axes, term_substitute(arena, literal_term(arena, literal), terms));
}

/* An argument stands for the sum of its field, as it does if the atom is the only one. */
static void gather_from_multiset(Axes *axes, const Multiset *multiset, Term *terms) {
  for (Variable axis = 0; axis < axes->scope.size; axis++) {
    const Measure measure = axes->measures[axis];
    const Copies copies =
        counts_find(multiset->counts, multiset->n_counts, measure.kind.predicate->id);
    if (copies > 1)
      compare_axis(axes, axis, copies);
    for (uint32_t i = 0; measure.is_sum && i < multiset->n_atoms; i++) {
      const Atom atom = multiset->atoms[i];
      if (atom.predicate == measure.kind.predicate &&
          terms[atom.arguments[measure.field]].size == 0)
        terms[atom.arguments[measure.field]] = term_of_variable(axes->scope.arena, axis);
    }
  }
}

static void gather_from_statement(Axes *axes, const Scope *scope, const Multiset *first,
                                  const Multiset *second, const Formula *formula) {
  g_autofree Term *terms = g_new0(Term, scope->size + 1);
  gather_from_multiset(axes, first, terms);
  if (second != nullptr)
    gather_from_multiset(axes, second, terms);
  gather_from_formula(axes, formula, terms);
}

static void gather_from_bound(Axes *axes, const Bound *bound) {
  g_autofree Term *terms = g_new0(Term, bound->scope.size + 1);
  for (Variable v = 0; v < bound->scope.size; v++)
    for (Variable axis = 0; axis < axes->scope.size; axis++)
      if (measure_equal(bound->measures[v], axes->measures[axis]))
        terms[v] = term_of_variable(axes->scope.arena, axis);
  gather_from_formula(axes, bound->formula, terms);
}

void conditions_gather(Axes *axes, const Model *model) {
  for (Variable axis = 0; axis < axes->scope.size; axis++)
    compare_axis(axes, axis, axes->measures[axis].is_sum ? 0 : 1);
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    if (property->kind == PROPERTY_BOUND)
      gather_from_bound(axes, &property->bound);
    else
      gather_from_statement(axes, &property->pattern.scope, &property->pattern.multiset, nullptr,
                            property->pattern.constraint);
  }
  for (uint32_t i = 0; i < model->initials->len; i++) {
    const Initial *initial = model_initial(model, i);
    gather_from_statement(axes, &initial->scope, &initial->multiset, nullptr, initial->constraint);
  }
  for (uint32_t i = 0; axes->is_complete && i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    gather_from_statement(axes, &rule->scope, &rule->left, &rule->right, rule->guard);
  }
  add_constant(axes, NUMBER_ZERO);
}

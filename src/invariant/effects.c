#include "invariant/effects.h"

#include <stdlib.h>

/* A change in proportion to a variable of the step, or with NO_VARIABLE, a fixed one. For an enum,
 * the row is that of its first value. */
typedef struct {
  Variable variable;
  Change change;
} Use;

typedef struct {
  Effects *effects;
  Arena *scratch;
  GArray *uses;
  uint64_t work;
  /* Of the step at hand: a rule, an initial statement, or one atom of a broadcast or a star. */
  const Scope *scope;
  ValueSet *values; /* of its enum variables */
} Builder;

static Row add_row(Effects *effects, Role role, Measure measure) {
  const RowInfo info = {role, measure};
  g_array_append_val(effects->rows, info);
  return effects->rows->len - 1;
}

static void add_field_rows(Effects *effects, const Predicate *predicate) {
  ValueSet *all = g_newa(ValueSet, predicate->arity);
  for (uint32_t f = 0; f < predicate->arity; f++)
    all[f] =
        sort_is_finite(predicate->fields[f].sort) ? sort_all_values(predicate->fields[f].sort) : 0;
  Row *rows = effects->field_rows[predicate->id];
  for (uint32_t f = 0; f < predicate->arity; f++) {
    const Sort *sort = predicate->fields[f].sort;
    rows[f] = rows[f] == NO_ROW || sort == &sort_id ? NO_ROW : effects->rows->len;
    if (rows[f] == NO_ROW)
      continue;
    if (!sort_is_finite(sort))
      add_row(effects, ROLE_MEASURE, (Measure){{predicate, nullptr}, true, f});
    for (uint32_t value = 0; sort_is_finite(sort) && value < sort->n_values; value++) {
      ValueSet *values = ARENA_COPY(effects->arena, ValueSet, all, predicate->arity);
      values[f] = (ValueSet)1 << value;
      add_row(effects, ROLE_MEASURE, (Measure){.kind = {predicate, values}});
    }
  }
}

/* Gives up the sums that any number of such atoms would change, as they come or go. */
static void unsettle_sums(Effects *effects, Atom atom, Atom other) {
  Row *rows = atom.predicate == nullptr ? nullptr : effects->field_rows[atom.predicate->id];
  for (uint32_t f = 0; rows != nullptr && f < atom.predicate->arity; f++)
    if (!sort_is_finite(atom.predicate->fields[f].sort) &&
        (atom.predicate != other.predicate || atom.arguments[f] != other.arguments[f]))
      rows[f] = NO_ROW;
}

static void unsettle_by_rule(Effects *effects, const Rule *rule) {
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Broadcast *broadcast = &rule->broadcasts[i];
    for (uint32_t k = 0; k < broadcast->n_outcomes; k++) {
      unsettle_sums(effects, broadcast->from, broadcast->outcomes[k].to);
      unsettle_sums(effects, broadcast->outcomes[k].to, broadcast->from);
    }
  }
}

static void unsettle_by_star(Effects *effects, const Star *star) {
  const Predicate *predicate = star->atom.predicate;
  for (uint32_t f = 0; f < predicate->arity; f++) {
    const Term *definition = star->scope.variables[star->atom.arguments[f]].definition;
    if (!sort_is_finite(predicate->fields[f].sort) &&
        (definition == nullptr || definition->size > 0))
      effects->field_rows[predicate->id][f] = NO_ROW;
  }
}

static void add_rows(Effects *effects, const Model *model, const Liveness *liveness,
                     Detail detail) {
  const uint32_t n_predicates = model->predicates->len;
  Row *count_rows = ARENA_NEW(effects->arena, Row, n_predicates);
  Row **field_rows = ARENA_NEW(effects->arena, Row *, n_predicates);
  effects->count_rows = count_rows;
  effects->field_rows = field_rows;
  add_row(effects, ROLE_START, (Measure){});
  for (PredicateId id = 0; id < n_predicates; id++) {
    count_rows[id] = NO_ROW;
    if (!liveness->predicates[id])
      continue;
    const Predicate *predicate = model_predicate(model, id);
    count_rows[id] = add_row(effects, ROLE_MEASURE, (Measure){.kind = {predicate, nullptr}});
    if (detail == DETAIL_FIELDS && predicate->arity > 0)
      field_rows[id] = ARENA_NEW(effects->arena, Row, predicate->arity);
  }
  if (detail == DETAIL_COUNTS)
    return;
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (liveness->rules[i])
      unsettle_by_rule(effects, model_rule(model, i));
  for (uint32_t i = 0; i < model->initials->len; i++)
    for (uint32_t k = 0; k < model_initial(model, i)->n_stars; k++)
      unsettle_by_star(effects, &model_initial(model, i)->stars[k]);
  for (PredicateId id = 0; id < n_predicates; id++)
    if (field_rows[id] != nullptr)
      add_field_rows(effects, model_predicate(model, id));
}

static void begin_step(Builder *builder, const Scope *scope) {
  arena_reset(builder->scratch);
  g_array_set_size(builder->uses, 0);
  builder->scope = scope;
  builder->values = ARENA_NEW(builder->scratch, ValueSet, scope->size);
  for (Variable v = 0; v < scope->size; v++)
    if (sort_is_finite(scope_sort(scope, v)))
      builder->values[v] = sort_all_values(scope_sort(scope, v));
  builder->work += 10 + scope->size;
}

static void narrow_values(Builder *builder, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL && formula->literal.kind == LITERAL_MEMBER)
    builder->values[formula->literal.x] &= formula->literal.values;
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    narrow_values(builder, formula->children[i]);
}

static void use(Builder *builder, Variable variable, Row row, Number amount) {
  const Use item = {variable, {row, amount}};
  if (row != NO_ROW)
    g_array_append_val(builder->uses, item);
}

static void use_term(Builder *builder, Term term, Row row, Number factor);

static void use_number(Builder *builder, Variable variable, Row row, Number factor) {
  const Term *definition = builder->scope->variables[variable].definition;
  if (definition == nullptr)
    use(builder, variable, row, factor);
  else
    use_term(builder, *definition, row, factor);
}

static void use_term(Builder *builder, Term term, Row row, Number factor) {
  use(builder, NO_VARIABLE, row, number_multiply(factor, term.constant));
  for (uint32_t i = 0; i < term.size; i++)
    use_number(builder, term.monomials[i].variable, row,
               number_multiply(factor, term.monomials[i].coefficient));
}

static void use_atom(Builder *builder, Atom atom, Number sign) {
  use(builder, NO_VARIABLE, builder->effects->count_rows[atom.predicate->id], sign);
  const Row *rows = builder->effects->field_rows[atom.predicate->id];
  for (uint32_t f = 0; rows != nullptr && f < atom.predicate->arity; f++) {
    const Variable variable = atom.arguments[f];
    if (rows[f] == NO_ROW)
      continue;
    if (!sort_is_finite(atom.predicate->fields[f].sort))
      use_number(builder, variable, rows[f], sign);
    else if (value_set_is_single(builder->values[variable]))
      use(builder, NO_VARIABLE, rows[f] + (Row)__builtin_ctzll(builder->values[variable]), sign);
    else
      use(builder, variable, rows[f], sign);
  }
}

static void use_counts(Builder *builder, const Count *counts, uint32_t n_counts) {
  for (uint32_t i = 0; i < n_counts; i++)
    use(builder, NO_VARIABLE, builder->effects->count_rows[counts[i].predicate],
        number_from_int(counts[i].copies));
}

static void use_atoms(Builder *builder, const Multiset *multiset, Number sign) {
  for (uint32_t i = 0; i < multiset->n_atoms; i++)
    use_atom(builder, multiset->atoms[i], sign);
}

/* A local row for each linear literal at the top of the formula. */
static void use_guard(Builder *builder, const Formula *formula) {
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    use_guard(builder, formula->children[i]);
  const Literal *literal = &formula->literal;
  if (formula->kind != FORMULA_LITERAL || literal->kind == LITERAL_MEMBER ||
      literal->relation == RELATION_UNEQUAL)
    return;
  const Role role = literal->relation == RELATION_EQUAL ? ROLE_ZERO : ROLE_AT_MOST_ZERO;
  use_term(builder, literal_term(builder->scratch, literal),
           add_row(builder->effects, role, (Measure){}), NUMBER_ONE);
}

static int compare_uses(const void *first, const void *second) {
  const Use *a = first;
  const Use *b = second;
  if (a->variable != b->variable)
    return a->variable < b->variable ? -1 : 1;
  return (a->change.row > b->change.row) - (a->change.row < b->change.row);
}

/* Sorts them, with the fixed ones last, and adds them up. */
static void normalise_uses(Builder *builder) {
  Use *uses = (Use *)builder->uses->data;
  const uint32_t n_uses = builder->uses->len;
  if (n_uses > 1)
    qsort(uses, n_uses, sizeof(Use), compare_uses);
  uint32_t size = 0;
  for (uint32_t i = 0; i < n_uses; i++) {
    if (size > 0 && compare_uses(&uses[size - 1], &uses[i]) == 0)
      uses[size - 1].change.amount =
          number_add(uses[size - 1].change.amount, uses[i].change.amount);
    else
      uses[size++] = uses[i];
    size -= number_is_zero(uses[size - 1].change.amount);
  }
  g_array_set_size(builder->uses, size);
  builder->work += 5 * (uint64_t)n_uses;
}

static bool uses_a_number(const Builder *builder) {
  for (uint32_t i = 0; i < builder->uses->len; i++) {
    const Variable variable = g_array_index(builder->uses, Use, i).variable;
    if (variable != NO_VARIABLE && !sort_is_finite(scope_sort(builder->scope, variable)))
      return true;
  }
  return false;
}

/* The uses from `first` to `end`, each `shift` rows further, and then a one in `choice`. */
static void add_column(Builder *builder, uint32_t first, uint32_t end, Number factor, Row shift,
                       Row choice) {
  Effects *effects = builder->effects;
  Change *changes = ARENA_NEW(effects->arena, Change, end - first + (choice != NO_ROW));
  Column column = {changes, 0, nullptr};
  for (uint32_t i = first; i < end; i++) {
    const Change change = g_array_index(builder->uses, Use, i).change;
    changes[column.size++] = (Change){change.row + shift, number_multiply(factor, change.amount)};
  }
  if (choice != NO_ROW)
    changes[column.size++] = (Change){choice, NUMBER_ONE};
  g_array_append_val(effects->columns, column);
  effects->n_changes += column.size;
}

/* A number has a column for each sign. An enum has one for each value, and a local row that makes
 * each firing choose one. */
static void add_variable_columns(Builder *builder, Variable variable, uint32_t first,
                                 uint32_t end) {
  const Sort *sort = scope_sort(builder->scope, variable);
  if (!sort_is_finite(sort)) {
    add_column(builder, first, end, NUMBER_ONE, 0, NO_ROW);
    if (sort->kind != SORT_NAT)
      add_column(builder, first, end, NUMBER_MINUS_ONE, 0, NO_ROW);
    return;
  }
  const Row choice = add_row(builder->effects, ROLE_ZERO, (Measure){});
  for (ValueSet left = builder->values[variable]; left != 0; left &= left - 1)
    add_column(builder, first, end, NUMBER_ONE, (Row)__builtin_ctzll(left), choice);
  use(builder, NO_VARIABLE, choice, NUMBER_MINUS_ONE);
}

static void end_step(Builder *builder, const Formula *formula, const Rule *rule) {
  normalise_uses(builder);
  if (uses_a_number(builder)) {
    use_guard(builder, formula);
    normalise_uses(builder);
  }
  const GArray *uses = builder->uses;
  uint32_t first = 0;
  while (first < uses->len && g_array_index(uses, Use, first).variable != NO_VARIABLE) {
    const Variable variable = g_array_index(uses, Use, first).variable;
    uint32_t end = first + 1;
    while (end < uses->len && g_array_index(uses, Use, end).variable == variable)
      end++;
    add_variable_columns(builder, variable, first, end);
    first = end;
  }
  if (first == uses->len)
    return;
  add_column(builder, first, uses->len, NUMBER_ONE, 0, NO_ROW);
  GArray *columns = builder->effects->columns;
  g_array_index(columns, Column, columns->len - 1).rule = rule;
}

static void add_initial(Builder *builder, const Initial *initial) {
  begin_step(builder, &initial->scope);
  narrow_values(builder, initial->constraint);
  use(builder, NO_VARIABLE, ROW_START, NUMBER_ONE);
  use_counts(builder, initial->multiset.counts, initial->multiset.n_counts);
  use_atoms(builder, &initial->multiset, NUMBER_ONE);
  end_step(builder, initial->formula, nullptr);
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const Star *star = &initial->stars[i];
    begin_step(builder, &star->scope);
    narrow_values(builder, initial->constraint);
    narrow_values(builder, star->constraint);
    use_atom(builder, star->atom, NUMBER_ONE);
    end_step(builder, &formula_true, nullptr);
  }
}

static void add_broadcast(Builder *builder, const Rule *rule, const Broadcast *broadcast) {
  if (builder->effects->count_rows[broadcast->from.predicate->id] == NO_ROW)
    return;
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
    const Outcome *outcome = &broadcast->outcomes[i];
    if (outcome->stays)
      continue;
    begin_step(builder, &broadcast->scope);
    narrow_values(builder, rule->guard);
    narrow_values(builder, broadcast->definition);
    narrow_values(builder, outcome->when);
    use_atom(builder, broadcast->from, NUMBER_MINUS_ONE);
    if (outcome->to.predicate != nullptr)
      use_atom(builder, outcome->to, NUMBER_ONE);
    end_step(builder, &formula_true, nullptr);
  }
}

static void add_rule(Builder *builder, const Rule *rule) {
  begin_step(builder, &rule->scope);
  narrow_values(builder, rule->guard);
  use_counts(builder, rule->effect, rule->n_effects);
  use_atoms(builder, &rule->left, NUMBER_MINUS_ONE);
  use_atoms(builder, &rule->right, NUMBER_ONE);
  end_step(builder, rule->formula, rule);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++)
    add_broadcast(builder, rule, &rule->broadcasts[i]);
}

Effects *effects_new(const Model *model, const Liveness *liveness, Detail detail, uint64_t *work) {
  Effects *effects = g_new(Effects, 1);
  *effects = (Effects){.rows = g_array_new(FALSE, FALSE, sizeof(RowInfo)),
                       .columns = g_array_new(FALSE, FALSE, sizeof(Column)),
                       .arena = arena_new()};
  add_rows(effects, model, liveness, detail);
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
  Builder builder = {.effects = effects, .scratch = scratch, .uses = uses};
  for (uint32_t i = 0; i < model->initials->len; i++)
    add_initial(&builder, model_initial(model, i));
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (liveness->rules[i])
      add_rule(&builder, model_rule(model, i));
  *work += builder.work + 3 * (uint64_t)effects->rows->len;
  return effects;
}

void effects_free(Effects *effects) {
  if (effects == nullptr)
    return;
  g_array_unref(effects->rows);
  g_array_unref(effects->columns);
  arena_free(effects->arena);
  g_free(effects);
}

Transpose effects_transpose(const Effects *effects, Arena *arena) {
  uint32_t *starts = ARENA_NEW(arena, uint32_t, effects->rows->len + 1);
  Occurrence *occurrences = ARENA_NEW(arena, Occurrence, effects->n_changes);
  for (uint32_t c = 0; c < effects->columns->len; c++)
    for (uint32_t i = 0; i < effects_column(effects, c)->size; i++)
      starts[effects_column(effects, c)->changes[i].row]++;
  for (Row row = 0; row < effects->rows->len; row++)
    starts[row + 1] += starts[row];
  for (uint32_t c = effects->columns->len; c-- > 0;) {
    const Column *column = effects_column(effects, c);
    for (uint32_t i = 0; i < column->size; i++)
      occurrences[--starts[column->changes[i].row]] = (Occurrence){c, column->changes[i].amount};
  }
  return (Transpose){starts, occurrences};
}

uint32_t effects_of_term(const Effects *effects, const Bound *bound, Term term, Change *weights) {
  uint32_t size = 0;
  for (uint32_t i = 0; i < term.size; i++) {
    const Row row =
        effects->count_rows[bound->measures[term.monomials[i].variable].kind.predicate->id];
    if (row != NO_ROW)
      weights[size++] = (Change){row, term.monomials[i].coefficient};
  }
  return size;
}

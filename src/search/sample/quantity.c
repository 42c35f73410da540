#include "search/sample/quantity.h"

struct Quantities {
  Role *all;             /* by field, predicate after predicate */
  const uint32_t *first; /* by predicate */
};

/* A field, or a variable of a statement. */
typedef uint32_t Element;

typedef struct {
  Element element;
  const Literal *literal;
} Use;

/* A union-find structure whose first elements are the fields. */
typedef struct {
  const uint32_t *first;
  GArray *parents; /* of Element */
  GArray *uses;
  Role *roles;
  GArray *is_compared; /* of bool, by element */
  Element statement;   /* the first variable of the one at hand */
  Element clause;      /* where its variables would begin, if all were the clause's own */
  uint32_t n_outer;    /* the statement's variables */
} Partition;

static Element find(const Partition *partition, Element element) {
  Element *parents = (Element *)partition->parents->data;
  while (parents[element] != element)
    element = parents[element] = parents[parents[element]];
  return element;
}

/* The smaller one stays the root, so a class with a field has one at its root. */
static void unite(const Partition *partition, Element a, Element b) {
  const Element first = find(partition, a);
  const Element second = find(partition, b);
  g_array_index(partition->parents, Element, MAX(first, second)) = MIN(first, second);
}

static Element add_elements(const Partition *partition, uint32_t count) {
  const Element start = partition->parents->len;
  g_array_set_size(partition->parents, start + count);
  g_array_set_size(partition->is_compared, start + count);
  for (Element element = start; element < start + count; element++)
    g_array_index(partition->parents, Element, element) = element;
  return start;
}

static void enter_statement(Partition *partition, const Scope *scope) {
  partition->statement = add_elements(partition, scope->size);
  partition->n_outer = scope->size;
}

static void enter_clause(Partition *partition, const Scope *scope) {
  partition->clause = add_elements(partition, scope->size);
}

static Element element_of(const Partition *partition, Variable variable) {
  return variable + (variable < partition->n_outer ? partition->statement : partition->clause);
}

static void read_atoms(const Partition *partition, const Atom *atoms, uint32_t n_atoms) {
  for (const Atom *atom = atoms; atom < atoms + n_atoms; atom++)
    for (uint32_t i = 0; atom->predicate != nullptr && i < atom->predicate->arity; i++)
      unite(partition, partition->first[atom->predicate->id] + i,
            element_of(partition, atom->arguments[i]));
}

/* Passes on to the fields that their variables were compared. */
static void note_compared(const Partition *partition, const Atom *atoms, uint32_t n_atoms) {
  for (const Atom *atom = atoms; atom < atoms + n_atoms; atom++)
    for (uint32_t i = 0; i < atom->predicate->arity; i++)
      partition->roles[partition->first[atom->predicate->id] + i].is_compared |=
          g_array_index(partition->is_compared, bool, element_of(partition, atom->arguments[i]));
}

static bool is_order(const Literal *literal) {
  return literal->relation == RELATION_AT_MOST || literal->relation == RELATION_BELOW;
}

/* Over the integers `x < y` has the constant -1. */
static bool is_arithmetic(const Literal *literal) {
  const bool is_strict_order = is_order(literal) && literal->is_integral &&
                               number_equal(literal->constant, NUMBER_MINUS_ONE);
  return literal->kind == LITERAL_LINEAR ||
         (literal_size(literal) == 2 && !number_is_zero(literal->constant) && !is_strict_order);
}

static void read_formula(const Partition *partition, const Formula *formula) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    read_formula(partition, formula->children[i]);
  const Literal *literal = &formula->literal;
  if (formula->kind != FORMULA_LITERAL || literal->kind == LITERAL_MEMBER)
    return;
  const Use use = {element_of(partition, literal_variable(literal, 0)), literal};
  g_array_append_val(partition->uses, use);
  for (uint32_t i = 0; literal_size(literal) > 1 && i < literal_size(literal); i++) {
    const Element element = element_of(partition, literal_variable(literal, i));
    unite(partition, use.element, element);
    g_array_index(partition->is_compared, bool, element) |=
        is_order(literal) || is_arithmetic(literal);
  }
}

static void read_rule(Partition *partition, const Rule *rule) {
  enter_statement(partition, &rule->scope);
  read_atoms(partition, rule->left.atoms, rule->left.n_atoms);
  read_atoms(partition, rule->right.atoms, rule->right.n_atoms);
  read_formula(partition, rule->guard);
  for (const Blocker *at = rule->blockers; at < rule->blockers + rule->n_unless; at++) {
    enter_clause(partition, &at->scope);
    read_atoms(partition, at->pattern.atoms, at->pattern.n_atoms);
    read_formula(partition, at->definition);
    read_formula(partition, at->blocks);
    note_compared(partition, at->pattern.atoms, at->pattern.n_atoms);
  }
  for (const Broadcast *at = rule->broadcasts; at < rule->broadcasts + rule->n_broadcasts; at++) {
    enter_clause(partition, &at->scope);
    read_atoms(partition, &at->from, 1);
    read_formula(partition, at->definition);
    for (uint32_t i = 0; i < at->n_outcomes; i++) {
      read_atoms(partition, &at->outcomes[i].to, 1);
      read_formula(partition, at->outcomes[i].when);
    }
    note_compared(partition, &at->from, 1);
  }
  note_compared(partition, rule->left.atoms, rule->left.n_atoms);
}

static void read_initial(Partition *partition, const Initial *initial) {
  enter_statement(partition, &initial->scope);
  read_atoms(partition, initial->multiset.atoms, initial->multiset.n_atoms);
  read_formula(partition, initial->constraint);
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    enter_clause(partition, &initial->stars[i].scope);
    read_atoms(partition, &initial->stars[i].atom, 1);
    read_formula(partition, initial->stars[i].constraint);
  }
}

static void read_model(Partition *partition, const Model *model) {
  for (uint32_t i = 0; i < model->rules->len; i++)
    read_rule(partition, model_rule(model, i));
  for (uint32_t i = 0; i < model->initials->len; i++)
    read_initial(partition, model_initial(model, i));
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Pattern *pattern = &model_property(model, i)->pattern;
    if (model_property(model, i)->kind == PROPERTY_BOUND)
      continue;
    enter_statement(partition, &pattern->scope);
    read_atoms(partition, pattern->multiset.atoms, pattern->multiset.n_atoms);
    read_formula(partition, pattern->constraint);
    note_compared(partition, pattern->multiset.atoms, pattern->multiset.n_atoms);
  }
}

static gint compare_numbers(gconstpointer a, gconstpointer b) {
  return number_compare(*(const Number *)a, *(const Number *)b);
}

static void set_thresholds(Arena *arena, Quantity *quantity, GArray *constants) {
  g_array_sort(constants, compare_numbers);
  Number *values = ARENA_NEW(arena, Number, constants->len);
  for (guint i = 0; i < constants->len; i++)
    if (i == 0 ||
        !number_equal(values[quantity->n_thresholds - 1], g_array_index(constants, Number, i)))
      values[quantity->n_thresholds++] = g_array_index(constants, Number, i);
  quantity->thresholds = values;
}

static gint compare_uses(gconstpointer a, gconstpointer b) {
  const Element first = ((const Use *)a)->element;
  const Element second = ((const Use *)b)->element;
  return (first > second) - (first < second);
}

/* One for each field, of which those at the roots count. */
static const Quantity *describe(Arena *arena, const Partition *partition, uint32_t n_fields) {
  Use *uses = (Use *)partition->uses->data;
  for (guint i = 0; i < partition->uses->len; i++)
    uses[i].element = find(partition, uses[i].element);
  g_array_sort(partition->uses, compare_uses);
  Quantity *quantities = ARENA_NEW(arena, Quantity, n_fields);
  g_autoptr(GArray) constants = g_array_new(false, true, sizeof(Number));
  for (uint32_t field = 0, next = 0; field < n_fields; field++) {
    g_array_set_size(g_array_set_size(constants, 0), 1);
    for (; next < partition->uses->len && uses[next].element == field; next++) {
      const Literal *literal = uses[next].literal;
      const Number both[] = {literal->constant, number_negate(literal->constant)};
      quantities[field].has_constants |= literal_size(literal) == 1;
      quantities[field].has_arithmetic |= is_arithmetic(literal);
      if (!number_is_zero(literal->constant))
        g_array_append_vals(constants, both, G_N_ELEMENTS(both));
    }
    set_thresholds(arena, &quantities[field], constants);
  }
  return quantities;
}

static void note_changes(const Quantities *quantities, const Atom *to, const Atom *from,
                         uint32_t n_from) {
  for (uint32_t i = 0; to->predicate != nullptr && i < to->predicate->arity; i++) {
    bool is_kept = false;
    for (uint32_t j = 0; j < n_from; j++)
      is_kept |= from[j].predicate == to->predicate && from[j].arguments[i] == to->arguments[i];
    quantities->all[quantities->first[to->predicate->id] + i].is_fixed &= is_kept;
  }
}

static void find_links(const Quantities *quantities, const Model *model, uint32_t n_fields) {
  for (uint32_t field = 0; field < n_fields; field++)
    quantities->all[field].is_fixed = true;
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    for (uint32_t j = 0; j < rule->right.n_atoms; j++)
      note_changes(quantities, &rule->right.atoms[j], rule->left.atoms, rule->left.n_atoms);
    for (const Broadcast *at = rule->broadcasts; at < rule->broadcasts + rule->n_broadcasts; at++)
      for (uint32_t j = 0; j < at->n_outcomes; j++)
        note_changes(quantities, &at->outcomes[j].to, &at->from, 1);
  }
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Predicate *predicate = model_predicate(model, id);
    Role *roles = quantities->all + quantities->first[id];
    for (uint32_t i = 0; i < predicate->arity; i++)
      roles[i].is_link = roles[i].is_fixed && roles[i].quantity != nullptr &&
                         !predicate->fields[i].is_key && predicate_has_key(predicate);
  }
}

/* What rules do with the value of one field. */
typedef struct {
  bool rises;
  bool falls;
  bool is_handed_out;
} Habit;

static void note_fate(Habit *habit, const Rule *rule, Atom from, uint32_t field) {
  const Variable old = from.arguments[field];
  for (const Atom *to = rule->right.atoms; to < rule->right.atoms + rule->right.n_atoms; to++) {
    for (uint32_t i = 0; i < to->predicate->arity; i++) {
      const Term *value = rule->scope.variables[to->arguments[i]].definition;
      if (to->arguments[i] != old &&
          (value == nullptr || number_is_zero(term_coefficient(*value, old))))
        continue;
      if (to->predicate != from.predicate || i != field) {
        habit->is_handed_out = true;
      } else if (to->arguments[i] != old) {
        habit->rises |= value->size > 1 || number_sign(value->constant) > 0;
        habit->falls |= number_sign(value->constant) < 0;
      }
    }
  }
}

static void find_counters(const Quantities *quantities, const Model *model, uint32_t n_fields) {
  g_autofree Habit *habits = g_new0(Habit, n_fields + 1);
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    for (const Atom *from = rule->left.atoms; from < rule->left.atoms + rule->left.n_atoms; from++)
      for (uint32_t f = 0; f < from->predicate->arity; f++)
        if (sort_is_numeric(from->predicate->fields[f].sort))
          note_fate(&habits[quantities->first[from->predicate->id] + f], rule, *from, f);
  }
  for (uint32_t field = 0; field < n_fields; field++)
    quantities->all[field].is_counter =
        habits[field].falls || (habits[field].rises && !habits[field].is_handed_out);
}

const Quantities *quantities_of_model(Arena *arena, const Model *model) {
  uint32_t *first = ARENA_NEW(arena, uint32_t, model->predicates->len);
  uint32_t n_fields = 0;
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    first[id] = n_fields;
    n_fields += model_predicate(model, id)->arity;
  }
  g_autoptr(GArray) parents = g_array_new(false, false, sizeof(Element));
  g_autoptr(GArray) uses = g_array_new(false, false, sizeof(Use));
  g_autoptr(GArray) is_compared = g_array_new(false, true, sizeof(bool));
  const Quantities quantities = {ARENA_NEW(arena, Role, n_fields + 1), first};
  Partition partition = {.first = first,
                         .parents = parents,
                         .uses = uses,
                         .roles = quantities.all,
                         .is_compared = is_compared};
  add_elements(&partition, n_fields);
  if (n_fields > 0)
    read_model(&partition, model);
  const Quantity *described = describe(arena, &partition, n_fields);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    for (uint32_t i = 0; i < model_predicate(model, id)->arity; i++)
      if (!sort_is_finite(model_predicate(model, id)->fields[i].sort))
        quantities.all[first[id] + i].quantity = &described[find(&partition, first[id] + i)];
  find_links(&quantities, model, n_fields);
  find_counters(&quantities, model, n_fields);
  return ARENA_COPY(arena, Quantities, &quantities, 1);
}

const Role *quantities_of_predicate(const Quantities *quantities, PredicateId predicate) {
  return quantities->all + quantities->first[predicate];
}

uint32_t quantity_locate(const Quantity *quantity, Number value, bool *is_at) {
  uint32_t low = 0;
  for (uint32_t high = quantity->n_thresholds; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (number_compare(quantity->thresholds[middle], value) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  *is_at = low < quantity->n_thresholds && number_equal(quantity->thresholds[low], value);
  return low;
}

#include "read/pnml/query.h"

#include "read/msr/maxima.h"

constexpr int WORK_PER_RANGE = 50;

/* One property. Its variables count the tokens of the places that it mentions. */
typedef struct {
  const Model *model;
  const Graph *graph;
  const Box *guards;
  Budget *budget;
  Diagnostics *diagnostics;
  Scope scope;
  GArray *measures;      /* of Measure, by variable */
  GHashTable *variables; /* one more than the variable, by place */
} Query;

typedef struct {
  const char *name;
  Relation relation;
  bool is_reversed;
} Comparison;

static const Comparison comparisons[] = {
    {"integer-le", RELATION_AT_MOST, false}, {"integer-ge", RELATION_AT_MOST, true},
    {"integer-lt", RELATION_BELOW, false},   {"integer-gt", RELATION_BELOW, true},
    {"integer-eq", RELATION_EQUAL, false},   {"integer-ne", RELATION_UNEQUAL, false},
};

static Variable variable_of(Query *query, PredicateId place) {
  Measure measure = {.kind = {.predicate = model_predicate(query->model, place)}};
  gpointer key = (gpointer)measure.kind.predicate;
  guint successor = GPOINTER_TO_UINT(g_hash_table_lookup(query->variables, key));
  if (successor == 0) {
    successor = scope_add(&query->scope, nullptr, measure_sort(measure)) + 1;
    g_array_append_val(query->measures, measure);
    g_hash_table_insert(query->variables, key, GUINT_TO_POINTER(successor));
  }
  return successor - 1;
}

static bool has_operands(const Query *query, const Element *element, uint32_t least,
                         uint32_t most) {
  uint32_t n_operands = 0;
  for (const Element *child = element->children; child != nullptr; child = child->next)
    n_operands++;
  return (n_operands >= least && n_operands <= most) ||
         element_reject(element, query->diagnostics, "<%s> takes %s%u element%s, not %u",
                        element->name, least == most ? "" : "at least ", least,
                        least == 1 ? "" : "s", n_operands);
}

/* null after an error. */
static const Node *read_node(const Query *query, const Element *element, NodeKind kind) {
  const char *tag = kind == NODE_PLACE ? "place" : "transition";
  if (element_is(element, tag))
    return graph_find(query->graph, kind, element->text, element->span, query->diagnostics);
  element_reject(element, query->diagnostics, "expected <%s>, not <%s>", tag, element->name);
  return nullptr;
}

/* A term while it is added up. */
typedef struct {
  GArray *monomials;
  Number constant;
} Sum;

static bool add_constant(const Query *query, const Element *element, Number sign, Sum *sum) {
  size_t length = strlen(element->text);
  Number value;
  if (length > MAX_DIGITS || !number_parse(element->text, length, &value) ||
      !number_is_integer(value))
    return element_reject(element, query->diagnostics, "expected an integer, not '%.60s'",
                          element->text);
  sum->constant = number_add(sum->constant, number_multiply(sign, value));
  return true;
}

static bool add_tokens(Query *query, const Element *element, Number sign, Sum *sum) {
  const Node *place = read_node(query, element, NODE_PLACE);
  if (place == nullptr)
    return false;
  Monomial monomial = {sign, variable_of(query, place->index)};
  g_array_append_val(sum->monomials, monomial);
  return true;
}

static bool add_expression(Query *query, const Element *element, Number sign, Sum *sum) {
  if (element_is(element, "integer-constant"))
    return add_constant(query, element, sign, sum);
  bool is_count = element_is(element, "tokens-count");
  bool is_difference = element_is(element, "integer-difference");
  if (!is_count && !is_difference && !element_is(element, "integer-sum"))
    return element_reject(element, query->diagnostics, "expected a number of tokens, not <%s>",
                          element->name);
  bool is_valid = has_operands(query, element, 1, UINT32_MAX);
  for (const Element *child = element->children; is_valid && child != nullptr;
       child = child->next) {
    Number own = is_difference && child != element->children ? number_negate(sign) : sign;
    is_valid =
        is_count ? add_tokens(query, child, own, sum) : add_expression(query, child, own, sum);
  }
  return is_valid;
}

/* Each function that returns a formula returns null after an error, or if the budget stopped. */
static const Formula *read_comparison(Query *query, const Element *element, Comparison comparison) {
  g_autoptr(GArray) monomials = g_array_new(FALSE, FALSE, sizeof(Monomial));
  Sum sum = {.monomials = monomials};
  Number sign = comparison.is_reversed ? NUMBER_MINUS_ONE : NUMBER_ONE;
  if (!has_operands(query, element, 2, 2) ||
      !add_expression(query, element->children, sign, &sum) ||
      !add_expression(query, element->children->next, number_negate(sign), &sum))
    return nullptr;
  Term difference = term_of_sum(query->scope.arena, (const Monomial *)monomials->data,
                                monomials->len, sum.constant);
  return formula_compare(&query->scope, difference, comparison.relation,
                         term_of_constant(NUMBER_ZERO));
}

static const Formula *formula_of_guard(Query *query, Box guard) {
  if (!budget_spend(query->budget, (Work)WORK_PER_RANGE * guard.n_ranges))
    return nullptr;
  g_autofree const Formula **parts = g_new(const Formula *, guard.n_ranges);
  uint32_t n_parts = 0;
  for (const Range *range = guard.ranges; range < guard.ranges + guard.n_ranges; range++) {
    if (range->least == 0 && range->most == UNBOUNDED)
      continue;
    Variable tokens = variable_of(query, range->place);
    parts[n_parts++] = net_range_formula(&query->scope, tokens, *range);
  }
  return formula_all(query->scope.arena, parts, n_parts);
}

static const Formula *read_enabled(Query *query, const Element *element) {
  const Node *transition = read_node(query, element, NODE_TRANSITION);
  return transition == nullptr ? nullptr
                               : formula_of_guard(query, query->guards[transition->index]);
}

static const Formula *formula_of_deadlock(Query *query) {
  uint32_t n_transitions = query->graph->nodes[NODE_TRANSITION]->len;
  g_autofree const Formula **enabled = g_new(const Formula *, n_transitions);
  for (uint32_t i = 0; i < n_transitions; i++) {
    enabled[i] = formula_of_guard(query, query->guards[i]);
    if (enabled[i] == nullptr)
      return nullptr;
  }
  return formula_not(query->scope.arena, formula_any(query->scope.arena, enabled, n_transitions));
}

typedef const Formula *OperandReader(Query *query, const Element *element);

static const Formula *read_junction(Query *query, const Element *element, FormulaKind kind,
                                    OperandReader *read_operand) {
  if (!has_operands(query, element, 1, UINT32_MAX))
    return nullptr;
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  for (const Element *child = element->children; child != nullptr; child = child->next) {
    const Formula *part = read_operand(query, child);
    if (part == nullptr)
      return nullptr;
    g_ptr_array_add(parts, (gpointer)part);
  }
  return (kind == FORMULA_AND ? formula_all : formula_any)(
      query->scope.arena, (const Formula *const *)parts->pdata, parts->len);
}

static const Formula *read_condition(Query *query, const Element *element);

static const Formula *read_operand(Query *query, const Element *parent, bool is_negated) {
  const Formula *formula =
      has_operands(query, parent, 1, 1) ? read_condition(query, parent->children) : nullptr;
  return formula != nullptr && is_negated ? formula_not(query->scope.arena, formula) : formula;
}

static const Formula *read_condition(Query *query, const Element *element) {
  if (element_is(element, "conjunction"))
    return read_junction(query, element, FORMULA_AND, read_condition);
  if (element_is(element, "disjunction"))
    return read_junction(query, element, FORMULA_OR, read_condition);
  if (element_is(element, "negation"))
    return read_operand(query, element, true);
  if (element_is(element, "is-fireable"))
    return read_junction(query, element, FORMULA_OR, read_enabled);
  if (element_is(element, "deadlock"))
    return formula_of_deadlock(query);
  if (element_is(element, "true"))
    return &formula_true;
  if (element_is(element, "false"))
    return &formula_false;
  for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
    if (element_is(element, comparisons[i].name))
      return read_comparison(query, element, comparisons[i]);
  }
  element_reject(element, query->diagnostics, "expected a condition on one marking, not <%s>",
                 element->name);
  return nullptr;
}

static const Formula *read_invariant(Query *query, const Element *formula) {
  if (!has_operands(query, formula, 1, 1))
    return nullptr;
  const Element *paths = formula->children;
  bool is_possibility = element_is(paths, "exists-path");
  const Element *modality = element_child(paths, is_possibility ? "finally" : "globally");
  if (modality == nullptr || (!is_possibility && !element_is(paths, "all-paths"))) {
    element_reject(paths, query->diagnostics,
                   "only reachability is checked: <exists-path><finally> or <all-paths><globally>");
    return nullptr;
  }
  return has_operands(query, paths, 1, 1) ? read_operand(query, modality, is_possibility) : nullptr;
}

static bool add_property(Model *model, Query query, const Element *element, GHashTable *names) {
  const Element *id = element_child(element, "id");
  const Element *formula = element_child(element, "formula");
  if (!element_is(element, "property") || id == nullptr || *id->text == '\0' || formula == nullptr)
    return element_reject(element, query.diagnostics,
                          "expected a <property> with an <id> and a <formula>");
  if (!g_hash_table_add(names, (gpointer)id->text))
    return element_reject(id, query.diagnostics, "another property is already called '%s'",
                          id->text);
  g_autoptr(GArray) measures = g_array_new(FALSE, FALSE, sizeof(Measure));
  g_autoptr(GHashTable) variables = g_hash_table_new(nullptr, nullptr);
  query.measures = measures;
  query.variables = variables;
  const Formula *invariant = read_invariant(&query, formula);
  if (invariant == nullptr)
    return false;
  Bound bound = {query.scope, ARENA_COPY(model->arena, Measure, measures->data, measures->len),
                 invariant};
  model_add_property(model,
                     (Property){.kind = PROPERTY_BOUND,
                                .name = arena_string(model->arena, id->text, strlen(id->text)),
                                .span = element->span,
                                .bound = bound});
  return true;
}

void pnml_add_queries(Model *model, const Graph *graph, const Box *guards, const Source *source,
                      Budget *budget, Diagnostics *diagnostics) {
  static const char *const ignored[] = {"description", "tags", nullptr};
  const Element *root = xml_parse(source, ignored, graph->arena, budget, diagnostics);
  if (root == nullptr)
    return;
  if (!element_is(root, "property-set") || root->children == nullptr) {
    element_reject(root, diagnostics, "expected a <property-set> with a <property> in it");
    return;
  }
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < model->properties->len; i++)
    g_hash_table_add(names, (gpointer)model_property(model, i)->name);
  Query blank = {.model = model,
                 .graph = graph,
                 .guards = guards,
                 .budget = budget,
                 .diagnostics = diagnostics,
                 .scope = {.arena = model->arena}};
  for (const Element *element = root->children;
       element != nullptr && add_property(model, blank, element, names);)
    element = element->next;
}

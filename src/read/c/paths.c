#include "read/c/paths.h"

#include "read/c/ranges.h"

constexpr int MAX_RECALLED_FACTS = 64;
/* Each check repeats the facts before it, so a path with more of them is cut. */
constexpr int MAX_FACTS = 64;

/* A path under way, in the list of those that wait at one node. */
typedef struct Walker {
  Term *values;
  Interval *ranges; /* by variable of the exploration: what its facts say of each alone */
  uint32_t n_ranges;
  const Fact *facts;
  const Event *events;
  struct Walker *next;
} Walker;

typedef struct {
  const Routine *routine;
  Crowding crowding;
  Arena *arena;
  Scope scope;
  GArray *divisions;
  GArray *ranges; /* of Interval: what each variable is created with */
  GArray *paths;
  GHashTable *waiting; /* of Walker, by node */
} Explorer;

/* A variable without a value is the constant zero, with these as its no monomials. */
static const Monomial unset[1];

bool path_has_value(const Path *path, Variable variable) {
  return path->values[variable].monomials != unset;
}

Event *path_events(const Path *path, Arena *arena, uint32_t *n_events) {
  *n_events = 0;
  for (const Event *event = path->events; event != nullptr; event = event->earlier)
    ++*n_events;
  Event *events = ARENA_NEW(arena, Event, *n_events);
  Event *next = events + *n_events;
  for (const Event *event = path->events; event != nullptr; event = event->earlier)
    *--next = (Event){event->node, .value = event->value};
  return events;
}

static Term add_variable(Explorer *explorer, const char *name, Division division, Interval range) {
  g_array_append_val(explorer->divisions, division);
  g_array_append_val(explorer->ranges, range);
  return term_of_variable(explorer->arena, scope_add(&explorer->scope, name, &sort_int));
}

/* Extends them to the variables that have been added since. */
static Interval *ranges_of(const Explorer *explorer, Walker *walker) {
  const uint32_t size = explorer->ranges->len;
  if (walker->n_ranges < size) {
    Interval *ranges = ARENA_COPY(explorer->arena, Interval, explorer->ranges->data, size);
    for (Variable v = 0; v < walker->n_ranges; v++)
      ranges[v] = walker->ranges[v];
    walker->ranges = ranges;
    walker->n_ranges = size;
  }
  return walker->ranges;
}

static uint32_t count_facts(const Fact *facts) {
  return facts != nullptr ? facts->count : 0;
}

static void add_fact(const Explorer *explorer, Walker *walker, Fact fact) {
  fact.earlier = walker->facts;
  fact.count = count_facts(walker->facts) + 1;
  if (fact.formula != &formula_true)
    walker->facts = ARENA_COPY(explorer->arena, Fact, &fact, 1);
}

static void add_event(const Explorer *explorer, Walker *walker, const Node *node, Term value) {
  const Event event = {node, value, walker->events};
  walker->events = ARENA_COPY(explorer->arena, Event, &event, 1);
}

static void finish(Explorer *explorer, Walker *walker, const Node *node, const Formula *claim) {
  const Formula *open = claim != nullptr
                            ? formula_in_ranges(explorer->arena, claim, ranges_of(explorer, walker))
                            : nullptr;
  const Path path = {node,          claim,
                     open,          claim == nullptr ? walker->values : nullptr,
                     walker->facts, walker->events};
  g_array_append_val(explorer->paths, path);
}

/* True or false if the facts hold the literal or its negation; else the formula itself. */
static const Formula *recall(Arena *arena, const Fact *facts, const Formula *formula) {
  if (formula->kind != FORMULA_LITERAL)
    return formula;
  const Literal negation = literal_negate(arena, &formula->literal);
  for (uint32_t n = 0; facts != nullptr && n < MAX_RECALLED_FACTS; facts = facts->earlier, n++) {
    if (facts->formula->kind != FORMULA_LITERAL)
      continue;
    if (literal_equal(&facts->formula->literal, &formula->literal))
      return &formula_true;
    if (literal_equal(&facts->formula->literal, &negation))
      return &formula_false;
  }
  return formula;
}

/* Sends the walker on, if it can satisfy the formula. */
static void send(Explorer *explorer, Walker *walker, const Node *node, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL || formula->n_children > 0) {
    formula = formula_in_ranges(explorer->arena, formula, ranges_of(explorer, walker));
    formula = recall(explorer->arena, walker->facts, formula);
    ranges_narrow(walker->ranges, formula);
  }
  if (formula == &formula_false || node == nullptr)
    return;
  add_fact(explorer, walker, (Fact){formula, .quotient = NO_VARIABLE});
  if (node->is_cut) {
    finish(explorer, walker, node, nullptr);
    return;
  }
  walker->next = g_hash_table_lookup(explorer->waiting, node);
  g_hash_table_insert(explorer->waiting, (Node *)node, walker);
}

static Term divide(Explorer *explorer, Walker *walker, Division division) {
  division.dividend = term_substitute(explorer->arena, division.dividend, walker->values);
  const Interval range = range_of_quotient(division, ranges_of(explorer, walker));
  if (interval_is_point(range))
    return term_of_constant(range.low.value);
  /* Where both roundings agree, C's is the one to show, and the other has the simpler definition.
   */
  Division defined = division;
  if (range_is_natural(range_of_term(division.dividend, walker->ranges))) {
    division.truncates = true;
    defined.truncates = false;
  }
  const Term exact =
      term_scale(explorer->arena, division.dividend, number_divide(NUMBER_ONE, division.divisor));
  if (scope_term_is_integer(&explorer->scope, exact))
    return exact;
  for (const Fact *fact = walker->facts; fact != nullptr; fact = fact->earlier)
    if (fact->quotient != NO_VARIABLE &&
        division_equal(g_array_index(explorer->divisions, Division, fact->quotient), division))
      return term_of_variable(explorer->arena, fact->quotient);
  const Term quotient = add_variable(explorer, nullptr, division, range);
  const Variable variable = term_as_variable(quotient);
  add_fact(explorer, walker,
           (Fact){division_definition(&explorer->scope, defined, variable), .quotient = variable});
  return quotient;
}

static Term choose(Explorer *explorer, Walker *walker, const Node *node) {
  const char *name = explorer->routine->scope.variables[node->target].name;
  const Term value =
      add_variable(explorer, name != nullptr ? name : "unknown", (Division){}, node->range);
  add_fact(
      explorer, walker,
      (Fact){formula_within(&explorer->scope, value, node->range), NO_VARIABLE, .is_range = true});
  add_event(explorer, walker, node, value);
  return value;
}

static void assign(Explorer *explorer, Walker *walker, const Node *node) {
  if (node->next == nullptr || !node_needs(node->next, node->target))
    return;
  walker->values[node->target] = node->kind == NODE_CHOOSE ? choose(explorer, walker, node)
                                 : node->kind == NODE_DIVIDE
                                     ? divide(explorer, walker, node->division)
                                     : term_substitute(explorer->arena, node->term, walker->values);
}

static void step(Explorer *explorer, Walker *walker, const Node *node) {
  Arena *arena = explorer->arena;
  const Formula *formula = node->formula != nullptr
                               ? formula_substitute(&explorer->scope, node->formula, walker->values)
                               : &formula_true;
  if (node->kind == NODE_LINE || node->kind == NODE_CONTRACT)
    add_event(explorer, walker, node, (Term){});
  if (node->kind == NODE_ASSIGN || node->kind == NODE_CHOOSE || node->kind == NODE_DIVIDE)
    assign(explorer, walker, node);
  if (node->kind == NODE_CHECK)
    finish(explorer, walker, node, formula);
  const Formula *otherwise = node->kind != NODE_BRANCH  ? &formula_false
                             : node->formula != nullptr ? formula_not(arena, formula)
                                                        : &formula_true;
  Walker *twin = walker;
  if (otherwise != &formula_false && formula != &formula_false) {
    twin = ARENA_COPY(arena, Walker, walker, 1);
    twin->values = ARENA_COPY(arena, Term, walker->values, explorer->routine->scope.size);
    twin->ranges = ARENA_COPY(arena, Interval, walker->ranges, walker->n_ranges);
  }
  send(explorer, walker, node->next, formula);
  if (otherwise != &formula_false)
    send(explorer, twin, node->other, otherwise);
}

static const Fact *common_tail(const Fact *a, const Fact *b) {
  while (a != b) {
    if (count_facts(a) > count_facts(b))
      a = a->earlier;
    else
      b = b->earlier;
  }
  return a;
}

static const Formula *facts_since(Arena *arena, const Fact *facts, const Fact *tail, bool all) {
  uint32_t size = count_facts(facts) - count_facts(tail);
  const Formula **formulas = ARENA_NEW(arena, const Formula *, size);
  for (uint32_t i = size; i-- > 0; facts = facts->earlier)
    formulas[i] = all || (facts->quotient == NO_VARIABLE && !facts->is_range) ? facts->formula
                                                                              : &formula_true;
  return formula_all(arena, formulas, size);
}

const Formula *facts_formula(Arena *arena, const Fact *facts) {
  return facts_since(arena, facts, nullptr, true);
}

const Formula *facts_essence(Arena *arena, const Fact *facts) {
  return facts_since(arena, facts, nullptr, false);
}

static Interval range_among(const Explorer *explorer, Walker *walkers, Variable variable) {
  Interval range = range_of_term(walkers->values[variable], ranges_of(explorer, walkers));
  for (Walker *other = walkers->next; other != nullptr; other = other->next)
    range =
        interval_hull(range, range_of_term(other->values[variable], ranges_of(explorer, other)));
  return range;
}

/* One walker for all, with a new variable for each value on which they differ. */
static Walker *merge(Explorer *explorer, Walker *walkers, const Node *node) {
  Arena *arena = explorer->arena;
  const Scope *graph = &explorer->routine->scope;
  Walker *merged = ARENA_NEW(arena, Walker, 1);
  *merged =
      (Walker){ARENA_COPY(arena, Term, walkers->values, graph->size), .facts = walkers->facts};
  g_autoptr(GArray) differing = g_array_new(false, false, sizeof(Variable));
  for (Variable v = 0; v < graph->size; v++) {
    const Walker *other = walkers;
    while (other != nullptr && term_equal(other->values[v], walkers->values[v]))
      other = other->next;
    if (other != nullptr && node_needs(node, v)) {
      merged->values[v] = add_variable(explorer, graph->variables[v].name, (Division){},
                                       range_among(explorer, walkers, v));
      g_array_append_val(differing, v);
    }
  }
  for (const Walker *walker = walkers; walker != nullptr; walker = walker->next)
    merged->facts = common_tail(merged->facts, walker->facts);
  const Formula *any = &formula_false;
  for (const Walker *walker = walkers; walker != nullptr; walker = walker->next) {
    const Formula *own = facts_since(arena, walker->facts, merged->facts, true);
    for (guint i = 0; i < differing->len; i++) {
      const Variable v = g_array_index(differing, Variable, i);
      own = formula_and(
          arena, own,
          formula_compare(&explorer->scope, merged->values[v], RELATION_EQUAL, walker->values[v]));
    }
    any = formula_or(arena, any, own);
  }
  add_fact(explorer, merged, (Fact){any, .quotient = NO_VARIABLE});
  return merged;
}

static void visit(Explorer *explorer, Node *node, Walker *latest) {
  Walker *walkers = nullptr; /* in the order of their arrival */
  uint32_t count = 0;
  for (Walker *next = nullptr; latest != nullptr; latest = next, count++) {
    next = latest->next;
    latest->next = walkers;
    walkers = latest;
  }
  const bool is_crowded = count > explorer->crowding.most && node->kind == NODE_BRANCH;
  if (is_crowded && explorer->crowding.merges)
    walkers = merge(explorer, walkers, node);
  else if (is_crowded || (!explorer->crowding.merges && node->kind == NODE_LINE &&
                          count_facts(walkers->facts) > MAX_FACTS))
    node->is_cut = true;
  for (Walker *next = nullptr; walkers != nullptr; walkers = next) {
    next = walkers->next;
    if (node->is_cut)
      finish(explorer, walkers, node, nullptr);
    else
      step(explorer, walkers, node);
  }
}

Exploration explore(const Routine *routine, const Node *start, Crowding crowding, Arena *arena) {
  g_autoptr(GArray) divisions = g_array_new(false, false, sizeof(Division));
  g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(Interval));
  g_autoptr(GArray) paths = g_array_new(false, false, sizeof(Path));
  g_autoptr(GHashTable) waiting = g_hash_table_new(nullptr, nullptr);
  Explorer explorer = {routine,   crowding, arena, {.arena = arena},
                       divisions, ranges,   paths, waiting};
  const NamedList state = routine_state(routine, start, arena);
  Walker *first = ARENA_NEW(arena, Walker, 1);
  first->values = ARENA_NEW(arena, Term, routine->scope.size);
  for (Variable v = 0; v < routine->scope.size; v++)
    first->values[v].monomials = unset;
  for (uint32_t i = 0; i < state.size; i++)
    first->values[state.items[i].variable] =
        add_variable(&explorer, state.items[i].name, (Division){}, state.items[i].range);
  step(&explorer, first, start);
  for (uint32_t i = start->order + 1; g_hash_table_size(waiting) > 0; i++) {
    Walker *walkers = g_hash_table_lookup(waiting, routine->nodes[i]);
    if (g_hash_table_remove(waiting, routine->nodes[i]))
      visit(&explorer, routine->nodes[i], walkers);
  }
  return (Exploration){state, explorer.scope,
                       ARENA_COPY(arena, Division, divisions->data, divisions->len),
                       ARENA_COPY(arena, Path, paths->data, paths->len), paths->len};
}

Condition routine_admitted(const Routine *routine, Arena *arena) {
  const bool was_cut = routine->admitted->is_cut;
  routine->admitted->is_cut = true;
  const Exploration start = explore(routine, routine->entry, (Crowding){UINT8_MAX, true}, arena);
  routine->admitted->is_cut = was_cut;
  const Formula *formula = &formula_false;
  for (uint32_t i = 0; i < start.n_paths; i++)
    formula = formula_or(arena, formula, facts_formula(arena, start.paths[i].facts));
  for (Variable v = 0; v < routine->inputs.size; v++)
    formula = formula_and(
        arena, formula,
        formula_within(&start.scope, term_of_variable(arena, v), routine->inputs.items[v].range));
  return (Condition){start.scope, start.divisions, formula};
}

/* A measure of the successor is the share of the right side plus that of the bystanders. Where a
 * broadcast or a star unsettles it, the bystanders are divided into moves, each with an amount. */
#include "proof/bound_goal.h"

#include "proof/bystander.h"

/* The atoms of one cell that take one outcome into one kind. */
typedef struct {
  Origin origin; /* `to` has no predicate if they vanish */
  Kind source;   /* no predicate for a star */
  Kind target;
  Term amount;
  Term *sums; /* of their fields before the step; one without monomials is not made yet */
} Move;

typedef struct {
  Census *census;
  Obligation *obligation;
  const Transition *transition;
  const Bound *bound;
  bool *is_unsettled; /* by measure */
  GArray *moves;
} Flow;

static Move *move_at(const Flow *flow, uint32_t index) {
  return &g_array_index(flow->moves, Move, index);
}

/* Whether the measure of the bystanders may differ after the step. */
static bool is_unsettled(const Transition *transition, Measure measure) {
  const Predicate *predicate = measure.kind.predicate;
  Origins origins = transition_origins(transition, predicate->id);
  for (uint32_t i = 0; i < origins.size; i++)
    if ((origins.items[i].changed & fields_of_measure(measure)) != 0)
      return true;
  const Broadcast *broadcast = transition_broadcast(transition, predicate->id);
  return transition->initial != nullptr ||
         (broadcast != nullptr && broadcast->n_outcomes != origins.size);
}

static bool has_unsettled_measure(const Flow *flow, const Predicate *predicate) {
  for (Variable v = 0; v < flow->bound->scope.size; v++)
    if (flow->is_unsettled[v] && flow->bound->measures[v].kind.predicate == predicate)
      return true;
  return false;
}

/* A partition of the predicate that no unsettled kind lies across. */
static GArray *target_kinds(const Flow *flow, const Predicate *predicate) {
  GArray *kinds = g_array_new(FALSE, FALSE, sizeof(Kind));
  Kind whole = {predicate, nullptr};
  g_array_append_val(kinds, whole);
  for (Variable v = 0; v < flow->bound->scope.size; v++) {
    Kind kind = flow->bound->measures[v].kind;
    if (!flow->is_unsettled[v] || kind.predicate != predicate || kind.values == nullptr)
      continue;
    g_autoptr(GArray) coarser = kinds;
    kinds = g_array_new(FALSE, FALSE, sizeof(Kind));
    for (uint32_t i = 0; i < coarser->len && budget_spend(flow->obligation->budget, 20); i++)
      kind_split(flow->obligation->arena, g_array_index(coarser, Kind, i), kind, kinds);
  }
  return kinds;
}

/* Adds a move, without an amount, for each kind that atoms from the source may end in. */
static void add_possible_moves(Flow *flow, Origin origin, Kind source) {
  Arena *arena = flow->obligation->arena;
  ValueSet *values = value_sets_new(arena, origin.scope);
  value_sets_narrow(values, flow->transition->guard);
  value_sets_narrow(values, origin.definition);
  value_sets_narrow(values, origin.when);
  if (source.predicate != nullptr)
    value_sets_narrow(values, kind_formula(arena, source, origin.from.arguments));
  if (!value_sets_allow(values, origin.when))
    return;
  g_autoptr(GArray) targets = target_kinds(flow, origin.to.predicate);
  for (uint32_t i = 0; i < targets->len; i++) {
    Move move = {.origin = origin, .source = source, .target = g_array_index(targets, Kind, i)};
    if (value_sets_test_kind(values, origin.to, move.target) == TRUTH_FALSE)
      continue;
    if (source.predicate != nullptr)
      move.sums = ARENA_NEW(arena, Term, source.predicate->arity);
    g_array_append_val(flow->moves, move);
  }
}

/* Gives the move an amount of its own, and one atom that shows it can be made, if it is. */
static void state_move(Flow *flow, Move *move) {
  Obligation *obligation = flow->obligation;
  Arena *arena = obligation->arena;
  Variable amount = scope_add(&obligation->scope, "moved", &sort_nat);
  move->amount = term_of_variable(arena, amount);
  const Formula *is_made = obligation_at_least(obligation, move->amount, 1);
  const Origin *origin = &move->origin;
  Renaming renaming = obligation_instantiate(obligation, origin->scope,
                                             flow->transition->scope->size, nullptr, nullptr, 0);
  const Formula *applies = formula_and(arena, origin->definition, origin->when);
  if (origin->to.predicate != nullptr) {
    applies = formula_and(arena, applies, kind_formula(arena, move->target, origin->to.arguments));
    Image image = {obligation_rename_atom(obligation, origin->to, renaming), move->amount};
    if (origin->from.predicate == nullptr || origin->from.predicate->arity > 0)
      g_array_append_val(obligation->images, image);
  }
  if (origin->from.predicate != nullptr && origin->from.predicate->arity > 0) {
    applies =
        formula_and(arena, applies, kind_formula(arena, move->source, origin->from.arguments));
    bystander_add(obligation,
                  (Named){.atom = obligation_rename_atom(obligation, origin->from, renaming),
                          .exists = is_made,
                          .copies = amount,
                          .has_image = true});
  }
  obligation_add_fact(obligation, (Fact){"one of the atoms that move alike", nullptr,
                                         formula_not(arena, is_made), applies, renaming});
}

static void add_moves_of_cell(Flow *flow, const Broadcast *broadcast, Cell cell) {
  Obligation *obligation = flow->obligation;
  uint32_t first = flow->moves->len;
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++)
    add_possible_moves(flow, origin_of_outcome(broadcast, i), cell.kind);
  if (flow->moves->len == first + 1) {
    move_at(flow, first)->amount = cell.count;
    return;
  }
  Term rest = cell.count;
  for (uint32_t i = first; i < flow->moves->len; i++) {
    state_move(flow, move_at(flow, i));
    rest = term_add_multiple(obligation->arena, rest, NUMBER_MINUS_ONE, move_at(flow, i)->amount);
  }
  obligation_assert(obligation, "each bystander makes one move",
                    obligation_compare(obligation, rest, RELATION_EQUAL, 0));
}

/* Tells apart the bystanders by the conditions that the formula puts on their arguments. */
static void distinguish_by(Flow *flow, Atom from, const Formula *formula) {
  if (formula->kind != FORMULA_LITERAL) {
    for (uint32_t i = 0; i < formula->n_children; i++)
      distinguish_by(flow, from, formula->children[i]);
    return;
  }
  const Predicate *predicate = from.predicate;
  for (uint32_t field = 0; field < predicate->arity; field++) {
    if (formula->literal.kind != LITERAL_MEMBER || formula->literal.x != from.arguments[field])
      continue;
    ValueSet *values = ARENA_NEW(flow->obligation->arena, ValueSet, predicate->arity);
    for (uint32_t f = 0; f < predicate->arity; f++)
      if (sort_is_finite(predicate->fields[f].sort))
        values[f] = sort_all_values(predicate->fields[f].sort);
    values[field] = formula->literal.values;
    census_distinguish(flow->census, (Kind){predicate, values});
  }
}

/* The finer the cells, the more of them move as one. */
static void distinguish_sources(Flow *flow, const Broadcast *broadcast) {
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
    const Outcome *outcome = &broadcast->outcomes[i];
    distinguish_by(flow, broadcast->from, outcome->when);
    for (Variable v = 0; v < flow->bound->scope.size; v++) {
      Kind kind = flow->bound->measures[v].kind;
      if (flow->is_unsettled[v] && kind.predicate == outcome->to.predicate)
        distinguish_by(flow, broadcast->from,
                       kind_formula(flow->obligation->arena, kind, outcome->to.arguments));
    }
  }
}

static void add_moves_of_broadcast(Flow *flow, const Broadcast *broadcast) {
  bool matters = false;
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++)
    matters |= has_unsettled_measure(flow, broadcast->outcomes[i].to.predicate);
  if (!matters)
    return;
  distinguish_sources(flow, broadcast);
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
  census_first_view(flow->census, broadcast->from.predicate, cells);
  for (uint32_t i = 0; i < cells->len; i++)
    add_moves_of_cell(flow, broadcast, g_array_index(cells, Cell, i));
}

static void add_moves(Flow *flow) {
  const Transition *transition = flow->transition;
  for (uint32_t i = 0; transition->rule != nullptr && i < transition->rule->n_broadcasts; i++)
    add_moves_of_broadcast(flow, &transition->rule->broadcasts[i]);
  if (transition->initial == nullptr)
    return;
  for (uint32_t i = 0; i < transition->n_origins; i++)
    if (has_unsettled_measure(flow, transition->origins[i].to.predicate))
      add_possible_moves(flow, transition->origins[i], (Kind){});
  for (uint32_t i = 0; i < flow->moves->len; i++)
    state_move(flow, move_at(flow, i));
}

/* A sum over the atoms of a move about which nothing else is known. */
static Term new_sum(Flow *flow, const Move *move, const Sort *sort) {
  Obligation *obligation = flow->obligation;
  Term sum = term_of_variable(obligation->arena, scope_add(&obligation->scope, "sum", sort));
  obligation_assert(obligation, "a sum over no atoms",
                    formula_or(obligation->arena, obligation_at_least(obligation, move->amount, 1),
                               obligation_compare(obligation, sum, RELATION_EQUAL, 0)));
  return sum;
}

/* The sum of a field before the step is shared out among all moves of the predicate. */
static Term sum_before(Flow *flow, const Move *move, uint32_t field) {
  if (move->sums[field].size > 0)
    return move->sums[field];
  Obligation *obligation = flow->obligation;
  Measure measure = {{move->source.predicate, nullptr}, true, field};
  Term rest = census_outside_core(flow->census, measure);
  for (uint32_t i = 0; i < flow->moves->len; i++) {
    Move *other = move_at(flow, i);
    if (other->source.predicate != move->source.predicate)
      continue;
    other->sums[field] = new_sum(flow, other, measure_sort(measure));
    rest = term_add_multiple(obligation->arena, rest, NUMBER_MINUS_ONE, other->sums[field]);
  }
  obligation_assert(obligation, "the moves share out a sum",
                    obligation_compare(obligation, rest, RELATION_EQUAL, 0));
  return move->sums[field];
}

static bool find_source_field(const Move *move, Variable variable, uint32_t *field) {
  const Predicate *predicate = move->source.predicate;
  for (*field = 0; predicate != nullptr && *field < predicate->arity; ++*field)
    if (move->origin.from.arguments[*field] == variable)
      return true;
  return false;
}

/* Exact if the new argument is linear in the atom's own old ones. */
static Term sum_after(Flow *flow, const Move *move, Measure measure) {
  Arena *arena = flow->obligation->arena;
  Variable argument = move->origin.to.arguments[measure.field];
  const Term *definition = move->origin.scope->variables[argument].definition;
  Term value = definition != nullptr ? *definition : term_of_variable(arena, argument);
  if (sort_is_integral(measure_sort(measure)) && !scope_term_is_integer(move->origin.scope, value))
    return new_sum(flow, move, measure_sort(measure));
  Term sum = term_scale(arena, move->amount, value.constant);
  for (uint32_t i = 0; i < value.size; i++) {
    uint32_t field = 0;
    if (!find_source_field(move, value.monomials[i].variable, &field))
      return new_sum(flow, move, measure_sort(measure));
    sum = term_add_multiple(arena, sum, value.monomials[i].coefficient,
                            sum_before(flow, move, field));
  }
  if (definition != nullptr && measure_sort(measure) == &sort_nat)
    obligation_assert(flow->obligation, "a sum over nat",
                      obligation_at_least(flow->obligation, sum, 0));
  return sum;
}

static Term measure_after(Flow *flow, Variable index) {
  Arena *arena = flow->obligation->arena;
  Measure measure = flow->bound->measures[index];
  const Predicate *predicate = measure.kind.predicate;
  Multiset right = flow->transition->right;
  Term total =
      term_of_constant(number_from_int(counts_find(right.counts, right.n_counts, predicate->id)));
  for (uint32_t i = 0; i < right.n_atoms; i++)
    total = term_add_multiple(arena, total, NUMBER_ONE,
                              census_share(flow->census, measure, right.atoms[i]));
  if (!flow->is_unsettled[index] || transition_keeps(flow->transition, predicate->id))
    total = term_add_multiple(arena, total, NUMBER_ONE, census_outside_core(flow->census, measure));
  for (uint32_t i = 0; flow->is_unsettled[index] && i < flow->moves->len; i++) {
    const Move *move = move_at(flow, i);
    if (move->target.predicate == predicate && kind_includes(measure.kind, move->target))
      total = term_add_multiple(arena, total, NUMBER_ONE,
                                measure.is_sum ? sum_after(flow, move, measure) : move->amount);
  }
  return total;
}

static const Term *measures_after(Census *census, const Bound *bound) {
  Obligation *obligation = census->obligation;
  g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
  Flow flow = {.census = census,
               .obligation = obligation,
               .transition = obligation->transition,
               .bound = bound,
               .is_unsettled = ARENA_NEW(obligation->arena, bool, bound->scope.size),
               .moves = moves};
  for (Variable v = 0; v < bound->scope.size; v++)
    flow.is_unsettled[v] = is_unsettled(flow.transition, bound->measures[v]);
  add_moves(&flow);
  Term *terms = ARENA_NEW(obligation->arena, Term, bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++)
    terms[v] = measure_after(&flow, v);
  budget_spend(obligation->budget, (20 + (Work)moves->len) * bound->scope.size);
  return terms;
}

static bool read_the_same(const Formula *a, const Formula *b) {
  if (a->kind != b->kind)
    return false;
  if (a->kind == FORMULA_LITERAL)
    return literal_equal(&a->literal, &b->literal);
  bool is_same = a->n_children == b->n_children;
  for (uint32_t i = 0; is_same && i < a->n_children; i++)
    is_same = read_the_same(a->children[i], b->children[i]);
  return is_same;
}

void bound_goal_state(Census *census, const Property *goal, bool is_in_full) {
  Obligation *obligation = census->obligation;
  Arena *arena = obligation->arena;
  const Bound *bound = &goal->bound;
  const Term *before =
      obligation->transition->rule != nullptr ? census_measures(census, bound) : nullptr;
  const Term *after = measures_after(census, bound);
  uint32_t size = conjunct_count(bound->formula);
  const Formula **breaches = ARENA_NEW(arena, const Formula *, size);
  for (uint32_t i = 0; i < size; i++) {
    const Formula *conjunct = conjunct_at(bound->formula, i);
    const Formula *wanted = formula_substitute(&obligation->scope, conjunct, after);
    const Formula *known = before == nullptr
                               ? &formula_true
                               : formula_substitute(&obligation->scope, conjunct, before);
    obligation_add_fact(obligation,
                        (Fact){"before the step", goal, &formula_false, known, NO_RENAMING});
    breaches[i] =
        !is_in_full && read_the_same(known, wanted) ? &formula_false : formula_not(arena, wanted);
  }
  obligation_assert(obligation, "the breach", formula_any(arena, breaches, size));
}

#include "transform/invariants.h"

#include "constraint/factor.h"
#include "transform/reach.h"

/* About half a second. */
constexpr int OPERATIONS_PER_INVARIANT = 3'000'000;
/* Lemmas with more literals than this are not worth simplifying. */
constexpr int MAX_SIMPLIFIED_LITERALS = 150;

/* The states at a place that a bound rules out: there is one atom, so a sum is its argument. */
static Region *outside_bound(Regions *regions, const Bound *bound, const Predicate *predicate) {
  g_autoptr(Arena) arena = arena_new();
  Scope scope = {.arena = arena};
  while (scope.size < predicate->arity)
    scope_add(&scope, nullptr, &sort_int);
  Term *values = ARENA_NEW(arena, Term, bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++) {
    const Measure measure = bound->measures[v];
    if (measure.kind.predicate == predicate)
      values[v] =
          measure.is_sum ? term_of_variable(arena, measure.field) : term_of_constant(NUMBER_ONE);
  }
  return region_new(regions, &scope,
                    formula_not(arena, formula_substitute(&scope, bound->formula, values)), nullptr,
                    predicate->arity);
}

static bool is_lone_atom(const Multiset *multiset, const Predicate *predicate) {
  if (multiset->n_atoms + multiset->n_counts != 1)
    return false;
  return multiset->n_atoms == 1 ? multiset->atoms[0].predicate == predicate
                                : counts_find(multiset->counts, 1, predicate->id) == 1;
}

static Region *excluded_at(Regions *regions, const Certificate *certificate,
                           const Predicate *predicate) {
  Region *excluded = region_empty(regions, predicate->arity);
  for (guint i = 0; i < certificate->lemmas->len; i++) {
    const Property *lemma = g_ptr_array_index(certificate->lemmas, i);
    const Pattern *pattern = &lemma->pattern;
    if (lemma->kind == PROPERTY_BOUND)
      excluded = region_union(excluded, outside_bound(regions, &lemma->bound, predicate));
    else if (is_lone_atom(&pattern->multiset, predicate))
      excluded = region_union(
          excluded,
          region_new(regions, &pattern->scope, pattern->constraint,
                     predicate->arity > 0 ? pattern->multiset.atoms[0].arguments : nullptr,
                     predicate->arity));
  }
  return excluded;
}

/* The index in the place's state of what its loop calls by that name, or NO_VARIABLE. */
static Variable find_in_state(const Place *place, const char *name) {
  const NamedList visible = place->node->loop->visible;
  for (uint32_t i = 0; i < visible.size; i++)
    for (uint32_t j = 0; g_str_equal(visible.items[i].name, name) && j < place->state.size; j++)
      if (place->state.items[j].variable == visible.items[i].variable)
        return j;
  return NO_VARIABLE;
}

/* Takes the region. What is excluded whatever values the variables of callers have. */
static Region *excluded_among(Regions *regions, const Place *place, Region *excluded,
                              NamedList names) {
  g_autofree Variable *kept = g_new(Variable, names.size + 1);
  uint32_t n_found = 0;
  for (uint32_t i = 0; i < names.size; i++) {
    kept[i] = find_in_state(place, names.items[i].name);
    n_found += kept[i] != NO_VARIABLE;
  }
  if (n_found == place->state.size)
    return region_select(excluded, kept, names.size);
  Region *allowed = region_subtract(state_box(regions, place->state), excluded);
  return region_subtract(state_box(regions, names), region_select(allowed, kept, names.size));
}

static bool is_copy(const Program *program, PredicateId id, const Loop *loop) {
  const Node *node = program->places[id].node;
  return node != nullptr && node->loop != nullptr && node->loop->statement == loop->statement;
}

/* The lemma's negation over what the loop can name; null if it has other variables. */
static const Formula *restate(const Pattern *pattern, const Place *place, const Scope *scope) {
  const NamedList visible = place->node->loop->visible;
  Term *names = ARENA_NEW(scope->arena, Term, pattern->scope.size);
  const Formula *repeats = &formula_true;
  for (Variable v = 0; v < visible.size; v++) {
    const Variable field = find_in_state(place, visible.items[v].name);
    if (field == NO_VARIABLE)
      continue;
    Term *name = &names[pattern->multiset.atoms[0].arguments[field]];
    const Term own = term_of_variable(scope->arena, v);
    if (name->size > 0)
      repeats =
          formula_and(scope->arena, repeats, formula_compare(scope, *name, RELATION_EQUAL, own));
    *name = own;
  }
  for (Variable v = 0; v < pattern->scope.size; v++)
    if (names[v].size == 0)
      return nullptr;
  return formula_not(
      scope->arena,
      formula_and(scope->arena, repeats, formula_substitute(scope, pattern->constraint, names)));
}

/* The lemmas as they stand, if they need no quantifier. */
static bool quote_invariant(const Model *model, const Certificate *certificate, const Loop *loop,
                            Arena *arena, Condition *condition) {
  *condition =
      (Condition){{.arena = arena}, ARENA_NEW(arena, Division, loop->visible.size), &formula_false};
  for (uint32_t i = 0; i < loop->visible.size; i++)
    scope_add(&condition->scope, loop->visible.items[i].name, &sort_int);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    if (!is_copy(model->program, id, loop))
      continue;
    const Formula *all = &formula_true;
    for (guint i = 0; i < certificate->lemmas->len; i++) {
      const Property *lemma = certificate->lemmas->pdata[i];
      const Formula *fact =
          lemma->kind == PROPERTY_BOUND ? nullptr
          : is_lone_atom(&lemma->pattern.multiset, model_predicate(model, id))
              ? restate(&lemma->pattern, &model->program->places[id], &condition->scope)
              : &formula_true;
      if (fact == nullptr)
        return false;
      all = formula_and(arena, all, fact);
    }
    condition->formula = formula_or(arena, condition->formula, all);
  }
  return true;
}

/* The invariant of a loop holds of each of its copies. A copy that no rule leads to has no place.
 */
static bool find_invariant(Regions *regions, const Model *model, const Certificate *certificate,
                           const Loop *loop, Arena *arena, Condition *condition) {
  const Program *program = model->program;
  const bool is_quoted = quote_invariant(model, certificate, loop, arena, condition);
  if (is_quoted && formula_count_literals(condition->formula) > MAX_SIMPLIFIED_LITERALS)
    return true;
  regions_allow(regions, OPERATIONS_PER_INVARIANT);
  g_autoptr(Region) box = state_box(regions, loop->visible);
  g_autoptr(Region) excluded = region_copy(box);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    if (is_copy(program, id, loop))
      excluded = region_intersect(
          excluded, excluded_among(regions, &program->places[id],
                                   excluded_at(regions, certificate, model_predicate(model, id)),
                                   loop->visible));
  Condition outside;
  if (!state_condition(excluded, box, loop->visible, arena, &outside))
    return is_quoted;
  *condition = outside;
  condition->formula = formula_tidy(arena, formula_not(arena, condition->formula));
  return true;
}

static int compare_invariants(const void *a, const void *b) {
  return (int)((const Invariant *)a)->span.offset - (int)((const Invariant *)b)->span.offset;
}

/* Of const Loop: one copy of each. */
static GPtrArray *find_loops(const Program *program) {
  GPtrArray *loops = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
  for (uint32_t i = 0; i < program->n_routines; i++) {
    for (uint32_t j = 0; j < program->routines[i]->n_nodes; j++) {
      const Node *node = program->routines[i]->nodes[j];
      if (node->is_cut && node->loop != nullptr &&
          g_hash_table_add(seen, (CStatement *)node->loop->statement))
        g_ptr_array_add(loops, (Loop *)node->loop);
    }
  }
  return loops;
}

bool has_bare_loop(const Program *program) {
  g_autoptr(GPtrArray) loops = find_loops(program);
  for (guint i = 0; i < loops->len; i++)
    if (((const Loop *)loops->pdata[i])->statement->invariant.condition == nullptr)
      return true;
  return false;
}

GArray *invariants_of_certificate(const Model *model, const Certificate *certificate,
                                  Arena *arena) {
  GArray *invariants = g_array_new(false, false, sizeof(Invariant));
  g_autoptr(GPtrArray) loops = find_loops(model->program);
  g_autoptr(Regions) regions = loops->len > 0 ? regions_new() : nullptr;
  for (guint i = 0; i < loops->len; i++) {
    const Loop *loop = loops->pdata[i];
    Invariant invariant = {loop->statement->span,
                           .strengthens = loop->statement->invariant.condition != nullptr};
    if (!find_invariant(regions, model, certificate, loop, arena, &invariant.condition))
      invariant.condition.formula = nullptr;
    if (!invariant.strengthens || invariant.condition.formula != &formula_true)
      g_array_append_val(invariants, invariant);
  }
  g_array_sort(invariants, compare_invariants);
  return invariants;
}

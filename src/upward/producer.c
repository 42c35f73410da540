#include "upward/producer.h"

#include "constraint/cases.h"

/* Lists of rules by predicate, end to end. */
typedef struct {
  uint32_t *starts;
  uint32_t *rules;
} RuleIndex;

struct Producers {
  const Solver *solver;
  const Model *model;
  Arena *arena;
  Producer **all; /* the rules and then the initial statements, each made on first use */
  RuleIndex adding;
  RuleIndex removing;
  Multiset *supplies; /* by initial statement: only counts, of every predicate */
};

/* The first pass counts, and the second fills each list from its end. */
static void note(RuleIndex *index, PredicateId predicate, const Rule *rule) {
  if (index->rules == nullptr)
    index->starts[predicate]++;
  else
    index->rules[--index->starts[predicate]] = rule->index;
}

static void note_rule(Producers *producers, const Rule *rule) {
  for (uint32_t i = 0; i < rule->n_effects; i++)
    note(rule->effect[i].copies > 0 ? &producers->adding : &producers->removing,
         rule->effect[i].predicate, rule);
  for (uint32_t i = 0; i < rule->right.n_atoms; i++)
    note(&producers->adding, rule->right.atoms[i].predicate->id, rule);
  for (uint32_t i = 0; i < rule->left.n_atoms; i++)
    note(&producers->removing, rule->left.atoms[i].predicate->id, rule);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Broadcast *broadcast = &rule->broadcasts[i];
    note(&producers->removing, broadcast->from.predicate->id, rule);
    for (uint32_t j = 0; j < broadcast->n_outcomes; j++)
      if (broadcast->outcomes[j].to.predicate != nullptr && !broadcast->outcomes[j].stays)
        note(&producers->adding, broadcast->outcomes[j].to.predicate->id, rule);
  }
}

static void index_rules(Producers *producers) {
  const Model *model = producers->model;
  const uint32_t n_predicates = model->predicates->len;
  RuleIndex *both[] = {&producers->adding, &producers->removing};
  for (size_t k = 0; k < G_N_ELEMENTS(both); k++)
    both[k]->starts = ARENA_NEW(producers->arena, uint32_t, n_predicates + 1);
  for (uint32_t i = 0; i < model->rules->len; i++)
    note_rule(producers, model_rule(model, i));
  for (size_t k = 0; k < G_N_ELEMENTS(both); k++) {
    for (PredicateId id = 0; id < n_predicates; id++)
      both[k]->starts[id + 1] += both[k]->starts[id];
    both[k]->rules = ARENA_NEW(producers->arena, uint32_t, both[k]->starts[n_predicates]);
  }
  for (uint32_t i = model->rules->len; i-- > 0;)
    note_rule(producers, model_rule(model, i));
}

static Multiset supply_of(Arena *arena, const Initial *initial) {
  const Multiset *fixed = &initial->multiset;
  Count *counts = ARENA_NEW(arena, Count, fixed->n_counts + fixed->n_atoms + initial->n_stars);
  uint32_t size = 0;
  for (uint32_t i = 0; i < fixed->n_counts; i++)
    counts[size++] = fixed->counts[i];
  for (uint32_t i = 0; i < fixed->n_atoms; i++)
    counts[size++] = (Count){fixed->atoms[i].predicate->id, 1};
  for (uint32_t i = 0; i < initial->n_stars; i++)
    counts[size++] =
        (Count){initial->stars[i].atom.predicate->id, INT64_MAX / 2 / initial->n_stars};
  return (Multiset){.counts = counts, .n_counts = counts_normalise(counts, size)};
}

Producers *producers_new(const Solver *solver, const Model *model) {
  Producers *producers = g_new(Producers, 1);
  Arena *arena = arena_new();
  *producers =
      (Producers){.solver = solver,
                  .model = model,
                  .arena = arena,
                  .all = ARENA_NEW(arena, Producer *, model->rules->len + model->initials->len),
                  .supplies = ARENA_NEW(arena, Multiset, model->initials->len)};
  index_rules(producers);
  for (uint32_t i = 0; i < model->initials->len; i++)
    producers->supplies[i] = supply_of(arena, model_initial(model, i));
  return producers;
}

void producers_free(Producers *producers) {
  for (uint32_t i = 0; i < producers->model->rules->len + producers->model->initials->len; i++)
    if (producers->all[i] != nullptr)
      conjunction_free(producers->all[i]->base);
  arena_free(producers->arena);
  g_free(producers);
}

const Model *producers_model(const Producers *producers) {
  return producers->model;
}

static RuleIndices look_up(const RuleIndex *index, PredicateId predicate) {
  return (RuleIndices){index->rules + index->starts[predicate],
                       index->starts[predicate + 1] - index->starts[predicate]};
}

RuleIndices producers_adding(const Producers *producers, PredicateId predicate) {
  return look_up(&producers->adding, predicate);
}

RuleIndices producers_removing(const Producers *producers, PredicateId predicate) {
  return look_up(&producers->removing, predicate);
}

bool producers_can_supply(const Producers *producers, uint32_t initial, const Count *profile,
                          uint32_t size) {
  const Multiset *supply = &producers->supplies[initial];
  for (uint32_t i = 0; i < size; i++)
    if (counts_find(supply->counts, supply->n_counts, profile[i].predicate) < profile[i].copies)
      return false;
  return true;
}

static void split_guard(const Producers *producers, Producer *producer) {
  const Formula *guard = producer->rule->guard;
  const bool is_list = guard->kind == FORMULA_AND;
  producer->base = conjunction_of_scope(producers->solver, &producer->rule->scope);
  producer->disjunctions = &formula_true;
  for (uint32_t i = 0; i < (is_list ? guard->n_children : 1) && producer->base != nullptr; i++) {
    const Formula *part = is_list ? guard->children[i] : guard;
    if (part->kind != FORMULA_LITERAL)
      producer->disjunctions = formula_and(producers->arena, producer->disjunctions, part);
    else if (!conjunction_add(producer->base, &part->literal, nullptr))
      g_clear_pointer(&producer->base, conjunction_free);
  }
}

static uint32_t resemblance(const Atom *a, const Atom *b) {
  uint32_t score = a->predicate == b->predicate;
  for (uint32_t i = 0; score > 0 && i < a->predicate->arity; i++)
    score += a->arguments[i] == b->arguments[i];
  return score;
}

static const uint32_t *find_origins(Arena *arena, const Rule *rule) {
  uint32_t *origins = ARENA_NEW(arena, uint32_t, rule->right.n_atoms);
  for (uint32_t i = 0; i < rule->right.n_atoms; i++)
    origins[i] = NO_ATOM;
  for (uint32_t left = 0; left < rule->left.n_atoms; left++) {
    uint32_t best = NO_ATOM;
    uint32_t best_score = 0;
    for (uint32_t i = 0; i < rule->right.n_atoms; i++) {
      const uint32_t score = resemblance(&rule->left.atoms[left], &rule->right.atoms[i]);
      if (origins[i] == NO_ATOM && score > best_score) {
        best = i;
        best_score = score;
      }
    }
    if (best != NO_ATOM)
      origins[best] = left;
  }
  return origins;
}

static bool reads_only_enum_arguments(Arena *arena, const Rule *rule, const Blocker *blocker) {
  bool *is_read = ARENA_NEW(arena, bool, blocker->scope.size);
  formula_mark_variables(blocker->blocks, is_read);
  for (Variable v = 0; v < blocker->scope.size; v++)
    if (is_read[v] && (v < rule->scope.size || !sort_is_finite(scope_sort(&blocker->scope, v))))
      return false;
  return true;
}

static BlockingKinds find_blocking_kinds(const Producers *producers, const Rule *rule,
                                         const Blocker *blocker) {
  const Multiset *pattern = &blocker->pattern;
  if (pattern->n_atoms + pattern->n_counts != 1 ||
      (pattern->n_counts == 1 && pattern->counts[0].copies != 1))
    return (BlockingKinds){};
  Arena *arena = producers->arena;
  const Predicate *predicate =
      pattern->n_atoms == 1 ? pattern->atoms[0].predicate
                            : model_predicate(producers->model, pattern->counts[0].predicate);
  const bool is_exact = reads_only_enum_arguments(arena, rule, blocker);
  g_autoptr(GArray) kinds = g_array_new(false, false, sizeof(Kind));
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(producers->solver, &blocker->scope));
  cases_require(cases, blocker->blocks, nullptr);
  ValueSet *values = nullptr;
  for (Conjunction *part = nullptr; (part = cases_next(cases)) != nullptr; conjunction_free(part)) {
    if (values == nullptr || is_exact) {
      values = ARENA_NEW(arena, ValueSet, predicate->arity);
      const Kind kind = {predicate, values};
      g_array_append_val(kinds, kind);
    }
    for (uint32_t i = 0; i < predicate->arity; i++)
      if (sort_is_finite(predicate->fields[i].sort))
        values[i] |= conjunction_values(part, rule->scope.size + i);
  }
  if (budget_stopped(producers->solver->budget))
    return (BlockingKinds){};
  return (BlockingKinds){ARENA_COPY(arena, Kind, kinds->data, kinds->len), kinds->len, is_exact};
}

static Producer *producer_new(const Producers *producers, const Rule *rule, bool is_initial) {
  Producer *producer = ARENA_NEW(producers->arena, Producer, 1);
  BlockingKinds *blocking = ARENA_NEW(producers->arena, BlockingKinds, rule->n_unless);
  *producer = (Producer){.rule = rule,
                         .is_initial = is_initial,
                         .origins = find_origins(producers->arena, rule),
                         .blocking = blocking};
  split_guard(producers, producer);
  for (uint32_t i = 0; i < rule->n_unless; i++)
    blocking[i] = find_blocking_kinds(producers, rule, &rule->blockers[i]);
  return producer;
}

const Producer *producers_rule(Producers *producers, uint32_t index) {
  if (producers->all[index] == nullptr)
    producers->all[index] = producer_new(producers, model_rule(producers->model, index), false);
  return producers->all[index];
}

static const Rule *rule_of_initial(Arena *arena, const Initial *initial) {
  Broadcast *broadcasts = ARENA_NEW(arena, Broadcast, initial->n_stars);
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const Star *star = &initial->stars[i];
    const Outcome copy = {.when = star->constraint, .to = star->atom};
    broadcasts[i] = (Broadcast){.scope = star->scope,
                                .definition = &formula_true,
                                .outcomes = ARENA_COPY(arena, Outcome, &copy, 1),
                                .n_outcomes = 1};
  }
  const Rule rule = {.scope = initial->scope,
                     .right = initial->multiset,
                     .guard = initial->constraint,
                     .broadcasts = broadcasts,
                     .n_broadcasts = initial->n_stars};
  return ARENA_COPY(arena, Rule, &rule, 1);
}

const Producer *producers_initial(Producers *producers, uint32_t index) {
  Producer **slot = &producers->all[producers->model->rules->len + index];
  if (*slot == nullptr)
    *slot = producer_new(
        producers, rule_of_initial(producers->arena, model_initial(producers->model, index)), true);
  return *slot;
}

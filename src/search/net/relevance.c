#include "search/net/relevance.h"

/* A way in which a rule changes a predicate's count. */
typedef struct Influence Influence;
struct Influence {
  const Rule *rule;
  Relevance matters_from; /* the predicate's relevance from which the rule matters */
  PredicateId source;     /* of a transfer into it, or NO_PREDICATE */
  const Influence *next;
};

typedef struct {
  Arena *arena;
  const Liveness *liveness;
  Relevance *predicates;
  bool *rules;
  const Influence **influences; /* by predicate */
  PredicateId *raised;          /* each at most twice */
  uint32_t n_raised;
  Work work;
} Spread;

static void raise_to(Spread *spread, PredicateId id, Relevance relevance) {
  if (!spread->liveness->predicates[id] || spread->predicates[id] >= relevance)
    return;
  spread->predicates[id] = relevance;
  spread->raised[spread->n_raised++] = id;
}

static void raise_all(Spread *spread, const Multiset *multiset, Relevance relevance) {
  for (uint32_t i = 0; i < multiset->n_counts; i++)
    raise_to(spread, multiset->counts[i].predicate, relevance);
}

static void note(Spread *spread, PredicateId id, Influence influence) {
  influence.next = spread->influences[id];
  spread->influences[id] = ARENA_COPY(spread->arena, Influence, &influence, 1);
  spread->work += 3;
}

static void note_rule(Spread *spread, const Rule *rule) {
  for (uint32_t i = 0; i < rule->n_effects; i++) {
    const Relevance from = rule->effect[i].copies > 0 ? RELEVANCE_AT_LEAST : RELEVANCE_EXACT;
    note(spread, rule->effect[i].predicate, (Influence){rule, from, NO_PREDICATE, nullptr});
  }
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const PredicateId source = rule->broadcasts[i].from.predicate->id;
    const Predicate *to = rule->broadcasts[i].outcomes[0].to.predicate;
    note(spread, source, (Influence){rule, RELEVANCE_EXACT, NO_PREDICATE, nullptr});
    if (to != nullptr)
      note(spread, to->id, (Influence){rule, RELEVANCE_AT_LEAST, source, nullptr});
  }
}

static void raise_by_property(Spread *spread, const Property *property) {
  if (property->kind == PROPERTY_BOUND) {
    for (Variable v = 0; v < property->bound.scope.size; v++)
      raise_to(spread, property->bound.measures[v].kind.predicate->id, RELEVANCE_EXACT);
    return;
  }
  raise_all(spread, &property->pattern.multiset, RELEVANCE_AT_LEAST);
  for (uint32_t i = 0; i < property->pattern.n_absences; i++)
    raise_to(spread, property->pattern.absences[i].predicate->id, RELEVANCE_EXACT);
}

static void follow(Spread *spread, PredicateId id) {
  for (const Influence *item = spread->influences[id]; item != nullptr; item = item->next) {
    const Rule *rule = item->rule;
    if (spread->predicates[id] < item->matters_from)
      continue;
    if (item->source != NO_PREDICATE)
      raise_to(spread, item->source, spread->predicates[id]);
    if (spread->rules[rule->index])
      continue;
    spread->rules[rule->index] = true;
    raise_all(spread, &rule->left, RELEVANCE_AT_LEAST);
    for (uint32_t i = 0; i < rule->n_unless; i++)
      raise_all(spread, &rule->blockers[i].pattern, RELEVANCE_EXACT);
  }
}

Cone cone_find(Arena *arena, const Model *model, const Liveness *liveness,
               const Property *const *properties, uint32_t n_properties, Budget *budget) {
  g_autoptr(Arena) scratch = arena_new();
  const uint32_t n_predicates = model->predicates->len;
  Spread spread = {.arena = scratch,
                   .liveness = liveness,
                   .predicates = ARENA_NEW(arena, Relevance, n_predicates),
                   .rules = ARENA_NEW(arena, bool, model->rules->len),
                   .influences = ARENA_NEW(scratch, const Influence *, n_predicates),
                   .raised = ARENA_NEW(scratch, PredicateId, 2 * (size_t)n_predicates)};
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (liveness->rules[i])
      note_rule(&spread, model_rule(model, i));
  for (uint32_t i = 0; i < n_properties; i++)
    raise_by_property(&spread, properties[i]);
  for (uint32_t i = 0; i < spread.n_raised; i++)
    follow(&spread, spread.raised[i]);
  budget_spend(budget, spread.work);
  return (Cone){spread.predicates, spread.rules};
}

/* Unit propagation on Horn clauses: a rule waits for its left side, and each of its broadcasts for
 * the rule and for the predicate that it reads. */
#include "invariant/liveness.h"

/* A rule, or one of its broadcasts, that waits for a predicate. */
typedef struct Waiter Waiter;
struct Waiter {
  const Rule *rule;
  const Broadcast *broadcast;
  const Waiter *next;
};

typedef struct {
  Arena *scratch;
  bool *predicates;
  bool *rules;
  uint32_t *n_missing;    /* by rule */
  const Waiter **waiters; /* by predicate */
  PredicateId *marked;    /* in the order in which they were found */
  uint32_t n_marked;
  uint64_t work;
} Propagation;

static void mark(Propagation *state, PredicateId predicate) {
  if (!state->predicates[predicate])
    state->marked[state->n_marked++] = predicate;
  state->predicates[predicate] = true;
}

static void mark_all(Propagation *state, const Multiset *multiset) {
  for (uint32_t i = 0; i < multiset->n_counts; i++)
    mark(state, multiset->counts[i].predicate);
  for (uint32_t i = 0; i < multiset->n_atoms; i++)
    mark(state, multiset->atoms[i].predicate->id);
}

static void wait_for(Propagation *state, PredicateId predicate, const Rule *rule,
                     const Broadcast *broadcast) {
  const Waiter waiter = {rule, broadcast, state->waiters[predicate]};
  state->waiters[predicate] = ARENA_COPY(state->scratch, Waiter, &waiter, 1);
  state->work += 3;
}

static void mark_outcomes(Propagation *state, const Broadcast *broadcast) {
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++)
    if (broadcast->outcomes[i].to.predicate != nullptr)
      mark(state, broadcast->outcomes[i].to.predicate->id);
}

static void fire(Propagation *state, const Rule *rule) {
  state->rules[rule->index] = true;
  mark_all(state, &rule->right);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Broadcast *broadcast = &rule->broadcasts[i];
    if (state->predicates[broadcast->from.predicate->id])
      mark_outcomes(state, broadcast);
    else
      wait_for(state, broadcast->from.predicate->id, rule, broadcast);
  }
}

static void enter_rule(Propagation *state, const Rule *rule) {
  const Multiset *left = &rule->left;
  state->n_missing[rule->index] = left->n_counts + left->n_atoms;
  for (uint32_t i = 0; i < left->n_counts; i++)
    wait_for(state, left->counts[i].predicate, rule, nullptr);
  for (uint32_t i = 0; i < left->n_atoms; i++)
    wait_for(state, left->atoms[i].predicate->id, rule, nullptr);
  if (state->n_missing[rule->index] == 0)
    fire(state, rule);
}

Liveness liveness_find(Arena *arena, const Model *model, uint64_t *work) {
  g_autoptr(Arena) scratch = arena_new();
  const uint32_t n_predicates = model->predicates->len;
  Propagation state = {.scratch = scratch,
                       .predicates = ARENA_NEW(arena, bool, n_predicates),
                       .rules = ARENA_NEW(arena, bool, model->rules->len),
                       .n_missing = ARENA_NEW(scratch, uint32_t, model->rules->len),
                       .waiters = ARENA_NEW(scratch, const Waiter *, n_predicates),
                       .marked = ARENA_NEW(scratch, PredicateId, n_predicates)};
  for (uint32_t i = 0; i < model->initials->len; i++) {
    const Initial *initial = model_initial(model, i);
    mark_all(&state, &initial->multiset);
    for (uint32_t k = 0; k < initial->n_stars; k++)
      mark(&state, initial->stars[k].atom.predicate->id);
  }
  for (uint32_t i = 0; i < model->rules->len; i++)
    enter_rule(&state, model_rule(model, i));
  for (uint32_t i = 0; i < state.n_marked; i++) {
    for (const Waiter *waiter = state.waiters[state.marked[i]]; waiter; waiter = waiter->next) {
      if (waiter->broadcast != nullptr)
        mark_outcomes(&state, waiter->broadcast);
      else if (--state.n_missing[waiter->rule->index] == 0)
        fire(&state, waiter->rule);
    }
  }
  *work += state.work;
  return (Liveness){state.predicates, state.rules, n_predicates - state.n_marked};
}

#include "read/spec/invariants.h"

#include "read/spec/flow.h"

constexpr int WORK_PER_UPDATE = 10;

/* The invariants that weigh one counter. */
typedef struct Weight {
  uint32_t invariant;
  Number value;
  const struct Weight *next;
} Weight;

/* What the rule at hand adds to one invariant's sum: a term over the old values. */
typedef struct {
  GArray *monomials; /* of Monomial */
  Number constant;
  bool is_listed;
  bool is_reported;
} Change;

typedef struct {
  const Spec *spec;
  Flow flow;
  const Weight **weights; /* by counter */
  Change *changes;        /* by invariant */
  uint32_t *listed;       /* the invariants that weigh an updated counter */
  uint32_t n_listed;
} Checker;

static const Weight **index_weights(const Spec *spec) {
  const Weight **weights = ARENA_NEW(spec->arena, const Weight *, spec->counters->len);
  for (uint32_t i = 0; i < spec->invariants->len; i++) {
    Box box = g_array_index(spec->invariants, Box, i);
    for (uint32_t j = 0; j < box.n_ranges; j++) {
      const Weight **list = &weights[box.ranges[j].place];
      Weight weight = {i, number_from_int(box.ranges[j].least), *list};
      *list = ARENA_COPY(spec->arena, Weight, &weight, 1);
    }
  }
  return weights;
}

static void add_constant(Change *change, Number factor, Copies constant) {
  change->constant =
      number_add(change->constant, number_multiply(factor, number_from_int(constant)));
}

static void add_counter(Change *change, Number factor, const Stream *stream) {
  Monomial monomial = {factor, stream->range.place};
  if (stream_is_pinned(stream))
    add_constant(change, factor, stream->range.least);
  else
    g_array_append_val(change->monomials, monomial);
}

static void add_update(Checker *checker, const Update *update, const Weight *weight) {
  Change *change = &checker->changes[weight->invariant];
  if (!change->is_listed)
    checker->listed[checker->n_listed++] = weight->invariant;
  change->is_listed = true;
  add_constant(change, weight->value, update->constant);
  if (update->n_sources == 1 && update->sources[0] == update->counter)
    return;
  const Stream *streams = checker->flow.streams;
  add_counter(change, number_negate(weight->value), &streams[update->counter]);
  for (uint32_t i = 0; i < update->n_sources; i++)
    add_counter(change, weight->value, &streams[update->sources[i]]);
}

/* Whether it is zero. Either way it is zero afterwards. */
static bool settle(Change *change, Arena *scratch) {
  Term term = term_of_sum(scratch, (const Monomial *)change->monomials->data,
                          change->monomials->len, change->constant);
  g_array_set_size(change->monomials, 0);
  change->constant = NUMBER_ZERO;
  change->is_listed = false;
  return term.size == 0 && number_is_zero(term.constant);
}

static void check_rule(Checker *checker, const SpecRule *rule, Arena *scratch, Budget *budget,
                       Diagnostics *diagnostics) {
  flow_load(&checker->flow, rule);
  for (uint32_t i = 0; i < rule->n_updates; i++) {
    const Update *update = &rule->updates[i];
    for (const Weight *weight = checker->weights[update->counter];
         weight != nullptr && budget_spend(budget, WORK_PER_UPDATE + update->n_sources);
         weight = weight->next)
      add_update(checker, update, weight);
  }
  while (checker->n_listed > 0) {
    uint32_t invariant = checker->listed[--checker->n_listed];
    Change *change = &checker->changes[invariant];
    if (settle(change, scratch) || change->is_reported)
      continue;
    change->is_reported = true;
    diagnostics_warning(diagnostics, g_array_index(checker->spec->invariants, Box, invariant).span,
                        "the rule on line %u changes this sum; it is ignored, whereas mist would "
                        "trust it",
                        span_position(rule->span).line);
  }
  arena_reset(scratch);
}

void spec_check_invariants(const Spec *spec, Budget *budget, Diagnostics *diagnostics) {
  uint32_t n_invariants = spec->invariants->len;
  if (n_invariants == 0)
    return;
  Checker checker = {.spec = spec,
                     .flow = token_flow_new(spec),
                     .weights = index_weights(spec),
                     .changes = ARENA_NEW(spec->arena, Change, n_invariants),
                     .listed = ARENA_NEW(spec->arena, uint32_t, n_invariants)};
  for (uint32_t i = 0; i < n_invariants; i++)
    checker.changes[i].monomials = g_array_new(FALSE, FALSE, sizeof(Monomial));
  g_autoptr(Arena) scratch = arena_new();
  for (uint32_t i = 0; i < spec->rules->len && !budget_stopped(budget); i++)
    check_rule(&checker, spec_rule(spec, i), scratch, budget, diagnostics);
  for (uint32_t i = 0; i < n_invariants; i++)
    g_array_unref(checker.changes[i].monomials);
}

/* At the ends of chains, the lifted lemmas say what the fused ones do. Within a chain, an
 * inequality says what held at its start, and a `never` lemma what will hold at its end. */
#include "search/net/lifting.h"

#include "invariant/inequality.h"
#include "invariant/liveness.h"
#include "search/net/path.h"

constexpr int MAX_LEMMAS = 300'000;

static void set_original_counts(GArray *result, const Fusion *fusion, const Count *counts,
                                uint32_t n_counts) {
  g_array_set_size(result, n_counts);
  for (uint32_t i = 0; i < n_counts; i++)
    g_array_index(result, Count, i) =
        (Count){fusion->origins[counts[i].predicate], counts[i].copies};
}

Trace *lift_trace(const Fusion *fusion, const Trace *trace, Budget *budget) {
  g_autoptr(GPtrArray) rules = g_ptr_array_new();
  for (uint32_t i = 1; i < trace->steps->len && rules->len <= MAX_FIRINGS; i++) {
    const Chain chain = fusion->chains[trace_step(trace, i)->rule->index];
    for (uint32_t k = 0; k < chain.size; k++)
      g_ptr_array_add(rules, (gpointer)chain.rules[k]);
  }
  const Configuration *first = trace_step(trace, 0)->configuration;
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
  set_original_counts(counts, fusion, first->counts, first->n_counts);
  return trace_of_rules(configuration_new((const Count *)counts->data, counts->len, nullptr, 0),
                        rules, budget);
}

typedef struct {
  const Fusion *fusion;
  Arena *arena;
  Liveness liveness; /* of the fused net */
  /* By predicate of the original: what a `never` lemma may leave out. A star can be as large as is
   * needed, and a dead chain sticks for lack of a dead place. */
  bool *is_star;
  bool *is_no_obstacle;
  GArray *wanted; /* of Count */
  GPtrArray *lemmas;
} Lifting;

static void add_never(Lifting *lifting, const bool *is_left_out) {
  GArray *wanted = lifting->wanted;
  for (uint32_t i = 0; i < wanted->len; i++)
    if (is_left_out[g_array_index(wanted, Count, i).predicate])
      g_array_index(wanted, Count, i).copies = 0;
  const Multiset multiset =
      multiset_new(lifting->arena, (const Count *)wanted->data, wanted->len, nullptr, 0);
  g_ptr_array_add(lifting->lemmas, (gpointer)counts_lemma(lifting->arena, multiset));
}

/* For each place within the chain, excludes what leads from there to the wanted tokens. */
static void exclude_within(Lifting *lifting, Chain chain, const bool *is_left_out) {
  for (uint32_t i = chain.size - 1; i > 0; i--) {
    counts_carry_back(lifting->wanted, chain.rules[i]);
    add_never(lifting, is_left_out);
  }
}

static void want_at(Lifting *lifting, PredicateId control, const Count *rest, uint32_t n_rest) {
  const Count token = {lifting->fusion->origins[control], 1};
  set_original_counts(lifting->wanted, lifting->fusion, rest, n_rest);
  g_array_prepend_val(lifting->wanted, token);
}

static bool is_fused_control(const Fusion *fusion, PredicateId id) {
  return fusion->is_control[fusion->origins[id]];
}

/* A lemma without a control place is stated for each. */
static void lift_never(Lifting *lifting, const Multiset *multiset, Budget *budget) {
  const Fusion *fusion = lifting->fusion;
  const Model *fused = fusion->model;
  PredicateId control = NO_PREDICATE;
  g_autofree Count *rest = g_new(Count, multiset->n_counts);
  uint32_t n_rest = 0;
  for (const Count *count = multiset->counts; count < multiset->counts + multiset->n_counts;
       count++) {
    if (!is_fused_control(fusion, count->predicate))
      rest[n_rest++] = *count;
    else if (control == NO_PREDICATE && count->copies == 1)
      control = count->predicate;
    else
      return; /* there is only one control token */
  }
  for (PredicateId id = 0; id < fused->predicates->len; id++) {
    if (control == NO_PREDICATE ? is_fused_control(fusion, id) : id == control) {
      want_at(lifting, id, rest, n_rest);
      add_never(lifting, lifting->is_star);
    }
  }
  for (uint32_t i = 0; i < fused->rules->len; i++) {
    const PredicateId end = control_of(&model_rule(fused, i)->right);
    if (lifting->liveness.rules[i] && (control == NO_PREDICATE || end == control)) {
      want_at(lifting, end, rest, n_rest);
      exclude_within(lifting, fusion->chains[i], lifting->is_star);
    }
  }
  budget_spend(budget, (Work)fused->rules->len + fused->predicates->len);
}

/* Gives each place within the chain the weight that makes the step into it change no sum. Lowers
 * `least` to these weights. */
static void weigh_chain(Chain chain, Number *weights, Number *least) {
  for (uint32_t i = 0; i + 1 < chain.size; i++) {
    const Rule *rule = chain.rules[i];
    Number weight = NUMBER_ZERO;
    for (uint32_t k = 0; k < rule->n_effects; k++)
      weight = number_subtract(weight, number_multiply(weights[rule->effect[k].predicate],
                                                       number_from_int(rule->effect[k].copies)));
    weights[control_of(&rule->right)] = weight;
    if (number_compare(weight, *least) < 0)
      *least = weight;
  }
}

/* Takes the weights of the fused net's places, whose sum is at most the maximum. Both sides get a
 * multiple of the control token, so that no weight is negative, and a few tokens are enough to show
 * the lemma broken. */
static void add_inequality(Lifting *lifting, Number *weights, Number maximum) {
  const Fusion *fusion = lifting->fusion;
  Number least = NUMBER_ZERO;
  for (uint32_t i = 0; i < fusion->model->rules->len; i++)
    weigh_chain(fusion->chains[i], weights, &least);
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (PredicateId id = 0; id < fusion->original->predicates->len; id++) {
    const Summand summand = {{.kind = {model_predicate(fusion->original, id), nullptr}},
                             fusion->is_control[id] ? number_subtract(weights[id], least)
                                                    : weights[id]};
    if (!number_is_zero(summand.weight))
      g_array_append_val(summands, summand);
  }
  if (summands->len > 0)
    g_ptr_array_add(lifting->lemmas, (gpointer)inequality_lemma(lifting->arena, summands,
                                                                number_subtract(maximum, least)));
}

static bool lift_inequality(Lifting *lifting, const Bound *bound, Budget *budget) {
  const Fusion *fusion = lifting->fusion;
  if (bound->formula->kind != FORMULA_LITERAL ||
      bound->formula->literal.relation != RELATION_AT_MOST)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  const Term term = literal_term(scratch, &bound->formula->literal);
  Number *weights = ARENA_NEW(scratch, Number, fusion->original->predicates->len);
  for (uint32_t i = 0; i < term.size; i++) {
    const PredicateId id = bound->measures[term.monomials[i].variable].kind.predicate->id;
    weights[fusion->origins[id]] = term.monomials[i].coefficient;
  }
  add_inequality(lifting, weights, number_negate(term.constant));
  budget_spend(budget, 10 * (Work)fusion->original->rules->len);
  return true;
}

/* That there is one control token, that dead places are empty, and that dead chains stick. */
static void add_own_lemmas(Lifting *lifting, Arena *scratch) {
  const Fusion *fusion = lifting->fusion;
  Number *control = ARENA_NEW(scratch, Number, fusion->original->predicates->len);
  Number *dead = ARENA_NEW(scratch, Number, fusion->original->predicates->len);
  for (PredicateId id = 0; id < fusion->model->predicates->len; id++) {
    const PredicateId origin = fusion->origins[id];
    lifting->is_no_obstacle[origin] = lifting->liveness.predicates[id];
    control[origin] = number_from_int(fusion->is_control[origin]);
    dead[origin] = number_from_int(!lifting->liveness.predicates[id]);
  }
  add_inequality(lifting, control, NUMBER_ONE);
  add_inequality(lifting, dead, NUMBER_ZERO);
  for (uint32_t i = 0; i < fusion->model->rules->len; i++) {
    g_array_set_size(lifting->wanted, 0);
    if (!lifting->liveness.rules[i])
      exclude_within(lifting, fusion->chains[i], lifting->is_no_obstacle);
  }
}

GPtrArray *lift_lemmas(const Fusion *fusion, const GPtrArray *lemmas, Arena *arena,
                       Budget *budget) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(Count));
  g_autoptr(GPtrArray) lifted = g_ptr_array_new();
  const uint32_t n_predicates = fusion->original->predicates->len;
  Work work = 0;
  Lifting lifting = {.fusion = fusion,
                     .arena = arena,
                     .liveness = liveness_find(scratch, fusion->model, &work),
                     .is_star = ARENA_NEW(scratch, bool, n_predicates),
                     .is_no_obstacle = ARENA_NEW(scratch, bool, n_predicates),
                     .wanted = wanted,
                     .lemmas = lifted};
  const Initial *initial = model_initial(fusion->original, 0);
  for (uint32_t i = 0; i < initial->n_stars; i++)
    lifting.is_star[initial->stars[i].atom.predicate->id] = true;
  add_own_lemmas(&lifting, scratch);
  for (uint32_t i = 0; i < lemmas->len; i++) {
    const Property *lemma = g_ptr_array_index(lemmas, i);
    if (lemma->kind != PROPERTY_BOUND)
      lift_never(&lifting, &lemma->pattern.multiset, budget);
    else if (!lift_inequality(&lifting, &lemma->bound, budget))
      return nullptr;
    if (lifted->len > MAX_LEMMAS || budget_stopped(budget))
      return nullptr;
  }
  budget_spend(budget, work + 20 * (Work)lifted->len);
  return g_steal_pointer(&lifted);
}

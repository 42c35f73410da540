/* A rule of the net takes the tokens that the guard promises, moves the others as the updates say,
 * and gives each counter the value of its update on the tokens taken. Where that value is negative,
 * the rule must take more, from any of the update's sources: each way to do so is a rule. */
#include "read/spec/transfers.h"

constexpr int MAX_CASES = 256;
/* Each debt with several sources at least doubles the cases. */
constexpr int MAX_DEBTS = 8;
constexpr int WORK_PER_COUNTER = 10;

typedef struct {
  NetBuilder *builder;
  Flow *flow;
  const char *name;
  uint32_t n_cases;               /* added so far */
  const Update *debts[MAX_DEBTS]; /* negative, with several sources */
  uint32_t n_debts;
} Split;

/* On the tokens taken. It stops counting once it is above MAX_COPIES. */
static Copies value_of(const Flow *flow, const Update *update) {
  Copies value = update->constant;
  for (uint32_t i = 0; i < update->n_sources && value <= MAX_COPIES; i++)
    value += flow->streams[update->sources[i]].range.least;
  return value;
}

/* The ways to take a debt from the sources: a binomial coefficient, or a number above MAX_CASES. */
static Copies count_ways(Copies debt, uint32_t n_sources) {
  Copies ways = 1;
  for (Copies i = 1; i < n_sources && ways <= MAX_CASES; i++)
    ways = ways * (debt + i) / i;
  return ways;
}

bool flow_is_transfer(const Flow *flow) {
  Copies n_cases = 1;
  for (uint32_t i = 0; i < flow->n_mentioned; i++) {
    const Stream *stream = flow->mentioned[i];
    Copies value = stream->update == nullptr ? 0 : value_of(flow, stream->update);
    if (value < 0)
      n_cases *= count_ways(-value, stream->update->n_sources);
    if ((stream->n_uses > 1 && !stream_is_pinned(stream)) || value > MAX_COPIES ||
        n_cases > MAX_CASES)
      return false;
  }
  return true;
}

static void add_case(Split *split) {
  const Flow *flow = split->flow;
  NetBuilder *builder = split->builder;
  for (uint32_t i = 0; i < flow->n_mentioned; i++) {
    const Stream *stream = flow->mentioned[i];
    Range range = stream->range;
    net_take_range(builder, range);
    net_give(builder, range.place,
             stream->update == nullptr ? range.least : value_of(flow, stream->update));
    if (!stream_is_pinned(stream))
      net_move(builder, range.place, stream->destination);
  }
  const char *name = split->name;
  if (split->n_debts > 0)
    name = arena_printf(builder->model->arena, "%s_%u", name, ++split->n_cases);
  net_finish_rule(builder, name, flow->rule->span);
}

/* Adds a case for each way to pay the debts from `debt` on, that one from `source` on. */
static void pay_debts(Split *split, uint32_t debt, uint32_t source) {
  if (debt == split->n_debts) {
    add_case(split);
    return;
  }
  const Update *update = split->debts[debt];
  Copies owed = -value_of(split->flow, update);
  if (owed == 0) {
    pay_debts(split, debt + 1, 0);
    return;
  }
  if (source == update->n_sources)
    return;
  Range *range = &split->flow->streams[update->sources[source]].range;
  for (Copies paid = MIN(owed, range->most - range->least); paid >= 0; paid--) {
    range->least += paid;
    pay_debts(split, debt, source + 1);
    range->least -= paid;
  }
}

/* Pays the debts that have one source, and lists the others. False if the guard forbids it. */
static bool collect_debts(Split *split) {
  const SpecRule *rule = split->flow->rule;
  for (uint32_t i = 0; i < rule->n_updates; i++) {
    const Update *update = &rule->updates[i];
    Copies value = value_of(split->flow, update);
    if (value >= 0)
      continue;
    if (update->n_sources > 1) {
      split->debts[split->n_debts++] = update;
      continue;
    }
    Range *range = &split->flow->streams[update->sources[0]].range;
    range->least -= value;
    if (range->least > range->most)
      return false;
  }
  return true;
}

void spec_build_net(Model *model, const Spec *spec, Budget *budget) {
  for (PredicateId counter = 0; counter < spec->counters->len; counter++)
    net_add_place(model, spec_counter(spec, counter)->name, spec_counter(spec, counter)->span);
  net_add_initials(model, spec->initial);
  g_auto(NetBuilder) builder = net_builder_new(model);
  Flow flow = token_flow_new(spec);
  for (uint32_t i = 0; i < spec->rules->len; i++) {
    flow_load(&flow, spec_rule(spec, i));
    Split split = {.builder = &builder, .flow = &flow, .name = spec_rule_name(model, i)};
    if (collect_debts(&split))
      pay_debts(&split, 0, 0);
    if (!budget_spend(budget, (Work)WORK_PER_COUNTER * flow.n_mentioned * (split.n_cases + 1)))
      return;
  }
  net_add_target(&builder, (const Box *)spec->targets->data, spec->targets->len);
}

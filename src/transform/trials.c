#include "transform/trials.h"

#include "read/c/program.h"
#include "read/c/ranges.h"
#include "search/schedule.h"

/* The other strategies go first, since their inputs are the plainest. But a rule with many
 * quotients can hold them for seconds. */
constexpr Work DELAY = 3'000'000;
constexpr uint32_t MANY_QUOTIENTS = 7;
constexpr Work SHORTEST_SLICE = 500'000;
constexpr Work TOTAL_WORK = 200'000'000;
/* A large number is never freed. */
constexpr Work WORK_PER_LARGE_NUMBER = 1000;
constexpr uint32_t USUAL_LENGTH = 256;
constexpr uint32_t GREATEST_LENGTH = 1 << 18;
constexpr int ATTEMPTS_PER_STEP = 4;
constexpr int MAX_DRAWN_BITS = 60;
constexpr int MAX_VALUE_BITS = 128;

typedef struct {
  Strategy strategy;
  Job *job;
  const Program *program;
  Arena *arena;
  GRand *random;
  GPtrArray **rules; /* of const Rule, by the predicate that they leave */
  Interval **ranges; /* by rule and variable; made on demand */
  Claim **claims;    /* by site; null if nobody asked */
  Number too_large;
  bool has_many_quotients;
  Work spent;
  uint64_t credit;     /* in steps, for long runs */
  uint32_t long_limit; /* on the steps of one */
  /* Of the run at hand. */
  GPtrArray *fired; /* of const Rule */
  GArray *values;   /* of Number: those of each fired rule's variables */
} Trials;

static uint32_t below(const Trials *trials, uint32_t end) {
  return (uint32_t)g_rand_int_range(trials->random, 0, (gint32)end);
}

static Number random_bits(const Trials *trials, uint32_t n_bits) {
  const uint64_t high = g_rand_int(trials->random);
  const uint64_t word = high << 32 | g_rand_int(trials->random);
  return number_from_int((int64_t)(word & ((UINT64_C(1) << n_bits) - 1)));
}

/* Of any magnitude: from zero, or inwards from an end. What falls outside wraps around. */
static Number draw(const Trials *trials, Interval range) {
  const bool is_bounded = range.low.is_finite && range.high.is_finite;
  const uint32_t most_bits = is_bounded && below(trials, 4) == 0 ? MAX_DRAWN_BITS : 33;
  Number offset = random_bits(trials, below(trials, 1 + (below(trials, 2) == 0 ? 4 : most_bits)));
  const Number signed_offset = below(trials, 4) == 0 ? number_negate(offset) : offset;
  if (below(trials, 4) != 0 && interval_contains(range, signed_offset))
    return signed_offset;
  if (is_bounded) {
    const Number size = number_add(number_subtract(range.high.value, range.low.value), NUMBER_ONE);
    if (number_sign(size) > 0)
      offset = number_subtract(
          offset, number_multiply(size, division_result((Division){.divisor = size}, offset)));
  }
  if (range.high.is_finite && (!range.low.is_finite || below(trials, 2) == 0))
    return number_subtract(range.high.value, offset);
  return range.low.is_finite ? number_add(range.low.value, offset) : signed_offset;
}

/* The types of the state and of the choices, as far as the guard leaves them. */
static const Interval *ranges_of(const Trials *trials, const Rule *rule) {
  Interval **ranges = &trials->ranges[rule->index];
  if (*ranges == nullptr) {
    *ranges = ARENA_NEW(trials->arena, Interval, rule->scope.size);
    const NamedList state =
        trials->program->places[trials->program->courses[rule->index].from].state;
    for (Variable v = 0; v < state.size; v++)
      (*ranges)[v] = state.items[v].range;
    ranges_narrow(*ranges, rule->formula);
  }
  return *ranges;
}

/* Sets the variables from `first` on that others determine. Returns whether the guard holds. */
static bool complete(const Trials *trials, const Rule *rule, Number *values, Variable first) {
  const Division *divisions = trials->program->courses[rule->index].divisions;
  for (Variable v = first; v < rule->scope.size; v++) {
    const Term *definition = rule->scope.variables[v].definition;
    if (definition != nullptr)
      values[v] = term_value(*definition, values);
    else if (division_exists(divisions[v]))
      values[v] = division_result(divisions[v], term_value(divisions[v].dividend, values));
  }
  budget_spend(trials->job->budget, 4 + 2 * (Work)rule->scope.size);
  return formula_holds(rule->formula, values);
}

/* The first `n_given` values are there. An accelerated loop mostly takes about all its turns. */
static bool fires(const Trials *trials, const Rule *rule, Number *values, uint32_t n_given) {
  const Course *course = &trials->program->courses[rule->index];
  const Variable times = term_as_variable(course->times);
  for (Variable v = n_given; v < rule->scope.size; v++)
    if (rule->scope.variables[v].definition == nullptr && !division_exists(course->divisions[v]))
      values[v] = v == times ? NUMBER_ONE : draw(trials, ranges_of(trials, rule)[v]);
  if (!complete(trials, rule, values, n_given))
    return false;
  while (times != NO_VARIABLE && below(trials, 16) != 0) {
    const Number fewer = values[times];
    values[times] = number_add(fewer, fewer);
    if (!complete(trials, rule, values, times)) {
      values[times] = fewer;
      return complete(trials, rule, values, times);
    }
  }
  return true;
}

/* Fires a rule from the place, whose state is at the end of the last step, or else is drawn. */
static bool step(Trials *trials, PredicateId place) {
  const GPtrArray *rules = trials->rules[place];
  const Rule *last =
      trials->fired->len > 0 ? trials->fired->pdata[trials->fired->len - 1] : nullptr;
  const uint32_t n_given = last != nullptr ? trials->program->places[place].state.size : 0;
  const guint start = trials->values->len;
  const uint32_t first = rules->len > 1 ? below(trials, rules->len) : 0;
  for (guint i = 0; i < ATTEMPTS_PER_STEP * rules->len; i++) {
    const Rule *rule = rules->pdata[(first + i) % rules->len];
    g_array_set_size(trials->values, start + rule->scope.size);
    Number *values = (Number *)trials->values->data + start;
    for (uint32_t j = 0; j < n_given; j++) {
      values[j] = (values - last->scope.size)[last->right.atoms[0].arguments[j]];
      if (!number_is_small(values[j]) &&
          (!budget_spend(trials->job->budget, WORK_PER_LARGE_NUMBER) ||
           number_compare(number_abs(values[j]), trials->too_large) > 0))
        return false;
    }
    if (fires(trials, rule, values, n_given)) {
      g_ptr_array_add(trials->fired, (Rule *)rule);
      return true;
    }
  }
  return false;
}

static Configuration *configuration_of(const Multiset *side, const Number *values) {
  if (side->n_atoms == 0)
    return configuration_new(side->counts, side->n_counts, nullptr, 0);
  const Atom atom = side->atoms[0];
  g_autofree Number *arguments = g_new(Number, atom.predicate->arity);
  for (uint32_t i = 0; i < atom.predicate->arity; i++)
    arguments[i] = values[atom.arguments[i]];
  return configuration_new(nullptr, 0, &(GroundAtom){atom.predicate, arguments}, 1);
}

static Trace *trace_of_run(const Trials *trials) {
  Trace *trace = trace_new();
  const Number *values = (const Number *)trials->values->data;
  for (guint i = 0; i < trials->fired->len; i++) {
    const Rule *rule = trials->fired->pdata[i];
    if (i == 0)
      trace_append(trace, nullptr, configuration_of(&rule->left, values), nullptr, 0);
    trace_append_firing(trace, rule, configuration_of(&rule->right, values), values);
    values += rule->scope.size;
  }
  return trace;
}

static bool starts_in_range(const Trials *trials, PredicateId start) {
  const NamedList state = trials->program->places[start].state;
  for (Variable v = 0; v < state.size; v++)
    if (!interval_contains(state.items[v].range, g_array_index(trials->values, Number, v)))
      return false;
  return true;
}

/* Runs of the usual length earn the steps for ever longer ones, so endless runs cannot take all. */
static void run_once(Trials *trials) {
  Job *job = trials->job;
  const uint32_t limit = trials->credit >= trials->long_limit ? trials->long_limit : USUAL_LENGTH;
  g_ptr_array_set_size(trials->fired, 0);
  g_array_set_size(trials->values, 0);
  const Multiset *initial =
      &model_initial(job->model, below(trials, job->model->initials->len))->multiset;
  const PredicateId start =
      initial->n_atoms > 0 ? initial->atoms[0].predicate->id : initial->counts[0].predicate;
  PredicateId place = start;
  while (budget_spend(job->budget, 10) && trials->fired->len < limit && step(trials, place))
    place = trials->program
                ->courses[((const Rule *)trials->fired->pdata[trials->fired->len - 1])->index]
                .to;
  const uint32_t length = trials->fired->len;
  trials->credit = length > USUAL_LENGTH ? trials->credit - length : trials->credit + 2 * length;
  if (length == trials->long_limit)
    trials->long_limit = MIN(4 * length, GREATEST_LENGTH);
  Claim *claim = place < trials->program->n_sites ? trials->claims[place] : nullptr;
  if (claim == nullptr || !claim->is_open || !starts_in_range(trials, start))
    return;
  /* Shortening needs the solver. */
  (trials->has_many_quotients ? ledger_refute_by_shortest : ledger_refute)(job->ledger, claim,
                                                                           trace_of_run(trials));
}

static void prepare(Trials *trials) {
  const Model *model = trials->job->model;
  const Ledger *ledger = trials->job->ledger;
  trials->random = g_rand_new_with_seed(0);
  trials->rules = ARENA_NEW(trials->arena, GPtrArray *, model->predicates->len);
  trials->ranges = ARENA_NEW(trials->arena, Interval *, model->rules->len);
  trials->claims = ARENA_NEW(trials->arena, Claim *, trials->program->n_sites);
  for (PredicateId id = 0; id < model->predicates->len; id++)
    trials->rules[id] = g_ptr_array_new();
  for (uint32_t i = 0; i < model->rules->len; i++)
    g_ptr_array_add(trials->rules[trials->program->courses[i].from], model->rules->pdata[i]);
  for (uint32_t i = 0; i < ledger->n_claims; i++) {
    const Property *property = ledger->claims[i].property;
    if (property->kind == PROPERTY_UNSAFE && property->pattern.multiset.n_counts == 1 &&
        property->pattern.multiset.counts[0].predicate < trials->program->n_sites)
      trials->claims[property->pattern.multiset.counts[0].predicate] = &ledger->claims[i];
  }
}

static bool advance(Strategy *strategy, Work until) {
  Trials *trials = (Trials *)strategy;
  if (trials->random == nullptr)
    prepare(trials);
  const Work start = trials->job->budget->work;
  while (job_has_time(trials->job, MAX(until, start + SHORTEST_SLICE)))
    run_once(trials);
  trials->spent += trials->job->budget->work - start;
  return trials->spent < TOTAL_WORK;
}

static void trials_free(Strategy *strategy) {
  Trials *trials = (Trials *)strategy;
  for (guint id = 0; trials->rules != nullptr && id < trials->job->model->predicates->len; id++)
    g_ptr_array_unref(trials->rules[id]);
  g_clear_pointer(&trials->random, g_rand_free);
  g_ptr_array_unref(trials->fired);
  g_array_unref(trials->values);
  arena_free(trials->arena);
  g_free(trials);
}

static bool has_many_quotients(const Model *model) {
  for (uint32_t i = 0; i < model->rules->len; i++) {
    uint32_t count = 0;
    for (Variable v = 0; v < model_rule(model, i)->scope.size; v++)
      count += division_exists(model->program->courses[i].divisions[v]);
    if (count >= MANY_QUOTIENTS)
      return true;
  }
  return false;
}

static void add_trials(Schedule *schedule, Job *job) {
  Trials *trials = g_new(Trials, 1);
  *trials = (Trials){.strategy = {.advance = advance, .free = trials_free},
                     .job = job,
                     .program = job->model->program,
                     .arena = arena_new(),
                     .too_large = power_of_two(MAX_VALUE_BITS),
                     .has_many_quotients = has_many_quotients(job->model),
                     .long_limit = USUAL_LENGTH,
                     .fired = g_ptr_array_new(),
                     .values = g_array_sized_new(false, false, sizeof(Number), 1)};
  schedule_add(schedule, &trials->strategy, (Share){0.5, trials->has_many_quotients ? 0 : DELAY});
}

Result *check_with_trials(const Model *model, const CheckOptions *options, Budget *budget) {
  CheckOptions extended = *options;
  extended.add_strategies = model->program != nullptr ? add_trials : nullptr;
  return check_model(model, &extended, budget);
}

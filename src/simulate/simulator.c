#include "simulate/simulator.h"

#include "search/sample/completion.h"
#include "search/sample/successors.h"
#include "simulate/enabling.h"

constexpr int STARTS_TRIED = 200;
constexpr int DRAWS_PER_MATCH = 16;
constexpr int LISTED_PER_MATCH = 4;
/* A random step is among the first so many matches of its rule, unless none of them fires. */
constexpr int MOST_COUNTED_MATCHES = 10'000;
constexpr int ATOMS_CONSULTED = 64;

struct Simulator {
  Collector collector; /* first, so that it leads back to the simulator */
  Configuration *start;
  const Solver *solver;
  const Model *model;
  Dice dice;
  Arena *arena;
  Arena *scratch; /* for one rule in one configuration */
  Image *image;
  const Completion **completions; /* by rule, each made on first use */
  const Rule **order;             /* a permutation of the rules */
};

/* The matches of a rule, and the way to complete each. */
typedef struct {
  const Rule *rule;
  Matches matches;
  const Completion *completion;
} Attempt;

static void collect_start(Collector *collector, [[maybe_unused]] const Rule *rule,
                          [[maybe_unused]] const Number *values, Image *image) {
  ((Simulator *)collector)->start = image_configuration(image);
}

/* The finaliser of SplitMix64, since the dice's first rolls hardly differ between close states. */
static uint64_t scramble(uint64_t seed) {
  seed = (seed ^ (seed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  seed = (seed ^ (seed >> 27)) * UINT64_C(0x94d049bb133111eb);
  return seed ^ (seed >> 31);
}

Simulator *simulator_new(const Solver *solver, const Model *model, uint64_t seed) {
  Simulator *simulator = g_new(Simulator, 1);
  Arena *arena = arena_new();
  *simulator =
      (Simulator){.collector = {collect_start},
                  .solver = solver,
                  .model = model,
                  .dice = dice_new(solver),
                  .arena = arena,
                  .scratch = arena_new(),
                  .image = image_new(),
                  .completions = ARENA_NEW(arena, const Completion *, model->rules->len),
                  .order = ARENA_COPY(arena, const Rule *, model->rules->pdata, model->rules->len)};
  simulator->dice.state = scramble(seed);
  return simulator;
}

void simulator_free(Simulator *simulator) {
  dice_clear(&simulator->dice);
  arena_free(simulator->arena);
  arena_free(simulator->scratch);
  image_free(simulator->image);
  g_free(simulator);
}

Trace *simulator_start(Simulator *simulator, uint32_t n_copies) {
  Stepper *stepper = stepper_new(simulator->solver, simulator->model, &simulator->collector);
  stepper_seed(stepper, scramble(simulator->dice.state));
  for (int i = 0; i < STARTS_TRIED && simulator->start == nullptr; i++)
    stepper_start_between(stepper, n_copies, n_copies);
  stepper_free(stepper);
  if (simulator->start == nullptr)
    return nullptr;
  Trace *run = trace_new();
  trace_append(run, nullptr, g_steal_pointer(&simulator->start), nullptr, 0);
  return run;
}

/* Values of some of its atoms are worth drawing again, and so is an identity above them all. */
static void consult(Dice *dice, const Configuration *configuration) {
  g_array_set_size(dice->numbers, 0);
  g_array_set_size(dice->identities, 0);
  Number unused = NUMBER_ZERO;
  const uint32_t size = configuration->n_atoms, first = dice_roll(dice, size);
  for (uint32_t i = 0; i < size; i++) {
    const GroundAtom *atom = &configuration->atoms[(first + i) % size];
    for (uint32_t j = 0; j < atom->predicate->arity; j++) {
      const Sort *sort = atom->predicate->fields[j].sort;
      if (i < ATOMS_CONSULTED)
        dice_remember(dice, sort, atom->values[j]);
      if (sort == &sort_id && number_compare(atom->values[j], unused) >= 0)
        unused = number_add(number_floor(atom->values[j]), NUMBER_ONE);
    }
  }
  g_array_append_val(dice->identities, unused);
}

static const Completion *plan(Arena *arena, const Rule *rule, const bool *is_bound) {
  bool *is_given = ARENA_COPY(arena, bool, is_bound, rule->scope.size);
  for (uint32_t i = 0; i < rule->left.n_atoms; i++)
    for (uint32_t j = 0; j < rule->left.atoms[i].predicate->arity; j++)
      is_given[rule->left.atoms[i].arguments[j]] = true;
  return completion_new(arena, &rule->scope, rule->guard, is_given);
}

/* False if the configuration lacks the rule's atoms without arguments. */
static bool attempt_begin(Simulator *simulator, const Configuration *before, Wish wish,
                          Attempt *attempt) {
  const Rule *rule = wish.rule;
  if (!budget_spend(simulator->solver->budget, 5) ||
      !counts_include(before->counts, before->n_counts, rule->left.counts, rule->left.n_counts))
    return false;
  arena_reset(simulator->scratch);
  Valuation *valuation = ARENA_NEW(simulator->scratch, Valuation, 1);
  *valuation = valuation_new(simulator->scratch, &rule->scope);
  if (simulator->completions[rule->index] == nullptr)
    simulator->completions[rule->index] = plan(simulator->arena, rule, valuation->is_bound);
  for (uint32_t i = 0; i < wish.n_bindings; i++) {
    valuation->values[wish.bindings[i].variable] = wish.bindings[i].value;
    valuation->is_bound[wish.bindings[i].variable] = true;
  }
  *attempt = (Attempt){
      rule, rule_matches(simulator->scratch, rule, before, valuation, simulator->solver->budget),
      wish.n_bindings > 0 ? plan(simulator->scratch, rule, valuation->is_bound)
                          : simulator->completions[rule->index]};
  matches_start(&attempt->matches, simulator->scratch);
  return true;
}

static Firing firing_of(const Attempt *attempt) {
  const Matches *matches = &attempt->matches;
  return (Firing){attempt->rule, matches->configuration, matches->is_taken,
                  matches->valuation->values};
}

static bool draw(Simulator *simulator, const Attempt *attempt) {
  const Firing firing = firing_of(attempt);
  image_clear(simulator->image);
  return completion_draw(attempt->completion, attempt->matches.valuation, &simulator->dice) &&
         firing_blocker(&firing, simulator->image->arena, simulator->solver->budget) == nullptr;
}

static bool is_ground(const Valuation *valuation) {
  for (Variable v = 0; v < valuation->scope->size; v++)
    if (!valuation->is_bound[v])
      return false;
  return true;
}

/* Gives the current match values with which it fires, if there are any. */
static bool complete(Simulator *simulator, const Attempt *attempt) {
  if (is_ground(attempt->matches.valuation))
    return draw(simulator, attempt);
  for (int i = 0; i < DRAWS_PER_MATCH && (i == 0 || simulator->dice.n_ways > 1);
       i++, simulator->dice.turn++)
    if (draw(simulator, attempt))
      return true;
  return match_can_fire(simulator->solver, attempt->rule, &attempt->matches);
}

static Configuration *fire(Simulator *simulator, const Attempt *attempt) {
  const Firing firing = firing_of(attempt);
  firing_apply(&firing, simulator->image, simulator->solver->budget);
  dice_fill_image(&simulator->dice, simulator->image);
  return image_configuration(simulator->image);
}

/* Goes once round the matches, from a random one on, until one fires. */
static bool find_random_match(Simulator *simulator, Attempt *attempt) {
  uint32_t n_matches = 0;
  while (n_matches < MOST_COUNTED_MATCHES && matches_next(&attempt->matches))
    n_matches++;
  matches_rewind(&attempt->matches);
  const uint64_t first = dice_roll(&simulator->dice, n_matches);
  simulator->dice.turn = dice_roll(&simulator->dice, UINT16_MAX);
  for (uint64_t i = 0; n_matches > 0 && matches_next(&attempt->matches); i++)
    if (i >= first && complete(simulator, attempt))
      return true;
  for (uint64_t i = 0; i < first && matches_next(&attempt->matches); i++)
    if (complete(simulator, attempt))
      return true;
  return false;
}

/* The rules are shuffled only as far as they are tried. */
bool simulator_step(Simulator *simulator, Trace *run) {
  const Configuration *before = trace_step(run, run->steps->len - 1)->configuration;
  consult(&simulator->dice, before);
  for (uint32_t i = 0, n_rules = simulator->model->rules->len; i < n_rules; i++) {
    const Rule **drawn = &simulator->order[i + dice_roll(&simulator->dice, n_rules - i)],
               *rule = *drawn;
    *drawn = simulator->order[i];
    simulator->order[i] = rule;
    Attempt attempt;
    if (!attempt_begin(simulator, before, (Wish){.rule = rule}, &attempt) ||
        !find_random_match(simulator, &attempt))
      continue;
    g_autoptr(Configuration) after = fire(simulator, &attempt);
    if (budget_stopped(simulator->solver->budget))
      return false;
    trace_append_firing(run, rule, g_steal_pointer(&after), attempt.matches.valuation->values);
    return true;
  }
  return false;
}

static bool leads_there(const Trace *steps, guint first, const Configuration *after) {
  for (guint i = first; i < steps->steps->len; i++)
    if (configuration_equal(trace_step(steps, i)->configuration, after))
      return true;
  return false;
}

/* The rule's steps begin at `first`. */
static void list_match(Simulator *simulator, const Attempt *attempt, guint first, Trace *steps) {
  const guint end = steps->steps->len + LISTED_PER_MATCH;
  simulator->dice.turn = 0;
  for (int i = 0; i < DRAWS_PER_MATCH && steps->steps->len < end; i++, simulator->dice.turn++) {
    if (i == 0 ? complete(simulator, attempt) : draw(simulator, attempt)) {
      g_autoptr(Configuration) after = fire(simulator, attempt);
      if (!leads_there(steps, first, after))
        trace_append_firing(steps, attempt->rule, g_steal_pointer(&after),
                            attempt->matches.valuation->values);
    } else if (i == 0) {
      return;
    }
  }
}

bool simulator_list(Simulator *simulator, const Configuration *configuration, Wish wish,
                    uint32_t most, Trace *steps) {
  Attempt attempt;
  if (!attempt_begin(simulator, configuration, wish, &attempt))
    return true;
  const uint64_t state = simulator->dice.state;
  simulator->dice.state = 0;
  consult(&simulator->dice, configuration);
  const guint first = steps->steps->len;
  while (steps->steps->len <= first + most && matches_next(&attempt.matches))
    list_match(simulator, &attempt, first, steps);
  simulator->dice.state = state;
  const bool is_whole = steps->steps->len <= first + most;
  if (!is_whole)
    g_array_set_size(steps->steps, first + most);
  return is_whole;
}

#include "search/sample/successors.h"

#include "model/key.h"
#include "model/step.h"
#include "search/sample/completion.h"

constexpr int DRAWS_PER_MATCH = 4;
constexpr int DRAWS_PER_COPY = 8;
constexpr int MOST_MATCHES = 64;

/* A scope whose constants are bound for good, and the way to draw what a match leaves open. */
typedef struct {
  Valuation valuation;
  const Completion *completion;
  Matches matches; /* for a rule */
} Plan;

struct Stepper {
  const Model *model;
  Budget *budget;
  Collector *collector;
  Arena *arena;
  Arena *scratch;
  Image *image;
  Dice dice;
  bool has_pools;   /* the dice know the configuration at hand */
  Plan **rules;     /* each made on first use */
  Plan **initials;  /* of each statement, followed by those of its stars */
  GArray *is_taken; /* of bool */
};

Stepper *stepper_new(const Solver *solver, const Model *model, Collector *collector) {
  Stepper *stepper = g_new(Stepper, 1);
  Arena *arena = arena_new();
  *stepper = (Stepper){.model = model,
                       .budget = solver->budget,
                       .collector = collector,
                       .arena = arena,
                       .scratch = arena_new(),
                       .image = image_new(),
                       .dice = dice_new(solver),
                       .rules = ARENA_NEW(arena, Plan *, model->rules->len),
                       .initials = ARENA_NEW(arena, Plan *, model->initials->len),
                       .is_taken = g_array_new(false, true, sizeof(bool))};
  return stepper;
}

void stepper_free(Stepper *stepper) {
  arena_free(stepper->arena);
  arena_free(stepper->scratch);
  image_free(stepper->image);
  dice_clear(&stepper->dice);
  g_array_unref(stepper->is_taken);
  g_free(stepper);
}

/* The first `n_outer` variables, and the arguments of the atoms, will be given. */
static Plan plan_new(Stepper *stepper, const Scope *scope, const Formula *formula, uint32_t n_outer,
                     const Multiset *matched) {
  Plan plan = {.valuation = valuation_new(stepper->arena, scope)};
  bool *is_given = ARENA_NEW(stepper->arena, bool, scope->size);
  for (Variable v = 0; v < scope->size; v++) {
    const Term *definition = scope->variables[v].definition;
    const bool is_constant = definition != nullptr && definition->size == 0 &&
                             sort_contains(scope_sort(scope, v), definition->constant);
    if (is_constant)
      plan.valuation.values[v] = definition->constant;
    is_given[v] = plan.valuation.is_bound[v] = is_constant || v < n_outer;
  }
  for (uint32_t i = 0; i < matched->n_atoms; i++)
    for (uint32_t j = 0; j < matched->atoms[i].predicate->arity; j++)
      is_given[matched->atoms[i].arguments[j]] = true;
  plan.completion = completion_new(stepper->arena, scope, formula, is_given);
  budget_spend(stepper->budget, 20 + 10 * (Work)scope->size);
  return plan;
}

static Plan *plan_of_rule(Stepper *stepper, const Rule *rule) {
  if (stepper->rules[rule->index] == nullptr) {
    Plan *plan = stepper->rules[rule->index] = ARENA_NEW(stepper->arena, Plan, 1);
    *plan = plan_new(stepper, &rule->scope, rule->guard, 0, &rule->left);
    plan->matches =
        rule_matches(stepper->arena, rule, &(Configuration){}, &plan->valuation, stepper->budget);
    plan->matches.filter = rule->formula;
    matches_start(&plan->matches, stepper->arena);
  }
  return stepper->rules[rule->index];
}

static Plan *plans_of_initial(Stepper *stepper, uint32_t index) {
  if (stepper->initials[index] == nullptr) {
    const Initial *initial = model_initial(stepper->model, index);
    Plan *plans = stepper->initials[index] = ARENA_NEW(stepper->arena, Plan, 1 + initial->n_stars);
    plans[0] = plan_new(stepper, &initial->scope, initial->constraint, 0, &(Multiset){});
    for (uint32_t i = 0; i < initial->n_stars; i++)
      plans[1 + i] = plan_new(stepper, &initial->stars[i].scope, initial->stars[i].constraint,
                              initial->scope.size, &(Multiset){});
  }
  return stepper->initials[index];
}

static void empty_pools(Dice *dice) {
  g_array_set_size(dice->numbers, 0);
  g_array_set_size(dice->identities, 0);
}

static bool last_key_is_new(const GArray *atoms) {
  for (guint i = 0; i + 1 < atoms->len; i++)
    if (ground_keys_are_equal(&g_array_index(atoms, GroundAtom, i),
                              &g_array_index(atoms, GroundAtom, atoms->len - 1)))
      return false;
  return true;
}

static void add_copy(Stepper *stepper, const Star *star, Plan *plan, const Valuation *outer) {
  Image *image = stepper->image;
  for (Variable v = 0; v < outer->scope->size; v++)
    plan->valuation.values[v] = outer->values[v];
  for (uint32_t i = 0; i < DRAWS_PER_COPY; i++) {
    stepper->dice.turn = i == 0 ? image->atoms->len : dice_roll(&stepper->dice, UINT16_MAX);
    if (!completion_draw(plan->completion, &plan->valuation, &stepper->dice))
      continue;
    if (star->atom.predicate->arity == 0) {
      const Count count = {star->atom.predicate->id, 1};
      g_array_append_val(image->counts, count);
      return;
    }
    image_add_instance(image, &star->atom, plan->valuation.values);
    if (last_key_is_new(image->atoms))
      return;
    g_array_set_size(image->atoms, image->atoms->len - 1);
  }
}

void stepper_seed(Stepper *stepper, uint64_t state) {
  stepper->dice.state = state;
}

void stepper_start(Stepper *stepper, uint32_t n_copies) {
  stepper_start_between(stepper, 0, n_copies);
}

void stepper_start_between(Stepper *stepper, uint32_t fewest, uint32_t most) {
  Dice *dice = &stepper->dice;
  const uint32_t index = dice_roll(dice, stepper->model->initials->len);
  const Initial *initial = model_initial(stepper->model, index);
  Plan *plans = plans_of_initial(stepper, index);
  empty_pools(dice);
  for (uint32_t i = 0; i <= MAX(most, 1); i++)
    dice_remember(dice, &sort_id, number_from_int(i));
  dice->turn = dice_roll(dice, UINT16_MAX);
  if (!completion_draw(plans[0].completion, &plans[0].valuation, dice))
    return;
  Image *image = stepper->image;
  image_clear(image);
  g_array_append_vals(image->counts, initial->multiset.counts, initial->multiset.n_counts);
  for (uint32_t i = 0; i < initial->multiset.n_atoms; i++)
    image_add_instance(image, &initial->multiset.atoms[i], plans[0].valuation.values);
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const uint32_t n_own =
        initial->n_stars == 1 ? most : fewest + dice_roll(dice, most - fewest + 1);
    for (uint32_t copy = 0; copy < n_own; copy++)
      add_copy(stepper, &initial->stars[i], &plans[1 + i], &plans[0].valuation);
  }
  stepper->collector->collect(stepper->collector, nullptr, nullptr, image);
}

static void fill_pools(Stepper *stepper, const Configuration *configuration) {
  Dice *dice = &stepper->dice;
  empty_pools(dice);
  uint64_t used = 0; /* the small identities */
  for (uint32_t i = 0; i < configuration->n_atoms; i++) {
    const GroundAtom *atom = &configuration->atoms[i];
    for (uint32_t j = 0; j < atom->predicate->arity; j++) {
      const Sort *sort = atom->predicate->fields[j].sort;
      dice_remember(dice, sort, atom->values[j]);
      if (sort == &sort_id && number_is_small(atom->values[j]))
        used |= UINT64_C(1) << (number_small_value(atom->values[j]) & 63);
    }
  }
  const Number unused = number_from_int(used == UINT64_MAX ? 0 : __builtin_ctzll(~used));
  g_array_append_val(dice->identities, unused);
  stepper->has_pools = true;
}

static void fire(Stepper *stepper, const Firing *firing) {
  arena_reset(stepper->scratch);
  if (firing_blocker(firing, stepper->scratch, stepper->budget) != nullptr)
    return;
  Image *image = stepper->image;
  firing_apply(firing, image, stepper->budget);
  dice_fill_image(&stepper->dice, image);
  if (!budget_stopped(stepper->budget))
    stepper->collector->collect(stepper->collector, firing->rule, firing->values, image);
}

static void step_by(Stepper *stepper, const Rule *rule, const Configuration *configuration) {
  Plan *plan = plan_of_rule(stepper, rule);
  Dice *dice = &stepper->dice;
  plan->matches.configuration = configuration;
  plan->matches.is_taken = (bool *)stepper->is_taken->data;
  const Firing firing = {rule, configuration, plan->matches.is_taken, plan->valuation.values};
  for (uint32_t n_matches = 0; n_matches < MOST_MATCHES && matches_next(&plan->matches);
       n_matches++) {
    if (!stepper->has_pools)
      fill_pools(stepper, configuration);
    dice->turn = dice_roll(dice, UINT16_MAX);
    for (uint32_t n_draws = 0; n_draws == 0 || n_draws < MIN(dice->n_ways, DRAWS_PER_MATCH);
         n_draws++, dice->turn++)
      if (completion_draw(plan->completion, &plan->valuation, dice))
        fire(stepper, &firing);
  }
  matches_rewind(&plan->matches);
}

void stepper_step(Stepper *stepper, const Configuration *configuration) {
  stepper->has_pools = false;
  g_array_set_size(stepper->is_taken, configuration->n_atoms + 1);
  budget_spend(stepper->budget, stepper->model->rules->len);
  for (uint32_t i = 0; i < stepper->model->rules->len; i++) {
    const Rule *rule = model_rule(stepper->model, i);
    if (counts_include(configuration->counts, configuration->n_counts, rule->left.counts,
                       rule->left.n_counts))
      step_by(stepper, rule, configuration);
  }
}

#include "invariant/rates.h"

#include "constraint/cases.h"

constexpr uint32_t MAX_RATES = 32;

static bool is_turn(const Rule *rule) {
  return rule->left.n_atoms == 1 && rule->right.n_atoms == 1 &&
         rule->left.atoms[0].predicate == rule->right.atoms[0].predicate;
}

static Interval step_of(const Conjunction *turn, Variable before, Variable after) {
  if (!sort_is_integral(conjunction_sort(turn, before)) ||
      !sort_is_integral(conjunction_sort(turn, after)))
    return (Interval){};
  return before == after ? (Interval){limit_at(NUMBER_ZERO), limit_at(NUMBER_ZERO)}
                         : interval_integers(conjunction_range(turn, after, before));
}

/* Widens the steps, which are by field and at first null, to what the rule can add. */
static Interval *add_steps(Interval *steps, const Solver *solver, const Flow *flow,
                           const Rule *rule, Arena *arena) {
  const Atom before = rule->left.atoms[0];
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(solver, &rule->scope));
  cases_require(cases, flow_formula(flow, before.predicate->id), before.arguments);
  cases_require(cases, rule->guard, nullptr);
  for (Conjunction *turn = nullptr; (turn = cases_next(cases)) != nullptr; conjunction_free(turn)) {
    const bool is_first = steps == nullptr;
    if (is_first)
      steps = ARENA_NEW(arena, Interval, before.predicate->arity);
    for (Variable v = 0; v < before.predicate->arity; v++) {
      const Interval step = step_of(turn, before.arguments[v], rule->right.atoms[0].arguments[v]);
      steps[v] = is_first ? step : interval_hull(steps[v], step);
    }
  }
  return steps;
}

/* The most that a turn adds to the field times the sign. */
static Limit gain(Interval step, int sign) {
  return sign > 0 ? step.high : limit_negate(step.low);
}

static Term signed_field(Arena *arena, Variable field, int sign) {
  return term_scale(arena, term_of_variable(arena, field), number_from_int(sign));
}

/* Adds a rate for each total that may rise, against a field that always falls. If that falls
 * steadily, a total that always falls has one too. */
static void add_rates(GArray *rates, const Interval *steps, uint32_t arity, Term falling,
                      Number fall, Arena *arena) {
  const Variable counter = falling.monomials[0].variable;
  const int least_sign = interval_is_point(steps[counter]) ? -1 : 1;
  for (Variable total = 0; total < arity; total++) {
    for (int sign = -1; sign <= 1 && rates->len < MAX_RATES; sign += 2) {
      const Limit rise = gain(steps[total], sign);
      if (!rise.is_finite || number_is_zero(rise.value) || number_sign(rise.value) < least_sign ||
          interval_is_point(steps[total]) || total == counter)
        continue;
      const Term rate = term_add_multiple(arena, term_scale(arena, falling, rise.value), fall,
                                          signed_field(arena, total, sign));
      g_array_append_val(rates, rate);
    }
  }
}

static Terms rates_of_steps(const Interval *steps, uint32_t arity, Arena *arena) {
  g_autoptr(GArray) rates = g_array_new(false, false, sizeof(Term));
  for (Variable counter = 0; counter < arity; counter++) {
    for (int sign = -1; sign <= 1; sign += 2) {
      const Limit most = gain(steps[counter], sign);
      if (most.is_finite && number_sign(most.value) < 0)
        add_rates(rates, steps, arity, signed_field(arena, counter, sign),
                  number_negate(most.value), arena);
    }
  }
  return (Terms){ARENA_COPY(arena, Term, rates->data, rates->len), rates->len};
}

const Terms *rates_find(const Solver *solver, const Model *model, const Flow *flow, Arena *arena) {
  Interval **steps = ARENA_NEW(arena, Interval *, model->predicates->len);
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    if (!is_turn(rule))
      continue;
    const PredicateId id = rule->left.atoms[0].predicate->id;
    steps[id] = add_steps(steps[id], solver, flow, rule, arena);
  }
  Terms *rates = ARENA_NEW(arena, Terms, model->predicates->len);
  bool has_any = false;
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    if (steps[id] != nullptr)
      rates[id] = rates_of_steps(steps[id], model_predicate(model, id)->arity, arena);
    has_any |= rates[id].size > 0;
  }
  return has_any ? rates : nullptr;
}

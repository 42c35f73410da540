#include "read/spec/counters.h"

constexpr int WORK_PER_COUNTER = 10;

/* The atom of all counters in a new scope, where each is the variable of the same index. */
typedef struct {
  Scope scope;
  Atom atom;
} State;

static const Predicate *add_predicate(Model *model, const Spec *spec) {
  uint32_t arity = spec->counters->len;
  Field *fields = ARENA_NEW(model->arena, Field, arity);
  for (PredicateId counter = 0; counter < arity; counter++)
    fields[counter] = (Field){.name = spec_counter(spec, counter)->name, .sort = &sort_nat};
  return model_add_predicate(model, (Predicate){.name = "counters",
                                                .fields = fields,
                                                .arity = arity,
                                                .span = spec_counter(spec, 0)->span});
}

static State state_new(Arena *arena, const Predicate *predicate) {
  Scope scope = {.arena = arena};
  Variable *arguments = ARENA_NEW(arena, Variable, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++)
    arguments[i] = scope_add(&scope, predicate->fields[i].name, &sort_nat);
  return (State){scope, {predicate, arguments}};
}

static Multiset multiset_of(Arena *arena, Atom atom) {
  return multiset_new(arena, nullptr, 0, &atom, 1);
}

static const Formula *formula_of_box(const Scope *scope, Box box) {
  g_autofree const Formula **parts = g_new(const Formula *, box.n_ranges);
  for (uint32_t i = 0; i < box.n_ranges; i++)
    parts[i] = net_range_formula(scope, box.ranges[i].place, box.ranges[i]);
  return formula_all(scope->arena, parts, box.n_ranges);
}

static Term term_of_update(Arena *arena, const Update *update) {
  g_autofree Monomial *monomials = g_new(Monomial, update->n_sources);
  for (uint32_t i = 0; i < update->n_sources; i++)
    monomials[i] = (Monomial){NUMBER_ONE, update->sources[i]};
  return term_of_sum(arena, monomials, update->n_sources, number_from_int(update->constant));
}

/* No guard is needed against a negative result, since the fields are `nat`. */
static void add_rule(Model *model, const Predicate *predicate, const Spec *spec, uint32_t index) {
  Arena *arena = model->arena;
  const SpecRule *rule = spec_rule(spec, index);
  State before = state_new(arena, predicate);
  Variable *after = ARENA_COPY(arena, Variable, before.atom.arguments, predicate->arity);
  for (uint32_t i = 0; i < rule->n_updates; i++)
    after[rule->updates[i].counter] =
        scope_argument(&before.scope, term_of_update(arena, &rule->updates[i]), &sort_nat);
  model_add_rule(model, (Rule){.name = spec_rule_name(model, index),
                               .span = rule->span,
                               .scope = before.scope,
                               .left = multiset_of(arena, before.atom),
                               .right = multiset_of(arena, (Atom){predicate, after}),
                               .formula = formula_of_box(&before.scope, rule->guard)});
}

static void add_target(Model *model, const Predicate *predicate, const GArray *targets) {
  State state = state_new(model->arena, predicate);
  const Box *boxes = (const Box *)targets->data;
  g_autofree const Formula **cases = g_new(const Formula *, targets->len);
  for (uint32_t i = 0; i < targets->len; i++)
    cases[i] = formula_of_box(&state.scope, boxes[i]);
  net_add_target_pattern(model,
                         pattern_new(state.scope, multiset_of(model->arena, state.atom),
                                     formula_any(model->arena, cases, targets->len), nullptr, 0),
                         boxes[0].span);
}

void spec_build_counters(Model *model, const Spec *spec, Budget *budget) {
  const Predicate *predicate = add_predicate(model, spec);
  State start = state_new(model->arena, predicate);
  model_add_initial(model, (Initial){.span = spec->initial.span,
                                     .scope = start.scope,
                                     .multiset = multiset_of(model->arena, start.atom),
                                     .formula = formula_of_box(&start.scope, spec->initial)});
  for (uint32_t i = 0; i < spec->rules->len; i++) {
    if (!budget_spend(budget, (Work)WORK_PER_COUNTER * predicate->arity))
      return;
    add_rule(model, predicate, spec, i);
  }
  add_target(model, predicate, spec->targets);
}

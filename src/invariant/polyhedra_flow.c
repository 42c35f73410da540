#include "invariant/polyhedra_flow.h"

#include "constraint/cases.h"
#include "constraint/projection.h"

/* Enum fields tell cells apart as long as they make no more keys than this. */
constexpr int MAX_KEYS = 32;
/* A cell grows by hulls for so many rounds, then by widening, and at last only loses literals. */
constexpr int ROUNDS_OF_HULLS = 2;
constexpr int ROUNDS_OF_WIDENING = 12;
#define INITIAL_ORIGIN UINT32_MAX

typedef struct {
  uint32_t origin;
  uint32_t n_rounds;      /* in which it has grown */
  bool has_grown;         /* in this round */
  const Formula *formula; /* of the cell; null until it is asked for */
  Convex before;          /* the round; no set in its first */
} History;

typedef struct {
  GArray *cells;     /* of Convex */
  GArray *histories; /* of History */
  const Formula *formula;
  uint32_t n_key_fields; /* the enum fields below this one tell cells apart */
  uint64_t changed_at;
} Shelf;

struct Flow {
  const Solver *solver;
  const Model *model;
  bool by_rule;
  const Terms *rates;
  Arena *arena;
  const Literals *thresholds; /* null until there is something to widen */
  Shelf *shelves;             /* by predicate */
  Shelf *targets;             /* the same, but while narrowing the next ones */
  uint64_t clock;
  uint64_t *applied_at; /* by rule */
  uint32_t next;        /* in the round: the initial statements, and then the rules */
  bool has_widened;
  bool has_narrowed;
};

static Shelf *shelves_new(const Model *model) {
  Shelf *shelves = g_new(Shelf, model->predicates->len);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    Shelf *shelf = &shelves[id];
    *shelf = (Shelf){g_array_new(false, false, sizeof(Convex)),
                     g_array_new(false, false, sizeof(History)), .formula = &formula_false};
    const Predicate *predicate = model_predicate(model, id);
    for (uint32_t n_keys = 1; shelf->n_key_fields < predicate->arity; shelf->n_key_fields++) {
      n_keys *= MAX(predicate->fields[shelf->n_key_fields].sort->n_values, 1);
      if (n_keys > MAX_KEYS)
        break;
    }
  }
  return shelves;
}

static void shelves_free(Shelf *shelves, const Model *model) {
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    for (guint i = 0; i < shelves[id].cells->len; i++) {
      conjunction_free(g_array_index(shelves[id].cells, Convex, i).set);
      conjunction_free(g_array_index(shelves[id].histories, History, i).before.set);
    }
    g_array_unref(shelves[id].cells);
    g_array_unref(shelves[id].histories);
  }
  g_free(shelves);
}

Flow *flow_new(const Solver *solver, const Model *model, bool by_rule, const Terms *rates) {
  Flow *flow = g_new(Flow, 1);
  *flow = (Flow){solver,      model,
                 by_rule,     rates,
                 arena_new(), .shelves = shelves_new(model),
                 .clock = 1,  .applied_at = g_new0(uint64_t, model->rules->len)};
  flow->targets = flow->shelves;
  return flow;
}

void flow_free(Flow *flow) {
  if (flow->targets != flow->shelves)
    shelves_free(flow->targets, flow->model);
  shelves_free(flow->shelves, flow->model);
  g_free(flow->applied_at);
  arena_free(flow->arena);
  g_free(flow);
}

Cells flow_cells(const Flow *flow, PredicateId predicate) {
  const GArray *cells = flow->shelves[predicate].cells;
  return (Cells){(const Convex *)cells->data, cells->len};
}

const Formula *flow_formula(const Flow *flow, PredicateId predicate) {
  Shelf *shelf = &flow->shelves[predicate];
  if (shelf->formula == nullptr) {
    g_autofree const Formula **cells = g_new(const Formula *, shelf->cells->len);
    for (guint i = 0; i < shelf->cells->len; i++) {
      History *history = &g_array_index(shelf->histories, History, i);
      if (history->formula == nullptr)
        history->formula = convex_formula(g_array_index(shelf->cells, Convex, i), flow->arena);
      cells[i] = history->formula;
    }
    shelf->formula = formula_any(flow->arena, cells, shelf->cells->len);
  }
  return shelf->formula;
}

/* Takes the new value, unless the budget has stopped and so spoilt it. */
static void change_cell(Flow *flow, Shelf *shelf, guint index, Convex value) {
  if (budget_stopped(flow->solver->budget)) {
    conjunction_free(value.set);
    return;
  }
  Convex *cell = &g_array_index(shelf->cells, Convex, index);
  History *history = &g_array_index(shelf->histories, History, index);
  if (history->has_grown)
    conjunction_free(cell->set);
  else
    history->before = *cell;
  history->has_grown = true;
  *cell = value;
  shelf->formula = history->formula = nullptr;
  shelf->changed_at = ++flow->clock;
}

static bool has_key(const Shelf *shelf, Convex cell, const Conjunction *set) {
  for (Variable v = 0; v < shelf->n_key_fields; v++)
    if (sort_is_finite(conjunction_sort(set, v)) && conjunction_values(set, v) != cell.values[v])
      return false;
  return true;
}

/* The set has a single key. */
static void absorb_keyed(Flow *flow, Shelf *shelf, uint32_t origin, const Conjunction *set) {
  guint home = shelf->cells->len;
  for (guint i = 0; i < shelf->cells->len; i++) {
    const Convex cell = g_array_index(shelf->cells, Convex, i);
    if (!has_key(shelf, cell, set))
      continue;
    if (convex_includes(cell, set))
      return;
    if (!flow->by_rule || g_array_index(shelf->histories, History, i).origin == origin)
      home = i;
  }
  Convex value = convex_new(conjunction_copy(set), flow->arena);
  if (home < shelf->cells->len) {
    Conjunction *added = value.set;
    value = convex_join(g_array_index(shelf->cells, Convex, home), value, HULL_JOIN, (Literals){},
                        flow->arena);
    conjunction_free(added);
  } else if (!budget_stopped(flow->solver->budget)) {
    g_array_append_vals(shelf->cells, &(Convex){}, 1);
    g_array_append_vals(shelf->histories, &(History){.origin = origin}, 1);
  }
  change_cell(flow, shelf, home, value);
}

static void absorb(Flow *flow, Shelf *shelf, uint32_t origin, const Conjunction *set) {
  for (Variable v = 0; v < shelf->n_key_fields; v++) {
    const Sort *sort = conjunction_sort(set, v);
    if (!sort_is_finite(sort) || value_set_is_single(conjunction_values(set, v)))
      continue;
    for (ValueSet rest = conjunction_values(set, v); rest != 0; rest &= rest - 1) {
      g_autoptr(Conjunction) part = conjunction_copy(set);
      if (conjunction_fix(part, v, value_set_first(rest)))
        absorb(flow, shelf, origin, part);
    }
    return;
  }
  absorb_keyed(flow, shelf, origin, set);
}

static void produce(Flow *flow, uint32_t origin, const Conjunction *step, Atom atom) {
  Shelf *shelf = &flow->targets[atom.predicate->id];
  if (atom.predicate->arity == 0 && shelf->cells->len > 0)
    return;
  g_autofree const Sort **sorts = g_new(const Sort *, atom.predicate->arity + 1);
  for (uint32_t i = 0; i < atom.predicate->arity; i++)
    sorts[i] = atom.predicate->fields[i].sort;
  g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)conjunction_free);
  conjunction_project(step, atom.arguments, sorts, atom.predicate->arity, PROJECT_SHADOW, images);
  for (guint i = 0; i < images->len && !budget_stopped(flow->solver->budget); i++)
    absorb(flow, shelf, origin, g_ptr_array_index(images, i));
}

static void produce_all(Flow *flow, uint32_t origin, const Conjunction *step, Multiset multiset) {
  for (uint32_t i = 0; i < multiset.n_counts; i++)
    produce(flow, origin, step,
            (Atom){.predicate = model_predicate(flow->model, multiset.counts[i].predicate)});
  for (uint32_t i = 0; i < multiset.n_atoms; i++)
    produce(flow, origin, step, multiset.atoms[i]);
}

/* The cases of a clause, whose scope extends that of the step. */
static Cases *clause_cases(const Conjunction *step, const Scope *scope) {
  g_autoptr(Arena) arena = arena_new();
  const uint32_t size = conjunction_size(step);
  return cases_new(conjunction_extend(step, scope_sorts(arena, scope) + size, scope->size - size));
}

/* Takes the cases. */
static void produce_in_cases(Flow *flow, uint32_t origin, Cases *cases, Atom atom) {
  for (Conjunction *part = nullptr; (part = cases_next(cases)) != nullptr; conjunction_free(part))
    produce(flow, origin, part, atom);
  cases_free(cases);
}

static void apply_initial(Flow *flow, const Initial *initial) {
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(flow->solver, &initial->scope));
  cases_require(cases, initial->constraint, nullptr);
  for (Conjunction *step = nullptr; (step = cases_next(cases)) != nullptr; conjunction_free(step)) {
    produce_all(flow, INITIAL_ORIGIN, step, initial->multiset);
    for (uint32_t i = 0; i < initial->n_stars; i++) {
      Cases *copies = clause_cases(step, &initial->stars[i].scope);
      cases_require(copies, initial->stars[i].constraint, nullptr);
      produce_in_cases(flow, INITIAL_ORIGIN, copies, initial->stars[i].atom);
    }
  }
}

static void apply_broadcast(Flow *flow, const Rule *rule, const Conjunction *step,
                            const Broadcast *broadcast) {
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
    const Outcome *outcome = &broadcast->outcomes[i];
    if (outcome->stays || outcome->to.predicate == nullptr)
      continue;
    Cases *cases = clause_cases(step, &broadcast->scope);
    cases_require(cases, broadcast->definition, nullptr);
    cases_require(cases, outcome->when, nullptr);
    cases_require(cases, flow_formula(flow, broadcast->from.predicate->id),
                  broadcast->from.arguments);
    produce_in_cases(flow, rule->index, cases, outcome->to);
  }
}

/* When its inputs last changed; zero if one of them is never produced. */
static uint64_t inputs_changed_at(const Flow *flow, const Rule *rule) {
  uint64_t latest = 1;
  for (uint32_t i = 0; i < rule->left.n_counts + rule->left.n_atoms; i++) {
    const Shelf *shelf =
        &flow->shelves[i < rule->left.n_counts
                           ? rule->left.counts[i].predicate
                           : rule->left.atoms[i - rule->left.n_counts].predicate->id];
    if (shelf->cells->len == 0)
      return 0;
    latest = MAX(latest, shelf->changed_at);
  }
  for (uint32_t i = 0; i < rule->n_broadcasts; i++)
    latest = MAX(latest, flow->shelves[rule->broadcasts[i].from.predicate->id].changed_at);
  return latest;
}

static bool can_add(const Flow *flow, const Rule *rule) {
  bool can = rule->right.n_atoms > 0 || rule->n_broadcasts > 0;
  for (uint32_t i = 0; i < rule->right.n_counts; i++)
    can |= flow->targets[rule->right.counts[i].predicate].cells->len == 0;
  return can;
}

/* `unless` is ignored, which only allows more. */
static void apply_rule(Flow *flow, const Rule *rule) {
  const uint64_t start = flow->clock;
  const bool narrows = flow->targets != flow->shelves;
  if (inputs_changed_at(flow, rule) <= (narrows ? 0 : flow->applied_at[rule->index]) ||
      !can_add(flow, rule))
    return;
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(flow->solver, &rule->scope));
  for (uint32_t i = 0; i < rule->left.n_atoms; i++)
    cases_require(cases, flow_formula(flow, rule->left.atoms[i].predicate->id),
                  rule->left.atoms[i].arguments);
  cases_require(cases, rule->guard, nullptr);
  for (Conjunction *step = nullptr; (step = cases_next(cases)) != nullptr; conjunction_free(step)) {
    produce_all(flow, rule->index, step, rule->right);
    for (uint32_t i = 0; i < rule->n_broadcasts; i++)
      apply_broadcast(flow, rule, step, &rule->broadcasts[i]);
  }
  if (!budget_stopped(flow->solver->budget))
    flow->applied_at[rule->index] = start;
}

static void widen_cell(Flow *flow, PredicateId id, guint index) {
  Shelf *shelf = &flow->shelves[id];
  const History history = g_array_index(shelf->histories, History, index);
  const Convex cell = g_array_index(shelf->cells, Convex, index);
  if (flow->thresholds == nullptr)
    flow->thresholds = find_thresholds(flow->model, flow->arena);
  const Literals thresholds =
      flow->rates == nullptr
          ? flow->thresholds[id]
          : convex_add_bounds(cell, flow->thresholds[id], flow->rates[id], flow->arena);
  change_cell(flow, shelf, index,
              history.n_rounds < ROUNDS_OF_WIDENING
                  ? convex_join(history.before, cell, HULL_WIDEN, thresholds, flow->arena)
                  : convex_weaken(history.before, cell, flow->arena));
  flow->has_widened = true;
}

/* Whether any cell has grown. */
static bool end_round(Flow *flow) {
  bool has_grown = false;
  for (PredicateId id = 0; id < flow->model->predicates->len; id++) {
    for (guint i = 0; i < flow->shelves[id].cells->len; i++) {
      History *history = &g_array_index(flow->shelves[id].histories, History, i);
      if (!history->has_grown)
        continue;
      if (history->n_rounds >= ROUNDS_OF_HULLS)
        widen_cell(flow, id, i);
      g_clear_pointer(&history->before.set, conjunction_free);
      history->has_grown = false;
      history->n_rounds++;
      has_grown = true;
    }
  }
  return has_grown;
}

static bool run_round(Flow *flow) {
  const Model *model = flow->model;
  for (; flow->next < model->initials->len + model->rules->len; flow->next++) {
    if (flow->next < model->initials->len)
      apply_initial(flow, model_initial(model, flow->next));
    else
      apply_rule(flow, model_rule(model, flow->next - model->initials->len));
    if (!budget_spend(flow->solver->budget, 2) || budget_stopped(flow->solver->budget))
      return false;
  }
  return true;
}

/* A join may lose a facet, so a narrowed cell gets back those of the cell that it came from. */
static void keep_within(Flow *flow, Shelf *narrowed, const Shelf *wide) {
  for (guint i = 0; i < narrowed->cells->len; i++) {
    for (guint j = 0; j < wide->cells->len; j++) {
      const Convex cell = g_array_index(narrowed->cells, Convex, i);
      const Convex source = g_array_index(wide->cells, Convex, j);
      if (!has_key(wide, source, cell.set) || convex_includes(source, cell.set))
        continue;
      g_autoptr(Conjunction) both = conjunction_copy(cell.set);
      if (conjunction_add_all(both, source.literals, nullptr))
        change_cell(flow, narrowed, i, convex_new(g_steal_pointer(&both), flow->arena));
    }
  }
}

/* Narrowing is one round into empty cells. Those are then checked, and grown, like any others. */
bool flow_run(Flow *flow) {
  while (run_round(flow)) {
    if (flow->targets != flow->shelves) {
      for (PredicateId id = 0; id < flow->model->predicates->len && !flow->by_rule; id++)
        keep_within(flow, &flow->targets[id], &flow->shelves[id]);
      shelves_free(flow->shelves, flow->model);
      flow->shelves = flow->targets;
      for (guint i = 0; i < flow->model->rules->len; i++)
        flow->applied_at[i] = 0;
    }
    if (end_round(flow)) {
      flow->next = flow->model->initials->len;
    } else if (flow->has_widened && !flow->has_narrowed) {
      g_assert(flow->model->predicates->len > 0);
      flow->has_narrowed = true;
      flow->targets = shelves_new(flow->model);
      flow->next = 0;
    } else {
      return true;
    }
  }
  return false;
}

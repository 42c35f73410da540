#include "proof/census.h"

#include "proof/bystander.h"

/* A view with more cells is not split further: each cell costs a dimension. */
constexpr int LARGE_VIEW = 12;
/* Where a bound is to follow from `never` lemmas, they need the atoms that break it by name. */
constexpr int MOST_NAMED_FOR_BOUND = 8;

Census census_new(Obligation *obligation) {
  return (Census){obligation, g_array_new(FALSE, FALSE, sizeof(Cell)),
                  g_array_new(FALSE, FALSE, sizeof(Sum))};
}

void census_clear(Census *census) {
  g_array_unref(census->cells);
  g_array_unref(census->sums);
}

void census_begin(Census *census) {
  g_array_set_size(census->cells, 0);
  g_array_set_size(census->sums, 0);
}

static Cell cell_at(const Census *census, uint32_t index) {
  return g_array_index(census->cells, Cell, index);
}

static bool is_in_view(Cell cell, const Predicate *predicate, uint32_t view) {
  return cell.kind.predicate == predicate && cell.view == view;
}

static uint32_t view_size(const Census *census, const Predicate *predicate, uint32_t view) {
  uint32_t size = 0;
  for (uint32_t i = 0; i < census->cells->len; i++)
    size += is_in_view(cell_at(census, i), predicate, view);
  return size;
}

/* The total of the cells that lie within the kind. False if some cell lies across it. */
static bool count_in_view(const Census *census, Kind kind, uint32_t view, Term *count) {
  *count = term_of_constant(NUMBER_ZERO);
  for (uint32_t i = 0; i < census->cells->len; i++) {
    Cell cell = cell_at(census, i);
    if (!is_in_view(cell, kind.predicate, view) || !kind_meets(kind, cell.kind))
      continue;
    if (!kind_includes(kind, cell.kind))
      return false;
    *count = term_add_multiple(census->obligation->arena, *count, NUMBER_ONE, cell.count);
  }
  return true;
}

static Term new_count(Census *census, const Predicate *predicate) {
  Obligation *obligation = census->obligation;
  return term_of_variable(obligation->arena,
                          scope_add(&obligation->scope, predicate->name, &sort_nat));
}

static void open_view(Census *census, const Predicate *predicate, uint32_t view) {
  if (view_size(census, predicate, view) > 0)
    return;
  Cell cell = {.kind = {predicate, nullptr}, .view = view};
  if (view == 0)
    cell.count = new_count(census, predicate);
  else
    count_in_view(census, cell.kind, 0, &cell.count);
  g_array_append_val(census->cells, cell);
}

void kind_split(Arena *arena, Kind whole, Kind kind, GArray *parts) {
  uint32_t first = parts->len;
  g_array_append_val(parts, whole);
  if (!kind_meets(whole, kind))
    return;
  const Predicate *predicate = whole.predicate;
  ValueSet *inside = ARENA_NEW(arena, ValueSet, predicate->arity);
  for (uint32_t f = 0; f < predicate->arity; f++)
    if (sort_is_finite(predicate->fields[f].sort))
      inside[f] = kind_values(whole, f);
  for (uint32_t f = 0; f < predicate->arity; f++) {
    if (!sort_is_finite(predicate->fields[f].sort) || (inside[f] & ~kind_values(kind, f)) == 0)
      continue;
    ValueSet *outside = ARENA_COPY(arena, ValueSet, inside, predicate->arity);
    outside[f] &= ~kind_values(kind, f);
    inside[f] &= kind_values(kind, f);
    Kind part = {predicate, outside};
    g_array_append_val(parts, part);
  }
  g_array_index(parts, Kind, first).values = inside;
}

/* The last part gets what the others leave. */
static void split_cell(Census *census, uint32_t index, Kind kind) {
  Obligation *obligation = census->obligation;
  Cell rest = cell_at(census, index);
  g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Kind));
  kind_split(obligation->arena, rest.kind, kind, parts);
  if (parts->len == 1)
    return;
  for (uint32_t i = 0; i + 1 < parts->len; i++) {
    Cell part = {g_array_index(parts, Kind, i), new_count(census, kind.predicate), rest.view};
    rest.count = term_add_multiple(obligation->arena, rest.count, NUMBER_MINUS_ONE, part.count);
    g_array_append_val(census->cells, part);
  }
  rest.kind = g_array_index(parts, Kind, parts->len - 1);
  g_array_index(census->cells, Cell, index) = rest;
  obligation_assert(obligation, "a count is not negative",
                    obligation_at_least(obligation, rest.count, 0));
}

static void distinguish_in_view(Census *census, Kind kind, uint32_t view) {
  open_view(census, kind.predicate, view);
  if (kind.values == nullptr || view_size(census, kind.predicate, view) > LARGE_VIEW)
    return;
  for (uint32_t i = census->cells->len; i-- > 0;)
    if (is_in_view(cell_at(census, i), kind.predicate, view))
      split_cell(census, i, kind);
}

void census_distinguish(Census *census, Kind kind) {
  if (kind.predicate->arity > 0)
    distinguish_in_view(census, kind, 0);
}

static Term count_outside_core(Census *census, Kind kind) {
  if (kind.predicate->arity == 0)
    return bystanders_unnamed(census->obligation, kind.predicate->id);
  Term count;
  uint32_t view = 0;
  do
    distinguish_in_view(census, kind, view);
  while (!count_in_view(census, kind, view++, &count));
  return count;
}

void census_first_view(Census *census, const Predicate *predicate, GArray *cells) {
  Cell whole = {.kind = {predicate, nullptr}};
  whole.count = count_outside_core(census, whole.kind);
  if (predicate->arity == 0)
    g_array_append_val(cells, whole);
  for (uint32_t i = 0; i < census->cells->len; i++)
    if (is_in_view(cell_at(census, i), predicate, 0))
      g_array_append_val(cells, g_array_index(census->cells, Cell, i));
}

static Term sum_outside_core(Census *census, Measure measure) {
  Obligation *obligation = census->obligation;
  const Predicate *predicate = measure.kind.predicate;
  for (uint32_t i = 0; i < census->sums->len; i++) {
    Sum sum = g_array_index(census->sums, Sum, i);
    if (sum.predicate == predicate && sum.field == measure.field)
      return term_of_variable(obligation->arena, sum.variable);
  }
  Term count = count_outside_core(census, (Kind){predicate, nullptr});
  Sum sum = {predicate, measure.field, scope_add(&obligation->scope, "sum", measure_sort(measure))};
  g_array_append_val(census->sums, sum);
  Term total = term_of_variable(obligation->arena, sum.variable);
  obligation_assert(obligation, "a sum over no atoms",
                    formula_or(obligation->arena, obligation_at_least(obligation, count, 1),
                               obligation_compare(obligation, total, RELATION_EQUAL, 0)));
  return total;
}

Term census_outside_core(Census *census, Measure measure) {
  return measure.is_sum ? sum_outside_core(census, measure)
                        : count_outside_core(census, measure.kind);
}

static Truth kind_at_a_glance(const Transition *transition, Atom atom, Kind kind) {
  if (kind_is_whole(kind))
    return TRUTH_TRUE;
  for (uint32_t f = 0; f < atom.predicate->arity; f++)
    if (atom.arguments[f] >= transition->scope->size)
      return TRUTH_OPEN;
  return value_sets_test_kind(transition->values, atom, kind);
}

Term census_share(Census *census, Measure measure, Atom atom) {
  Obligation *obligation = census->obligation;
  Arena *arena = obligation->arena;
  if (atom.predicate != measure.kind.predicate)
    return term_of_constant(NUMBER_ZERO);
  if (measure.is_sum) {
    Variable argument = atom.arguments[measure.field];
    const Term *definition = obligation->scope.variables[argument].definition;
    return definition != nullptr ? *definition : term_of_variable(arena, argument);
  }
  Truth truth = kind_at_a_glance(obligation->transition, atom, measure.kind);
  if (truth != TRUTH_OPEN)
    return term_of_constant(truth == TRUTH_TRUE ? NUMBER_ONE : NUMBER_ZERO);
  Term share = term_of_variable(arena, scope_add(&obligation->scope, "counts", &sort_nat));
  const Formula *inside = kind_formula(arena, measure.kind, atom.arguments);
  const Formula *one = obligation_compare(obligation, share, RELATION_EQUAL, 1);
  const Formula *zero = obligation_compare(obligation, share, RELATION_EQUAL, 0);
  obligation_assert(obligation, "whether a named atom is counted",
                    formula_or(arena, formula_and(arena, inside, one),
                               formula_and(arena, formula_not(arena, inside), zero)));
  return share;
}

const Term *census_measures(Census *census, const Bound *bound) {
  Obligation *obligation = census->obligation;
  Term *terms = ARENA_NEW(obligation->arena, Term, bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++) {
    Measure measure = bound->measures[v];
    const Predicate *predicate = measure.kind.predicate;
    terms[v] = census_outside_core(census, measure);
    if (predicate->arity == 0)
      terms[v].constant = number_from_int(obligation_core_count(obligation, predicate->id));
    for (uint32_t i = 0; predicate->arity > 0 && i < obligation->n_core; i++)
      terms[v] =
          term_add_multiple(obligation->arena, terms[v], NUMBER_ONE,
                            census_share(census, measure, obligation_atom(obligation, i).atom));
  }
  budget_spend(obligation->budget, 20 * (Work)bound->scope.size);
  return terms;
}

/* The atoms of a kind outside the core that a valuation names. */
typedef struct {
  Copies size;
  bool *is_marked;      /* these, and the core */
  const Formula *fails; /* not all of them exist and are of the kind */
} Roll;

static Roll call_roll(Obligation *obligation, Kind kind, const Number *point) {
  Arena *arena = obligation->arena;
  Roll roll = {0, ARENA_NEW(arena, bool, obligation->atoms->len), &formula_false};
  for (uint32_t i = 0; i < obligation->atoms->len; i++) {
    Named named = obligation_atom(obligation, i);
    roll.is_marked[i] = i < obligation->n_core || named_is_of_kind(named, kind, point);
    if (i < obligation->n_core || !roll.is_marked[i])
      continue;
    roll.size++;
    const Formula *holds =
        formula_and(arena, named.exists, kind_formula(arena, kind, named.atom.arguments));
    roll.fails = formula_or(arena, roll.fails, formula_not(arena, holds));
  }
  return roll;
}

static void state_all_named(Obligation *obligation, Cell cell, Roll roll, uint32_t next) {
  obligation_assert(
      obligation, "a count shows one more atom",
      formula_or(obligation->arena,
                 bystander_another_exists(obligation, cell.kind, next, roll.is_marked),
                 obligation_compare(obligation, cell.count, RELATION_AT_MOST, roll.size)));
}

static bool reconcile_cell(Obligation *obligation, Cell cell, const Number *point) {
  Roll roll = call_roll(obligation, cell.kind, point);
  int excess = number_compare(term_value(cell.count, point), number_from_int(roll.size));
  if (excess < 0) {
    obligation_assert(obligation, "named atoms are counted",
                      formula_or(obligation->arena, roll.fails,
                                 obligation_at_least(obligation, cell.count, roll.size)));
    return true;
  }
  uint32_t next =
      excess > 0 ? bystander_missing_next_of(obligation, cell.kind, point, obligation->atoms->len)
                 : NO_ATOM;
  if (next != NO_ATOM)
    state_all_named(obligation, cell, roll, next);
  return next != NO_ATOM;
}

/* A sum is that of the named atoms if there are no others, and over `nat` it is no less. */
static bool reconcile_sum(Census *census, Sum sum, const Number *point) {
  Obligation *obligation = census->obligation;
  Arena *arena = obligation->arena;
  Kind all = {sum.predicate, nullptr};
  Roll roll = call_roll(obligation, all, point);
  Term rest = term_of_variable(arena, sum.variable);
  for (uint32_t i = obligation->n_core; i < obligation->atoms->len; i++)
    if (roll.is_marked[i]) {
      Variable argument = obligation_atom(obligation, i).atom.arguments[sum.field];
      rest = term_add_multiple(arena, rest, NUMBER_MINUS_ONE, term_of_variable(arena, argument));
    }
  const Formula *fits = formula_or(
      arena, obligation_at_least(obligation, count_outside_core(census, all), roll.size + 1),
      obligation_compare(obligation, rest, RELATION_EQUAL, 0));
  if (sum.predicate->fields[sum.field].sort == &sort_nat)
    fits = formula_and(arena, fits, obligation_at_least(obligation, rest, 0));
  if (formula_holds(fits, point))
    return false;
  obligation_assert(obligation, "named atoms are summed", formula_or(arena, roll.fails, fits));
  return true;
}

bool census_reconcile(Census *census, const Number *point) {
  bool has_added = false;
  for (uint32_t i = 0; i < census->cells->len; i++)
    has_added |= reconcile_cell(census->obligation, cell_at(census, i), point);
  for (uint32_t i = 0; i < census->sums->len; i++)
    has_added |= reconcile_sum(census, g_array_index(census->sums, Sum, i), point);
  return has_added;
}

bool census_name_one_more(Census *census, const Number *point) {
  Obligation *obligation = census->obligation;
  const bool compares_bound = obligation->goal == nullptr &&
                              obligation->transition->rule == nullptr &&
                              obligation->transition->initial == nullptr;
  const Copies most = compares_bound ? MOST_NAMED_FOR_BOUND : 1;
  for (uint32_t i = 0; i < census->cells->len; i++) {
    Cell cell = cell_at(census, i);
    const Number count = term_value(cell.count, point);
    if (number_is_zero(count))
      continue;
    Roll roll = call_roll(obligation, cell.kind, point);
    if (roll.size < most && number_compare(count, number_from_int(roll.size)) > 0) {
      state_all_named(obligation, cell, roll, bystander_add_next_of(obligation, cell.kind));
      return true;
    }
  }
  return false;
}

bool census_has_unnamed_at(const Census *census, const Predicate *predicate, const Number *point) {
  const Obligation *obligation = census->obligation;
  Number unnamed = NUMBER_ZERO;
  for (uint32_t i = 0; i < census->cells->len; i++)
    if (is_in_view(cell_at(census, i), predicate, 0))
      unnamed = number_add(unnamed, term_value(cell_at(census, i).count, point));
  for (uint32_t i = obligation->n_core; i < obligation->atoms->len; i++)
    if (named_is_of_kind(obligation_atom(obligation, i), (Kind){predicate, nullptr}, point))
      unnamed = number_subtract(unnamed, NUMBER_ONE);
  return number_sign(unnamed) > 0;
}

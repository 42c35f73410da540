#include "search/sample/completion.h"

constexpr int MOST_REMEMBERED = 12;
constexpr int MOST_WAYS = 64;
/* The choice of one variable looks at about so many conjuncts. */
constexpr uint32_t MOST_LOOKS = 100'000;

/* `variable RELATION term`, or `term RELATION variable`, over variables that come earlier. */
typedef struct {
  Term term;
  Relation relation;
  bool is_lower;
  bool is_required; /* it stands at the top of the formula, not in a disjunction */
} Clue;

typedef struct {
  Variable variable;
  const Clue *clues;
  uint32_t n_clues;
  bool is_mentioned;
} Opening;

struct Completion {
  const Formula *formula;
  const Opening *openings;
  uint32_t n_openings;
  bool is_coupled; /* a required linear literal has several open variables */
};

static void find_clues(Arena *arena, const Formula *formula, bool is_required, Variable variable,
                       const bool *is_known, GArray *clues) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    find_clues(arena, formula->children[i], is_required && formula->kind == FORMULA_AND, variable,
               is_known, clues);
  const Literal *literal = &formula->literal;
  if (formula->kind != FORMULA_LITERAL || literal->kind == LITERAL_MEMBER)
    return;
  bool is_mentioned = false;
  for (uint32_t i = 0; i < literal_size(literal); i++) {
    is_mentioned |= literal_variable(literal, i) == variable;
    if (literal_variable(literal, i) != variable && !is_known[literal_variable(literal, i)])
      return;
  }
  if (!is_mentioned)
    return;
  const Term term = literal_term(arena, literal);
  const Number coefficient = term_coefficient(term, variable);
  const Clue clue = {term_add_multiple(arena, term_of_variable(arena, variable),
                                       number_divide(NUMBER_MINUS_ONE, coefficient), term),
                     literal->relation, number_sign(coefficient) < 0, is_required};
  g_array_append_val(clues, clue);
}

/* A variable that an equality fixes comes first, and one without clues last. */
static int urgency(const GArray *clues) {
  int best = 0;
  for (guint i = 0; i < clues->len; i++) {
    const Clue *clue = &g_array_index(clues, Clue, i);
    best = MAX(best, 1 + clue->is_required + 2 * (clue->relation == RELATION_EQUAL));
  }
  return best;
}

static bool couples(const Formula *formula, const bool *is_given) {
  uint32_t n_open = 0;
  for (uint32_t i = 0; formula->kind == FORMULA_LITERAL && i < formula->literal.size; i++)
    n_open += !is_given[literal_variable(&formula->literal, i)];
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    if (couples(formula->children[i], is_given))
      return true;
  return n_open > 1;
}

static Variable most_urgent(Arena *scratch, const Scope *scope, const Formula *formula,
                            const bool *is_known, GArray *clues) {
  Variable best = NO_VARIABLE;
  int best_urgency = -1;
  uint32_t n_looks = 0;
  for (Variable v = 0; v < scope->size && best_urgency < 4 && n_looks < MOST_LOOKS; v++) {
    if (is_known[v])
      continue;
    n_looks += formula->n_children;
    g_array_set_size(clues, 0);
    find_clues(scratch, formula, true, v, is_known, clues);
    const int its_urgency = sort_is_finite(scope_sort(scope, v)) ? 4 : urgency(clues);
    if (its_urgency > best_urgency) {
      best = v;
      best_urgency = its_urgency;
    }
  }
  return best;
}

const Completion *completion_new(Arena *arena, const Scope *scope, const Formula *formula,
                                 const bool *is_given) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) clues = g_array_new(false, false, sizeof(Clue));
  bool *is_known = ARENA_COPY(scratch, bool, is_given, scope->size);
  bool *is_mentioned = ARENA_NEW(scratch, bool, scope->size);
  formula_mark_variables(formula, is_mentioned);
  Opening *openings = ARENA_NEW(arena, Opening, scope->size);
  Completion completion = {formula, openings, 0, couples(formula, is_given)};
  for (Variable v = 0;
       (v = most_urgent(scratch, scope, formula, is_known, clues)) != NO_VARIABLE;) {
    g_array_set_size(clues, 0);
    find_clues(arena, formula, true, v, is_known, clues);
    openings[completion.n_openings++] =
        (Opening){v, ARENA_COPY(arena, Clue, clues->data, clues->len), clues->len, is_mentioned[v]};
    is_known[v] = true;
  }
  return ARENA_COPY(arena, Completion, &completion, 1);
}

Dice dice_new(const Solver *solver) {
  return (Dice){.solver = solver,
                .numbers = g_array_new(false, false, sizeof(Number)),
                .identities = g_array_new(false, false, sizeof(Number)),
                .candidates = g_array_new(false, false, sizeof(Number))};
}

void dice_clear(Dice *dice) {
  g_array_unref(dice->numbers);
  g_array_unref(dice->identities);
  g_array_unref(dice->candidates);
}

/* Knuth's linear congruential generator; the high bits are the good ones. */
uint32_t dice_roll(Dice *dice, uint32_t limit) {
  dice->state = dice->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (uint32_t)(((dice->state >> 32) * limit) >> 32);
}

static void add_once(GArray *values, Number value) {
  for (guint i = 0; i < values->len; i++)
    if (number_equal(g_array_index(values, Number, i), value))
      return;
  g_array_append_val(values, value);
}

static GArray *pool_of(const Dice *dice, const Sort *sort) {
  return sort == &sort_id ? dice->identities : dice->numbers;
}

void dice_remember(Dice *dice, const Sort *sort, Number value) {
  if (!sort_is_finite(sort) && pool_of(dice, sort)->len < MOST_REMEMBERED)
    add_once(pool_of(dice, sort), value);
}

static void offer(Dice *dice, const Sort *sort, Interval range, Number value) {
  if (interval_contains(range, value) && sort_contains(sort, value))
    add_once(dice->candidates, value);
}

/* The plainest value of the range and its neighbours, and the remembered ones in it. */
static void offer_range(Dice *dice, const Sort *sort, Interval range) {
  Number plain;
  if (!interval_choose(sort_is_integral(sort) ? interval_integers(range) : range, &plain))
    return;
  const GArray *pool = pool_of(dice, sort);
  for (guint i = 0; i < pool->len; i++)
    offer(dice, sort, range, g_array_index(pool, Number, i));
  if (sort == &sort_id && dice->candidates->len > 0)
    return;
  offer(dice, sort, range, plain);
  offer(dice, sort, range, number_add(plain, NUMBER_ONE));
  if (range.high.is_finite)
    offer(dice, sort, range, number_subtract(plain, NUMBER_ONE));
}

static void offer_numbers(Dice *dice, const Opening *opening, const Sort *sort,
                          const Number *values) {
  Interval range = {.low = sort->kind == SORT_NAT ? limit_at(NUMBER_ZERO) : (Limit){}};
  for (uint32_t i = 0; i < opening->n_clues; i++) {
    const Clue *clue = &opening->clues[i];
    if (!clue->is_required || clue->relation == RELATION_UNEQUAL)
      continue;
    const Limit limit = {true, clue->relation == RELATION_BELOW, term_value(clue->term, values)};
    if (clue->relation == RELATION_EQUAL) {
      offer(dice, sort, range, limit.value);
      return;
    }
    range = interval_intersect(range, clue->is_lower ? (Interval){.low = limit}
                                                     : (Interval){.high = limit});
  }
  for (uint32_t i = 0; i < opening->n_clues; i++) {
    const Clue *clue = &opening->clues[i];
    if (clue->is_required)
      continue;
    const Number value = term_value(clue->term, values);
    offer(dice, sort, range, value);
    if (clue->relation != RELATION_EQUAL && sort != &sort_id)
      offer(dice, sort, range, number_add(value, clue->is_lower ? NUMBER_ONE : NUMBER_MINUS_ONE));
  }
  offer_range(dice, sort, range);
}

static void offer_all(Dice *dice, const Opening *opening, const Sort *sort, const Number *values) {
  g_array_set_size(dice->candidates, sort->n_values);
  for (uint32_t i = 0; i < sort->n_values; i++)
    g_array_index(dice->candidates, Number, i) = number_from_int(i);
  if (!sort_is_finite(sort))
    offer_numbers(dice, opening, sort, values);
}

Number dice_value(Dice *dice, const Sort *sort) {
  offer_all(dice, &(Opening){}, sort, nullptr);
  return g_array_index(dice->candidates, Number, dice_roll(dice, dice->candidates->len));
}

void dice_fill_image(Dice *dice, Image *image) {
  for (guint i = 0; i < image->open->len; i++) {
    const OpenAtom *open = &g_array_index(image->open, OpenAtom, i);
    for (uint32_t j = 0; j < open->predicate->arity; j++)
      if (open->is_free[j])
        open->values[j] = dice_value(dice, open->predicate->fields[j].sort);
  }
}

static bool draw_one(const Completion *completion, const Opening *opening, Valuation *valuation,
                     Dice *dice) {
  const Variable v = opening->variable;
  offer_all(dice, opening, scope_sort(valuation->scope, v), valuation->values);
  Number *candidates = (Number *)dice->candidates->data;
  uint32_t n_kept = dice->candidates->len;
  valuation->is_bound[v] = true;
  if (opening->is_mentioned && n_kept > 1) {
    n_kept = 0;
    for (guint i = 0; i < dice->candidates->len; i++) {
      valuation->values[v] = candidates[i];
      if (valuation_allows(valuation, completion->formula))
        candidates[n_kept++] = candidates[i];
    }
  }
  budget_spend(dice->solver->budget, 3 + 3 * (Work)dice->candidates->len);
  if (n_kept == 0)
    return false;
  valuation->values[v] =
      candidates[dice->n_ways == 1 ? dice->turn % n_kept : dice_roll(dice, n_kept)];
  dice->n_ways = MIN(MOST_WAYS, dice->n_ways * n_kept);
  return true;
}

bool completion_draw(const Completion *completion, Valuation *valuation, Dice *dice) {
  dice->n_ways = 1;
  uint32_t n_drawn = 0;
  while (n_drawn < completion->n_openings &&
         draw_one(completion, &completion->openings[n_drawn], valuation, dice))
    n_drawn++;
  for (uint32_t i = 0; i < completion->n_openings; i++)
    valuation->is_bound[completion->openings[i].variable] = false;
  if (n_drawn == completion->n_openings && formula_holds(completion->formula, valuation->values))
    return true;
  return completion->is_coupled && valuation_complete(dice->solver, valuation, completion->formula);
}

/* Give the predicates their weights, and the start minus the maximum. While some column has a
 * positive load, raise the weight of a predicate that it consumes, and backtrack if there is none.
 */
#include "invariant/caps.h"

#include "invariant/inequality.h"

/* Raises for one predicate: so many, and two for each row. */
constexpr int SPARE_RAISES = 64;
constexpr int MAX_DEPTH = 10000;
/* Weights that grow past this are chasing each other round a cycle. */
constexpr int MAX_WEIGHT = 16;
/* A lemma with so many raises is extended, so that a chain does not get one for each prefix. */
constexpr int LONG_LEMMA = 32;

constexpr int FEWEST_ROWS = 1000;
constexpr int WORK_PER_CHANGE = 16;
constexpr int SPARE_FAILURES = 4;

struct Caps {
  Arena *arena;
  const Effects *effects;
  Transpose transpose;
  Number *weights;  /* by row */
  Number *loads;    /* by column */
  bool *has_failed; /* by row */
  bool *is_single;  /* by row */
  GArray *pending;  /* columns whose load has turned positive */
  GArray *raises;   /* of Change */
  uint32_t n_raises_left;
  uint32_t depth; /* of the recursion */
  uint64_t work;
  uint64_t work_limit;
  int credit; /* the failures that are left */
};

static void shift_weight(Caps *state, Row row, Number amount) {
  const Transpose *transpose = &state->transpose;
  state->weights[row] = number_add(state->weights[row], amount);
  for (uint32_t i = transpose->starts[row]; i < transpose->starts[row + 1]; i++) {
    const Occurrence *occurrence = &transpose->occurrences[i];
    Number *load = &state->loads[occurrence->column];
    *load = number_add(*load, number_multiply(amount, occurrence->amount));
    if (number_sign(amount) > 0 && number_sign(*load) > 0)
      g_array_append_val(state->pending, occurrence->column);
  }
  state->work += 2 + transpose->starts[row + 1] - transpose->starts[row];
}

static void take_back_raises(Caps *state, uint32_t n_kept) {
  for (uint32_t i = state->raises->len; i-- > n_kept;) {
    const Change last = g_array_index(state->raises, Change, i);
    shift_weight(state, last.row, number_negate(last.amount));
  }
  g_array_set_size(state->raises, n_kept);
}

static bool raise_weight(Caps *state, Change raise) {
  if (raise.row == ROW_START || state->has_failed[raise.row] || state->n_raises_left == 0 ||
      state->work > state->work_limit ||
      number_compare(number_add(state->weights[raise.row], raise.amount),
                     number_from_int(MAX_WEIGHT)) > 0)
    return false;
  state->n_raises_left--;
  g_array_append_val(state->raises, raise);
  shift_weight(state, raise.row, raise.amount);
  return true;
}

static bool balance(Caps *state, uint32_t first_pending);

/* Leaves no trace if it fails. */
static bool try_raise(Caps *state, Change raise, uint32_t first_pending) {
  const uint32_t n_pending = state->pending->len;
  const uint32_t n_raises = state->raises->len;
  /* Each row of a chain that is too long would otherwise walk the rest of it again. */
  for (uint32_t i = 0; state->depth == MAX_DEPTH && i < n_raises; i++)
    state->has_failed[g_array_index(state->raises, Change, i).row] = true;
  state->depth++;
  const bool is_balanced =
      state->depth <= MAX_DEPTH && raise_weight(state, raise) && balance(state, first_pending);
  state->depth--;
  if (is_balanced)
    return true;
  take_back_raises(state, n_raises);
  g_array_set_size(state->pending, n_pending);
  return false;
}

/* The last choice for a column needs no recursion, so that a chain may be of any length. */
static bool balance(Caps *state, uint32_t first_pending) {
  for (uint32_t next = first_pending; next < state->pending->len; next++) {
    const uint32_t index = g_array_index(state->pending, uint32_t, next);
    const Number load = state->loads[index];
    if (number_sign(load) <= 0)
      continue;
    const Column *column = effects_column(state->effects, index);
    Change raise = {ROW_START, NUMBER_ZERO};
    for (const Change *at = column->changes; at < column->changes + column->size; at++) {
      if (number_sign(at->amount) > 0)
        continue;
      if (try_raise(state, raise, next + 1))
        return true;
      raise = (Change){at->row, number_ceiling(number_divide(load, number_negate(at->amount)))};
    }
    if (!raise_weight(state, raise))
      return false;
  }
  return true;
}

static void raise_products(Caps *state, const Column *column) {
  for (const Change *change = column->changes; change < column->changes + column->size; change++) {
    if (number_sign(change->amount) < 0 || state->is_single[change->row] ||
        !number_is_zero(state->weights[change->row]))
      continue;
    g_array_set_size(state->pending, 0);
    try_raise(state, (Change){change->row, NUMBER_ONE}, 0);
  }
  state->work += column->size;
}

/* Follows the weight forward, through the columns that lose some. */
static void extend(Caps *state) {
  const Transpose *transpose = &state->transpose;
  for (uint32_t next = 0; next < state->raises->len; next++) {
    const Row row = g_array_index(state->raises, Change, next).row;
    for (uint32_t i = transpose->starts[row]; i < transpose->starts[row + 1]; i++) {
      const uint32_t column = transpose->occurrences[i].column;
      if (number_sign(state->loads[column]) < 0)
        raise_products(state, effects_column(state->effects, column));
    }
  }
}

static const Property *take_lemma(Caps *state, Number maximum, bool is_single, Arena *arena) {
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (Row row = ROW_START + 1; row < state->effects->rows->len; row++) {
    const Summand summand = {effects_row(state->effects, row)->measure, state->weights[row]};
    if (number_is_zero(summand.weight))
      continue;
    g_array_append_val(summands, summand);
    state->is_single[row] |= is_single;
  }
  return inequality_lemma(arena, summands, maximum);
}

static Caps *caps_of(const Effects *effects) {
  Caps *caps = g_new(Caps, 1);
  Arena *arena = arena_new();
  const uint32_t n_rows = effects->rows->len;
  *caps = (Caps){.arena = arena,
                 .effects = effects,
                 .transpose = effects_transpose(effects, arena),
                 .weights = ARENA_NEW(arena, Number, n_rows),
                 .loads = ARENA_NEW(arena, Number, effects->columns->len),
                 .has_failed = ARENA_NEW(arena, bool, n_rows),
                 .is_single = ARENA_NEW(arena, bool, n_rows),
                 .pending = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                 .raises = g_array_new(FALSE, FALSE, sizeof(Change)),
                 .work = effects->n_changes,
                 .work_limit = UINT64_MAX,
                 .credit = SPARE_FAILURES};
  return caps;
}

Caps *caps_new(const Effects *effects) {
  return effects->rows->len < FEWEST_ROWS ? nullptr : caps_of(effects);
}

void caps_free(Caps *caps) {
  if (caps == nullptr)
    return;
  g_array_unref(caps->pending);
  g_array_unref(caps->raises);
  arena_free(caps->arena);
  g_free(caps);
}

static const Property *find_cap(Caps *caps, const Change *least, uint32_t size, Number maximum,
                                bool is_single, Arena *arena) {
  shift_weight(caps, ROW_START, number_subtract(number_negate(maximum), caps->weights[ROW_START]));
  caps->n_raises_left = SPARE_RAISES + 2 * caps->effects->rows->len;
  bool is_balanced = true;
  for (uint32_t i = 0; is_balanced && i < size; i++)
    is_balanced = raise_weight(caps, least[i]);
  is_balanced = is_balanced && balance(caps, 0);
  if (is_balanced && caps->raises->len >= LONG_LEMMA)
    extend(caps);
  const Property *lemma = is_balanced ? take_lemma(caps, maximum, is_single, arena) : nullptr;
  take_back_raises(caps, 0);
  g_array_set_size(caps->pending, 0);
  return lemma;
}

void caps_find_singles(const Effects *effects, Arena *arena, GPtrArray *lemmas, uint64_t *work) {
  Caps *caps = caps_of(effects);
  for (Row row = ROW_START + 1; row < effects->rows->len; row++) {
    if (caps->is_single[row] || effects_row(effects, row)->measure.kind.predicate->arity == 0)
      continue;
    const Property *lemma = find_cap(caps, &(Change){row, NUMBER_ONE}, 1, NUMBER_ONE, true, arena);
    caps->has_failed[row] = lemma == nullptr;
    if (lemma != nullptr)
      g_ptr_array_add(lemmas, (gpointer)lemma);
  }
  *work += caps->work;
  caps_free(caps);
}

const Property *caps_try(Caps *caps, const Change *least, uint32_t size, Number maximum,
                         Arena *arena, Budget *budget) {
  if (caps == nullptr || caps->credit == 0 || size == 0 || number_sign(maximum) < 0)
    return nullptr;
  caps->work_limit = WORK_PER_CHANGE * caps->effects->n_changes;
  const Property *lemma = find_cap(caps, least, size, maximum, false, arena);
  caps->credit += lemma == nullptr ? -1 : 1;
  budget_spend(budget, caps->work);
  caps->work = 0;
  return lemma;
}

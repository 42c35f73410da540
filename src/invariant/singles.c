/* Give the predicate the weight one, and the start minus one. While some column has a positive
 * load, raise the weight of a predicate that it consumes, and backtrack if there is none. */
#include "invariant/singles.h"

#include "invariant/inequality.h"

/* Raises for one predicate: so many, and two for each row. */
constexpr int SPARE_RAISES = 64;
constexpr int MAX_DEPTH = 10000;
/* Weights that grow past this are chasing each other round a cycle. */
constexpr int MAX_WEIGHT = 16;
/* A lemma with so many raises is extended, so that a chain does not get one for each prefix. */
constexpr int LONG_LEMMA = 32;

typedef struct {
  const Effects *effects;
  Transpose transpose;
  Number *weights;  /* by row */
  Number *loads;    /* by column */
  bool *has_failed; /* by row */
  GArray *pending;  /* columns whose load has turned positive */
  GArray *raises;   /* of Change */
  uint32_t n_raises_left;
  uint32_t depth; /* of the recursion */
  uint64_t work;
} Weighing;

static void shift_weight(Weighing *state, Row row, Number amount) {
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

static void take_back_raise(Weighing *state) {
  const Change last = g_array_index(state->raises, Change, state->raises->len - 1);
  shift_weight(state, last.row, number_negate(last.amount));
  g_array_set_size(state->raises, state->raises->len - 1);
}

static bool balance(Weighing *state, uint32_t first_pending);

static bool try_raise(Weighing *state, Change raise, uint32_t first_pending) {
  /* Each row of a chain that is too long would otherwise walk the rest of it again. */
  for (uint32_t i = 0; state->depth == MAX_DEPTH && i < state->raises->len; i++)
    state->has_failed[g_array_index(state->raises, Change, i).row] = true;
  if (raise.row == ROW_START || state->has_failed[raise.row] || state->n_raises_left == 0 ||
      state->depth == MAX_DEPTH ||
      number_compare(number_add(state->weights[raise.row], raise.amount),
                     number_from_int(MAX_WEIGHT)) > 0)
    return false;
  state->n_raises_left--;
  const uint32_t n_pending = state->pending->len;
  g_array_append_val(state->raises, raise);
  shift_weight(state, raise.row, raise.amount);
  state->depth++;
  const bool is_balanced = balance(state, first_pending);
  state->depth--;
  if (is_balanced)
    return true;
  take_back_raise(state);
  g_array_set_size(state->pending, n_pending);
  return false;
}

static bool balance(Weighing *state, uint32_t first_pending) {
  for (uint32_t next = first_pending; next < state->pending->len; next++) {
    const uint32_t index = g_array_index(state->pending, uint32_t, next);
    const Number load = state->loads[index];
    if (number_sign(load) <= 0)
      continue;
    const Column *column = effects_column(state->effects, index);
    for (uint32_t i = 0; i < column->size; i++) {
      const Change change = column->changes[i];
      if (number_sign(change.amount) > 0)
        continue;
      const Number amount = number_ceiling(number_divide(load, number_negate(change.amount)));
      if (try_raise(state, (Change){change.row, amount}, next + 1))
        return true;
    }
    return false;
  }
  return true;
}

static void raise_products(Weighing *state, const Column *column, const bool *is_single) {
  for (const Change *change = column->changes; change < column->changes + column->size; change++) {
    if (number_sign(change->amount) < 0 || is_single[change->row] ||
        !number_is_zero(state->weights[change->row]))
      continue;
    g_array_set_size(state->pending, 0);
    try_raise(state, (Change){change->row, NUMBER_ONE}, 0);
  }
  state->work += column->size;
}

/* Follows the weight forward, through the columns that lose some. */
static void extend(Weighing *state, const bool *is_single) {
  const Transpose *transpose = &state->transpose;
  for (uint32_t next = 0; next < state->raises->len; next++) {
    const Row row = g_array_index(state->raises, Change, next).row;
    for (uint32_t i = transpose->starts[row]; i < transpose->starts[row + 1]; i++) {
      const uint32_t column = transpose->occurrences[i].column;
      if (number_sign(state->loads[column]) < 0)
        raise_products(state, effects_column(state->effects, column), is_single);
    }
  }
}

/* Clears the weights, and marks the rows that had one. */
static const Property *take_lemma(Weighing *state, Arena *arena, bool *is_single) {
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (Row row = ROW_START + 1; row < state->effects->rows->len; row++) {
    const Summand summand = {effects_row(state->effects, row)->measure, state->weights[row]};
    if (number_is_zero(summand.weight))
      continue;
    g_array_append_val(summands, summand);
    is_single[row] = true;
  }
  while (state->raises->len > 0)
    take_back_raise(state);
  return inequality_lemma(arena, summands, NUMBER_ONE);
}

void singles_find(const Effects *effects, Arena *arena, GPtrArray *lemmas, uint64_t *work) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  g_autoptr(GArray) raises = g_array_new(FALSE, FALSE, sizeof(Change));
  const uint32_t n_rows = effects->rows->len;
  bool *is_single = ARENA_NEW(scratch, bool, n_rows);
  Weighing state = {.effects = effects,
                    .transpose = effects_transpose(effects, scratch),
                    .weights = ARENA_NEW(scratch, Number, n_rows),
                    .loads = ARENA_NEW(scratch, Number, effects->columns->len),
                    .has_failed = ARENA_NEW(scratch, bool, n_rows),
                    .pending = pending,
                    .raises = raises};
  shift_weight(&state, ROW_START, NUMBER_MINUS_ONE);
  for (Row row = ROW_START + 1; row < n_rows; row++) {
    if (is_single[row] || effects_row(effects, row)->measure.kind.predicate->arity == 0)
      continue;
    state.n_raises_left = SPARE_RAISES + 2 * n_rows;
    g_array_set_size(pending, 0);
    state.has_failed[row] = !try_raise(&state, (Change){row, NUMBER_ONE}, 0);
    if (raises->len >= LONG_LEMMA)
      extend(&state, is_single);
    if (!state.has_failed[row])
      g_ptr_array_add(lemmas, (gpointer)take_lemma(&state, arena, is_single));
  }
  *work += state.work + effects->n_changes;
}

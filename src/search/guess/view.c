#include "search/guess/view.h"

#include "base/hash.h"

#include <string.h>

constexpr int BLOCK = 64;
constexpr int SCAN_PER_QUERY = 2000;

/* A block of a column is evaluated when it is first needed. */
struct Column {
  Literal literal;
  GArray *bits;        /* of uint64_t, by block */
  GArray *n_evaluated; /* of uint8_t, by block */
};

typedef struct {
  StateId state;
  AbsenceSet absences;
} RowOrigin;

struct View {
  Shape shape;
  const Views *views;
  uint32_t n_scanned[N_TIERS]; /* of the states with the shape's rarest predicate */
  PredicateId rarest;          /* NO_PREDICATE for a shape without atoms */
  GArray *origins;             /* of RowOrigin, by row */
  GPtrArray *tuples;           /* the values of each atom, row after row */
  GHashTable *seen;            /* of the rows' fingerprints */
  GHashTable *columns;
  uint32_t *owners; /* the atom of each variable */
  uint32_t *fields;
  Number *values; /* scratch */
};

struct Views {
  const Sample *sample;
  Budget *budget;
  Arena *arena;
  GHashTable *all;
};

static guint shape_hash(gconstpointer key) {
  const Shape *shape = key;
  guint hash = shape->n_absences;
  for (uint32_t i = 0; i < shape->n_atoms; i++)
    hash = hash_mix(hash, shape->predicates[i]->id);
  for (uint32_t i = 0; i < shape->n_counts; i++)
    hash = hash_mix(hash_mix(hash, shape->counts[i].predicate), (uint64_t)shape->counts[i].copies);
  return hash;
}

static gboolean shape_equal(gconstpointer first, gconstpointer second) {
  const Shape *a = first;
  const Shape *b = second;
  bool is_equal =
      a->n_atoms == b->n_atoms && a->n_counts == b->n_counts && a->n_absences == b->n_absences;
  for (uint32_t i = 0; is_equal && i < a->n_atoms; i++)
    is_equal = a->predicates[i] == b->predicates[i];
  for (uint32_t i = 0; is_equal && i < a->n_counts; i++)
    is_equal = a->counts[i].predicate == b->counts[i].predicate &&
               a->counts[i].copies == b->counts[i].copies;
  for (uint32_t i = 0; is_equal && i < a->n_absences; i++)
    is_equal = kind_includes(a->absences[i], b->absences[i]) &&
               kind_includes(b->absences[i], a->absences[i]);
  return is_equal;
}

static guint column_hash(gconstpointer key) {
  return literal_hash(key);
}

static gboolean column_equal(gconstpointer a, gconstpointer b) {
  return literal_equal(a, b);
}

static void column_free(gpointer data) {
  Column *column = data;
  g_array_unref(column->bits);
  g_array_unref(column->n_evaluated);
}

static void view_free(gpointer data) {
  View *view = data;
  g_array_unref(view->origins);
  g_ptr_array_unref(view->tuples);
  g_hash_table_unref(view->seen);
  g_hash_table_unref(view->columns);
}

Views *views_new(const Sample *sample, Budget *budget) {
  Views *views = g_new(Views, 1);
  *views = (Views){sample, budget, arena_new(),
                   g_hash_table_new_full(shape_hash, shape_equal, view_free, nullptr)};
  return views;
}

void views_free(Views *views) {
  g_hash_table_unref(views->all);
  arena_free(views->arena);
  g_free(views);
}

static guint n_states_with(const Views *views, PredicateId predicate) {
  return sample_states_with(views->sample, TIER_ALL, predicate).size;
}

static PredicateId find_rarest(const Views *views, const Shape *shape) {
  PredicateId rarest = NO_PREDICATE;
  for (uint32_t i = 0; i < shape->n_atoms + shape->n_counts; i++) {
    const PredicateId id =
        i < shape->n_atoms ? shape->predicates[i]->id : shape->counts[i - shape->n_atoms].predicate;
    if (n_states_with(views, id) <= n_states_with(views, rarest))
      rarest = id;
  }
  return rarest;
}

View *views_find(Views *views, const Shape *shape) {
  budget_spend(views->budget, 8);
  View *view = g_hash_table_lookup(views->all, shape);
  if (view != nullptr)
    return view;
  budget_spend(views->budget, 60);
  uint32_t n_variables = 0;
  for (uint32_t i = 0; i < shape->n_atoms; i++)
    n_variables += shape->predicates[i]->arity;
  view = ARENA_NEW(views->arena, View, 1);
  *view = (View){.shape = *shape,
                 .views = views,
                 .rarest = find_rarest(views, shape),
                 .origins = g_array_new(false, false, sizeof(RowOrigin)),
                 .tuples = g_ptr_array_new(),
                 .seen = g_hash_table_new(nullptr, nullptr),
                 .columns = g_hash_table_new_full(column_hash, column_equal, column_free, nullptr),
                 .owners = ARENA_NEW(views->arena, uint32_t, n_variables),
                 .fields = ARENA_NEW(views->arena, uint32_t, n_variables),
                 .values = ARENA_NEW(views->arena, Number, n_variables)};
  for (uint32_t i = 0, v = 0; i < shape->n_atoms; i++) {
    for (uint32_t j = 0; j < shape->predicates[i]->arity; j++, v++) {
      view->owners[v] = i;
      view->fields[v] = j;
    }
  }
  g_hash_table_add(views->all, view);
  return view;
}

Column *view_column(View *view, const Literal *literal) {
  Column *column = g_hash_table_lookup(view->columns, literal);
  if (column == nullptr) {
    Arena *arena = view->views->arena;
    column = ARENA_NEW(arena, Column, 1);
    *column = (Column){literal_rename(arena, literal, nullptr),
                       g_array_new(false, true, sizeof(uint64_t)), g_array_new(false, true, 1)};
    g_hash_table_add(view->columns, column);
  }
  return column;
}

static AbsenceSet find_absences(const Shape *shape, const Configuration *configuration,
                                const uint32_t *chosen) {
  AbsenceSet absences = 0;
  for (uint32_t i = 0; i < shape->n_absences; i++) {
    const Kind kind = shape->absences[i];
    Copies n_matched = counts_find(shape->counts, shape->n_counts, kind.predicate->id);
    for (uint32_t j = 0; j < shape->n_atoms; j++)
      n_matched += shape->predicates[j] == kind.predicate &&
                   kind_holds(kind, configuration->atoms[chosen[j]].values);
    const Number n_present = configuration_measure(configuration, (Measure){.kind = kind});
    absences |= (AbsenceSet)(number_small_value(n_present) == n_matched) << i;
  }
  return absences;
}

static void add_row(View *view, StateId state, const Configuration *configuration,
                    const uint32_t *chosen) {
  const RowOrigin origin = {state, find_absences(&view->shape, configuration, chosen)};
  uint64_t fingerprint = origin.absences;
  for (uint32_t i = 0; i < view->shape.n_atoms; i++)
    fingerprint = hash_mix_wide(fingerprint, (uintptr_t)configuration->atoms[chosen[i]].values);
  budget_spend(view->views->budget, 5 + 4 * (Work)view->shape.n_absences);
  if (!g_hash_table_add(view->seen, GSIZE_TO_POINTER(fingerprint)))
    return;
  g_array_append_val(view->origins, origin);
  for (uint32_t i = 0; i < view->shape.n_atoms; i++)
    g_ptr_array_add(view->tuples, (Number *)configuration->atoms[chosen[i]].values);
}

static void add_tuples(View *view, StateId state, const Configuration *configuration,
                       uint32_t *chosen, uint32_t n_chosen) {
  if (n_chosen == view->shape.n_atoms) {
    add_row(view, state, configuration, chosen);
    return;
  }
  for (uint32_t i = 0; i < configuration->n_atoms; i++) {
    bool is_free = configuration->atoms[i].predicate == view->shape.predicates[n_chosen];
    for (uint32_t j = 0; is_free && j < n_chosen; j++)
      is_free = chosen[j] != i;
    chosen[n_chosen] = i;
    if (is_free)
      add_tuples(view, state, configuration, chosen, n_chosen + 1);
  }
}

/* Takes in about a block of rows from a tier, or what comes before the work is up. False if it took
 * no state. */
static bool scan(View *view, Tier tier, Work until) {
  const Sample *sample = view->views->sample;
  Budget *budget = view->views->budget;
  const States states = sample_states_with(sample, tier, view->rarest);
  const uint32_t first = view->n_scanned[tier];
  const guint enough = view->origins->len + BLOCK;
  while (view->n_scanned[tier] < states.size && view->origins->len < enough &&
         budget->work < until) {
    const StateId state = states.items[view->n_scanned[tier]++];
    const Configuration *configuration = sample_configuration(sample, state);
    uint32_t chosen[MOST_VIEW_ATOMS + 1];
    budget_spend(budget, 2 + configuration->n_atoms / 2);
    if (counts_include(configuration->counts, configuration->n_counts, view->shape.counts,
                       view->shape.n_counts))
      add_tuples(view, state, configuration, chosen, 0);
  }
  return view->n_scanned[tier] > first;
}

static Number value_at(const View *view, Row row, Variable variable) {
  const Number *values =
      view->tuples->pdata[(size_t)row * view->shape.n_atoms + view->owners[variable]];
  return values[view->fields[variable]];
}

static uint64_t column_block(const View *view, Column *column, uint32_t block, uint32_t n_rows) {
  if (block >= column->bits->len) {
    g_array_set_size(column->bits, block + 1);
    g_array_set_size(column->n_evaluated, block + 1);
  }
  uint64_t *bits = &g_array_index(column->bits, uint64_t, block);
  uint8_t *n_evaluated = &g_array_index(column->n_evaluated, uint8_t, block);
  if (*n_evaluated == n_rows)
    return *bits;
  budget_spend(view->views->budget, (n_rows - *n_evaluated) / 2);
  const Literal *literal = &column->literal;
  for (uint32_t i = *n_evaluated; i < n_rows; i++) {
    for (uint32_t j = 0; j < literal_size(literal); j++)
      view->values[literal_variable(literal, j)] =
          value_at(view, block * BLOCK + i, literal_variable(literal, j));
    *bits |= (uint64_t)literal_holds(literal, view->values) << i;
  }
  *n_evaluated = (uint8_t)n_rows;
  return *bits;
}

static Row find_in_block(View *view, Column *const *columns, uint32_t n_columns,
                         AbsenceSet absences, uint32_t block) {
  const uint32_t n_rows = MIN(BLOCK, view->origins->len - block * BLOCK);
  uint64_t rows = UINT64_MAX >> (BLOCK - n_rows);
  for (uint32_t i = 0; i < n_columns && rows != 0; i++)
    rows &= column_block(view, columns[i], block, n_rows);
  for (; rows != 0; rows &= rows - 1) {
    const Row row = block * BLOCK + (Row)__builtin_ctzll(rows);
    if ((absences & ~g_array_index(view->origins, RowOrigin, row).absences) == 0)
      return row;
  }
  return NO_ROW;
}

static Row find_from(View *view, Column *const *columns, uint32_t n_columns, AbsenceSet absences,
                     Row first) {
  Row row = NO_ROW;
  for (uint32_t block = first / BLOCK;
       row == NO_ROW && block * BLOCK < view->origins->len && budget_spend(view->views->budget, 1);
       block++)
    row = find_in_block(view, columns, n_columns, absences, block);
  return row;
}

/* The sample is taken in only as far as it takes to find a row. Each query that finds none pays for
 * a little more of it, so that a view that is seldom asked stays small however the sample grows. */
Row view_find_row(View *view, Column *const *columns, uint32_t n_columns, AbsenceSet absences) {
  const Budget *budget = view->views->budget;
  Row row = find_from(view, columns, n_columns, absences, 0);
  for (Tier tier = 0; tier < N_TIERS; tier++) {
    const Work until = tier == TIER_NOTABLE ? UINT64_MAX : budget->work + SCAN_PER_QUERY;
    for (Row first = view->origins->len;
         row == NO_ROW && !budget_stopped(budget) && scan(view, tier, until);
         first = view->origins->len)
      row = find_from(view, columns, n_columns, absences, first);
  }
  return row;
}

AbsenceSet view_read_row(const View *view, Row row, Number *values) {
  for (uint32_t i = 0; i < view->shape.n_atoms; i++) {
    const uint32_t arity = view->shape.predicates[i]->arity;
    memcpy(values, view->tuples->pdata[(size_t)row * view->shape.n_atoms + i],
           arity * sizeof(Number));
    values += arity;
  }
  return g_array_index(view->origins, RowOrigin, row).absences;
}

StateId view_state(const View *view, Row row) {
  return g_array_index(view->origins, RowOrigin, row).state;
}

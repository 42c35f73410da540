#include "write/chart_layout.h"

#include "write/msr.h"
#include "write/msr_atom.h"
#include "write/msr_statement.h"

constexpr int MOST_PROCESSES = 40;
constexpr int MOST_SHARED = 12;
constexpr int MOST_ROWS = 2000;
#define NO_COLUMN UINT32_MAX

typedef struct {
  Grid grid;
  uint32_t *columns; /* by lane */
  uint32_t rest;     /* the column without a lane, once it is needed */
} Builder;

const char *column_title(const Column *column) {
  return column->lane != nullptr ? column->lane->name : "other atoms";
}

static void widen(Column *column, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  column->width = MAX(column->width, g_utf8_strlen(valid, -1));
}

static uint32_t add_column(Builder *builder, const Lane *lane) {
  Column column = {lane, 0};
  widen(&column, column_title(&column));
  g_array_append_val(builder->grid.columns, column);
  return builder->grid.columns->len - 1;
}

static void add_columns(Builder *builder, LaneKind kind, uint32_t most) {
  const GPtrArray *lanes = builder->grid.lanes->lanes;
  for (guint i = 0, n_added = 0; i < lanes->len; i++) {
    const Lane *lane = lanes->pdata[i];
    if (lane->kind == kind && n_added++ < most)
      builder->columns[i] = add_column(builder, lane);
  }
}

static void cell_clear(gpointer cell) {
  g_ptr_array_unref(((Cell *)cell)->lines);
}

static Cell *add_cell(Row *row, uint32_t column, bool is_bystander) {
  g_array_append_vals(row->cells,
                      &(Cell){column, g_ptr_array_new_with_free_func(g_free), is_bystander}, 1);
  return &g_array_index(row->cells, Cell, row->cells->len - 1);
}

static char *atom_text(const char *prefix, GroundAtom atom, Copies copies) {
  GString *text = g_string_new(prefix);
  msr_append_ground_atom(text, atom);
  append_copies(text, copies);
  return g_string_free(text, FALSE);
}

/* Of a record, a line for each field that is new. */
static void describe_arrival(GPtrArray *lines, const Move *move) {
  const Predicate *predicate = move->to.predicate;
  const bool is_update = move->from.predicate == predicate;
  if (predicate->variable != nullptr && move->lane->kind == LANE_SHARED) {
    GString *value = g_string_new(nullptr);
    sort_append_value(value, predicate->fields[0].sort, move->to.values[0]);
    g_ptr_array_add(lines, g_string_free(value, FALSE));
    return;
  }
  for (uint32_t i = 0; i < predicate->arity && is_record(predicate); i++) {
    const Field *field = &predicate->fields[i];
    if (field->is_key || (is_update && number_equal(move->from.values[i], move->to.values[i])))
      continue;
    GString *line = g_string_new(field->name);
    sort_append_value(g_string_append(line, ": "), field->sort, move->to.values[i]);
    g_ptr_array_add(lines, g_string_free(line, FALSE));
  }
  if (lines->len == 0)
    g_ptr_array_add(lines, atom_text("", move->to, 1));
  else if (move->lane->first.predicate != predicate ||
           (!is_update && (move->from.predicate != nullptr ||
                           (move->lane->start > 0 && !lane_has_key(move->lane)))))
    g_ptr_array_insert(lines, 0, g_strdup(predicate->name));
}

static uint32_t column_of(const Builder *builder, const Move *move) {
  return move->lane != nullptr ? builder->columns[move->lane->index] : NO_COLUMN;
}

static void fill_own_cell(const Builder *builder, Row *row, const Move *move) {
  GPtrArray *lines = add_cell(row, column_of(builder, move), move->is_bystander)->lines;
  if (move->to.predicate == nullptr)
    g_ptr_array_add(lines, g_strdup("×"));
  else if (move_changes(move))
    describe_arrival(lines, move);
}

static void fill_rest(Builder *builder, Row *row, Moves moves) {
  Cell *cell = nullptr;
  for (uint32_t i = 0; i < moves.size; i++) {
    const Move *move = &moves.items[i];
    if (column_of(builder, move) != NO_COLUMN || !move_changes(move))
      continue;
    if (builder->rest == NO_COLUMN)
      builder->rest = add_column(builder, nullptr);
    if (cell == nullptr)
      cell = add_cell(row, builder->rest, false);
    if (move->from.predicate != nullptr)
      g_ptr_array_add(cell->lines, atom_text("− ", move->from, move->copies));
    if (move->to.predicate != nullptr)
      g_ptr_array_add(cell->lines, atom_text("+ ", move->to, move->copies));
  }
}

static void add_row(Builder *builder, uint32_t step, Moves moves) {
  Row row = {step, g_array_new(false, false, sizeof(Cell))};
  g_array_set_clear_func(row.cells, cell_clear);
  for (uint32_t i = 0; i < moves.size; i++)
    if (column_of(builder, &moves.items[i]) != NO_COLUMN)
      fill_own_cell(builder, &row, &moves.items[i]);
  fill_rest(builder, &row, moves);
  for (guint i = 0; i < row.cells->len; i++) {
    const Cell *cell = &g_array_index(row.cells, Cell, i);
    for (guint j = 0; j < cell->lines->len; j++)
      widen(&g_array_index(builder->grid.columns, Column, cell->column), cell->lines->pdata[j]);
  }
  g_array_append_val(builder->grid.rows, row);
}

/* As if each lane that is there from the start had just arrived. */
static void add_first_row(Builder *builder) {
  g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Move));
  for (guint i = 0; i < builder->grid.lanes->lanes->len; i++) {
    Lane *lane = builder->grid.lanes->lanes->pdata[i];
    if (lane->start == 0 && builder->columns[i] != NO_COLUMN)
      g_array_append_vals(moves, &(Move){.to = lane->first, .copies = 1, .lane = lane}, 1);
  }
  add_row(builder, 0, (Moves){(const Move *)moves->data, moves->len});
}

static void row_clear(gpointer row) {
  g_array_unref(((Row *)row)->cells);
}

Grid grid_of_trace(const Trace *trace, const Model *model) {
  Lanes *lanes = lanes_new(trace, model);
  Builder builder = {
      {lanes, g_array_new(false, false, sizeof(Column)), g_array_new(false, false, sizeof(Row))},
      ARENA_NEW(lanes->arena, uint32_t, lanes->lanes->len),
      NO_COLUMN};
  g_array_set_clear_func(builder.grid.rows, row_clear);
  for (guint i = 0; i < lanes->lanes->len; i++)
    builder.columns[i] = NO_COLUMN;
  add_columns(&builder, LANE_SHARED, MOST_SHARED);
  add_columns(&builder, LANE_PROCESS, MOST_PROCESSES);
  add_first_row(&builder);
  for (uint32_t step = 1; step < trace->steps->len; step++)
    if (step <= MOST_ROWS / 2 || trace->steps->len - step <= MOST_ROWS / 2)
      add_row(&builder, step, lanes_moves(lanes, step));
  return builder.grid;
}

void grid_clear(Grid *grid) {
  g_array_unref(grid->rows);
  g_array_unref(grid->columns);
  lanes_free(grid->lanes);
}

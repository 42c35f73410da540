#include "transform/plot.h"

/* Where the failures have no end, so many values are shown. */
constexpr int DEFAULT_SPAN = 32;

typedef struct {
  Regions *regions;
  Plot *plot;
  Budget *budget;
} Painter;

static bool is_small(Interval range) {
  return range.low.is_finite && range.high.is_finite &&
         number_compare(number_subtract(range.high.value, range.low.value),
                        number_from_int(MAX_PLOT_CELLS)) < 0;
}

/* All admitted values if they are few; else those around the failures. */
static Interval choose_window(const Region *admitted, const Region *failing, Variable dimension) {
  const Interval whole =
      region_is_empty(admitted) ? (Interval){} : region_range(admitted, dimension);
  if (is_small(whole))
    return whole;
  Number point[2] = {};
  const Interval failures =
      region_point(failing, point) ? region_range(failing, dimension) : (Interval){};
  Number low = failures.low.is_finite    ? failures.low.value
               : failures.high.is_finite ? failures.high.value
                                         : point[dimension];
  Number high = failures.high.is_finite ? failures.high.value : low;
  if (region_is_empty(failing) && interval_choose(whole, &low))
    high = low;
  const Number eighth = number_floor(number_divide(number_subtract(high, low), number_from_int(8)));
  const Number least = number_from_int(DEFAULT_SPAN / 2);
  const Number margin = number_compare(eighth, least) > 0 ? eighth : least;
  return interval_intersect(whole, (Interval){limit_at(number_subtract(low, margin)),
                                              limit_at(number_add(high, margin))});
}

static Axis axis_of(const char *name, Interval window) {
  const Number span = number_add(number_subtract(window.high.value, window.low.value), NUMBER_ONE);
  const Number width = number_ceiling(number_divide(span, number_from_int(MAX_PLOT_CELLS)));
  return (Axis){name, window.low.value, width,
                (uint32_t)number_small_value(number_ceiling(number_divide(span, width)))};
}

/* Cells from `first` up to before `end`, on each axis. */
typedef struct {
  uint32_t first[2], end[2];
} Tile;

static Region *tile_region(const Painter *painter, Tile tile) {
  Interval ranges[2];
  for (int i = 0; i < 2; i++) {
    const Axis *axis = &painter->plot->axes[i];
    const Number start = number_multiply(axis->width, number_from_int(tile.first[i]));
    const Number end = number_multiply(axis->width, number_from_int(tile.end[i]));
    ranges[i] = (Interval){limit_at(number_add(axis->first, start)),
                           limit_at(number_subtract(number_add(axis->first, end), NUMBER_ONE))};
  }
  return region_box(painter->regions, ranges, 2);
}

/* Adds `mark` to each cell that the region meets. Only tiles on its border are split. */
static void paint(const Painter *painter, const Region *region, Tile tile, CellKind mark) {
  g_autoptr(Region) box = tile_region(painter, tile);
  g_autoptr(Region) part = region_intersect(region_copy(region), region_copy(box));
  if (!budget_poll(painter->budget) || region_is_empty(part))
    return;
  const int longer = tile.end[1] - tile.first[1] > tile.end[0] - tile.first[0];
  if (tile.end[longer] - tile.first[longer] > 1 && !region_includes(part, box)) {
    Tile halves[] = {tile, tile};
    halves[0].end[longer] = halves[1].first[longer] = (tile.first[longer] + tile.end[longer]) / 2;
    paint(painter, part, halves[0], mark);
    paint(painter, part, halves[1], mark);
    return;
  }
  for (uint32_t x = tile.first[0]; x < tile.end[0]; x++) {
    for (uint32_t y = tile.first[1]; y < tile.end[1]; y++) {
      CellKind *cell = &painter->plot->cells[x][y];
      *cell = *cell == CELL_NO_INPUT ? mark : CELL_SOME_FAIL;
    }
  }
}

bool plot_compute(const Model *model, const Routine *routine, const Variable inputs[2],
                  Budget *budget, Plot *plot) {
  g_autoptr(Regions) regions = regions_new();
  g_autoptr(Arena) arena = arena_new();
  g_auto(Reach) reach = reach_compute(regions, model, routine, REACH_FAILURE, budget);
  const Condition start = routine_admitted(routine, arena);
  g_autoptr(Region) all =
      region_new(regions, &start.scope, start.formula, nullptr, routine->inputs.size);
  g_autoptr(Region) admitted = region_select(region_copy(all), inputs, 2);
  g_autoptr(Region) failing = region_select(region_copy(reach.region), inputs, 2);
  g_autoptr(Region) holding =
      region_select(region_subtract(region_copy(all), region_copy(reach.region)), inputs, 2);
  *plot = (Plot){routine->function->name, .accuracy = reach.accuracy};
  for (Variable i = 0; i < 2; i++)
    plot->axes[i] =
        axis_of(routine->inputs.items[inputs[i]].name, choose_window(admitted, failing, i));
  const Painter painter = {regions, plot, budget};
  const Tile whole = {.end = {plot->axes[0].n_cells, plot->axes[1].n_cells}};
  paint(&painter, failing, whole, CELL_ALL_FAIL);
  paint(&painter, holding, whole, CELL_HOLDS);
  return !budget_stopped(budget);
}

#include "write/plot_svg.h"

/* In pixels. */
enum {
  SIDE = 512,
  TOP = 56,
  RIGHT = 48,
  BOTTOM = 128,
  LETTER = 8,
  MOST_TICKS = 16,
  LEAST_RULED_CELL = 12,
};

/* They differ in lightness too, for grey prints and for the colour-blind. */
static const struct {
  const char *colour, *meaning;
} kinds[] = {[CELL_NO_INPUT] = {"#ffffff", "outside the precondition"},
             [CELL_HOLDS] = {"#cfe2f3", "no input fails"},
             [CELL_SOME_FAIL] = {"#f1a340", "some inputs fail"},
             [CELL_ALL_FAIL] = {"#a50f15", "all inputs fail"}};

typedef struct {
  const Plot *plot;
  GString *text;
  uint32_t cell[2]; /* its width and height */
  uint32_t left, bottom;
} Canvas;

static GString *label_of(const Axis *axis, uint32_t cell) {
  GString *label = g_string_new(nullptr);
  number_append(label,
                number_add(axis->first, number_multiply(axis->width, number_from_int(cell))));
  return label;
}

static uint32_t label_width(const Axis *axis) {
  g_autoptr(GString) first = label_of(axis, 0);
  g_autoptr(GString) last = label_of(axis, axis->n_cells - 1);
  return LETTER * (uint32_t)MAX(first->len, last->len);
}

static void append_text(const Canvas *canvas, uint32_t x, uint32_t y, const char *attributes,
                        const char *words) {
  g_autofree char *escaped = g_markup_escape_text(words, -1);
  g_string_append_printf(canvas->text, "<text x=\"%u\" y=\"%u\"%s>%s</text>\n", x, y, attributes,
                         escaped);
}

static void append_cells(const Canvas *canvas) {
  const Plot *plot = canvas->plot;
  const bool is_ruled = MIN(canvas->cell[0], canvas->cell[1]) >= LEAST_RULED_CELL;
  g_string_append_printf(canvas->text, "<g stroke=\"%s\" shape-rendering=\"crispEdges\">\n",
                         is_ruled ? "white" : "none");
  for (uint32_t x = 0; x < plot->axes[0].n_cells; x++)
    for (uint32_t y = 0; y < plot->axes[1].n_cells; y++)
      g_string_append_printf(
          canvas->text, "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" fill=\"%s\"/>\n",
          canvas->left + x * canvas->cell[0], canvas->bottom - (y + 1) * canvas->cell[1],
          canvas->cell[0], canvas->cell[1], kinds[plot->cells[x][y]].colour);
  g_string_append_printf(
      canvas->text,
      "</g>\n<rect x=\"%u\" y=\"%d\" width=\"%u\" height=\"%u\" fill=\"none\" stroke=\"#444\"/>\n",
      canvas->left, TOP, plot->axes[0].n_cells * canvas->cell[0], canvas->bottom - TOP);
}

/* A cell of one value is labelled at its middle, and a wider one where it starts. */
static void append_ticks(const Canvas *canvas, int index) {
  const Axis *axis = &canvas->plot->axes[index];
  const uint32_t size = canvas->cell[index];
  const uint32_t room = index == 0 ? label_width(axis) + 2 * LETTER : SIDE / MOST_TICKS;
  for (uint32_t i = 0; i < axis->n_cells; i += (room + size - 1) / size) {
    g_autoptr(GString) label = label_of(axis, i);
    const uint32_t offset = i * size + (number_equal(axis->width, NUMBER_ONE) ? size / 2 : 0);
    const uint32_t x = canvas->left + (index == 0 ? offset : 0);
    const uint32_t y = canvas->bottom - (index == 0 ? 0 : offset);
    g_string_append_printf(canvas->text, "<path d=\"M%u %u%s\" stroke=\"#444\"/>\n", x, y,
                           index == 0 ? "v5" : "h-5");
    if (index == 0)
      append_text(canvas, x, y + 20, " text-anchor=\"middle\"", label->str);
    else
      append_text(canvas, x - LETTER, y + 4, " text-anchor=\"end\"", label->str);
  }
}

static char *axis_title(const Axis *axis) {
  GString *title = g_string_new(axis->name);
  if (!number_equal(axis->width, NUMBER_ONE)) {
    number_append(g_string_append(title, " ("), axis->width);
    g_string_append(title, " values a cell)");
  }
  return g_string_free(title, false);
}

static void append_titles(const Canvas *canvas) {
  const Plot *plot = canvas->plot;
  g_autofree char *title = g_strdup_printf("Inputs on which %s fails", plot->function);
  g_autofree char *x_title = axis_title(&plot->axes[0]);
  g_autofree char *y_title = axis_title(&plot->axes[1]);
  const uint32_t middle = (TOP + canvas->bottom) / 2;
  g_autofree char *turned = g_strdup_printf(
      " text-anchor=\"middle\" font-size=\"15\" transform=\"rotate(-90 22 %u)\"", middle);
  append_text(canvas, canvas->left, 26, " font-size=\"17\" font-weight=\"bold\"", title);
  append_text(canvas, canvas->left, 45, "",
              plot->accuracy.may_lack != nullptr
                  ? "Incomplete: more inputs may fail than are shown."
              : plot->accuracy.may_exceed != nullptr
                  ? "Approximate: a contract stands for a body, so fewer inputs may fail."
                  : "A cell stands for all values of any other inputs.");
  append_text(canvas, canvas->left + plot->axes[0].n_cells * canvas->cell[0] / 2,
              canvas->bottom + 44, " text-anchor=\"middle\" font-size=\"15\"", x_title);
  append_text(canvas, 22, middle, turned, y_title);
}

static void append_legend(const Canvas *canvas) {
  for (uint32_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    const uint32_t x = canvas->left + i % 2 * SIDE / 2;
    const uint32_t y = canvas->bottom + 64 + i / 2 * 24;
    const size_t kind = G_N_ELEMENTS(kinds) - 1 - i;
    g_string_append_printf(
        canvas->text,
        "<rect x=\"%u\" y=\"%u\" width=\"16\" height=\"16\" fill=\"%s\" stroke=\"#444\"/>\n", x, y,
        kinds[kind].colour);
    append_text(canvas, x + 24, y + 13, "", kinds[kind].meaning);
  }
}

void svg_append_plot(GString *text, const Plot *plot) {
  Canvas canvas = {plot,
                   text,
                   {SIDE / plot->axes[0].n_cells, SIDE / plot->axes[1].n_cells},
                   .left = 48 + label_width(&plot->axes[1])};
  canvas.bottom = TOP + canvas.cell[1] * plot->axes[1].n_cells;
  const uint32_t width = canvas.left + SIDE + MAX(RIGHT, label_width(&plot->axes[0]) / 2);
  const uint32_t height = canvas.bottom + BOTTOM;
  g_string_append_printf(text,
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" "
                         "viewBox=\"0 0 %u %u\" font-family=\"sans-serif\" font-size=\"13\">\n"
                         "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                         width, height, width, height);
  append_cells(&canvas);
  append_ticks(&canvas, 0);
  append_ticks(&canvas, 1);
  append_titles(&canvas);
  append_legend(&canvas);
  g_string_append(text, "</svg>\n");
}
